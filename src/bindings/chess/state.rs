//! A chess board's saved state: its start and its moves, which are played again to open it.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::PyChessBoard;
use crate::bindings::errors::refusal;
use crate::bindings::state::Stored;
use crate::chess::{Bitboard, Board, EnPassant, Move, Past, Position};
use crate::text::quoted;

impl Stored for PyChessBoard {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let this = object.try_borrow()?;
        let start = this.board.start();
        let moves: String = this.board.history().map(|step| format!("{step} ")).collect();
        let past = this.board.given_past().map(|past| (past.moved.0, past.checked.0));
        let fen = start.fen(EnPassant::Always);
        (fen.as_str(), start.rules().name(), past, moves.trim_end(), &this.rng)
            .into_pyobject(object.py())
    }

    fn restore(object: &Bound<'_, Self>, fields: &Bound<'_, PyAny>) -> PyResult<()> {
        let (fen, rules, past, moves, rng): (&str, _, Option<(u64, u64)>, &str, _) =
            fields.extract()?;
        let past = past
            .map(|(moved, checked)| Past { moved: Bitboard(moved), checked: Bitboard(checked) });
        let mut board = Board::with_past(Position::from_fen(fen, rules)?, past);
        for uci in moves.split_ascii_whitespace() {
            let unreadable = || refusal(format!("{} is not a move", quoted(uci)));
            board.push_recorded(Move::from_uci(uci).ok_or_else(unreadable)?)?;
        }
        let _old = std::mem::replace(&mut *object.try_borrow_mut()?, Self { board, rng });
        Ok(())
    }
}
