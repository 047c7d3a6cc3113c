//! A chess board's saved state: its start and its moves, which are played again to open it.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::PyChessBoard;
use crate::bindings::errors::refusal;
use crate::bindings::memory::{check_room, with_room};
use crate::bindings::state::Stored;
use crate::chess::{Bitboard, Board, EnPassant, Move, Past, Position};
use crate::text::quoted;

/// Six characters, in a string that grows by doubling and then in Python's copy.
const SAVED_PLY_BYTES: usize = 18;

impl Stored for PyChessBoard {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let this = object.try_borrow()?;
        check_room(this.board.history().len(), SAVED_PLY_BYTES)?;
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
            object.py().check_signals()?;
            with_room(&mut board, 1)?.push_recorded(Move::from_uci(uci).ok_or_else(unreadable)?)?;
        }
        let _old = std::mem::replace(&mut *object.try_borrow_mut()?, Self { board, rng });
        Ok(())
    }
}
