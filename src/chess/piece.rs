//! Colours, roles and their pairs.

use std::fmt;
use std::ops::Not;

/// A side. White has seat 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    /// Both, by seat.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// How a finished game's result is written.
    pub fn result(winner: Option<Self>) -> &'static str {
        winner.map_or("1/2-1/2", |colour| ["1-0", "0-1"][colour as usize])
    }

    /// The rank on which its pieces start, from 0.
    #[inline(always)]
    pub const fn home_rank(self) -> u8 {
        self.nth_rank(0)
    }

    /// The rank that is `steps` ahead of its home rank.
    #[inline(always)]
    pub const fn nth_rank(self, steps: u8) -> u8 {
        steps ^ (7 * self as u8)
    }

    /// How a square's number changes when its pawn advances.
    #[inline(always)]
    pub const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["white", "black"][*self as usize])
    }
}

/// A kind of piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// All six, from pawn to king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn may become, in the order in which the moves are listed.
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// Its capital letter.
    #[inline(always)]
    pub const fn letter(self) -> u8 {
        b"PNBRQK"[self as usize]
    }

    /// The role with this letter, in either case.
    #[inline(always)]
    pub const fn from_letter(letter: u8) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            b'P' => Some(Self::Pawn),
            b'N' => Some(Self::Knight),
            b'B' => Some(Self::Bishop),
            b'R' => Some(Self::Rook),
            b'Q' => Some(Self::Queen),
            b'K' => Some(Self::King),
            _ => None,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["pawn", "knight", "bishop", "rook", "queen", "king"][*self as usize])
    }
}

/// A role in a colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Piece {
    pub colour: Colour,
    pub role: Role,
}

impl Piece {
    /// Its letter in a FEN: a capital for White.
    #[inline(always)]
    pub const fn letter(self) -> u8 {
        self.role.letter() + (b'a' - b'A') * self.colour as u8
    }
}
