//! One round on one board, with its history.

use std::collections::TryReserveError;
use std::fmt;

use super::{Move, Player, Position};
use crate::engine::{Ending, Engine, IllegalMove, NoMove, Termination, take_turns};
use crate::interrupt::Interrupt;
use crate::memory::try_to_vec;
use crate::random::Draw;

/// The most rows or columns that a board may have.
pub const MAX_SIDE: u32 = 10_000;

/// A board on which no race can be run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "a board of {0}×{1} is not allowed: it needs at least two squares, \
     and at most {MAX_SIDE} rows and {MAX_SIDE} columns"
)]
pub struct SizeError(u32, u32);

/// A move that was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Record {
    /// Who made it: 0 or 1.
    pub seat: usize,
    /// The move.
    pub step: Move,
    /// The row and column it reached.
    pub square: (u32, u32),
}

/// A round of the race.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
}

impl Default for Game {
    fn default() -> Self {
        Self::starting_at(Position { rows_left: 7, columns_left: 7 })
    }
}

impl Game {
    /// A new round, with the knight on the top left square.
    pub fn new(rows: u32, columns: u32) -> Result<Self, SizeError> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&columns) || rows * columns == 1 {
            return Err(SizeError(rows, columns));
        }
        Ok(Self::starting_at(Position { rows_left: rows - 1, columns_left: columns - 1 }))
    }

    fn starting_at(start: Position) -> Self {
        Self { start, position: start, moves: Vec::new() }
    }

    /// The board's rows and columns.
    pub fn shape(&self) -> (u32, u32) {
        (self.start.rows_left + 1, self.start.columns_left + 1)
    }

    /// How far the knight has to go.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The knight's row and column.
    pub fn square(&self) -> (u32, u32) {
        self.square_of(self.position)
    }

    fn square_of(&self, position: Position) -> (u32, u32) {
        (self.start.rows_left - position.rows_left, self.start.columns_left - position.columns_left)
    }

    /// The position of a knight on this row and column of the board.
    pub fn position_at(&self, row: u32, column: u32) -> Position {
        Position {
            rows_left: self.start.rows_left - row,
            columns_left: self.start.columns_left - column,
        }
    }

    /// The moves so far, oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Record> {
        let mut position = self.start;
        self.moves.iter().enumerate().map(move |(index, &step)| {
            position = position.after(step);
            Record { seat: index % 2, step, square: self.square_of(position) }
        })
    }

    /// Makes the move with this letter, or says why not.
    pub fn make_move(&mut self, letter: &str) -> Result<(), IllegalMove> {
        let step = Move::parse(letter)?;
        match self.position.legal_moves() {
            legal if legal.contains(&step) => {
                self.record(step);
                Ok(())
            }
            [only] => {
                let (from, only) = (self.square(), only.letter());
                let reason =
                    format!("would leave the board: the only move from {from:?} is '{only}'");
                Err(IllegalMove::that(letter, &reason))
            }
            _ => Err(IllegalMove::new(letter, "the round is over")),
        }
    }

    #[inline(always)]
    fn record(&mut self, step: Move) {
        self.position = self.position.after(step);
        self.moves.push(step);
    }

    /// Starts a new round.
    pub fn reset(&mut self) {
        self.position = self.start;
        self.moves.clear();
    }
}

impl Engine for Game {
    type Player = Player;

    /// No round is this long.
    const DEFAULT_MAX_MOVES: u32 = 2 * MAX_SIDE;

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        let winner = Some(1 - self.seat_to_move());
        self.position.is_corner().then_some(Ending { termination: Termination::Corner, winner })
    }

    #[inline(always)]
    fn seat_to_move(&self) -> usize {
        self.moves.len() % 2
    }

    fn moves_made(&self) -> usize {
        self.moves.len()
    }

    #[inline(always)]
    fn play(
        &mut self,
        players: &[Player],
        rng: &mut impl Draw,
        max_moves: u32,
        _: &dyn Interrupt,
    ) -> Result<Option<Ending>, NoMove> {
        take_turns(
            self,
            max_moves,
            #[inline(always)]
            |game| {
                match &players[game.seat_to_move()] {
                    Player::Perfect => game.record(game.position.perfect_move()),
                    Player::Random => game.record(game.position.random_move(rng)),
                    Player::Scripted(script) => game.make_move(script.line(game.moves.len())?)?,
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn rewind(&mut self, earlier: &Self) {
        self.position = earlier.position;
        self.moves.truncate(earlier.moves.len());
    }

    fn reserve(&mut self, moves: usize) -> Result<(), TryReserveError> {
        self.moves.try_reserve(moves)
    }

    fn try_clone(&self) -> Result<Self, TryReserveError> {
        Ok(Self { moves: try_to_vec(&self.moves)?, ..*self })
    }

    fn bulk(&self) -> usize {
        size_of_val(&self.moves[..])
    }
}

impl fmt::Display for Game {
    /// Rows like `. N . .`, with no line end after the last.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((rows, columns), (knight_row, knight_column)) = (self.shape(), self.square());
        let empty = vec!["."; columns as usize].join(" ");
        for row in 0..rows {
            out.write_str(if row == 0 { "" } else { "\n" })?;
            if row == knight_row {
                let (left, right) = empty.split_at(2 * knight_column as usize);
                write!(out, "{left}N{}", &right[1..])?;
            } else {
                out.write_str(&empty)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_move_changes_nothing() {
        let mut game = Game::new(1, 3).unwrap();
        let before = game.clone();
        assert!(game.make_move("d").unwrap_err().reason().contains("only move from (0, 0) is 'r'"));
        assert!(game.make_move("x").is_err());
        assert_eq!(game, before);
    }

    #[test]
    fn whoever_reaches_the_corner_wins() {
        let mut game = Game::new(2, 2).unwrap();
        game.make_move("r").unwrap();
        assert_eq!(game.ending(), None);
        game.make_move("b").unwrap();
        assert_eq!(game.ending().unwrap().winner, Some(1));
    }
}
