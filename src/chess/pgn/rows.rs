//! The numbers that a table keeps of its games.

use super::commands::{Evaluation, Reading};
use super::{Game, GameResult};
use crate::chess::{Colour, Position};

/// What a table is to keep.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    /// The names of the tags, or `None` for all.
    pub tags: Option<Vec<String>>,
    /// Every half-move, with its clock and its evaluation.
    pub moves: bool,
    /// A game whose main line has a fault, as far as it could be read.
    pub damaged_games: bool,
}

/// Columns with an entry for each game, and columns with one for each half-move of each in turn.
#[derive(Debug, Default)]
pub struct Rows {
    /// Each game's number in its file, from 1.
    pub numbers: Vec<u64>,
    /// The length of each main line.
    pub plies: Vec<u32>,
    /// Each game's result.
    pub results: Vec<GameResult>,
    /// The last reading of White's clock and of Black's, or NaN.
    pub last_clocks: Vec<[f32; 2]>,
    /// The rows that do not start in the opening position under the standard rules.
    pub starts: Vec<(usize, Position)>,
    /// The [`code`](crate::chess::Move::code) of each half-move.
    pub moves: Vec<u16>,
    /// The seconds left after each half-move, or NaN. It stops after the last that is known.
    pub clocks: Vec<f32>,
    /// The evaluation in pawns after each half-move, or NaN. It stops likewise.
    pub evaluations: Vec<f32>,
    /// One more than the moves to the mate that an evaluation sees, or 0. It stops likewise.
    pub mates: Vec<u16>,
    /// One more than the depth of an evaluation, or 0. It stops likewise.
    pub depths: Vec<u16>,
}

/// Writes into a column that stops after its last known value.
#[inline(always)]
fn write_at<T: Copy>(column: &mut Vec<T>, at: usize, values: &[T], unknown: T) {
    if !values.is_empty() {
        column.resize(at, unknown);
        column.extend_from_slice(values);
    }
}

impl Rows {
    pub(super) fn push(&mut self, number: u64, game: &Game, text: &[u8], with_moves: bool) {
        let (line, first) = (&game.line, self.moves.len());
        let mut last_clocks = [f32::NAN; 2];
        line.for_each_reading(text, |index, reading| match reading {
            Reading::Clock(seconds) => {
                let mover = (index + usize::from(line.start.turn() == Colour::Black)) % 2;
                last_clocks[mover] = seconds as f32;
                if with_moves {
                    write_at(&mut self.clocks, first + index, &[seconds as f32], f32::NAN);
                }
            }
            Reading::Evaluation(Evaluation { pawns, mate, depth }) if with_moves => {
                write_at(&mut self.evaluations, first + index, &[pawns as f32], f32::NAN);
                let mate = mate.map(i32::unsigned_abs);
                for (column, number) in [(&mut self.mates, mate), (&mut self.depths, depth)] {
                    let kept = number.and_then(|number| u16::try_from(number).ok()?.checked_add(1));
                    write_at(column, first + index, kept.as_slice(), 0);
                }
            }
            Reading::Evaluation(_) => {}
        });
        if with_moves {
            self.moves.extend(line.moves.iter().map(|step| step.code() as u16));
            if line.start != Position::default() {
                self.starts.push((self.plies.len(), line.start));
            }
        }
        self.numbers.push(number);
        self.plies.push(line.moves.len() as u32);
        self.results.push(game.result(text));
        self.last_clocks.push(last_clocks);
    }

    /// Adds rows whose games were counted from the one after `games_before`.
    pub(super) fn append(&mut self, later: &Self, games_before: u64) {
        let (rows, moves) = (self.plies.len(), self.moves.len());
        self.numbers.extend(later.numbers.iter().map(|number| games_before + number));
        self.plies.extend_from_slice(&later.plies);
        self.results.extend_from_slice(&later.results);
        self.last_clocks.extend_from_slice(&later.last_clocks);
        self.starts.extend(later.starts.iter().map(|&(row, start)| (rows + row, start)));
        self.moves.extend_from_slice(&later.moves);
        write_at(&mut self.clocks, moves, &later.clocks, f32::NAN);
        write_at(&mut self.evaluations, moves, &later.evaluations, f32::NAN);
        write_at(&mut self.mates, moves, &later.mates, 0);
        write_at(&mut self.depths, moves, &later.depths, 0);
    }
}
