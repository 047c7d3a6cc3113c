//! One round on one board, with its history.

use std::fmt;
use std::sync::Arc;

use super::{MAX_SIDE, Move, MoveSet, Position, Rules, SetupError, Step, Usual, Variant};
use crate::engine::Landing;
use crate::illegal::IllegalMove;
use crate::interrupt::Interrupt;

/// A move that was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Record {
    /// Who made it: 0 or 1.
    pub seat: usize,
    /// The move.
    pub letter: char,
    /// The row and column it reached.
    pub square: (u32, u32),
}

/// A round of the race, with its rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub(super) round: Round,
    pub(super) variant: Option<Arc<Variant>>,
}

/// Evaluates the expression with the game's rules, compiled apart for the usual ones.
macro_rules! with_rules {
    ($game:expr, $rules:ident => $work:expr) => {
        match $game.variant.as_deref() {
            None => {
                let $rules = &$crate::knight::Usual;
                $work
            }
            Some($rules) => $work,
        }
    };
}
pub(super) use with_rules;

/// The part of a game that its moves change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Round {
    pub start: Position,
    pub position: Position,
    pub moves: Vec<Move>,
}

impl Default for Game {
    fn default() -> Self {
        Self::starting_at(Position { rows_left: 7, columns_left: 7 })
    }
}

impl Game {
    /// A new round under the usual rules, with the knight on the top left square.
    pub fn new(rows: u32, columns: u32) -> Result<Self, SetupError> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&columns) || rows * columns == 1 {
            return Err(SetupError::Size(rows, columns));
        }
        Ok(Self::starting_at(Position { rows_left: rows - 1, columns_left: columns - 1 }))
    }

    /// The same under any rules. Changed ones are solved now.
    pub fn with_rules(
        rows: u32,
        columns: u32,
        steps: Vec<Step>,
        last_mover_wins: bool,
        interrupt: &dyn Interrupt,
    ) -> Result<Self, SetupError> {
        let mut game = Self::new(rows, columns)?;
        if steps != Usual.steps() || !last_mover_wins {
            game.variant =
                Some(Variant::solved(steps, last_mover_wins, game.position(), interrupt)?);
        }
        Ok(game)
    }

    fn starting_at(start: Position) -> Self {
        Self { round: Round { start, position: start, moves: Vec::new() }, variant: None }
    }

    /// The rules in force.
    pub fn rules(&self) -> &dyn Rules {
        with_rules!(self, rules => rules)
    }

    /// Whether they are the assignment's own.
    pub fn is_usual(&self) -> bool {
        self.variant.is_none()
    }

    /// The board's rows and columns.
    pub fn shape(&self) -> (u32, u32) {
        (self.round.start.rows_left + 1, self.round.start.columns_left + 1)
    }

    /// How far the knight has to go.
    #[inline(always)]
    pub fn position(&self) -> Position {
        self.round.position
    }

    /// The knight's row and column.
    pub fn square(&self) -> (u32, u32) {
        self.round.square_of(self.position())
    }

    /// The moves that stay on the board.
    pub fn legal_moves(&self) -> MoveSet {
        with_rules!(self, rules => rules.legal_moves(self.position()))
    }

    /// Says of each square, row after row, whether the player to move there can force a win.
    pub fn mark_winning_squares(&self, cells: &mut [bool]) {
        let rows = cells.rchunks_mut(self.shape().1 as usize);
        with_rules!(self, rules => for (rows_left, row) in (0..).zip(rows) {
            for (columns_left, cell) in (0..).zip(row.iter_mut().rev()) {
                *cell = rules.is_winning(Position { rows_left, columns_left });
            }
        });
    }

    /// The moves so far, oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Record> {
        let (rules, mut position) = (self.rules(), self.round.start);
        self.round.moves.iter().enumerate().map(move |(index, &step)| {
            position = rules.after(position, step);
            Record {
                seat: index % 2,
                letter: rules.letter(step),
                square: self.round.square_of(position),
            }
        })
    }

    /// Where each move so far ended.
    pub fn landings(&self) -> impl Iterator<Item = Landing> {
        self.history().map(|record| self.round.landing(record.square))
    }

    /// The moves so far, as indices into the move array.
    pub fn moves(&self) -> &[Move] {
        &self.round.moves
    }

    /// Makes the move with this letter, or says why not.
    pub fn make_move(&mut self, letter: &str) -> Result<(), IllegalMove> {
        with_rules!(self, rules => self.round.make_move(rules, letter))
    }

    /// Starts a new round.
    pub fn reset(&mut self) {
        self.round.position = self.round.start;
        self.round.moves.clear();
    }
}

impl Round {
    #[inline(always)]
    pub fn seat_to_move(&self) -> usize {
        self.moves.len() % 2
    }

    #[inline(always)]
    pub fn landing(&self, (row, column): (u32, u32)) -> Landing {
        let square = row as usize * (self.start.columns_left as usize + 1) + column as usize;
        Landing { square, captures: false }
    }

    #[inline(always)]
    pub fn square_of(&self, position: Position) -> (u32, u32) {
        (self.start.rows_left - position.rows_left, self.start.columns_left - position.columns_left)
    }

    pub fn make_move(&mut self, rules: &impl Rules, letter: &str) -> Result<(), IllegalMove> {
        let legal =
            rules.parse(letter).filter(|&step| rules.legal_moves(self.position).contains(step));
        legal
            .map(|step| self.push_unchecked(rules, step))
            .ok_or_else(|| self.refusal(rules, letter))
    }

    #[inline(always)]
    pub fn push_unchecked(&mut self, rules: &impl Rules, step: Move) {
        self.position = rules.after(self.position, step);
        self.moves.push(step);
    }

    #[cold]
    fn refusal(&self, rules: &dyn Rules, letter: &str) -> IllegalMove {
        let (legal, from) = (rules.legal_moves(self.position), self.square_of(self.position));
        let fitting = listed(legal.map(|step| rules.letter(step)));
        let predicate = if rules.parse(letter).is_none() {
            format!(
                "is not a move: the moves are {}",
                listed(rules.steps().iter().map(|step| step.letter))
            )
        } else if legal.is_empty() {
            return IllegalMove::new(letter, "the round is over");
        } else if legal.only().is_some() {
            format!("would leave the board: the only move from {from:?} is {fitting}")
        } else {
            format!("would leave the board: the moves from {from:?} are {fitting}")
        };
        IllegalMove::that(letter, &predicate)
    }
}

/// Such as `'d', 'r' and 'b'`.
fn listed(letters: impl Iterator<Item = char>) -> String {
    let mut words: Vec<_> = letters.map(|letter| format!("'{letter}'")).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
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
    use crate::engine::Engine;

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
