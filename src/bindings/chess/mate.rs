//! `Position.find_mate`.

use pyo3::prelude::*;

use super::PyPosition;
use crate::bindings::arguments::integer;
use crate::bindings::signals::interruptible;
use crate::chess::{MAX_MATE_MOVES, Move};

#[pymethods]
impl PyPosition {
    /// A shortest mate that the side to move can force in at most `within` of its own moves.
    ///
    /// The list has both sides' moves, with the defence that lasts longest. None is a proof that
    /// there is no such mate. As in a chess problem, the move counters play no part.
    fn find_mate(&self, within: &Bound<'_, PyAny>) -> PyResult<Option<Vec<Move>>> {
        let moves = integer("within", within, 1..=MAX_MATE_MOVES)?;
        interruptible(within.py(), |interrupt| self.0.find_mate(moves, interrupt))
    }
}
