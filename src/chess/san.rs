//! Writes moves in standard algebraic notation.

use arrayvec::ArrayString;

use super::castling::{Castle, Wing};
use super::{Bitboard, Move, Position, Role};

/// A move's text. The longest are like `Qa1xb2#` and `exd8=Q#`.
pub type San = ArrayString<8>;

impl Position {
    /// The SAN of a legal move, or `--` for the null move.
    pub fn san(&self, step: Move) -> San {
        let mut text = San::new();
        if step == Move::NULL {
            text.push_str("--");
            return text;
        }
        match Castle::of_move(self, step).map(|castle| Wing::of(castle.rook, castle.king)) {
            Some(Wing::Kingside) => text.push_str("O-O"),
            Some(Wing::Queenside) => text.push_str("O-O-O"),
            None => self.write_step(step, &mut text),
        }
        let next = self.after_unchecked(step);
        if next.is_check() {
            text.push(if next.has_legal_move() { '+' } else { '#' });
        }
        text
    }

    fn write_step(&self, step: Move, text: &mut San) {
        let (from, to, captures) = (step.from(), step.to(), self.is_capture(step));
        let role = self.role_on(from);
        if role != Role::Pawn {
            text.push(role.letter().into());
            let rivals = self.origins(self.by_piece(self.turn, role) ^ from.bit(), to);
            let same_file = (rivals & Bitboard::file(from.file())).any();
            let same_rank = (rivals & Bitboard::rank(from.rank())).any();
            if rivals.any() && (same_rank || !same_file) {
                text.push(from.file_letter());
            }
            if same_file {
                text.push(from.rank_digit());
            }
        } else if captures {
            text.push(from.file_letter());
        }
        if captures {
            text.push('x');
        }
        text.push(to.file_letter());
        text.push(to.rank_digit());
        if let Some(promotion) = step.promotion() {
            text.push('=');
            text.push(promotion.letter().into());
        }
    }
}
