//! How the built-in tokens choose a square.

use crate::random::Draw;

/// A square of the board, counted from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    /// The row.
    pub row: u16,
    /// The column.
    pub column: u16,
}

impl Square {
    /// Its place when the rows of a board are laid end to end.
    #[inline(always)]
    pub fn index(self, size: u16) -> usize {
        usize::from(self.row) * usize::from(size) + usize::from(self.column)
    }
}

/// Rows down and columns right for N, NE, E, SE, S, SW, W, NW.
const COMPASS: [(i16, i16); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// A built-in way to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    /// To a neighbouring square.
    Step {
        /// Eight directions, or else four.
        diagonals: bool,
    },
    /// To any square.
    Jump {
        /// Whether its own square counts.
        may_stay: bool,
    },
}

impl Movement {
    /// Draws once. `None` means that the draw is not allowed and must be made again.
    ///
    /// On a board of one square there is nowhere to go, so the token stays without a draw.
    #[inline(always)]
    pub fn attempt(self, from: Square, size: u16, rng: &mut impl Draw) -> Option<Square> {
        if size == 1 {
            return Some(from);
        }
        match self {
            Self::Step { diagonals } => {
                let direction = if diagonals { rng.below(8) } else { 2 * rng.below(4) };
                let (down, right) = COMPASS[direction as usize];
                let row = from.row.wrapping_add_signed(down);
                let column = from.column.wrapping_add_signed(right);
                (row.max(column) < size).then_some(Square { row, column })
            }
            Self::Jump { may_stay } => {
                let row = rng.below(size.into()) as u16;
                let column = rng.below(size.into()) as u16;
                let to = Square { row, column };
                (may_stay || to != from).then_some(to)
            }
        }
    }

    /// Draws until a square is allowed.
    #[inline(always)]
    pub fn target(self, from: Square, size: u16, rng: &mut impl Draw) -> Square {
        loop {
            if let Some(to) = self.attempt(from, size, rng) {
                return to;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::random::ChaCha;

    #[test]
    fn every_allowed_square_is_reached_and_no_other() {
        let mut rng = ChaCha::new(1, 0);
        let mut reached = |movement: Movement| {
            let corner = Square { row: 0, column: 0 };
            (0..500).map(|_| movement.target(corner, 3, &mut rng)).collect::<HashSet<_>>().len()
        };
        assert_eq!(reached(Movement::Step { diagonals: true }), 3);
        assert_eq!(reached(Movement::Step { diagonals: false }), 2);
        assert_eq!(reached(Movement::Jump { may_stay: false }), 8);
        assert_eq!(reached(Movement::Jump { may_stay: true }), 9);
    }
}
