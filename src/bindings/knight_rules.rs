//! A knight game's rules, as `Game` takes them and gives them back.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyMapping};

use super::arguments::{items, step, text};
use super::errors::wrong_type;
use super::signals::interruptible;
use crate::knight::{Game, MAX_SIDE, MAX_STEPS, Rules, SetupError, Step, Usual};

/// A new round, from the constructor's arguments.
pub fn new_game(
    py: Python<'_>,
    (rows, columns): (u32, u32),
    moves: Option<&Bound<'_, PyAny>>,
    last_mover_wins: bool,
) -> PyResult<Game> {
    if moves.is_none() && last_mover_wins {
        return Ok(Game::new(rows, columns)?);
    }
    let steps = moves.map_or_else(|| Ok(Usual.steps().to_vec()), steps_from)?;
    interruptible(py, |stop| Game::with_rules(rows, columns, steps, last_mover_wins, stop))
}

fn steps_from(moves: &Bound<'_, PyAny>) -> PyResult<Vec<Step>> {
    let allowed = "a dict from letters to steps, such as {'r': (0, 1)}";
    let moves = moves.cast::<PyMapping>().map_err(|_| wrong_type("moves", allowed, moves))?;
    let entry = |key: Bound<'_, PyAny>| {
        let name = text("a move's letter", &key)?;
        let letter: char = name.parse().map_err(|_| SetupError::NotALetter(name.to_string()))?;
        let (down, right) =
            step(&format!("the step of {letter:?}"), &moves.get_item(&key)?, 0..=MAX_SIDE)?;
        Ok(Step { letter, down, right })
    };
    items("moves", moves, MAX_STEPS)?.into_iter().map(entry).collect()
}

/// The argument `moves` that gives these rules.
pub fn steps_of<'py>(py: Python<'py>, rules: &dyn Rules) -> PyResult<Bound<'py, PyDict>> {
    rules.steps().iter().map(|step| (step.letter, (step.down, step.right))).into_py_dict(py)
}
