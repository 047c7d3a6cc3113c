//! A `Position`'s moves as action numbers.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::PyPosition;
use super::moves::Named;
use crate::bindings::arguments::integer_within;
use crate::bindings::arrays;
use crate::bindings::errors::{IllegalMoveError, shown};
use crate::chess::{ACTIONS, Move, Notation};

/// An action number. `prefix` starts the message if it is out of range.
#[inline]
pub fn action_number(value: &Bound<'_, PyAny>, prefix: impl Fn() -> String) -> PyResult<usize> {
    let last = ACTIONS - 1;
    integer_within("an action", value, &(0..=last))?.ok_or_else(|| {
        let (prefix, given) = (prefix(), shown(value));
        IllegalMoveError::new_err(format!("{prefix}an action is from 0 to {last}, not {given}"))
    })
}

#[pymethods]
impl PyPosition {
    /// A legal move's number from 0 to 4671, as in PettingZoo's chess.
    fn encode_move(&self, r#move: &Bound<'_, PyAny>) -> PyResult<usize> {
        Ok(self.0.encode(Named::new(r#move)?.resolve(&self.0)?))
    }

    /// The legal move with this number. Any other number raises `IllegalMoveError`.
    fn decode_action(&self, action: &Bound<'_, PyAny>) -> PyResult<Move> {
        Ok(self.0.decode(action_number(action, String::new)?)?)
    }

    /// A fresh `int8` array (4672,) with 1 at the number of each legal move.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        arrays::small(py, [ACTIONS], |mask| {
            mask.fill(0);
            self.0.mark_actions(mask);
        })
    }
}
