//! What a bot asks of a `ChessBoard` or a `Position`. Squares come back as numbers.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::moves::Named;
use super::squares::number_list;
use super::{PyChessBoard, PyPosition};
use crate::chess::{Colour, Move, Notation, Position, Role, Square};

/// A `Move` as it is, since to check it would cost more than the question. Text must be legal.
#[inline(always)]
fn trusted(value: &Bound<'_, PyAny>, position: &Position) -> PyResult<Move> {
    match Named::new(value)? {
        Named::Move(step) => Ok(step),
        text => Ok(text.resolve(position)?),
    }
}

/// The class needs the method `current`.
macro_rules! bot_methods {
    ($Class:ty) => {
        #[pymethods]
        impl $Class {
            /// The squares of the pieces of this type and colour, rising. None stands for any.
            #[pyo3(signature = (piece_type=None, colour=None))]
            fn squares<'py>(
                slf: &Bound<'py, Self>,
                piece_type: Option<Role>,
                colour: Option<Colour>,
            ) -> PyResult<Bound<'py, PyList>> {
                let squares = slf.try_borrow()?.current().select(piece_type, colour);
                number_list(slf.py(), squares)
            }

            /// The same as `squares`, as an int in which bit n stands for square n.
            #[pyo3(signature = (piece_type=None, colour=None))]
            fn bitboard(&self, piece_type: Option<Role>, colour: Option<Colour>) -> u64 {
                self.current().select(piece_type, colour).0
            }

            /// The square of a side's king.
            fn king(&self, colour: Colour) -> usize {
                self.current().king(colour).index()
            }

            /// The type of the piece on a square, or None.
            fn piece_type_at(&self, square: Square) -> Option<Role> {
                Some(self.current().piece_at(square)?.role)
            }

            /// The squares that the piece on a square attacks or defends, even if it is pinned.
            fn attacks<'py>(
                slf: &Bound<'py, Self>,
                square: Square,
            ) -> PyResult<Bound<'py, PyList>> {
                let squares = slf.try_borrow()?.current().attacks_from(square);
                number_list(slf.py(), squares)
            }

            /// The squares of a side's pieces that attack or defend a square, pinned ones too.
            fn attackers<'py>(
                slf: &Bound<'py, Self>,
                colour: Colour,
                square: Square,
            ) -> PyResult<Bound<'py, PyList>> {
                let squares = slf.try_borrow()?.current().attackers_of(square, colour);
                number_list(slf.py(), squares)
            }

            /// Whether a piece stands on the square and is pinned to its own king.
            fn is_pinned(&self, square: Square) -> bool {
                self.current().is_pinned(square)
            }

            /// Whether a `Move`, SAN or UCI can be played now.
            fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
                Ok(Named::new(r#move)?.find_in(self.current()).is_some())
            }

            /// Whether a legal move takes a piece, en passant too.
            fn is_capture(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
                let step = trusted(r#move, self.current())?;
                Ok(self.current().is_capture(step) & (step != Move::NULL))
            }

            /// Whether a legal move castles.
            fn is_castling(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
                Ok(self.current().is_castling(trusted(r#move, self.current())?))
            }

            /// Whether a move puts the other king in check. An illegal one raises.
            fn gives_check(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
                let step = Named::new(r#move)?.resolve(self.current())?;
                Ok(self.current().after_unchecked(step).is_check())
            }

            /// Who may still castle, in FEN's letters such as "KQk", or "".
            #[getter]
            fn castling_rights(&self) -> String {
                self.current().castling_letters().as_str().to_owned()
            }

            /// The square on which a pawn can legally capture en passant, or None.
            #[getter]
            fn en_passant(&self) -> Option<usize> {
                self.current().en_passant_square().map(Square::index)
            }

            /// The half-moves since the last capture or pawn move.
            #[getter]
            fn halfmove_clock(&self) -> u32 {
                self.current().halfmove_clock()
            }

            /// The number of the move to be made, from 1. It rises after Black's.
            #[getter]
            fn fullmove_number(&self) -> u32 {
                self.current().fullmove_number()
            }
        }
    };
}

bot_methods!(PyChessBoard);
bot_methods!(PyPosition);
