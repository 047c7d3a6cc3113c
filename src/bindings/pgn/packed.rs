//! Plays through the main lines that a table keeps.

use std::collections::HashMap;

use numpy::{PyReadonlyArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::bindings::chess::PyChessBoard;
use crate::bindings::errors::refusal;
use crate::bindings::signals::interruptible;
use crate::chess::pgn::packed::{Unplayable, replay, unpack};
use crate::chess::{Board, Move, Position, Rules};

impl From<Unplayable> for PyErr {
    fn from(error: Unplayable) -> Self {
        refusal(error.to_string())
    }
}

/// How the games of a table start, which is all that their packed moves need to be played.
#[pyclass(name = "PackedGames", module = "boardwright._native", frozen)]
pub struct PyPackedGames {
    starts: HashMap<usize, Position>,
}

impl PyPackedGames {
    fn start(&self, row: usize) -> Position {
        self.starts.get(&row).copied().unwrap_or_default()
    }
}

#[pymethods]
impl PyPackedGames {
    #[new]
    fn new(starts: Vec<(usize, String, Rules)>) -> PyResult<Self> {
        let read = |(row, fen, rules): (_, String, _)| Ok((row, Position::from_fen(&fen, rules)?));
        Ok(Self { starts: starts.into_iter().map(read).collect::<PyResult<_>>()? })
    }

    /// The move that a number stands for.
    #[staticmethod]
    fn unpack(number: u16) -> PyResult<Move> {
        Ok(unpack(number)?)
    }

    /// The board after the moves of one row.
    fn board(&self, row: usize, moves: Vec<u16>) -> PyResult<PyChessBoard> {
        let mut board = Board::new(self.start(row));
        for number in moves {
            board.push_recorded(unpack(number)?)?;
        }
        Ok(board.into())
    }

    /// Writes each position of each game to a row of `out`: 64 bytes, or 768 for planes.
    fn write_positions(
        &self,
        plies: PyReadonlyArray1<'_, u32>,
        moves: PyReadonlyArray1<'_, u16>,
        mut out: PyReadwriteArray2<'_, u8>,
        planes: bool,
    ) -> PyResult<()> {
        let py = out.py();
        let (plies, mut moves, out) = (plies.as_slice()?, moves.as_slice()?, out.as_slice_mut()?);
        let mut rows = out.chunks_exact_mut(if planes { 12 * 64 } else { 64 });
        let mut write = |position: &Position| match rows.next() {
            Some(row) if planes => position.write_planes(row),
            Some(row) => {
                row.copy_from_slice(
                    position.grid().map(|r| r.map(i8::cast_unsigned)).as_flattened(),
                );
            }
            None => {}
        };
        interruptible(py, |interrupt| {
            for (row, &length) in plies.iter().enumerate() {
                interrupt.check()?;
                let line = moves.split_off(..length as usize).ok_or(Unplayable)?;
                replay(self.start(row), line, &mut write)?;
            }
            PyResult::Ok(())
        })
    }
}
