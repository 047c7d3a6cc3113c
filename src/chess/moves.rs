//! A move as a value, and its UCI text.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Role, Square};

/// Room for the moves of any position, however impossible its material: `n` pieces have at most
/// 27 each, and the other squares can each be reached 16 ways, plus 72 for promotions. That
/// makes at most 680, and the rest is room to overshoot.
const MOST_MOVES: usize = 720;

/// The moves of one position.
pub type MoveList = ArrayVec<Move, MOST_MOVES>;

/// Puts the moves with the lowest keys first, and keeps the order of equals.
///
/// Each key is worked out once, and every caller shares one sort, which is large to compile.
#[inline]
pub(super) fn sort_moves(moves: &mut MoveList, mut key: impl FnMut(Move) -> i32) {
    let mut packed = ArrayVec::<i64, MOST_MOVES>::new();
    for (place, &step) in (0..).zip(&*moves) {
        packed.push(i64::from(key(step)) << 32 | place << 16 | i64::from(step.0));
    }
    packed.sort_unstable();
    moves.iter_mut().zip(&packed).for_each(|(step, &packed)| *step = Move(packed as u16));
}

/// Two squares and perhaps a promotion. What it does depends on the position.
///
/// Castling is the king's move of two squares, or in Chess960 its move on to its own rook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(pub(super) u16);

impl Move {
    /// The move that only passes the turn. It is never legal, but some records have it.
    pub const NULL: Self = Self(0);

    /// Every [`code`](Self::code) is less than this.
    pub const CODES: usize = 5 << 12;

    /// A move between two different squares, promoting to one of [`Role::PROMOTIONS`] or not at all.
    #[inline(always)]
    pub fn new(from: Square, to: Square, promotion: Option<Role>) -> Self {
        let promotion = promotion.map_or(0, |role| role as usize);
        Self((from.index() | to.index() << 6 | promotion << 12) as u16)
    }

    /// As [`new`](Self::new), or `None` if no position could allow it.
    pub fn checked(from: Square, to: Square, promotion: Option<Role>) -> Option<Self> {
        let possible = from != to && promotion.is_none_or(|role| Role::PROMOTIONS.contains(&role));
        possible.then(|| Self::new(from, to, promotion))
    }

    /// Reads `e2e4`, `e7e8q` or `0000`.
    pub fn from_uci(text: &str) -> Option<Self> {
        let (squares, promotion) = match text.as_bytes() {
            b"0000" => return Some(Self::NULL),
            [squares @ .., letter] if squares.len() == 4 => {
                (squares, Some(Role::from_letter(*letter)?))
            }
            squares => (squares, None),
        };
        let (from, to) = squares.split_at_checked(2)?;
        Self::checked(Square::parse(from)?, Square::parse(to)?, promotion)
    }

    /// The square it leaves.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::from_index(u32::from(self.0) & 63)
    }

    /// The square it goes to.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::from_index(u32::from(self.0) >> 6 & 63)
    }

    /// What the pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        match self.0 >> 12 {
            0 => None,
            1 => Some(Role::Knight),
            2 => Some(Role::Bishop),
            3 => Some(Role::Rook),
            _ => Some(Role::Queen),
        }
    }

    /// The move with this [`code`](Self::code).
    pub fn from_code(code: u16) -> Option<Self> {
        let step = Self(code);
        (step == Self::NULL || step.code() < Self::CODES && step.from() != step.to())
            .then_some(step)
    }

    /// A small number that no other move has. Saved tables and results hold it, so it never changes.
    #[inline(always)]
    pub fn code(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Move {
    /// UCI.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NULL {
            return out.write_str("0000");
        }
        write!(out, "{}{}", self.from(), self.to())?;
        self.promotion()
            .map_or(Ok(()), |role| write!(out, "{}", role.letter().to_ascii_lowercase() as char))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uci_round_trips_and_nonsense_is_refused() {
        for text in ["e2e4", "a7b8n", "h2h1q", "0000"] {
            assert_eq!(Move::from_uci(text).unwrap().to_string(), text);
        }
        for text in ["", "e2", "e2e2", "e7e8k", "e7e8p", "e2e9", "e2e4qq", "é2e4"] {
            assert_eq!(Move::from_uci(text), None, "{text}");
        }
    }
}
