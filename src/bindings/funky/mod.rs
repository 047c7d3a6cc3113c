//! `FunkyBoard`. Tokens are Python classes, which ask the board for everything that is a rule.

mod state;
mod tokens;
mod transcript;

use std::collections::HashMap;

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit, intern};

pub use self::tokens::{check_steps, check_symbol};
use super::arguments::{integer, move_limit};
use super::errors::{not_initialised, refusal, type_name};
use super::game_methods::game_methods;
use super::memory::{check_room, with_room};
use super::overrides::all_built_in;
use super::play::{self, Hosted};
use super::source::{Source, rng_methods};
use super::vocabulary::{FUNKY_MOVE, tuple_of};
use super::{analysis, arrays};
use crate::engine::{Engine, Landing, Termination};
use crate::funky::{Board, MAX_SIZE, Movement, Square};

// The most memory that a square of the board, a square as text and a record in `history` take.
const CELL_BYTES: usize = 4;
const TEXT_BYTES_A_SQUARE: usize = 16;
const RECORD_BYTES: usize = 192;

/// The funky game's square board. Tokens take turns in the order they were placed, a token that
/// lands on another removes it, and the last one left wins.
///
/// `rng` is a generator, a seed, or None for a fresh seed.
#[pyclass(name = "FunkyBoard", module = "boardwright", subclass, dict, weakref)]
pub struct PyFunkyBoard {
    board: Board,
    rng: Option<Py<PyAny>>,
    /// The token objects, by seat.
    tokens: Vec<Py<PyAny>>,
    /// Each one's seat, by its address: a user's token may define equality as it likes.
    seats: HashMap<usize, usize>,
}

game_methods!(PyFunkyBoard, "(size, rng=None)", "_funky:scene", "Funky");
analysis::solvable!(PyFunkyBoard);
rng_methods!(PyFunkyBoard, "FunkyBoard");

impl PyFunkyBoard {
    fn uninitialised() -> Self {
        Self::empty(Board::default(), None)
    }

    fn empty(board: Board, rng: Option<Py<PyAny>>) -> Self {
        Self { board, rng, tokens: Vec::new(), seats: HashMap::new() }
    }

    fn new_board(size: &Bound<'_, PyAny>) -> PyResult<Board> {
        let size = integer("size", size, 1..=MAX_SIZE)?;
        check_room(usize::from(size).pow(2), CELL_BYTES)?;
        Ok(Board::new(size)?)
    }

    fn replace(slf: &Bound<'_, Self>, new: Self) -> PyResult<()> {
        // The old tokens are dropped after the borrow, since that may run Python code.
        let _old = std::mem::replace(&mut *slf.try_borrow_mut()?, new);
        Ok(())
    }

    fn token<'py>(&self, py: Python<'py>, seat: Option<usize>) -> Option<Bound<'py, PyAny>> {
        Some(self.tokens.get(seat?)?.bind(py).clone())
    }

    fn square(
        slf: &Bound<'_, Self>,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
    ) -> PyResult<Square> {
        let last = slf.try_borrow()?.size()? - 1;
        Ok(Square::new(integer("row", row, 0..=last)?, integer("column", column, 0..=last)?))
    }

    fn due<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let token = slf.try_borrow()?.turn(slf.py());
        token.ok_or_else(|| refusal("there are no tokens on the board: call place_token first"))
    }
}

#[pymethods]
impl PyFunkyBoard {
    #[pyo3(signature = (size, rng=None))]
    fn __init__(
        slf: &Bound<'_, Self>,
        size: &Bound<'_, PyAny>,
        rng: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let board = Self::new_board(size)?;
        Self::replace(slf, Self::empty(board, Some(Source::new(slf.py(), rng)?.0.unbind())))
    }

    /// The number of rows, and of columns.
    #[getter]
    fn size(&self) -> PyResult<u16> {
        self.rng.as_ref().map(|_| self.board.size()).ok_or_else(|| not_initialised("FunkyBoard"))
    }

    /// Every token that was placed, captured ones too, in placing order.
    #[getter]
    fn tokens<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.tokens)
    }

    /// The token due to move, or None on an empty board.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        self.token(py, self.board.turn())
    }

    /// The token that is alone on the board, or None.
    #[getter(winner)]
    fn survivor<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        self.token(py, self.board.ending()?.winner)
    }

    /// The assignment's name for `winner`.
    fn get_winner<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        self.survivor(py)
    }

    /// The moves so far, oldest first: `token`, the `row` and `column` reached, and `captured`.
    #[getter]
    fn history<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let py = slf.py();
        let this = slf.try_borrow()?;
        check_room(this.board.history().len(), RECORD_BYTES)?;
        let (history, tokens) = (this.board.history().to_vec(), this.tokens(py)?);
        drop(this);
        let records = history.iter().map(|record| {
            let (row, column) = (record.square.row(), record.square.column());
            let captured = record.captured().map(|seat| tokens.get_item(seat)).transpose()?;
            FUNKY_MOVE.with(py, (tokens.get_item(record.seat())?, row, column, captured))
        });
        tuple_of(py, records)
    }

    /// The token on a square, or None.
    fn token_at<'py>(
        slf: &Bound<'py, Self>,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let square = Self::square(slf, row, column)?;
        let this = slf.try_borrow()?;
        Ok(this.token(slf.py(), this.board.seat_at(square)?))
    }

    /// Puts a token on an empty square, counted from 0. It moves after those placed before it.
    fn place_token(
        slf: &Bound<'_, Self>,
        token: &Bound<'_, PyAny>,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let symbol = tokens::symbol_of_newcomer(token)?;
        let square = Self::square(slf, row, column)?;
        // A token counts as placed only once the board holds it, so a refusal leaves it free.
        token.call_method1(intern!(slf.py(), "_approach"), (slf,))?;
        slf.try_borrow_mut()?.seat(token, symbol, square)
    }

    /// Moves a token to any square and returns the token it captured, or None.
    ///
    /// This is what a token's own `move` calls. The turn passes to the next active token.
    fn move_token<'py>(
        slf: &Bound<'py, Self>,
        token: &Bound<'_, PyAny>,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (seat, square) = (Self::seat_of(slf, token)?, Self::square(slf, row, column)?);
        let mut this = slf.try_borrow_mut()?;
        let captured = with_room(&mut this.board, 1)?.move_token(seat, square)?;
        Ok(this.token(slf.py(), captured))
    }

    /// Calls `move` once on the token whose turn it is. If that does nothing, the turn passes.
    fn step(slf: &Bound<'_, Self>) -> PyResult<()> {
        let token = Self::due(slf)?;
        let before = slf.try_borrow()?.board.moves_made();
        token.call_method1(intern!(slf.py(), "move"), (slf,))?;
        if slf.try_borrow()?.board.moves_made() == before {
            let seat = Self::seat_of(slf, &token)?;
            slf.try_borrow_mut()?.board.pass(seat)?;
        }
        Ok(())
    }

    /// Steps until one token is left and returns it, or returns None after `max_moves` steps.
    ///
    /// The default limit is a million.
    #[pyo3(signature = (*, max_moves=None))]
    fn play<'py>(
        slf: &Bound<'py, Self>,
        max_moves: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (max_moves, source) = (move_limit::<Board>(max_moves)?, Self::source(slf)?);
        play::play(slf, &Self::lineup(slf, None)?, &source, max_moves)?;
        Ok(slf.try_borrow()?.survivor(slf.py()))
    }

    /// Prints the board as the assignment does: rows like `|&|-|-|`, then an empty line.
    fn display_board(slf: &Bound<'_, Self>) -> PyResult<()> {
        let text = slf.try_borrow()?.__str__()? + "\n";
        slf.py().import("builtins")?.call_method1("print", (text,)).map(drop)
    }

    /// A fresh `int32` array: 0 for an empty square, k for the k-th token placed.
    fn to_numpy<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let this = slf.try_borrow()?;
        let (size, tokens): (_, Vec<_>) =
            (this.size()?.into(), this.board.active_tokens().collect());
        drop(this);
        arrays::grid(slf.py(), (size, size), |cells| {
            for (seat, square) in tokens {
                cells[square.index(size as u16)] = seat as i32 + 1;
            }
        })
    }

    /// `(token, row, column, moves before)` for each token, from which a replay starts.
    fn _placements(&self, py: Python<'_>) -> Vec<(Py<PyAny>, u16, u16, usize)> {
        let placed = self.tokens.iter().zip(self.board.placements());
        placed
            .map(|(token, at)| {
                (token.clone_ref(py), at.square.row(), at.square.column(), at.moves_before)
            })
            .collect()
    }

    fn __str__(&self) -> PyResult<String> {
        check_room(usize::from(self.board.size()).pow(2), TEXT_BYTES_A_SQUARE)?;
        Ok(self.board.to_string())
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (class, this) = (type_name(slf), slf.try_borrow()?);
        let (size, active) = (this.board.size(), this.board.active_tokens().count());
        Ok(format!("<{class} {size}×{size}: {active} of {} tokens active>", this.tokens.len()))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.rng.iter().chain(&self.tokens).try_for_each(|object| visit.call(object))
    }

    fn __clear__(slf: &Bound<'_, Self>) -> PyResult<()> {
        Self::replace(slf, Self::uninitialised())
    }
}

impl Hosted for PyFunkyBoard {
    type Engine = Board;

    fn engine(&self) -> &Board {
        &self.board
    }

    fn engine_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    fn lineup<'py>(
        game: &Bound<'py, Self>,
        players: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        if players.is_some() {
            return Err(refusal("the funky game takes no players: its tokens move themselves"));
        }
        Self::due(game)?;
        Ok(game.try_borrow()?.tokens.iter().map(|token| token.bind(game.py()).clone()).collect())
    }

    fn native_lineup(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
    ) -> PyResult<Option<Vec<Movement>>> {
        if !all_built_in!(game, "step", "move_token") {
            return Ok(None);
        }
        lineup.iter().map(tokens::built_in_movement).collect()
    }

    fn seat_names(&self) -> Vec<String> {
        self.board.placements().iter().map(|placed| placed.symbol.as_str().to_owned()).collect()
    }

    fn verdict<'py>(game: &Bound<'py, Self>) -> PyResult<play::Verdict<'py>> {
        let winner = game.getattr(intern!(game.py(), "winner"))?;
        let Some(seat) = game.try_borrow()?.find(&winner) else { return Ok(None) };
        Ok(Some((seat + 1, Termination::LastToken.into_pyobject(game.py())?)))
    }

    fn transcript(&self, since: usize) -> PyResult<Vec<u16>> {
        transcript::write(&self.board, since)
    }

    fn landings(&self) -> impl Iterator<Item = Option<Landing>> {
        self.board.landings().map(Some)
    }

    fn follow(game: &Bound<'_, Self>, numbers: &[u16]) -> PyResult<()> {
        transcript::follow(game, numbers)
    }

    fn take_turn(
        game: &Bound<'_, Self>,
        _: &[Bound<'_, PyAny>],
        _: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        game.call_method0(intern!(game.py(), "step")).map(drop)
    }
}
