//! The 64 squares.

use std::fmt;

use super::Bitboard;

/// A square, numbered along the ranks from a1 = 0 to h8 = 63.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from 0.
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self(8 * rank + file)
    }

    /// The square with this number, which is under 64.
    #[inline(always)]
    pub const fn from_index(index: u32) -> Self {
        Self(index as u8)
    }

    /// Reads a name such as `e4` or `E4`.
    #[inline(always)]
    pub fn parse(name: &[u8]) -> Option<Self> {
        let &[file, rank] = name else { return None };
        Some(Self::new(parse_file(file.to_ascii_lowercase())?, parse_rank(rank)?))
    }

    /// Its number. The mask lets tables of 64 be read without a bounds check.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize & 63
    }

    /// Its file, from 0 for a.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// Its rank, from 0 for White's first.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    /// The set of this square alone.
    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square whose number is `step` higher, which must be on the board.
    #[inline(always)]
    pub const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The letter of its file.
    #[inline(always)]
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    /// The digit of its rank.
    #[inline(always)]
    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

#[inline(always)]
pub(super) fn parse_file(letter: u8) -> Option<u8> {
    matches!(letter, b'a'..=b'h').then(|| letter - b'a')
}

#[inline(always)]
pub(super) fn parse_rank(digit: u8) -> Option<u8> {
    matches!(digit, b'1'..=b'8').then(|| digit - b'1')
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.file_letter(), self.rank_digit())
    }
}
