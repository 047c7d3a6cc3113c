//! A funky board's saved state: its placements and moves, which are played again to open it.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};

use super::PyFunkyBoard;
use super::tokens::check_is_token;
use crate::bindings::errors::refusal;
use crate::bindings::memory::with_room;
use crate::bindings::state::Stored;
use crate::funky::{Board, Square, Symbol};

/// The token, its symbol, its row and column, and how many moves came before it.
///
/// The symbol is stored apart because a token that refers to its board may not be unpickled yet.
type Placement<'py> = (Bound<'py, PyAny>, String, u16, u16, usize);

/// A move is the seat in four bytes, then the row and the column in two each, all little-endian.
const MOVE_BYTES: usize = 8;

impl Stored for PyFunkyBoard {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, this) = (object.py(), object.try_borrow()?);
        let placed = this.tokens.iter().zip(this.board.placements()).map(|(token, at)| {
            (token, at.symbol.as_str(), at.square.row(), at.square.column(), at.moves_before)
        });
        let history = this.board.history();
        let moves = PyBytes::new_with(py, MOVE_BYTES * history.len(), |bytes| {
            for (record, bytes) in history.iter().zip(bytes.as_chunks_mut::<MOVE_BYTES>().0) {
                let (row, column) = (record.square.row(), record.square.column());
                let packed = record.seat() as u64 | u64::from(row) << 32 | u64::from(column) << 48;
                *bytes = packed.to_le_bytes();
            }
            Ok(())
        })?;
        let placed: Vec<_> = placed.collect();
        (this.size()?, placed, moves, this.board.turns(), this.rng(py)?).into_pyobject(py)
    }

    fn restore(object: &Bound<'_, Self>, fields: &Bound<'_, PyAny>) -> PyResult<()> {
        let (size, placed, moves, (passes, last_mover), rng): (_, Bound<'_, PyList>, &[u8], _, _) =
            fields.extract()?;
        let (moves, []) = moves.as_chunks::<MOVE_BYTES>() else {
            return Err(refusal("its last move is cut short"));
        };
        let mut new = Self::empty(Self::new_board(&size)?, Some(rng));
        with_room(&mut new.board, moves.len())?;
        for placement in placed {
            let (token, symbol, row, column, moves_before): Placement<'_> = placement.extract()?;
            check_is_token(&token)?;
            let earlier = moves.get(new.board.history().len()..moves_before);
            let earlier = earlier.ok_or_else(|| refusal("its tokens are out of order"))?;
            replay(object.py(), &mut new.board, earlier)?;
            new.seat(&token, Symbol::new(&symbol)?, Square::new(row, column))?;
        }
        let made = new.board.history().len();
        replay(object.py(), &mut new.board, &moves[made..])?;
        new.board.set_turns(passes, last_mover)?;
        Self::replace(object, new)
    }
}

fn replay(py: Python<'_>, board: &mut Board, moves: &[[u8; MOVE_BYTES]]) -> PyResult<()> {
    for packed in moves.iter().copied().map(u64::from_le_bytes) {
        py.check_signals()?;
        let to = Square::new((packed >> 32) as u16, (packed >> 48) as u16);
        board.move_token(packed as u32 as usize, to)?;
    }
    Ok(())
}
