//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Square;

/// A set of squares, one bit each. It iterates from a1 to h8.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const ALL: Self = Self(u64::MAX);
    /// The squares of a1's colour.
    pub const DARK: Self = Self(0xAA55_AA55_AA55_AA55);
    /// The first and the eighth rank.
    pub const END_RANKS: Self = Self(0xFF00_0000_0000_00FF);

    /// A whole file, from 0.
    #[inline(always)]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// A whole rank, from 0.
    #[inline(always)]
    pub const fn rank(rank: u8) -> Self {
        Self(0xFF << (8 * rank))
    }

    /// Whether it has any square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it has none.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has two or more.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.without_first().any()
    }

    /// How many squares it has.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it has this square.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit().0 != 0
    }

    /// Its lowest square.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(Square::from_index(self.0.trailing_zeros())) } else { None }
    }

    /// Its highest square.
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.any() { Some(Square::from_index(self.0.ilog2())) } else { None }
    }

    /// Removes and returns its lowest square without a branch. If it is empty, the square is a1.
    #[inline(always)]
    pub const fn pop_any(&mut self) -> Square {
        let first = Square::from_index(self.0.trailing_zeros() % 64);
        *self = self.without_first();
        first
    }

    #[inline(always)]
    const fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// Every square's number raised by `step`. No square may leave the board.
    #[inline(always)]
    pub const fn shifted(self, step: i8) -> Self {
        Self(self.0.rotate_left(step as u32))
    }
}

/// The squares of a [`Bitboard`].
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let first = self.0.first()?;
        self.0 = self.0.without_first();
        Some(first)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bit())
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! operator {
    ($Operator:ident, $operator:ident, $Assign:ident, $assign:ident) => {
        impl $Operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $operator(self, other: Self) -> Self {
                Self(self.0.$operator(other.0))
            }
        }

        impl $Assign for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
operator!(BitOr, bitor, BitOrAssign, bitor_assign);
operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);
