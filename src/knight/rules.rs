//! How the knight moves and who wins, for any set of steps.

use crate::engine::{Ending, Termination};
use crate::random::Draw;

/// An entry of the move array.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// What the move is called.
    pub letter: char,
    /// How many rows it goes down.
    pub down: u32,
    /// How many columns it goes right.
    pub right: u32,
}

/// A move, as its index in the move array.
pub type Move = u8;

/// Moves, as a bit each. It iterates in the order of the move array.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MoveSet(pub(super) u64);

impl MoveSet {
    /// Whether there is no move.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the move is one of them.
    #[inline(always)]
    pub fn contains(self, step: Move) -> bool {
        self.0 >> step & 1 == 1
    }

    /// The move, if there is just one.
    #[inline(always)]
    pub fn only(self) -> Option<Move> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as Move)
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as Move)?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// Where the knight stands, as its distance from the corner. Nothing else bears on the play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

    /// Whether the step stays on the board.
    #[inline(always)]
    pub fn has_room_for(self, step: Step) -> bool {
        (step.down <= self.rows_left) & (step.right <= self.columns_left)
    }
}

/// A race's rules. The provided methods are the plain code, which [`Usual`](super::Usual) cuts short.
///
/// A method that chooses a move is not for a position that has none.
pub trait Rules {
    /// The move array.
    fn steps(&self) -> &[Step];

    /// Whether to make the last move is to win, or else to lose.
    fn last_mover_wins(&self) -> bool;

    /// Whether the player to move can force a win.
    fn is_winning(&self, position: Position) -> bool;

    /// A move's letter.
    #[inline(always)]
    fn letter(&self, step: Move) -> char {
        self.steps()[usize::from(step)].letter
    }

    /// The move that is written so.
    #[inline(always)]
    fn parse(&self, text: &str) -> Option<Move> {
        let letter: char = text.parse().ok()?;
        self.steps().iter().position(|step| step.letter == letter).map(|index| index as Move)
    }

    /// The moves that stay on the board.
    #[inline(always)]
    fn legal_moves(&self, position: Position) -> MoveSet {
        let add = |set, &step| set << 1 | u64::from(position.has_room_for(step));
        MoveSet(self.steps().iter().rev().fold(0, add))
    }

    /// The position after one of the legal moves.
    #[inline(always)]
    fn after(&self, position: Position, step: Move) -> Position {
        let Step { down, right, .. } = self.steps()[usize::from(step)];
        Position {
            rows_left: position.rows_left - down,
            columns_left: position.columns_left - right,
        }
    }

    /// Whether no move is left.
    #[inline(always)]
    fn is_over(&self, position: Position) -> bool {
        self.legal_moves(position).is_empty()
    }

    /// How the round has ended, if it has, with this seat to move.
    #[inline(always)]
    fn ending(&self, position: Position, seat: usize) -> Option<Ending> {
        self.is_over(position).then(|| Ending {
            termination: if position.is_corner() {
                Termination::Corner
            } else {
                Termination::NoMoves
            },
            winner: Some(seat ^ usize::from(self.last_mover_wins())),
        })
    }

    /// The first winning move if there is one, else the first legal move.
    #[inline(always)]
    fn perfect_move(&self, position: Position) -> Move {
        let mut legal = self.legal_moves(position);
        let first = legal.0.trailing_zeros() as Move;
        legal.find(|&step| !self.is_winning(self.after(position, step))).unwrap_or(first)
    }

    /// One pick from the legal moves.
    #[inline(always)]
    fn random_move(&self, position: Position, rng: &mut impl Draw) -> Move
    where
        Self: Sized,
    {
        let mut legal = self.legal_moves(position);
        legal.nth(rng.pick(legal.count())).unwrap_or_default()
    }

    /// Draws from the whole move array until a move fits, and not at all if only one does.
    #[inline(always)]
    fn player_two_move(&self, position: Position, rng: &mut impl Draw) -> Move
    where
        Self: Sized,
    {
        let legal = self.legal_moves(position);
        if let Some(only) = legal.only() {
            return only;
        }
        loop {
            let step = rng.below(self.steps().len() as u32) as Move;
            if legal.contains(step) {
                return step;
            }
        }
    }
}
