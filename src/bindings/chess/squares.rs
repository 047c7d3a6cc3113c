//! Squares: a name, a number, or as in the assignment a row from 1 to 8 and a column from 'a' to 'h'.

use std::sync::OnceLock;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyString};

use crate::bindings::arguments::{integer, integer_within, text};
use crate::bindings::errors::{if_wrong_type, wrong_type, wrong_value};
use crate::bindings::lists::Lists;
use crate::chess::{Bitboard, Square};

/// Python's own objects for 0 to 63, so that a list of squares takes no call for each.
static NUMBERS: OnceLock<[Py<PyInt>; 64]> = OnceLock::new();

pub fn intern_numbers(py: Python<'_>) {
    NUMBERS.get_or_init(|| std::array::from_fn(|number| PyInt::new(py, number).unbind()));
}

#[inline(always)]
pub fn number_list(py: Python<'_>, mut squares: Bitboard) -> PyResult<Bound<'_, PyList>> {
    let numbers = NUMBERS.get().expect("they are made at import");
    static LISTS: Lists = Lists::new();
    let items = (0..squares.len()).map(|_| numbers[squares.pop_any().index()].bind(py).clone());
    // SAFETY: the old items are dropped only if all are plain ints, which runs no Python code.
    unsafe {
        LISTS.make(py, items, |old| {
            let are_ints = old.iter().all(|&item| ffi::PyLong_CheckExact(item) != 0);
            are_ints.then(|| old.iter().for_each(|&item| ffi::Py_DECREF(item))).is_some()
        })
    }
}

impl FromPyObject<'_, '_> for Square {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        const ALLOWED: &str = "a name from 'a1' to 'h8' or a number from 0 to 63";
        let square = if let Ok(name) = value.cast::<PyString>() {
            Self::parse(name.to_string_lossy().as_bytes())
        } else if value.is_instance_of::<PyBool>() {
            return Err(wrong_type("a square", ALLOWED, &value));
        } else {
            let number = integer_within("a square", &value, &(0..=63));
            number
                .map_err(|error| if_wrong_type(error, "a square", ALLOWED, &value))?
                .map(Self::from_index)
        };
        square.ok_or_else(|| wrong_value("a square", ALLOWED, &value))
    }
}

pub fn rank(row: &Bound<'_, PyAny>) -> PyResult<u8> {
    Ok(integer("row", row, 1..=8u8)? - 1)
}

fn file_on_board(column: &Bound<'_, PyAny>) -> PyResult<Option<u8>> {
    Ok(match *text("column", column)?.as_bytes() {
        [letter] => Square::parse(&[letter, b'1']).map(Square::file),
        _ => None,
    })
}

pub fn file(column: &Bound<'_, PyAny>) -> PyResult<u8> {
    file_on_board(column)?.ok_or_else(|| wrong_value("column", "a letter from 'a' to 'h'", column))
}

pub fn square(row: &Bound<'_, PyAny>, column: &Bound<'_, PyAny>) -> PyResult<Square> {
    let rank = rank(row)?;
    Ok(Square::new(file(column)?, rank))
}

/// The square, or `None` if it is off the board.
pub fn square_on_board(
    row: &Bound<'_, PyAny>,
    column: &Bound<'_, PyAny>,
) -> PyResult<Option<Square>> {
    let (row, file) = (integer_within("row", row, &(1..=8u8))?, file_on_board(column)?);
    Ok(row.zip(file).map(|(row, file)| Square::new(file, row - 1)))
}

/// A row and a column, or a name or a number alone.
pub fn either_form(
    first: &Bound<'_, PyAny>,
    column: Option<&Bound<'_, PyAny>>,
) -> PyResult<Square> {
    match column {
        Some(column) => square(first, column),
        None => first.extract(),
    }
}
