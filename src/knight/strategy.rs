//! Who wins by force, and the built-in players.

use super::{Move, Position};
use crate::engine::Script;
use crate::random::Draw;

/// A built-in way to choose moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Player {
    /// Wins whenever a win can be forced.
    Perfect,
    /// Any legal move, each as likely as the others.
    Random,
    /// The moves written down.
    Scripted(Script),
}

impl Position {
    /// Whether the player to move can force a win.
    ///
    /// The corner is an even distance away both ways. From such a square every move makes a
    /// distance odd, and from any other square one move makes both even again.
    #[inline(always)]
    pub fn is_winning(self) -> bool {
        (self.rows_left | self.columns_left) % 2 == 1
    }

    /// The winning move if there is one, else the first legal move. Not for the corner.
    #[inline(always)]
    pub fn perfect_move(self) -> Move {
        if !self.is_winning() {
            return self.legal_moves()[0];
        }
        let odd_distances = (self.rows_left % 2 * 2 + self.columns_left % 2) as usize;
        [Move::Right, Move::Down, Move::Diagonal][odd_distances - 1]
    }

    /// A uniformly drawn legal move; on the edge, the only one without a draw. Not for the corner.
    #[inline(always)]
    pub fn random_move(self, rng: &mut impl Draw) -> Move {
        match self.legal_moves() {
            [only] => *only,
            _ => Move::draw(rng),
        }
    }
}

impl Move {
    /// Any of the three moves, by exactly one draw.
    #[inline(always)]
    pub fn draw(rng: &mut impl Draw) -> Self {
        Self::ALL[rng.below(3) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wins_by_search(position: Position) -> bool {
        position.legal_moves().iter().any(|&step| !wins_by_search(position.after(step)))
    }

    #[test]
    fn the_parity_rule_agrees_with_search() {
        for rows_left in 0..9 {
            for columns_left in 0..9 {
                let position = Position { rows_left, columns_left };
                assert_eq!(position.is_winning(), wins_by_search(position));
                if position.is_winning() {
                    assert!(!wins_by_search(position.after(position.perfect_move())));
                }
            }
        }
    }
}
