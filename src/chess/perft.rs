//! Counts the lines of play of a given length, with no hash table.

use super::movegen::Filter;
use super::{Colour, Position};
use crate::cpu::only_accelerated;
use crate::interrupt::{Interrupt, Interrupted};
use crate::parallel;

/// The greatest depth that may be asked for. It bounds the recursion, not the time.
pub const MAX_PERFT_DEPTH: u32 = 32;

/// A subtree this shallow is counted between two checks for an interrupt.
const UNINTERRUPTED_DEPTH: u32 = 3;

impl Position {
    /// The number of ways to play `depth` half-moves from here.
    ///
    /// ```
    /// use boardwright::{chess::Position, interrupt::Never};
    ///
    /// assert_eq!(Position::default().perft(4, 1, &Never), Ok(197_281));
    /// ```
    pub fn perft(
        &self,
        depth: u32,
        threads: usize,
        interrupt: &dyn Interrupt,
    ) -> Result<u64, Interrupted> {
        if depth <= UNINTERRUPTED_DEPTH {
            interrupt.check()?;
            return Ok(self.count_lines(depth));
        }
        if threads == 1 {
            return self.children().map(|child| child.perft(depth - 1, 1, interrupt)).sum();
        }
        // Two plies make jobs small enough to share out evenly.
        let jobs = self.children().flat_map(|child| child.children());
        let counts = parallel::share(jobs, threads, interrupt, |jobs| {
            jobs.map(|position| position.perft(depth - 2, 1, interrupt)).sum::<Result<u64, _>>()
        });
        counts.into_iter().sum()
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.legal_moves().into_iter().map(move |step| self.after_unchecked(step))
    }

    fn count_lines(&self, depth: u32) -> u64 {
        let counted = match (depth, self.turn) {
            (0, _) => Some(1),
            (1, _) => Some(self.count_legal_moves().into()),
            (2, Colour::White) => only_accelerated!(self.count_replies(Colour::White)),
            (2, Colour::Black) => only_accelerated!(self.count_replies(Colour::Black)),
            _ => None,
        };
        counted.unwrap_or_else(|| {
            self.legal_moves()
                .iter()
                .map(|&step| self.after_unchecked(step).count_lines(depth - 1))
                .sum()
        })
    }

    /// Nearly all the time goes here, so the move and the count of its replies are one piece of
    /// code, in which the child position need never be stored.
    #[inline(always)]
    fn count_replies(&self, us: Colour) -> u64 {
        let mut lines = 0;
        self.for_each_set(
            us,
            Filter::ALL,
            #[inline(always)]
            |set| {
                set.for_each(
                    #[inline(always)]
                    |step| {
                        let mut child = *self;
                        child.play_unchecked_as(us, set.role, step);
                        lines += u64::from(child.count_moves_of(!us));
                    },
                );
            },
        );
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::interrupt::Never;

    #[test]
    fn gives_the_well_known_counts_on_any_number_of_threads() {
        for (fen, depth, nodes) in [
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
            ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ] {
            for (rules, threads) in [(Rules::Standard, 1), (Rules::Chess960, 3)] {
                let position = Position::from_fen(fen, rules).unwrap();
                assert_eq!(position.perft(depth, threads, &Never), Ok(nodes), "{fen}");
            }
        }
    }
}
