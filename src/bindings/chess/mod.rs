//! `ChessBoard`, `Position`, `Move`, `ChessPiece`, `ChessBatch` and `Search`.

mod actions;
mod arguments;
mod batch;
mod board;
mod bot_queries;
mod mate;
pub(super) mod moves;
mod piece;
mod position;
mod queries;
mod search;
mod shortcuts;
mod squares;
mod state;

pub use batch::PyChessBatch;
pub use board::PyChessBoard;
pub use moves::{PyMove, move_text};
pub use piece::PyChessPiece;
pub use position::PyPosition;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
pub use search::PySearch;

use super::shadowing::let_shadow;
use super::untracked::{untrack, untracked};
use crate::chess::{Move, Position};

untracked!(PyMove);
untracked!(PyPosition);

/// What has to be done at import, before any instance is made.
pub fn prepare_classes(py: Python<'_>) -> PyResult<()> {
    static UNTRACKED: PyOnceLock<()> = PyOnceLock::new();
    // SAFETY: both classes hold only numbers, and no other instance has been made yet, since this
    // is not done again if the module is.
    UNTRACKED.get_or_try_init(py, || unsafe {
        untrack(Bound::new(py, PyPosition(Position::default()))?)?;
        untrack(Bound::new(py, PyMove(Move::NULL))?).map(|()| moves::intern_moves(py))
    })?;
    let getters = ["castling_rights", "en_passant", "halfmove_clock", "fullmove_number"];
    let_shadow(&py.get_type::<PyChessBoard>(), &getters)?;
    let_shadow(&py.get_type::<PyChessPiece>(), &["square", "symbol"])?;
    squares::intern_numbers(py);
    shortcuts::install(py)
}
