//! How a game ends: mate, and the draws of the FIDE laws.

use super::{Bitboard, Board, Position, Rules};
use crate::engine::{Ending, Termination};

pub(super) const FIFTY_MOVES: u32 = 100;
pub(super) const SEVENTYFIVE_MOVES: u32 = 150;

impl Position {
    /// Whether no series of moves could mate, judged by the material alone.
    #[inline(always)]
    pub fn is_insufficient_material(&self) -> bool {
        let [pawns, knights, bishops, rooks, queens, _] = self.roles;
        if (pawns | rooks | queens).any() {
            return false;
        }
        let one_shade =
            (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        !(knights | bishops).several() || knights.is_empty() && one_shade
    }

    /// A digest of which squares each side holds.
    #[inline(always)]
    pub(super) fn fingerprint(&self) -> u16 {
        let [white, black] = self.colours;
        let folded = white.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ black.0;
        ((folded ^ folded >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 48) as u16
    }

    fn allows_fifty_move_claim(&self) -> bool {
        self.halfmove_clock >= FIFTY_MOVES && self.has_legal_move()
    }
}

impl Board {
    /// How the game has ended, if it has. With `claim_draw`, a draw is claimed where it can be.
    #[inline(always)]
    pub fn outcome(&self, claim_draw: bool) -> Option<Ending> {
        let position = self.position();
        let has_move = position.has_legal_move();
        let has_draw_rules = position.rules != Rules::Exam;
        let termination = if !has_move && position.is_check() {
            let winner = Some(!position.turn as usize);
            return Some(Ending { termination: Termination::Checkmate, winner });
        } else if has_draw_rules && position.is_insufficient_material() {
            Termination::InsufficientMaterial
        } else if !has_move {
            Termination::Stalemate
        } else if !has_draw_rules {
            return None;
        } else if position.halfmove_clock >= SEVENTYFIVE_MOVES {
            Termination::SeventyfiveMoves
        } else if self.has_occurred(position, self.plies.len(), 5) {
            Termination::FivefoldRepetition
        } else if claim_draw {
            self.claimable_draw()?
        } else {
            return None;
        };
        Some(Ending { termination, winner: None })
    }

    /// The draw that the side to move may claim, now or by announcing its next move.
    pub fn claimable_draw(&self) -> Option<Termination> {
        let (now, ply) = (self.position(), self.plies.len());
        if now.rules == Rules::Exam {
            return None;
        }
        let moves = now.legal_moves();
        let next = || moves.iter().map(|&step| now.after_unchecked(step));
        if now.allows_fifty_move_claim() || next().any(|next| next.allows_fifty_move_claim()) {
            Some(Termination::FiftyMoves)
        } else if self.has_occurred(now, ply, 3)
            || next().any(|next| self.has_occurred(&next, ply + 1, 3))
        {
            Some(Termination::ThreefoldRepetition)
        } else {
            None
        }
    }

    /// How often the present position has stood on the board, this time included.
    pub fn repetitions(&self) -> usize {
        1 + self.earlier_occurrences(self.position())
    }

    /// Whether a position that stands after `ply` half-moves then stands for the `times`th time.
    #[inline(always)]
    fn has_occurred(&self, position: &Position, ply: usize, times: usize) -> bool {
        // Only null moves bring a position back as soon as two half-moves later.
        if ply - self.present.anchor_ply < 2 * (times - 1) {
            return false;
        }
        let fingerprint = position.fingerprint();
        let since_anchor = &self.plies[self.present.anchor_ply..];
        let alike: u32 =
            since_anchor.iter().map(|ply| u32::from(ply.fingerprint == fingerprint)).sum();
        alike as usize + 1 >= times && self.earlier_occurrences(position) + 1 >= times
    }

    /// Replays the moves since the anchor, so that the count is exact and rests on no hash.
    fn earlier_occurrences(&self, position: &Position) -> usize {
        let mut earlier = self.present.anchor;
        let mut count = 0;
        for ply in &self.plies[self.present.anchor_ply..] {
            count += usize::from(earlier == *position);
            earlier.play_or_pass_unchecked(ply.step);
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fifth_occurrence_ends_the_game() {
        let mut board = Board::default();
        for occurrence in 2..=5 {
            assert_eq!(board.outcome(false), None);
            board.push(["Nf3", "Nf6", "Ng1", "Ng8"]).unwrap();
            assert_eq!(board.repetitions(), occurrence);
        }
        assert_eq!(board.outcome(false).unwrap().termination, Termination::FivefoldRepetition);
    }
}
