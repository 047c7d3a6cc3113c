//! `ChessPiece`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::{PyChessBoard, PyPosition, squares};
use crate::bindings::arguments::integer;
use crate::bindings::errors::{not_initialised, type_name, wrong_type};
use crate::bindings::state::{Stored, stored_methods};
use crate::chess::{Chessman, Colour, Piece, Role, Square};

/// A chess piece on a row from 1 to 8 and a column from 'a' to 'h'.
///
/// One that is read from a board is a snapshot: changing it never changes the board.
#[pyclass(name = "ChessPiece", module = "boardwright", subclass, dict, weakref, eq)]
#[derive(PartialEq)]
pub struct PyChessPiece(Option<Chessman>);

stored_methods!(PyChessPiece, "(piece_type, colour, row, column)");

impl From<Chessman> for PyChessPiece {
    fn from(man: Chessman) -> Self {
        Self(Some(man))
    }
}

impl PyChessPiece {
    fn uninitialised() -> Self {
        Self(None)
    }

    pub fn man(&self) -> PyResult<Chessman> {
        self.0.ok_or_else(|| not_initialised("ChessPiece"))
    }

    fn change(slf: &Bound<'_, Self>, change: impl FnOnce(&mut Chessman)) -> PyResult<()> {
        slf.try_borrow_mut()?.0.as_mut().map(change).ok_or_else(|| not_initialised("ChessPiece"))
    }
}

#[pymethods]
impl PyChessPiece {
    fn __init__(
        slf: &Bound<'_, Self>,
        piece_type: Role,
        colour: Colour,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let (piece, square) = (Piece { colour, role: piece_type }, squares::square(row, column)?);
        slf.try_borrow_mut()?.0 =
            Some(Chessman { piece, square, has_moved: false, has_been_in_check: false });
        Ok(())
    }

    /// PAWN, KNIGHT, BISHOP, CASTLE, QUEEN or KING.
    #[getter]
    fn piece_type(&self) -> PyResult<Role> {
        Ok(self.man()?.piece.role)
    }

    #[setter]
    fn set_piece_type(slf: &Bound<'_, Self>, role: Role) -> PyResult<()> {
        Self::change(slf, |man| man.piece.role = role)
    }

    /// WHITE or BLACK.
    #[getter]
    fn colour(&self) -> PyResult<Colour> {
        Ok(self.man()?.piece.colour)
    }

    #[setter]
    fn set_colour(slf: &Bound<'_, Self>, colour: Colour) -> PyResult<()> {
        Self::change(slf, |man| man.piece.colour = colour)
    }

    /// Its row, from 1 to 8.
    #[getter]
    fn row(&self) -> PyResult<u8> {
        Ok(self.man()?.square.rank() + 1)
    }

    #[setter]
    fn set_row(slf: &Bound<'_, Self>, row: &Bound<'_, PyAny>) -> PyResult<()> {
        let rank = squares::rank(row)?;
        Self::change(slf, |man| man.square = Square::new(man.square.file(), rank))
    }

    /// Its column, from 'a' to 'h'.
    #[getter]
    fn column(&self) -> PyResult<char> {
        Ok(self.man()?.square.file_letter())
    }

    #[setter]
    fn set_column(slf: &Bound<'_, Self>, column: &Bound<'_, PyAny>) -> PyResult<()> {
        let file = squares::file(column)?;
        Self::change(slf, |man| man.square = Square::new(file, man.square.rank()))
    }

    /// Its square as a number, from 0 for a1 to 63 for h8.
    #[getter]
    fn square(&self) -> PyResult<usize> {
        Ok(self.man()?.square.index())
    }

    /// Its letter in a FEN: a capital for White, such as "N", and a small one for Black.
    #[getter]
    fn symbol(&self) -> PyResult<char> {
        Ok(self.man()?.piece.letter().into())
    }

    /// Whether it has ever moved.
    #[getter]
    fn has_moved(&self) -> PyResult<bool> {
        Ok(self.man()?.has_moved)
    }

    #[setter]
    fn set_has_moved(slf: &Bound<'_, Self>, has_moved: bool) -> PyResult<()> {
        Self::change(slf, |man| man.has_moved = has_moved)
    }

    /// Whether it is a king that has ever been in check.
    #[getter]
    fn has_been_in_check(&self) -> PyResult<bool> {
        Ok(self.man()?.has_been_in_check)
    }

    #[setter]
    fn set_has_been_in_check(slf: &Bound<'_, Self>, checked: bool) -> PyResult<()> {
        Self::change(slf, |man| man.has_been_in_check = checked)
    }

    /// Whether its own pattern takes it to a square of a board, blockers included.
    ///
    /// Check on either king is ignored, and so is whose turn it is.
    fn can_make_move(
        slf: &Bound<'_, Self>,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
        board: &Bound<'_, PyAny>,
    ) -> PyResult<bool> {
        let to = squares::square(row, column)?;
        let position = match (board.cast::<PyChessBoard>(), board.cast::<PyPosition>()) {
            (Ok(board), _) => *board.try_borrow()?.current(),
            (_, Ok(position)) => position.get().0,
            _ => return Err(wrong_type("board", "a ChessBoard or a Position", board)),
        };
        Ok(slf.try_borrow()?.man()?.can_reach(to, &position))
    }

    /// Changes the piece's location and sets `has_moved`. The column may also be 1 to 8.
    fn make_move(
        slf: &Bound<'_, Self>,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let rank = squares::rank(row)?;
        let file = if column.is_instance_of::<PyString>() {
            squares::file(column)?
        } else {
            integer("column", column, 1..=8u8)? - 1
        };
        Self::change(slf, |man| (man.square, man.has_moved) = (Square::new(file, rank), true))
    }

    /// Tells a king that it is in check, which sets `has_been_in_check`. Other pieces ignore it.
    fn in_check(slf: &Bound<'_, Self>) -> PyResult<()> {
        Self::change(slf, |man| man.has_been_in_check |= man.piece.role == Role::King)
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let Chessman { piece, square, .. } = slf.try_borrow()?.man()?;
        Ok(format!("<{} {} {} on {square}>", type_name(slf), piece.colour, piece.role))
    }
}

impl Stored for PyChessPiece {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let Chessman { piece, square, has_moved, has_been_in_check } =
            object.try_borrow()?.man()?;
        (piece.role, piece.colour, square.to_string(), has_moved, has_been_in_check)
            .into_pyobject(object.py())
    }

    fn restore(object: &Bound<'_, Self>, fields: &Bound<'_, PyAny>) -> PyResult<()> {
        let (role, colour, square, has_moved, has_been_in_check) = fields.extract()?;
        let (piece, square) = (Piece { colour, role }, squares::either_form(&square, None)?);
        object.try_borrow_mut()?.0 = Some(Chessman { piece, square, has_moved, has_been_in_check });
        Ok(())
    }
}
