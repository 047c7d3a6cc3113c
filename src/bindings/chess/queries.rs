//! The questions that a `ChessBoard` and a `Position` both answer.

use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::moves::{Named, legal_move_list};
use super::{PyChessBoard, PyChessPiece, PyPosition, squares};
use crate::bindings::arrays;
use crate::chess::{Colour, EnPassant, Fen, Move, Notation};

/// The class needs the methods `current` and `past`.
macro_rules! query_methods {
    ($Class:ty) => {
        #[pymethods]
        impl $Class {
            /// The colour to move.
            #[getter]
            fn turn(&self) -> Colour {
                self.current().turn()
            }

            /// The rule set: "standard", "chess960" or "exam".
            #[getter]
            fn rules(&self) -> &'static str {
                self.current().rules().name()
            }

            /// The colour that has given mate, or None.
            #[getter]
            fn winner(&self) -> Option<Colour> {
                self.current().winner()
            }

            /// The legal moves, in an order that is the same everywhere and in every release.
            fn legal_moves<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
                let position = *slf.try_borrow()?.current();
                legal_move_list(slf.py(), &position)
            }

            /// Whether the side to move is in check.
            fn is_check(&self) -> bool {
                self.current().is_check()
            }

            /// Whether the side to move is mated.
            fn is_checkmate(&self) -> bool {
                self.current().is_checkmate()
            }

            /// Whether the side to move has no move, though it is not in check.
            fn is_stalemate(&self) -> bool {
                self.current().is_stalemate()
            }

            /// Whether neither side has the pieces to mate, however the other plays.
            fn is_insufficient_material(&self) -> bool {
                self.current().is_insufficient_material()
            }

            /// The FEN. It names the en passant square if the capture is "legal", or "always".
            #[pyo3(signature = (*, en_passant=EnPassant::Legal))]
            #[pyo3(text_signature = "($self, *, en_passant='legal')")]
            fn fen<'py>(
                &self,
                py: Python<'py>,
                en_passant: EnPassant,
            ) -> PyResult<Bound<'py, PyString>> {
                let mut text = Fen::default();
                self.current().write_fen(en_passant, &mut text);
                PyString::from_bytes(py, text.as_bytes())
            }

            /// A legal move in standard algebraic notation, such as "Nxe5+".
            fn san<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
                let step = match Named::new(r#move)? {
                    Named::Move(Move::NULL) => Move::NULL,
                    named => named.resolve(self.current())?,
                };
                Ok(PyString::new(r#move.py(), &self.current().san(step)))
            }

            /// The one legal move that SAN or UCI text fits. `IllegalMoveError` says why if none.
            fn parse_move(&self, text: &Bound<'_, PyAny>) -> PyResult<Move> {
                Ok(Named::new(text)?.resolve(self.current())?)
            }

            /// A snapshot of the piece on a square, or None: `piece_at(4, "e")`, `("e4")` or `(28)`.
            #[pyo3(signature = (row, column=None))]
            fn piece_at(
                slf: &Bound<'_, Self>,
                row: &Bound<'_, PyAny>,
                column: Option<&Bound<'_, PyAny>>,
            ) -> PyResult<Option<PyChessPiece>> {
                let (square, this) = (squares::either_form(row, column)?, slf.try_borrow()?);
                // The past is found by playing the game again.
                let past = this.current().occupied().contains(square).then(|| this.past());
                let man = past.and_then(|past| this.current().chessman(square, past));
                Ok(man.map(PyChessPiece::from))
            }

            /// Snapshots of all the pieces, from a1 along the rows to h8.
            fn pieces(&self) -> Vec<PyChessPiece> {
                let (position, past) = (self.current(), self.past());
                let men =
                    position.occupied().into_iter().flat_map(|at| position.chessman(at, past));
                men.map(PyChessPiece::from).collect()
            }

            /// A fresh `int8` array (8, 8) with rank 8 in row 0: piece types, negative for Black.
            fn to_numpy<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<i8>>> {
                let (py, grid) = (slf.py(), slf.try_borrow()?.current().grid());
                arrays::small(py, [8, 8], |cells| cells.copy_from_slice(grid.as_flattened()))
            }

            /// A fresh `uint8` array (12, 8, 8) of 0 and 1: White's pawn to king, then Black's.
            fn to_planes<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray3<u8>>> {
                let (py, position) = (slf.py(), *slf.try_borrow()?.current());
                arrays::small(py, [12, 8, 8], |cells| position.write_planes(cells))
            }

            fn __str__(&self) -> String {
                self.current().to_string()
            }
        }
    };
}

query_methods!(PyChessBoard);
query_methods!(PyPosition);
