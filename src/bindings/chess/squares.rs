//! Squares as the assignment names them: a row from 1 to 8 and a column from 'a' to 'h'.

use pyo3::prelude::*;

use crate::bindings::arguments::{integer, integer_within, text};
use crate::bindings::errors::wrong_value;
use crate::chess::Square;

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

/// A row and a column, or a name such as "e4" alone.
pub fn either_form(
    first: &Bound<'_, PyAny>,
    column: Option<&Bound<'_, PyAny>>,
) -> PyResult<Square> {
    match column {
        Some(column) => square(first, column),
        None => Square::parse(text("a square given alone", first)?.as_bytes())
            .ok_or_else(|| wrong_value("a square", "a name from 'a1' to 'h8'", first)),
    }
}
