//! How the knight moves.

use crate::engine::IllegalMove;

/// One step towards the corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// `d`: down and right.
    Diagonal,
    /// `r`: right.
    Right,
    /// `b`: down.
    Down,
}

impl Move {
    /// The assignment's move array, in its order.
    pub const ALL: [Self; 3] = [Self::Diagonal, Self::Right, Self::Down];

    /// The assignment's letter for the move.
    pub fn letter(self) -> &'static str {
        ["d", "r", "b"][self as usize]
    }

    /// The move with this letter.
    pub fn parse(text: &str) -> Result<Self, IllegalMove> {
        let found = Self::ALL.into_iter().find(|step| step.letter() == text);
        found
            .ok_or_else(|| IllegalMove::that(text, "is not a move: the moves are 'd', 'r' and 'b'"))
    }
}

/// Where the knight stands, as its distance from the corner. Nothing else bears on the play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// Rows below the knight.
    pub rows_left: u32,
    /// Columns to its right.
    pub columns_left: u32,
}

impl Position {
    /// Whether the knight has arrived.
    #[inline(always)]
    pub fn is_corner(self) -> bool {
        self.rows_left | self.columns_left == 0
    }

    /// The moves that stay on the board, in the order of [`Move::ALL`].
    #[inline(always)]
    pub fn legal_moves(self) -> &'static [Move] {
        match (self.rows_left, self.columns_left) {
            (0, 0) => &[],
            (0, _) => &[Move::Right],
            (_, 0) => &[Move::Down],
            _ => &Move::ALL,
        }
    }

    /// The position after one of the legal moves.
    #[inline(always)]
    pub fn after(self, step: Move) -> Self {
        Self {
            rows_left: self.rows_left - u32::from(step != Move::Right),
            columns_left: self.columns_left - u32::from(step != Move::Down),
        }
    }
}
