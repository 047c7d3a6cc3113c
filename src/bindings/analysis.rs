//! What `boardwright.analysis` asks of the engines: many games, and exact odds.

use std::sync::atomic::{AtomicUsize, Ordering};

use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::arguments::{MAX_THREADS, integer, move_limit};
use super::chess::PyChessBoard;
use super::common::all_built_in;
use super::errors::{out_of_memory, refusal, type_name, wrong_type};
use super::funky::PyFunkyBoard;
use super::knight::PyGame;
use super::memory::copy_of;
use super::play::{Hosted, Native, blame};
use super::signals::{interruptible, interruptible_with};
use crate::engine::Engine;
use crate::funky::OddsError;
use crate::simulate::{Cause, Columns, MAX_SEATS, Simulation};

/// Evaluates the expression with `$game` as whichever of the three classes it is.
macro_rules! as_any_game {
    ($game:ident => $work:expr) => {
        if let Ok($game) = $game.cast::<PyGame>() {
            $work
        } else if let Ok($game) = $game.cast::<PyFunkyBoard>() {
            $work
        } else if let Ok($game) = $game.cast::<PyChessBoard>() {
            $work
        } else {
            Err(wrong_type("setup", "a Game, a FunkyBoard or a ChessBoard", $game))
        }
    };
}

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Refuses a set-up, players or a limit with which no games can be played.
#[pyfunction]
pub fn check_setup<'py>(
    setup: &Bound<'py, PyAny>,
    players: Argument<'_, 'py>,
    max_moves: Argument<'_, '_>,
) -> PyResult<()> {
    fn check<'py, G: Hosted>(
        setup: &Bound<'py, G>,
        players: Argument<'_, 'py>,
        max_moves: Argument<'_, '_>,
    ) -> PyResult<()> {
        move_limit::<G::Engine>(max_moves)?;
        let seats = G::lineup(setup, players)?.len();
        if G::is_over(setup)? {
            return Err(refusal("this set-up is a finished game, so there is nothing to play"));
        }
        if seats > MAX_SEATS {
            return Err(refusal(format!("a set-up may have {MAX_SEATS} tokens, not {seats}")));
        }
        Ok(())
    }
    as_any_game!(setup => check(setup, players, max_moves))
}

/// How many moves a game has had, passed turns included.
#[pyfunction]
pub fn moves_made(game: &Bound<'_, PyAny>) -> PyResult<usize> {
    as_any_game!(game => Ok(game.try_borrow()?.engine().moves_made()))
}

type WithPlayers<G> = (<G as Hosted>::Engine, Vec<Native<G>>);

/// A copy of the engine with its built-in players, unless Python code has a say in the game.
fn native<'py, G: Hosted>(
    setup: &Bound<'py, G>,
    lineup: &[Bound<'py, PyAny>],
) -> PyResult<Option<WithPlayers<G>>> {
    let is_plain = all_built_in!(setup.as_any(), "play");
    let Some(players) = G::native_lineup(setup, lineup)?.filter(|_| is_plain) else {
        return Ok(None);
    };
    let engine = copy_of(setup.try_borrow()?.engine())?;
    if engine.seats() != players.len() || engine.ending().is_some() {
        return Err(refusal("the set-up was changed while it was being read"));
    }
    Ok(Some((engine, players)))
}

/// `boardwright.analysis._recipe.Recipe`.
#[derive(FromPyObject)]
pub struct Recipe<'py> {
    setup: Bound<'py, PyAny>,
    players: Option<Bound<'py, PyAny>>,
    max_moves: Option<Bound<'py, PyAny>>,
    seed: u64,
}

/// `boardwright.analysis._columns.Columns`.
#[derive(FromPyObject)]
pub struct Arrays<'py> {
    first: u64,
    winner: PyReadwriteArray1<'py, i16>,
    length: PyReadwriteArray1<'py, i32>,
    termination: PyReadwriteArray1<'py, i8>,
}

/// Fills the columns in Rust and answers True, or answers False if only Python can play the games.
///
/// `report` is called now and then with the number of games finished.
#[pyfunction]
pub fn play_natively<'py>(
    recipe: Recipe<'py>,
    mut columns: Arrays<'py>,
    threads: &Bound<'py, PyAny>,
    report: Py<PyAny>,
) -> PyResult<bool> {
    let threads = integer("threads", threads, 1..=MAX_THREADS)?;
    let setup = &recipe.setup;
    as_any_game!(setup => simulate(setup, &recipe, &mut columns, threads, &report))
}

fn simulate<'py, G: Hosted>(
    setup: &Bound<'py, G>,
    recipe: &Recipe<'py>,
    arrays: &mut Arrays<'py>,
    threads: usize,
    report: &Py<PyAny>,
) -> PyResult<bool> {
    let (py, lineup) = (setup.py(), G::lineup(setup, recipe.players.as_ref())?);
    let Some((setup, players)) = native(setup, &lineup)? else { return Ok(false) };
    let max_moves = move_limit::<G::Engine>(recipe.max_moves.as_ref())?;
    let simulation = Simulation { setup, players, seed: recipe.seed, max_moves };
    let columns = Columns {
        first: arrays.first,
        winner: arrays.winner.as_slice_mut()?,
        length: arrays.length.as_slice_mut()?,
        termination: arrays.termination.as_slice_mut()?,
    };
    let finished = AtomicUsize::new(0);
    let tick = |py: Python<'_>| report.call1(py, (finished.load(Ordering::Relaxed),)).map(drop);
    let result = interruptible_with(py, &tick, |interrupt| {
        PyResult::Ok(simulation.run(columns, threads, &finished, interrupt))
    })?;
    let Err(failure) = result else { return Ok(true) };
    let error = match failure.cause {
        Cause::NoMove(cause) => blame::<G>(failure.seat, &lineup[failure.seat], cause),
        Cause::Memory(cause) => out_of_memory(cause),
    };
    error.add_note(py, format!("in game {} of seed {}", failure.game, recipe.seed))?;
    Err(error)
}

/// Each seat's chance to win and the mean number of moves left, for a checked set-up.
#[pyfunction]
pub fn exact_odds<'py>(
    setup: &Bound<'py, PyAny>,
    players: Argument<'_, 'py>,
) -> PyResult<(Vec<f64>, f64)> {
    let py = setup.py();
    let odds = if let Ok(game) = setup.cast::<PyGame>() {
        let found = native(game, &PyGame::lineup(game, players)?)?;
        let odds = found.map(|(game, players)| interruptible(py, |stop| game.odds(&players, stop)));
        odds.transpose()?.flatten()
    } else if let Ok(board) = setup.cast::<PyFunkyBoard>() {
        let found = native(board, &PyFunkyBoard::lineup(board, players)?)?;
        found
            .map(|(board, moves)| interruptible(py, |stop| board.odds(&moves, stop)))
            .transpose()?
    } else {
        return Err(wrong_type("setup", "a Game or a FunkyBoard", setup));
    };
    odds.map(|odds| (odds.win_probability, odds.mean_length)).ok_or_else(|| {
        refusal(format!(
            "exact odds need the built-in tokens, or the players perfect and random, but a \
             subclass or a player overrides how this {}'s moves are chosen: use simulate instead",
            type_name(setup)
        ))
    })
}

impl From<OddsError> for PyErr {
    fn from(error: OddsError) -> Self {
        match error {
            OddsError::Interrupted(interrupted) => interrupted.into(),
            OddsError::Memory(_) => PyMemoryError::new_err(error.to_string()),
            OddsError::TooManyStates { .. } => refusal(error.to_string()),
        }
    }
}
