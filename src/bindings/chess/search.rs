//! `players.Search`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::{PyChessBoard, PyPosition};
use crate::bindings::arguments::{Given, integer};
use crate::bindings::errors::{refusal, wrong_type};
use crate::bindings::memory::copy_of;
use crate::bindings::signals::interruptible;
use crate::bindings::source::Source;
use crate::bindings::state::{FORMAT_VERSION, check_version, reading_saved};
use crate::bindings::vocabulary::{EVALUATION, VARIATION, tuple_of};
use crate::chess::{Board, Colour, Move, Search, Variation};
use crate::random::Draw;

/// More than any position of a real game has moves.
const MOST_LINES: usize = 256;

/// Plays chess by looking `depth` half-moves ahead, and then through the captures.
///
/// `nodes` is the most positions that it may visit for one move; give either limit or both. The
/// game's generator picks among equally good moves, so a seed repeats a game.
#[pyclass(name = "Search", module = "boardwright.players", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PySearch {
    /// How many half-moves it looks ahead, or None if only `nodes` limits it.
    #[pyo3(get)]
    depth: Option<u32>,
    /// The most positions that it visits for one move, or None.
    #[pyo3(get)]
    nodes: Option<u64>,
}

impl PySearch {
    pub fn search(&self) -> Search {
        Search {
            depth: self.depth.unwrap_or(Search::MAX_DEPTH),
            nodes: self.nodes.unwrap_or(u64::MAX),
        }
    }
}

/// A copy, because other threads run during the search and may use the board.
fn board_of(name: &str, game: &Bound<'_, PyAny>) -> PyResult<Board> {
    match (game.cast::<PyChessBoard>(), game.cast::<PyPosition>()) {
        (Ok(board), _) => copy_of(&board.try_borrow()?.board),
        (_, Ok(position)) => Ok(Board::new(position.get().0)),
        _ => Err(wrong_type(name, "a ChessBoard or a Position", game)),
    }
}

#[pymethods]
impl PySearch {
    #[new]
    #[pyo3(signature = (depth=None, *, nodes=None))]
    fn new(depth: Option<&Bound<'_, PyAny>>, nodes: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        if depth.or(nodes).is_none() {
            return Err(PyTypeError::new_err("Search needs a depth, a number of nodes, or both"));
        }
        Ok(Self {
            depth: depth.map(|depth| integer("depth", depth, 1..=Search::MAX_DEPTH)).transpose()?,
            nodes: nodes.map(|nodes| integer("nodes", nodes, 1..=u64::MAX)).transpose()?,
        })
    }

    fn __call__(&self, game: &Bound<'_, PyAny>, rng: &Bound<'_, PyAny>) -> PyResult<Move> {
        let board = board_of("Search's game", game)?;
        let source = Source::new(game.py(), Some(rng).filter(|rng| !rng.is_none()))?;
        let best =
            interruptible(game.py(), |interrupt| self.search().best_moves(&board, interrupt))?;
        if best.is_empty() {
            return Err(refusal("the game is over, so there is no move to choose"));
        }
        source.draw(|rng| best[rng.pick(best.len())])
    }

    /// The best `lines` moves, best first, each with its line of `moves` and `evaluation`.
    ///
    /// There are fewer if fewer moves are legal. Evaluations are from White's side.
    #[pyo3(signature = (board_or_position, *, lines=Given::NOTHING))]
    #[pyo3(text_signature = "($self, board_or_position, *, lines=1)")]
    fn analyse<'py>(
        &self,
        board_or_position: &Bound<'py, PyAny>,
        lines: Given<'_>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, board) =
            (board_or_position.py(), board_of("board_or_position", board_or_position)?);
        let count = lines.integer_or(1, "lines", 1..=MOST_LINES)?;
        let found = interruptible(py, |interrupt| self.search().analyse(&board, count, interrupt))?;
        let sign = if board.position().turn() == Colour::White { 1 } else { -1 };
        let records = found.into_iter().map(|Variation { moves, score, mate_plies, depth }| {
            let mate = mate_plies.map(|plies| (sign * score).signum() * plies.div_ceil(2) as i32);
            let pawns = f64::from(sign * score) / if mate.is_some() { 0.0 } else { 100.0 };
            let evaluation = EVALUATION.with(py, (pawns, mate, depth))?;
            VARIATION.with(py, (PyTuple::new(py, moves)?, evaluation))
        });
        tuple_of(py, records)
    }

    fn __repr__(&self) -> String {
        let depth = self.depth.map(|depth| depth.to_string());
        let nodes = self.nodes.map(|nodes| format!("nodes={nodes}"));
        format!("Search({})", depth.into_iter().chain(nodes).collect::<Vec<_>>().join(", "))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let saved = (FORMAT_VERSION, slf.get().depth, slf.get().nodes);
        (slf.get_type().getattr("_restore")?, saved).into_pyobject(slf.py())
    }

    /// Pickles name this method, so it stays for good.
    #[classmethod]
    fn _restore(
        class: &Bound<'_, PyType>,
        version: &Bound<'_, PyAny>,
        depth: Option<&Bound<'_, PyAny>>,
        nodes: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        check_version("Search", version)?;
        reading_saved("Search", class.py(), || Self::new(depth, nodes))
    }
}
