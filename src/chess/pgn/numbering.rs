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
    /// Where the last number starts. Nothing confirms the count of the moves after it.
    pub last: u32,
}

impl Numbering {
    pub fn new(start: &Position) -> Self {
        let offset =
            (*start == Position::start(start.rules()) && start.fullmove_number() == 1).then_some(0);
        Self { offset, trusted: true, jump: None, confirmed: false, is_exact: true, last: 0 }
    }

    /// Whether a text has a number that could come next after so many moves from `start`.
    #[cold]
    pub fn is_continued_in(&self, text: &[u8], start: &Position, ply: usize) -> bool {
        let plies = ply as i64 + i64::from(start.turn() == Colour::Black);
        let now = i64::from(start.fullmove_number()) + self.offset.unwrap_or(0) + plies / 2;
        let next = [format!("{now}."), format!("{}.", now + plies % 2)];
        let mut words = text.split(u8::is_ascii_whitespace);
        words.any(|word| next.iter().any(|number| word.starts_with(number.as_bytes())))
    }

    #[inline(always)]
    pub fn see(&mut self, number: u32, for_black: bool, at: &Position, token: Span, ply: usize) {
        let offset = i64::from(number) - i64::from(at.fullmove_number());
        self.last = token.start;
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
