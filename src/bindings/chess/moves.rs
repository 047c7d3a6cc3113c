//! `Move`. There is one object for each move, so a list of them costs only reference counts.

use std::borrow::Cow;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use crate::bindings::arguments::text;
use crate::bindings::errors::{IllegalMoveError, wrong_type};
use crate::chess::{Move, Notation, Position, Role, Square};
use crate::engine::IllegalMove;
use crate::text::quoted;

/// A chess move: two squares and perhaps a promotion. It is immutable and hashable.
#[pyclass(name = "Move", module = "boardwright", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyMove(pub Move);

static INTERNED: [OnceLock<Py<PyMove>>; Move::CODES] = [const { OnceLock::new() }; Move::CODES];

/// One piece's moves lie side by side, so that a list touches few cache lines.
#[inline(always)]
fn slot(step: Move) -> &'static OnceLock<Py<PyMove>> {
    &INTERNED[step.code() & !0xFFF | step.from().index() << 6 | step.to().index()]
}

impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Borrowed<'py, 'py, PyMove>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let object = slot(self).get().map_or_else(|| intern(py, self), Ok)?;
        Ok(object.bind_borrowed(py))
    }
}

/// A `PyOnceLock` would let other threads run here, while the caller has a board borrowed.
#[cold]
fn intern(py: Python<'_>, step: Move) -> PyResult<&'static Py<PyMove>> {
    let object = Py::new(py, PyMove(step))?;
    Ok(slot(step).get_or_init(|| object))
}

#[inline(always)]
pub fn move_list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, moves.iter().copied())
}

#[pymethods]
impl PyMove {
    /// The move written as in `"e2e4"` or `"e7e8q"`. `"0000"` is the null move.
    #[classmethod]
    fn from_uci(_class: &Bound<'_, PyType>, text: &Bound<'_, PyAny>) -> PyResult<Move> {
        let uci = self::text("text", text)?;
        Move::from_uci(&uci).ok_or_else(|| {
            IllegalMoveError::new_err(format!("{} is not a UCI move such as e2e4", quoted(&uci)))
        })
    }

    /// The move as UCI text, such as `"e2e4"`.
    fn uci(&self) -> String {
        self.0.to_string()
    }

    /// The square that it leaves, such as `"e2"`, or None for the null move.
    #[getter]
    fn get_from_square(&self) -> Option<String> {
        self.name(self.0.from())
    }

    /// The square that it goes to, or None for the null move.
    #[getter]
    fn get_to_square(&self) -> Option<String> {
        self.name(self.0.to())
    }

    /// The piece type that the pawn becomes, or None.
    #[getter]
    fn promotion(&self) -> Option<Role> {
        self.0.promotion()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.0)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        (slf.get_type().getattr("from_uci")?, (slf.get().uci(),)).into_pyobject(slf.py())
    }
}

impl PyMove {
    fn name(&self, square: Square) -> Option<String> {
        (self.0 != Move::NULL).then(|| square.to_string())
    }
}

/// An argument that names a move.
pub enum Named<'a> {
    Move(Move),
    Text(Cow<'a, str>),
}

impl<'a> Named<'a> {
    #[inline(always)]
    pub fn new(value: &'a Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(step) = value.cast_exact::<PyMove>() {
            return Ok(Self::Move(step.get().0));
        }
        let text =
            value.cast::<PyString>().map_err(|_| wrong_type("a move", "a Move or a str", value))?;
        Ok(Self::Text(text.to_string_lossy()))
    }
}

impl Notation for &Named<'_> {
    #[inline(always)]
    fn find_in(self, position: &Position) -> Option<Move> {
        match self {
            Named::Move(step) => step.find_in(position),
            Named::Text(text) => text.as_ref().find_in(position),
        }
    }

    fn refusal(self, position: &Position) -> IllegalMove {
        match self {
            Named::Move(step) => step.refusal(position),
            Named::Text(text) => text.as_ref().refusal(position),
        }
    }
}

/// A move given as a `Move` or as text, as text.
pub fn move_text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(match Named::new(value)? {
        Named::Move(step) => step.to_string(),
        Named::Text(text) => text.into_owned(),
    })
}
