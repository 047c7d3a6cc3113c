//! `Game`, the knight race.

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use super::arguments::{Given, move_limit, text};
use super::arrays;
use super::common::{all_built_in, game_methods};
use super::errors::{not_initialised, type_name};
use super::memory::check_room;
use super::play::{self, Hosted};
use super::players::{knight_player, perfect_player};
use super::source::Source;
use super::state::Stored;
use super::vocabulary::{KNIGHT_MOVE, tuple_of};
use crate::engine::Engine;
use crate::knight::{Game, MAX_SIDE, Move, Player};

/// Two characters, in a string that grows by doubling and then in Python's copy.
const TEXT_BYTES_A_SQUARE: usize = 6;

/// The knight race. Two players take turns to move one knight from the top left square: 'd'
/// diagonally, 'r' right or 'b' down. Whoever lands it on the bottom right square wins.
///
/// `rng` is a generator, a seed, or None for a fresh seed.
#[pyclass(name = "Game", module = "boardwright", subclass, dict, weakref)]
pub struct PyGame {
    game: Game,
    rng: Option<Py<PyAny>>,
}

game_methods!(PyGame, "(rng=None, *, rows=8, columns=8)");

impl PyGame {
    fn uninitialised() -> Self {
        Self { game: Game::default(), rng: None }
    }

    fn source<'py>(slf: &Bound<'py, Self>) -> PyResult<Source<'py>> {
        Ok(Source(slf.try_borrow()?.rng(slf.py())?))
    }

    fn replace(slf: &Bound<'_, Self>, game: Game, rng: Bound<'_, PyAny>) -> PyResult<()> {
        // The old generator is dropped after the borrow, since that may run Python code.
        let new = Self { game, rng: Some(rng.unbind()) };
        let _old = std::mem::replace(&mut *slf.try_borrow_mut()?, new);
        Ok(())
    }

    fn shape(&self) -> (usize, usize) {
        (self.rows() as usize, self.columns() as usize)
    }
}

#[pymethods]
impl PyGame {
    #[pyo3(signature = (rng=None, *, rows=Given::NOTHING, columns=Given::NOTHING))]
    fn __init__(
        slf: &Bound<'_, Self>,
        rng: Option<&Bound<'_, PyAny>>,
        rows: Given<'_>,
        columns: Given<'_>,
    ) -> PyResult<()> {
        let usual = Game::default().shape();
        let rows = rows.integer_or(usual.0, "rows", 1..=MAX_SIDE)?;
        let columns = columns.integer_or(usual.1, "columns", 1..=MAX_SIDE)?;
        Self::replace(slf, Game::new(rows, columns)?, Source::new(slf.py(), rng)?.0)
    }

    /// The assignment's move array: `('d', 'r', 'b')`.
    #[classattr]
    fn moves() -> (&'static str, &'static str, &'static str) {
        Move::ALL.map(Move::letter).into()
    }

    /// The generator, shared with whoever passed it. It can be set to anything that `rng=` takes.
    #[getter]
    fn rng<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(self.rng.as_ref().ok_or_else(|| not_initialised("Game"))?.bind(py).clone())
    }

    #[setter]
    fn set_rng(slf: &Bound<'_, Self>, rng: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let rng = Source::new(slf.py(), rng)?.0.unbind();
        let _old = slf.try_borrow_mut()?.rng.replace(rng);
        Ok(())
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> u32 {
        self.game.shape().0
    }

    /// The number of columns.
    #[getter]
    fn columns(&self) -> u32 {
        self.game.shape().1
    }

    /// The knight's row and column, counted from 0.
    #[getter]
    fn position(&self) -> (u32, u32) {
        self.game.square()
    }

    /// The player to move: 1 or 2.
    #[getter]
    fn turn(&self) -> usize {
        self.game.seat_to_move() + 1
    }

    /// The player who reached the corner, or None.
    #[getter]
    fn winner(&self) -> Option<usize> {
        Some(self.game.ending()?.winner? + 1)
    }

    /// The moves of this round, oldest first: `player`, `move`, and the `row` and `column` reached.
    #[getter]
    fn history<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, game) = (slf.py(), slf.try_borrow()?.game.clone());
        let records = game.history().map(|record| {
            let (row, column) = record.square;
            KNIGHT_MOVE.with(py, (record.seat + 1, record.step.letter(), row, column))
        });
        tuple_of(py, records)
    }

    /// A read-only array: 1 under the knight, else 0.
    #[getter]
    fn board<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let array = Self::to_numpy(slf)?;
        array.getattr("flags")?.setattr("writeable", false)?;
        Ok(array)
    }

    /// A fresh `int8` array: 1 under the knight, else 0.
    fn to_numpy<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let (shape, (row, column)) =
            slf.try_borrow().map(|this| (this.shape(), this.position()))?;
        arrays::grid(slf.py(), shape, |cells| cells[row as usize * shape.1 + column as usize] = 1)
    }

    /// A bool array: whether the player to move from each square can force a win.
    fn winning_squares<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let (shape, game) = slf.try_borrow().map(|this| (this.shape(), this.game.clone()))?;
        arrays::grid(slf.py(), shape, |cells| {
            for (row, cells) in (0..).zip(cells.chunks_mut(shape.1)) {
                for (column, cell) in (0..).zip(cells) {
                    *cell = game.position_at(row, column).is_winning();
                }
            }
        })
    }

    /// The moves that stay on the board, in the order of `moves`.
    fn legal_moves(&self) -> Vec<&'static str> {
        self.game.position().legal_moves().iter().map(|step| step.letter()).collect()
    }

    /// Makes the move for the player whose turn it is, or answers False and changes nothing.
    fn make_move(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.game.make_move(&text("a move", r#move)?).is_ok())
    }

    /// Player 2's choice: exactly one `next_int(3)`, as an index into `moves`. It makes no move.
    fn select_player_two_move(slf: &Bound<'_, Self>) -> PyResult<&'static str> {
        Ok(Self::source(slf)?.draw(|rng| Move::draw(rng))?.letter())
    }

    /// Starts a new round. The generator goes on from where it is.
    fn reset(&mut self) {
        self.game.reset();
    }

    /// Finishes the round under way, or after a finished one plays a new one. Returns the winner.
    ///
    /// `players` is a pair. By default player 1 is `perfect`, and player 2 calls
    /// `select_player_two_move` except on the edge. If `max_moves` cuts the round off, the answer
    /// is None.
    #[pyo3(signature = (*, players=None, max_moves=None))]
    fn play(
        slf: &Bound<'_, Self>,
        players: Option<&Bound<'_, PyAny>>,
        max_moves: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Option<usize>> {
        let (lineup, max_moves) = (Self::lineup(slf, players)?, move_limit::<Game>(max_moves)?);
        let source = Self::source(slf)?;
        if Self::is_over(slf)? {
            slf.call_method0(pyo3::intern!(slf.py(), "reset"))?;
        }
        play::play(slf, &lineup, &source, max_moves)?;
        Ok(slf.try_borrow()?.winner())
    }

    fn __str__(&self) -> PyResult<String> {
        check_room(self.shape().0 * self.shape().1, TEXT_BYTES_A_SQUARE)?;
        Ok(self.game.to_string())
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (class, this) = (type_name(slf), slf.try_borrow()?);
        let state = match this.winner() {
            Some(winner) => format!("player {winner} has won"),
            None => format!("player {} to move from {:?}", this.turn(), this.position()),
        };
        Ok(format!("<{class} {}×{}: {state}>", this.rows(), this.columns()))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.rng)
    }

    fn __clear__(&mut self) {
        self.rng = None;
    }
}

/// The assignment's player 2, named for the method that it calls.
#[pyfunction(name = "select_player_two_move")]
fn player_two<'py>(
    game: &Bound<'py, PyGame>,
    _rng: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let legal_moves = game.try_borrow()?.game.position().legal_moves();
    match legal_moves {
        [only] => Ok(only.letter().into_pyobject(game.py())?.into_any()),
        _ => game.call_method0(pyo3::intern!(game.py(), "select_player_two_move")),
    }
}

fn default_player_two(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static PLAYER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let make = || PyResult::Ok(wrap_pyfunction!(player_two, py)?.into_any().unbind());
    Ok(PLAYER.get_or_try_init(py, make)?.bind(py))
}

impl Hosted for PyGame {
    type Engine = Game;

    fn engine(&self) -> &Game {
        &self.game
    }

    fn engine_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    fn lineup<'py>(
        game: &Bound<'py, Self>,
        players: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        play::pair_of_players(players, [perfect_player(game.py())?, default_player_two(game.py())?])
    }

    fn native_lineup(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
    ) -> PyResult<Option<Vec<Player>>> {
        if !all_built_in!(game, "select_player_two_move", "make_move", "legal_moves") {
            return Ok(None);
        }
        let default = default_player_two(game.py())?;
        let native = |player: &Bound<'_, PyAny>| {
            if player.is(default) { Ok(Some(Player::Random)) } else { knight_player(player) }
        };
        lineup.iter().map(native).collect()
    }

    fn take_turn(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
        rng: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        play::ask_player(
            game,
            lineup,
            rng,
            |game, step| Ok(game.make_move(&text("a move", step)?)?),
        )
    }
}

impl Stored for PyGame {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let this = object.try_borrow()?;
        let moves: String = this.game.history().map(|record| record.step.letter()).collect();
        (this.rows(), this.columns(), moves, this.rng(object.py())?).into_pyobject(object.py())
    }

    fn restore(object: &Bound<'_, Self>, fields: &Bound<'_, PyAny>) -> PyResult<()> {
        let (rows, columns, moves, rng): (_, _, String, _) = fields.extract()?;
        let mut game = Game::new(rows, columns)?;
        for letter in moves.chars() {
            game.make_move(letter.encode_utf8(&mut [0; 4]))?;
        }
        Self::replace(object, game, rng)
    }
}
