//! Faults as `PgnError`s, and slips as plain values.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::chess::pgn::{Damage, Stream};

/// The name of a file, if it has one.
pub type File = Option<String>;

/// The arguments of a `PgnError`: reason, file, game, line, token, ply and `in_side_line`.
///
/// A game keeps these, not the errors: one that is raised holds frames, which may hold the game.
pub type Report = (String, File, u64, u64, String, usize, bool);

pub fn reports(damage: Damage, file: &File) -> Vec<Report> {
    let Damage { game, faults } = damage;
    let faults = faults.into_iter();
    faults
        .map(|(line, f)| (f.reason, file.clone(), game, line, f.token, f.ply, f.in_side_line))
        .collect()
}

/// A kind of slip in words, how many a file has had, and the line and the text of the first.
pub type Slips = Vec<(&'static str, u64, u64, String)>;

pub fn slips(stream: &Stream) -> Slips {
    stream.slips().iter().map(|s| (s.slip.text(), s.count, s.line, s.token.clone())).collect()
}

pub fn errors<'py>(py: Python<'py>, reports: &[Report]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let error = |report| CLASS.import(py, "boardwright.errors", "PgnError")?.call1(report);
    reports.iter().cloned().map(error).collect()
}
