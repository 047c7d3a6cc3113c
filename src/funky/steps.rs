//! A token's own list of steps.

use super::{MAX_SIZE, Square};
use crate::random::Draw;

/// The most steps that a token may have.
pub const MAX_STEPS: usize = 256;

/// The most rows, and columns, that a step may span.
pub const MAX_REACH: i16 = MAX_SIZE as i16;

/// Steps to draw from. One that is listed twice is twice as likely.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Steps {
    /// Rows down and columns right, each at most [`MAX_REACH`] either way.
    steps: Vec<(i16, i16)>,
    wrap: bool,
    /// On a board of this size or more, every square has a step to take.
    never_stuck_from: u16,
}

impl Steps {
    /// With `wrap`, a step off one edge comes in at the other.
    pub fn new(steps: Vec<(i16, i16)>, wrap: bool) -> Self {
        let shortest = |is_wanted: &dyn Fn(i16, i16) -> bool| {
            let wanted = steps.iter().filter(|&&(down, right)| is_wanted(down, right));
            wanted.map(|(down, right)| down.unsigned_abs().max(right.unsigned_abs())).min()
        };
        let never_stuck_from = if wrap {
            // A step that is shorter than the board cannot come back to its square.
            shortest(&|down, right| (down, right) != (0, 0)).map_or(u16::MAX, |reach| reach + 1)
        } else {
            // Every square has half the board's width of room towards one of the corners.
            let towards = |(rows, columns): (i16, i16)| {
                let reach = shortest(&|down, right| down * rows >= 0 && right * columns >= 0);
                reach.map_or(u16::MAX, |reach| 2 * reach)
            };
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(towards).into_iter().fold(0, u16::max)
        };
        Self { steps, wrap, never_stuck_from }
    }

    /// How many there are to draw from.
    pub fn count(&self) -> usize {
        self.steps.len()
    }

    /// As [`Movement::attempt`](super::Movement::attempt). With no step to take, the token stays.
    #[inline(always)]
    pub(super) fn attempt(&self, from: Square, size: u16, rng: &mut impl Draw) -> Option<Square> {
        let landing = |step| self.landing(from, step, size);
        if size < self.never_stuck_from && !self.steps.iter().any(|&step| landing(step).is_some()) {
            return Some(from);
        }
        landing(self.steps[rng.below(self.steps.len() as u32) as usize])
    }

    #[inline(always)]
    fn landing(&self, from: Square, (down, right): (i16, i16), size: u16) -> Option<Square> {
        if !self.wrap {
            let to = from.offset(Square::step(down.into(), right.into()));
            return to.is_within(size).then_some(to);
        }
        let to = Square::new(wrapped(from.row(), down, size), wrapped(from.column(), right, size));
        (to != from).then_some(to)
    }
}

#[inline(always)]
fn wrapped(from: u16, by: i16, size: u16) -> u16 {
    let (to, size) = (from as i16 + by, size as i16);
    // A step is seldom longer than the board, and a division costs as much as the rest of a move.
    let to = to + size * (i16::from(to < 0) - i16::from(to >= size));
    (if (0..size).contains(&to) { to } else { to.rem_euclid(size) }) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::ChaCha;

    #[test]
    fn no_square_of_a_large_enough_board_is_stuck() {
        let mut rng = ChaCha::new(1, 0);
        let mut large_boards = 0;
        for case in 0..4000 {
            let mut reach = || rng.below(9) as i16 - 4;
            let steps =
                Steps::new((0..case % 9).map(|_| (reach(), reach())).collect(), case % 2 == 0);
            for size in steps.never_stuck_from.max(2)..10 {
                large_boards += 1;
                for from in (0..size * size).map(|index| Square::new(index / size, index % size)) {
                    assert!(
                        steps.steps.iter().any(|&step| steps.landing(from, step, size).is_some())
                    );
                }
            }
        }
        assert!(large_boards > 1000);
    }
}
