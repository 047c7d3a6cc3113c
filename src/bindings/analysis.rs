//! What `boardwright.analysis` asks of the engines: many games, and exact odds.

use std::sync::atomic::{AtomicUsize, Ordering};

use numpy::{PyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use super::arguments::{MAX_THREADS, integer, move_limit};
use super::errors::{out_of_memory, refusal};
use super::memory::copy_of;
use super::overrides::all_built_in;
use super::play::{Hosted, blame};
use super::signals::interruptible_with;
use crate::engine::{Engine, NoMove};
use crate::odds::lengths::MAX_LENGTH;
use crate::odds::{Exact, OddsError};
use crate::simulate::{Cause, Columns, Counted, MAX_SEATS, Simulation};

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

/// Fills the columns in Rust and gives what `run` does, or `None` if only Python can play.
pub fn fill<'py, G: Hosted>(
    setup: &Bound<'py, G>,
    job: Job<'_, 'py>,
) -> PyResult<Option<Counts<'py>>> {
    let lineup = G::lineup(setup, job.recipe.players.as_ref())?;
    let Some(game) = native(setup, &lineup)? else { return Ok(None) };
    run(game, job, |seat, cause| blame::<G>(seat, &lineup[seat], cause)).map(Some)
}

/// The games to play, where their results go, and what hears now and then how many are done.
pub struct Job<'a, 'py> {
    pub recipe: Recipe<'py>,
    pub columns: Arrays<'py>,
    pub threads: &'a Bound<'py, PyAny>,
    pub report: Py<PyAny>,
    pub counted: Option<Counted>,
}

/// For each square, the counted moves that ended there.
pub type Counts<'py> = Bound<'py, PyArray1<i64>>;

/// Plays a job's games. `error_for` words the failure of a seat.
pub fn run<'py, E: Engine>(
    (setup, players): WithPlayers<E>,
    Job { recipe, columns: mut arrays, threads, report, counted }: Job<'_, 'py>,
    error_for: impl Fn(usize, NoMove) -> PyErr,
) -> PyResult<Counts<'py>> {
    let (py, threads) = (threads.py(), integer("threads", threads, 1..=MAX_THREADS)?);
    let max_moves = move_limit::<E>(recipe.max_moves.as_ref())?;
    let simulation = Simulation { setup, players, seed: recipe.seed, max_moves, counted };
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
    result.map(|counts| PyArray1::from_vec(py, counts)).or_else(|failure| {
        let error = match failure.cause {
            Cause::NoMove(cause) => error_for(failure.seat, cause),
            Cause::Memory(cause) => out_of_memory(cause),
        };
        error.add_note(py, format!("in game {} of seed {}", failure.game, recipe.seed))?;
        Err(error)
    })
}

/// Each seat's chance to win, the mean number of moves left, and perhaps the chance of each length.
pub type Figures = (Vec<f64>, f64, Option<Vec<f64>>);

/// [`odds`] for a checked set-up and the argument `players`.
pub fn odds_of<'py, G: Hosted<Engine: Exact>>(
    setup: &Bound<'py, G>,
    players: Argument<'_, 'py>,
    lengths: Argument<'_, 'py>,
    report: &Py<PyAny>,
) -> PyResult<Figures> {
    let game = native(setup, &G::lineup(setup, players)?)?;
    odds(setup.py(), game.ok_or(OddsError::NotBuiltIn)?, lengths, report)
}

/// `report` hears the share done of the odds, and then 1 more than that of the lengths.
pub fn odds<E: Exact>(
    py: Python<'_>,
    (game, players): WithPlayers<E>,
    lengths: Argument<'_, '_>,
    report: &Py<PyAny>,
) -> PyResult<Figures> {
    let most = lengths.map(|most| integer("lengths", most, 0..=MAX_LENGTH)).transpose()?;
    let tick = |before: f64| {
        move |py: Python<'_>, share: f64| report.call1(py, (before + share,)).map(drop)
    };
    let odds = interruptible_with(py, &tick(0.0), |interrupt| game.odds(&players, interrupt))?;
    let lengths = most.map(|most| {
        interruptible_with(py, &tick(1.0), |interrupt| game.lengths(&players, most, interrupt))
    });
    Ok((odds.win_probability, odds.mean_length, lengths.transpose()?))
}

/// `boardwright._playable.Solvable`, for a class whose engine is `Exact`.
macro_rules! solvable {
    ($Class:ty) => {
        #[pymethods]
        impl $Class {
            fn _odds_<'py>(
                slf: &Bound<'py, Self>,
                players: Option<&Bound<'py, PyAny>>,
                lengths: Option<&Bound<'py, PyAny>>,
                report: Py<PyAny>,
            ) -> PyResult<$crate::bindings::analysis::Figures> {
                $crate::bindings::analysis::odds_of(slf, players, lengths, &report)
            }
        }
    };
}
pub(super) use solvable;
