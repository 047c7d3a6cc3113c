//! The reader behind `read` and `parse`.

use pyo3::prelude::*;

use super::PyPgnGame;
use super::errors::{File, Slips, reports, slips};
use crate::chess::pgn::{Game, Stream};

/// Takes a file's text a piece at a time. Iterating gives the games that have arrived whole.
#[pyclass(name = "PgnStream", module = "boardwright._native")]
#[derive(Default)]
pub struct PyPgnStream {
    stream: Stream,
    /// Read into again and again, so that each game is allocated once and at its own size.
    scratch: Game,
    file: File,
}

#[pymethods]
impl PyPgnStream {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Starts on a file. Games are numbered on from those of the one before.
    fn start(&mut self, file: File) {
        self.stream.next_file();
        self.file = file;
    }

    /// Adds a piece of the text. An empty one ends it.
    fn feed(&mut self, piece: &[u8]) {
        self.stream.feed(piece);
    }

    /// Whether the last game has a result in its tags, but its moves stop without one.
    #[getter]
    fn ends_abruptly(&self) -> bool {
        self.stream.ends_abruptly()
    }

    /// How many games have been read, from all files.
    #[getter]
    fn games(&self) -> u64 {
        self.stream.games()
    }

    /// What has been read past in this file so far.
    #[getter]
    fn slips(&self) -> Slips {
        slips(&self.stream)
    }

    fn __iter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyPgnGame>>> {
        let Some((text, damage)) = self.stream.read(&mut self.scratch) else { return Ok(None) };
        let reports = damage.map_or_else(Vec::new, |damage| reports(damage, &self.file));
        Bound::new(py, PyPgnGame::of(self.scratch.clone(), text, reports)).map(Some)
    }
}
