//! The main lines of a table, at two bytes a half-move, and the positions that they lead to.
//!
//! Saved tables hold these numbers, so they never change, and they are checked as they are played.

use crate::chess::{Move, Position, Role, Square};

const PROMOTIONS: [Option<Role>; 5] =
    [None, Some(Role::Knight), Some(Role::Bishop), Some(Role::Rook), Some(Role::Queen)];

/// A number that is no move, or none that can be played where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the moves of this table are damaged")]
pub struct Unplayable;

/// The square left, the square reached and the promotion, in 6, 6 and 4 bits. The null move is 0.
#[inline]
pub fn pack(step: Move) -> u16 {
    let promotion = step.promotion().map_or(0, |role| role as usize);
    (step.from().index() | step.to().index() << 6 | promotion << 12) as u16
}

/// The move that [`pack`] turns into this number.
#[inline]
pub fn unpack(number: u16) -> Result<Move, Unplayable> {
    let square = |bits: u16| Square::from_index(u32::from(bits & 63));
    let promotion = *PROMOTIONS.get(usize::from(number >> 12)).ok_or(Unplayable)?;
    let step = Move::checked(square(number), square(number >> 6), promotion);
    step.or((number == 0).then_some(Move::NULL)).ok_or(Unplayable)
}

/// Visits the first position and the one after each move.
#[inline]
pub fn replay(
    mut position: Position,
    moves: &[u16],
    mut visit: impl FnMut(&Position),
) -> Result<(), Unplayable> {
    visit(&position);
    for &number in moves {
        match unpack(number)? {
            Move::NULL if !position.is_check() => position.play_recorded(Move::NULL),
            step if step != Move::NULL && position.is_legal(step) => position.play(step),
            _ => return Err(Unplayable),
        }
        visit(&position);
    }
    Ok(())
}
