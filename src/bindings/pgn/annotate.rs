//! The arguments of `PgnGame.annotate`.

use std::sync::Arc;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyString, PyTuple};

use super::PyLine;
use crate::bindings::arguments::{integer, items};
use crate::bindings::chess::move_text;
use crate::bindings::errors::{if_wrong_type, refusal, wrong_type, wrong_value};
use crate::chess::pgn::{Evaluation, Line};
use crate::chess::{Notation, Position};

const MOST_NAGS: usize = 256;
const MOST_VARIATIONS: usize = 256;
const LONGEST_VARIATION: usize = 10_000;
const MOST_PAWNS: f64 = 1e6;

/// The items of anything but text, whose letters are never what was meant.
fn sequence<'py>(
    name: &str,
    kind: &str,
    value: &Bound<'py, PyAny>,
    most: usize,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    if is_text {
        return Err(wrong_type(name, &format!("a sequence of {kind}"), value));
    }
    items(name, value, most)
}

pub fn nags(value: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let nags = sequence("nags", "numbers", value, MOST_NAGS)?;
    nags.iter().map(|nag| integer("each of nags", nag, 0..=u8::MAX)).collect()
}

/// An `Evaluation`, or a number of pawns.
pub fn evaluation(value: &Bound<'_, PyAny>) -> PyResult<Evaluation> {
    let none = value.py().None().into_bound(value.py());
    let (pawns, mate, depth) = match value.cast::<PyTuple>() {
        Ok(record) if record.len() == 3 => record.extract()?,
        _ => (value.clone(), none.clone(), none),
    };
    if pawns.is_instance_of::<PyBool>() {
        return Err(wrong_type("evaluation", "an Evaluation or a number", &pawns));
    }
    let too_large = || wrong_value("evaluation", "a mate, or within 1000000 pawns of 0", value);
    let refused = |error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            return too_large();
        }
        if_wrong_type(error, "evaluation", "an Evaluation or a number", &pawns)
    };
    let evaluation = Evaluation {
        pawns: pawns.extract().map_err(refused)?,
        mate: (!mate.is_none()).then(|| integer("mate", &mate, -9999..=9999)).transpose()?,
        depth: (!depth.is_none()).then(|| integer("depth", &depth, 0..=u32::MAX)).transpose()?,
    };
    if evaluation.mate.is_none() && !(-MOST_PAWNS..=MOST_PAWNS).contains(&evaluation.pawns) {
        return Err(too_large());
    }
    if evaluation.mate.is_some_and(|mate| f64::from(mate) * evaluation.pawns < 0.0) {
        return Err(wrong_value("evaluation", "for the same side in pawns and in mate", value));
    }
    Ok(evaluation)
}

/// Lines from this position, each with the text that its notes point into.
pub fn variations(value: &Bound<'_, PyAny>, start: Position) -> PyResult<Vec<(Line, Arc<[u8]>)>> {
    let lines = sequence("variations", "variations", value, MOST_VARIATIONS)?;
    lines.iter().map(|line| variation(line, start)).collect()
}

fn variation(value: &Bound<'_, PyAny>, start: Position) -> PyResult<(Line, Arc<[u8]>)> {
    if let Ok(line) = value.cast::<PyLine>() {
        let contents = line.get().contents();
        if contents.line().start != start {
            return Err(refusal("a Line among variations must start where the move does"));
        }
        return Ok((contents.line().clone(), contents.text.clone()));
    }
    let (mut position, mut moves) = (start, Vec::new());
    for step in sequence("each of variations", "moves", value, LONGEST_VARIATION)? {
        let step = move_text(&step)?.as_str().resolve(&position)?;
        position.play_unchecked(step);
        moves.push(step);
    }
    if moves.is_empty() {
        return Err(refusal("each of variations must have at least one move"));
    }
    Ok((Line::bare(start, moves), Arc::default()))
}
