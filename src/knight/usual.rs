//! The assignment's own rules, which need no table.

use super::{Move, MoveSet, Position, Rules, Step};
use crate::random::Draw;

const DIAGONAL: Move = 0;
const RIGHT: Move = 1;
const DOWN: Move = 2;

/// `d` goes diagonally, `r` right and `b` down, and whoever reaches the corner wins.
#[derive(Debug, Clone, Copy)]
pub struct Usual;

impl Rules for Usual {
    #[inline(always)]
    fn steps(&self) -> &[Step] {
        &[
            Step { letter: 'd', down: 1, right: 1 },
            Step { letter: 'r', down: 0, right: 1 },
            Step { letter: 'b', down: 1, right: 0 },
        ]
    }

    #[inline(always)]
    fn last_mover_wins(&self) -> bool {
        true
    }

    /// The corner is an even distance away both ways. From such a square every move makes a
    /// distance odd, and from any other square one move makes both even again.
    #[inline(always)]
    fn is_winning(&self, position: Position) -> bool {
        (position.rows_left | position.columns_left) % 2 == 1
    }

    #[inline(always)]
    fn legal_moves(&self, position: Position) -> MoveSet {
        MoveSet(match (position.rows_left, position.columns_left) {
            (0, 0) => 0,
            (0, _) => 1 << RIGHT,
            (_, 0) => 1 << DOWN,
            _ => 0b111,
        })
    }

    #[inline(always)]
    fn after(&self, position: Position, step: Move) -> Position {
        Position {
            rows_left: position.rows_left - u32::from(step != RIGHT),
            columns_left: position.columns_left - u32::from(step != DOWN),
        }
    }

    #[inline(always)]
    fn is_over(&self, position: Position) -> bool {
        position.is_corner()
    }

    #[inline(always)]
    fn perfect_move(&self, position: Position) -> Move {
        if !self.is_winning(position) {
            return edge_move(position).unwrap_or(DIAGONAL);
        }
        let odd_distances = (position.rows_left % 2 * 2 + position.columns_left % 2) as usize;
        [RIGHT, DOWN, DIAGONAL][odd_distances - 1]
    }

    #[inline(always)]
    fn random_move(&self, position: Position, rng: &mut impl Draw) -> Move {
        match edge_move(position) {
            Some(only) => only,
            None => rng.below(3) as Move,
        }
    }

    /// Either one move fits or all do, so no draw is ever made again.
    #[inline(always)]
    fn player_two_move(&self, position: Position, rng: &mut impl Draw) -> Move {
        self.random_move(position, rng)
    }
}

#[inline(always)]
fn edge_move(position: Position) -> Option<Move> {
    match (position.rows_left, position.columns_left) {
        (0, _) => Some(RIGHT),
        (_, 0) => Some(DOWN),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interrupt::Never;
    use crate::knight::Variant;
    use crate::random::ChaCha;

    #[test]
    fn every_short_cut_agrees_with_the_plain_code() {
        let start = Position { rows_left: 8, columns_left: 9 };
        let plain = Variant::solved(Usual.steps().to_vec(), true, start, &Never).unwrap();
        let (ours, theirs) = (&mut ChaCha::new(1, 0), &mut ChaCha::new(1, 0));
        for (rows_left, columns_left) in (0..90).map(|square| (square / 10, square % 10)) {
            let at = Position { rows_left, columns_left };
            assert_eq!(Usual.is_winning(at), plain.is_winning(at));
            assert_eq!(Usual.ending(at, 0), plain.ending(at, 0));
            assert_eq!(Usual.legal_moves(at), plain.legal_moves(at));
            assert!(
                Usual.legal_moves(at).all(|step| Usual.after(at, step) == plain.after(at, step))
            );
            if !at.is_corner() {
                assert_eq!(Usual.perfect_move(at), plain.perfect_move(at));
                assert_eq!(Usual.random_move(at, ours), plain.random_move(at, theirs));
                assert_eq!(Usual.player_two_move(at, ours), plain.player_two_move(at, theirs));
            }
        }
    }
}
