//! A square of the funky board.

use std::fmt;

/// The most rows, and columns, that a board may have.
pub const MAX_SIZE: u16 = 4096;

/// A row and a column, counted from 0 at the top left.
///
/// They share one word, so that comparing two squares takes one branch and not two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square(u32);

impl Square {
    /// The square on a row and a column.
    #[inline(always)]
    pub const fn new(row: u16, column: u16) -> Self {
        Self((row as u32) << 16 | column as u32)
    }

    /// Its row.
    #[inline(always)]
    pub const fn row(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// Its column.
    #[inline(always)]
    pub const fn column(self) -> u16 {
        self.0 as u16
    }

    /// Whether a board of this size has it.
    #[inline(always)]
    pub fn is_within(self, size: u16) -> bool {
        self.row().max(self.column()) < size
    }

    /// How far it is to the square so many rows down and columns right.
    pub const fn step(down: i32, right: i32) -> i32 {
        (down << 16) + right
    }

    /// The square a [`step`](Self::step) away. Past the top or the left it is one that no board has.
    #[inline(always)]
    pub fn offset(self, step: i32) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// Its place when the rows of a board are laid end to end.
    #[inline(always)]
    pub fn index(self, size: u16) -> usize {
        usize::from(self.row()) * usize::from(size) + usize::from(self.column())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.row(), self.column())
    }
}
