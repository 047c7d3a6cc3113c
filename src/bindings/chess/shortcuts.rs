//! The calls that a bot makes at every node, for arguments that are just what they should be.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use super::moves::legal_move_list;
use super::squares::number_list;
use super::{PyChessBoard, PyMove, PyPosition};
use crate::bindings::shortcuts::shortcut;
use crate::bindings::untracked;
use crate::bindings::vocabulary::{as_colour, as_role};
use crate::chess::{Move, Notation};
use crate::engine::Engine;

#[inline(always)]
fn as_move(value: &Bound<'_, PyAny>) -> Option<Move> {
    Some(value.cast_exact::<PyMove>().ok()?.get().0)
}

#[inline(always)]
fn flag(py: Python<'_>, value: bool) -> Option<Bound<'_, PyAny>> {
    Some(PyBool::new(py, value).to_owned().into_any())
}

/// The class's `$read` gives its position.
macro_rules! shared_shortcuts {
    ($py:expr, $Class:ident, |$slf:ident| $read:expr) => {
        shortcut!($py, $Class.legal_moves, |$slf, []| {
            let position = *$read.current();
            legal_move_list($slf.py(), &position).ok().map(Bound::into_any)
        })?;
        shortcut!($py, $Class.is_capture, |$slf, [step]| {
            let step = as_move(step).filter(|&step| step != Move::NULL)?;
            flag($slf.py(), $read.current().is_capture(step))
        })?;
        shortcut!($py, $Class.squares, |$slf, [role, colour]| {
            let squares = $read.current().by_piece(as_colour(colour)?, as_role(role)?);
            number_list($slf.py(), squares).ok().map(Bound::into_any)
        })?;
    };
}

pub fn install(py: Python<'_>) -> PyResult<()> {
    shared_shortcuts!(py, PyPosition, |slf| slf.get());
    shared_shortcuts!(py, PyChessBoard, |slf| slf.try_borrow().ok()?);
    shortcut!(py, PyPosition.after, |slf, [step]| {
        let step = as_move(step)?;
        // SAFETY: the class has been untracked.
        let next =
            unsafe { untracked::changed_copy(slf, |next| step.play_in(&mut next.0).is_some()) };
        next.map(Bound::into_any)
    })?;
    shortcut!(py, PyPosition.count_legal_moves, |slf, []| {
        Some(pyo3::types::PyInt::new(slf.py(), slf.get().0.count_legal_moves()).into_any())
    })?;
    shortcut!(py, PyChessBoard.outcome, |slf, []| {
        let goes_on = slf.try_borrow().ok()?.board.outcome(false).is_none();
        goes_on.then(|| pyo3::types::PyNone::get(slf.py()).to_owned().into_any())
    })?;
    shortcut!(py, PyChessBoard.make_move, |slf, [step]| {
        let board = &mut slf.try_borrow_mut().ok()?.board;
        board.reserve(1).ok()?;
        let is_made = match as_move(step) {
            Some(step) => board.make_move(step),
            None => board.make_move(step.cast_exact::<PyString>().ok()?.to_str().ok()?),
        };
        flag(slf.py(), is_made)
    })
}
