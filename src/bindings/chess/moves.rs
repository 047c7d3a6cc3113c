//! `Move`. There is one object for each move, so a list of them is only their addresses.

use std::borrow::Cow;
use std::convert::Infallible;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use crate::bindings::arguments::text;
use crate::bindings::errors::{refusal, wrong_type};
use crate::bindings::immortal::Immortals;
use crate::bindings::lists::Lists;
use crate::chess::{Bitboard, Move, MoveList, Notation, Position, Role, Square};
use crate::illegal::IllegalMove;

/// A chess move: two squares and perhaps a promotion. It is immutable and hashable.
///
/// A square is a name or a number. Castling is the king's move, in Chess960 on to its own rook.
#[pyclass(name = "Move", module = "boardwright", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyMove(pub Move);

/// One for each code.
static MOVES: OnceLock<Immortals<PyMove, { Move::CODES }>> = OnceLock::new();

/// # Safety
///
/// The class must have been untracked.
pub unsafe fn intern_moves(py: Python<'_>) {
    let value = |code| PyMove(Move::from_code(code as u16).unwrap_or(Move::NULL));
    // SAFETY: every `Move` that Python gets is one of these.
    MOVES.get_or_init(|| unsafe { Immortals::new(py, value) });
}

#[inline(always)]
fn interned() -> &'static Immortals<PyMove, { Move::CODES }> {
    MOVES.get().expect("they are made at import")
}

impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = Infallible;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(interned().get(py, self.code()))
    }
}

#[inline(always)]
pub fn legal_move_list<'py>(py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyList>> {
    let mut moves = MoveList::new();
    position.append_moves(Bitboard::ALL, Bitboard::ALL, &mut moves);
    move_list(py, &moves)
}

#[inline(always)]
pub fn move_list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    static LISTS: Lists = Lists::new();
    let interned = interned();
    let items = moves.iter().map(|step| interned.get(py, step.code()));
    // SAFETY: a reference to an immortal object is dropped by forgetting it.
    unsafe { LISTS.make(py, items, |old| interned.include(old)) }
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn new(
        py: Python<'_>,
        from_square: Square,
        to_square: Square,
        promotion: Option<Role>,
    ) -> PyResult<Bound<'_, Self>> {
        let step =
            Move::checked(from_square, to_square, promotion).ok_or_else(|| match promotion {
                Some(role) if from_square != to_square => {
                    refusal(format!("a pawn cannot become a {role}"))
                }
                _ => refusal(format!("a move needs two different squares, not {to_square} twice")),
            })?;
        Ok(step.into_pyobject(py)?)
    }

    /// The move written as in `"e2e4"` or `"e7e8q"`. `"0000"` is the null move.
    #[classmethod]
    fn from_uci(_class: &Bound<'_, PyType>, text: &Bound<'_, PyAny>) -> PyResult<Move> {
        let uci = self::text("text", text)?;
        Move::from_uci(&uci)
            .ok_or_else(|| IllegalMove::that(&uci, "is not a UCI move such as e2e4").into())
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

    /// `from_square` as a number, from 0 for a1 to 63 for h8.
    #[getter]
    fn get_from_index(&self) -> Option<usize> {
        (self.0 != Move::NULL).then(|| self.0.from().index())
    }

    /// `to_square` as a number.
    #[getter]
    fn get_to_index(&self) -> Option<usize> {
        (self.0 != Move::NULL).then(|| self.0.to().index())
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
    fn play_in(self, position: &mut Position) -> Option<Move> {
        match self {
            Named::Move(step) => step.play_in(position),
            Named::Text(text) => text.as_ref().play_in(position),
        }
    }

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
