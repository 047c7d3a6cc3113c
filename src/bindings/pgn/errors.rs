//! Faults as `PgnError`s.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::chess::pgn::Damage;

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

pub fn errors<'py>(py: Python<'py>, reports: &[Report]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let error = |report| CLASS.import(py, "boardwright.errors", "PgnError")?.call1(report);
    reports.iter().cloned().map(error).collect()
}
