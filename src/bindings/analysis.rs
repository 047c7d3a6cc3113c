//! What `boardwright.analysis` asks of the engines: many games, and exact odds.

use std::sync::atomic::{AtomicUsize, Ordering};

use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use super::arguments::{MAX_THREADS, integer, move_limit};
use super::common::all_built_in;
use super::errors::{out_of_memory, refusal};
use super::memory::copy_of;
use super::play::{Hosted, blame};
use super::signals::interruptible_with;
use crate::engine::Engine;
use crate::odds::{Exact, OddsError};
use crate::simulate::{Cause, Columns, MAX_SEATS, Simulation};

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Refuses a set-up, players or a limit with which no games can be played.
pub fn check<'py, G: Hosted>(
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

type WithPlayers<E> = (E, Vec<<E as Engine>::Player>);

/// A copy of the engine with its built-in players, unless Python code has a say in the game.
fn native<'py, G: Hosted>(
    setup: &Bound<'py, G>,
    lineup: &[Bound<'py, PyAny>],
) -> PyResult<Option<WithPlayers<G::Engine>>> {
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
pub fn fill<'py, G: Hosted>(
    setup: &Bound<'py, G>,
    recipe: &Recipe<'py>,
    arrays: Arrays<'_>,
    threads: &Bound<'_, PyAny>,
    report: &Py<PyAny>,
) -> PyResult<bool> {
    let lineup = G::lineup(setup, recipe.players.as_ref())?;
    let Some(game) = native(setup, &lineup)? else { return Ok(false) };
    run(game, recipe, arrays, threads, report, |seat, cause| match cause {
        Cause::NoMove(cause) => blame::<G>(seat, &lineup[seat], cause),
        Cause::Memory(cause) => out_of_memory(cause),
    })?;
    Ok(true)
}

/// Plays the games that the columns are for, and tells `report` now and then how many are done.
///
/// `error_for` words the failure of a seat.
pub fn run<E: Engine>(
    (setup, players): WithPlayers<E>,
    recipe: &Recipe<'_>,
    mut arrays: Arrays<'_>,
    threads: &Bound<'_, PyAny>,
    report: &Py<PyAny>,
    error_for: impl Fn(usize, Cause) -> PyErr,
) -> PyResult<()> {
    let (py, threads) = (threads.py(), integer("threads", threads, 1..=MAX_THREADS)?);
    let max_moves = move_limit::<E>(recipe.max_moves.as_ref())?;
    let simulation = Simulation { setup, players, seed: recipe.seed, max_moves };
    let columns = Columns {
        first: arrays.first,
        winner: arrays.winner.as_slice_mut()?,
        length: arrays.length.as_slice_mut()?,
        termination: arrays.termination.as_slice_mut()?,
    };
    let finished = AtomicUsize::new(0);
    let tick = |py: Python<'_>, _| report.call1(py, (finished.load(Ordering::Relaxed),)).map(drop);
    let result = interruptible_with(py, &tick, |interrupt| {
        PyResult::Ok(simulation.run(columns, threads, &finished, interrupt))
    })?;
    let Err(failure) = result else { return Ok(()) };
    let error = error_for(failure.seat, failure.cause);
    error.add_note(py, format!("in game {} of seed {}", failure.game, recipe.seed))?;
    Err(error)
}

/// [`odds`] for a checked set-up and the argument `players`.
pub fn odds_of<'py, G: Hosted<Engine: Exact>>(
    setup: &Bound<'py, G>,
    players: Argument<'_, 'py>,
    report: &Py<PyAny>,
) -> PyResult<(Vec<f64>, f64)> {
    let game = native(setup, &G::lineup(setup, players)?)?;
    odds(setup.py(), game.ok_or(OddsError::Scripted)?, report)
}

/// Each seat's chance to win and the mean number of moves left. `report` hears the share done.
pub fn odds<E: Exact>(
    py: Python<'_>,
    (game, players): WithPlayers<E>,
    report: &Py<PyAny>,
) -> PyResult<(Vec<f64>, f64)> {
    let tick = |py: Python<'_>, share| report.call1(py, (share,)).map(drop);
    let odds = interruptible_with(py, &tick, |interrupt| game.odds(&players, interrupt))?;
    Ok((odds.win_probability, odds.mean_length))
}
