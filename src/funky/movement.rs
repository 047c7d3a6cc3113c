//! How the built-in tokens choose a square.

use super::{Square, Steps};
use crate::random::Draw;

/// N, NE, E, SE, S, SW, W, NW.
const COMPASS: [i32; 8] = [
    Square::step(-1, 0),
    Square::step(-1, 1),
    Square::step(0, 1),
    Square::step(1, 1),
    Square::step(1, 0),
    Square::step(1, -1),
    Square::step(0, -1),
    Square::step(-1, -1),
];

/// A built-in way to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Movement<S = Box<Steps>> {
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
    /// By one of its own steps.
    Steps(S),
}

impl Movement {
    /// The same as a small value, which a tight loop can keep in registers.
    #[inline(always)]
    pub fn borrowed(&self) -> Movement<&Steps> {
        match *self {
            Self::Step { diagonals } => Movement::Step { diagonals },
            Self::Jump { may_stay } => Movement::Jump { may_stay },
            Self::Steps(ref steps) => Movement::Steps(steps),
        }
    }
}

impl Movement<&Steps> {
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
                Some(from.offset(COMPASS[direction as usize])).filter(|to| to.is_within(size))
            }
            Self::Jump { may_stay } => {
                let row = rng.below(size.into()) as u16;
                let column = rng.below(size.into()) as u16;
                let to = Square::new(row, column);
                (may_stay || to != from).then_some(to)
            }
            Self::Steps(steps) => steps.attempt(from, size, rng),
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
        let mut reached = |movement: Movement<&Steps>| {
            let corner = Square::new(0, 0);
            let targets = (0..500).map(|_| movement.target(corner, 3, &mut rng).index(3));
            targets.collect::<HashSet<_>>().len()
        };
        assert_eq!(reached(Movement::Step { diagonals: true }), 3);
        assert_eq!(reached(Movement::Step { diagonals: false }), 2);
        assert_eq!(reached(Movement::Jump { may_stay: false }), 8);
        assert_eq!(reached(Movement::Jump { may_stay: true }), 9);
    }
}
