//! `Position`.

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::arguments::{position_from, repr_arguments};
use super::moves::Named;
use crate::bindings::arguments::{Given, MAX_THREADS, integer};
use crate::bindings::game_methods::view_methods;
use crate::bindings::signals::interruptible;
use crate::bindings::state::{FORMAT_VERSION, check_version, reading_saved};
use crate::chess::{EnPassant, MAX_PERFT_DEPTH, Move, Notation, Past, Position, Rules};
use crate::illegal::IllegalMove;

/// A chess position with no history: immutable and hashable, for searching without an undo.
///
/// Two are equal when their rule sets match and the laws of repetition count them as the same.
#[pyclass(name = "Position", module = "boardwright", frozen, eq)]
#[derive(PartialEq)]
pub struct PyPosition(pub Position);

view_methods!(PyPosition, "_chess:position_scene");

impl PyPosition {
    #[inline(always)]
    pub(super) fn current(&self) -> &Position {
        &self.0
    }

    pub(super) fn past(&self) -> Past {
        self.0.implied_past()
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (fen=None, *, rules=Rules::Standard))]
    #[pyo3(text_signature = "(fen=None, *, rules='standard')")]
    fn new(fen: Option<&Bound<'_, PyAny>>, rules: Rules) -> PyResult<Self> {
        position_from(fen, rules).map(Self)
    }

    /// The position after a move, given as a `Move`, SAN or UCI. An illegal one raises.
    fn after(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (named, mut next) = (Named::new(r#move)?, self.0);
        named.play_in(&mut next).ok_or_else(|| named.refusal(&self.0))?;
        Ok(Self(next))
    }

    /// The position after a null move, in which the other side is to move. In check, it raises.
    fn passed(&self) -> PyResult<Self> {
        if !self.0.may_pass() {
            return Err(
                IllegalMove::because("the side to move is in check, so it cannot pass").into()
            );
        }
        let mut next = self.0;
        next.play_or_pass_unchecked(Move::NULL);
        Ok(Self(next))
    }

    /// The same position with the colours swapped and the board turned upside down.
    fn mirrored(&self) -> Self {
        Self(self.0.mirrored())
    }

    /// How many legal moves there are, without making the list.
    fn count_legal_moves(&self) -> u32 {
        self.0.count_legal_moves()
    }

    /// A 64-bit number that equal positions share, on every platform and in every release.
    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// The number of ways to play `depth` half-moves from here, counted with no hash table.
    #[pyo3(signature = (depth, *, threads=Given::NOTHING))]
    #[pyo3(text_signature = "($self, depth, *, threads=1)")]
    fn perft(&self, depth: &Bound<'_, PyAny>, threads: Given<'_>) -> PyResult<u64> {
        let plies = integer("depth", depth, 0..=MAX_PERFT_DEPTH)?;
        let threads = threads.integer_or(1, "threads", 1..=MAX_THREADS)?;
        interruptible(depth.py(), |interrupt| self.0.perft(plies, threads, interrupt))
    }

    fn __hash__(&self) -> u64 {
        self.0.key()
    }

    fn __repr__(&self) -> String {
        format!("Position({})", repr_arguments(&self.0))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let position = &slf.get().0;
        let fen = position.fen(EnPassant::Always);
        let saved = (FORMAT_VERSION, fen.as_str(), position.rules().name());
        (slf.get_type().getattr("_restore")?, saved).into_pyobject(slf.py())
    }

    /// Pickles name this method, so it stays for good.
    #[classmethod]
    fn _restore(
        class: &Bound<'_, PyType>,
        version: &Bound<'_, PyAny>,
        fen: &Bound<'_, PyAny>,
        rules: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        check_version("Position", version)?;
        reading_saved("Position", class.py(), || Self::new(Some(fen), rules.extract()?))
    }
}
