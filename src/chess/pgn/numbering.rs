//! Notices moves that are missing, from the numbers of those that are left.
//!
//! A game that has lost a line of its text can still be legal. Numbers that jump ahead and stay
//! there are a sign of it; one mistyped number, or numbers that start again, do not.

use super::Span;
use crate::chess::{Colour, Position};

/// A number that is ahead of its move.
#[derive(Clone, Copy)]
pub struct Jump {
    pub token: Span,
    /// How many moves came before it.
    pub ply: usize,
}

pub struct Numbering {
    /// What the text adds to the position's move number. After a FEN, its first number decides.
    offset: Option<i64>,
    /// Whether the numbers count whole moves, as they should.
    trusted: bool,
    /// The jump that no later number has taken back.
    pub jump: Option<Jump>,
    /// Whether a later number has kept to it.
    confirmed: bool,
    /// Whether every number has been that of the move after it, and for the side to move.
    pub is_exact: bool,
}

impl Numbering {
    pub fn new(start: &Position) -> Self {
        let offset =
            (*start == Position::start(start.rules()) && start.fullmove_number() == 1).then_some(0);
        Self { offset, trusted: true, jump: None, confirmed: false, is_exact: true }
    }

    #[inline(always)]
    pub fn see(&mut self, number: u32, for_black: bool, at: &Position, token: Span, ply: usize) {
        let offset = i64::from(number) - i64::from(at.fullmove_number());
        let usual = *self.offset.get_or_insert(offset);
        self.is_exact &= (offset == usual) & (for_black == (at.turn() == Colour::Black));
        if offset == usual && self.jump.is_none() || self.confirmed || !self.trusted {
            return;
        }
        if offset <= usual {
            // After a number that is too low, the next may be right again or count on from it.
            self.jump = None;
        } else if self.jump.is_some() {
            self.confirmed = true;
        } else if at.turn() == Colour::Black && !for_black && offset == usual + 1 {
            self.trusted = false;
        } else {
            self.jump = Some(Jump { token, ply });
        }
    }
}
