//! The reader behind `table` and `tables`.

use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyList};

use super::errors::{File, Slips, errors, reports, slips};
use crate::bindings::arrays::numpy_zeros;
use crate::bindings::errors::refusal;
use crate::chess::EnPassant;
use crate::chess::pgn::{Choice, Table};

/// Takes a file's text some pieces at a time, and keeps its games as columns.
#[pyclass(name = "TableBuilder", module = "boardwright._native")]
pub struct PyTableBuilder {
    table: Table,
    most_rows: usize,
    file: File,
}

/// Hands the items over without copying them.
fn array<T: Element>(py: Python<'_>, mut items: Vec<T>) -> Bound<'_, PyArray1<T>> {
    items.shrink_to_fit();
    PyArray1::from_vec(py, items)
}

#[pymethods]
impl PyTableBuilder {
    #[new]
    fn new(tags: Option<Vec<String>>, moves: bool, damaged_games: bool, most_rows: usize) -> Self {
        Self { table: Table::new(Choice { tags, moves, damaged_games }), most_rows, file: None }
    }

    /// Starts on a file. Games are numbered on from those of the one before.
    fn start(&mut self, file: File) {
        self.table.stream.next_file();
        self.file = file;
    }

    /// Reads pieces of the text, of which an empty one ends it.
    ///
    /// Returns in turn each faulty game's errors, and whenever the table is full what `take` gives.
    fn feed<'py>(
        &mut self,
        py: Python<'py>,
        pieces: Vec<PyBackedBytes>,
        threads: usize,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        py.detach(|| pieces.iter().for_each(|piece| self.table.stream.feed(piece)));
        let mut found = Vec::new();
        loop {
            let damage = py.detach(|| self.table.read(threads, self.most_rows));
            for damage in
                damage.map_err(|error| refusal(format!("{error}: choose some with columns=")))?
            {
                found.push(errors(py, &reports(damage, &self.file))?.into_pyobject(py)?);
            }
            if self.table.rows() < self.most_rows {
                return Ok(found);
            }
            found.push(self.take(py)?.into_any());
        }
    }

    /// Whether the last game has a result in its tags, but its moves stop without one.
    #[getter]
    fn ends_abruptly(&self) -> bool {
        self.table.stream.ends_abruptly()
    }

    /// How many games have been read, from all files.
    #[getter]
    fn games(&self) -> u64 {
        self.table.stream.games()
    }

    /// What has been read past in this file so far.
    #[getter]
    fn slips(&self) -> Slips {
        slips(&self.table.stream)
    }

    /// Takes out all that has been kept, as the fields of `boardwright.pgn._contents.Contents`.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        numpy_zeros(py)?;
        let (rows, columns) = self.table.take();
        let tags = PyDict::new(py);
        for (name, column) in columns {
            let values = PyList::new(py, column.values())?;
            let some = (column.rows.len() < rows.plies.len()).then(|| array(py, column.rows));
            tags.set_item(name, (values, array(py, column.codes), some))?;
        }
        let starts = rows.starts.iter().map(|(row, start)| {
            (row, start.fen(EnPassant::Always).as_str().to_owned(), start.rules().name())
        });
        let kept = PyDict::new(py);
        kept.set_item("tags", tags)?;
        kept.set_item("starts", PyList::new(py, starts)?)?;
        kept.set_item("numbers", array(py, rows.numbers))?;
        kept.set_item("plies", array(py, rows.plies))?;
        kept.set_item("results", array(py, rows.results.iter().map(|&r| r as u8).collect()))?;
        kept.set_item("last_clocks", array(py, rows.last_clocks.into_flattened()))?;
        kept.set_item("moves", array(py, rows.moves))?;
        kept.set_item("clocks", array(py, rows.clocks))?;
        kept.set_item("evaluations", array(py, rows.evaluations))?;
        kept.set_item("mates", array(py, rows.mates))?;
        kept.set_item("depths", array(py, rows.depths))?;
        Ok(kept)
    }
}
