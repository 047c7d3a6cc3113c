//! `players.Search`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::{PyChessBoard, PyPosition};
use crate::bindings::arguments::integer;
use crate::bindings::errors::{refusal, wrong_type};
use crate::bindings::memory::copy_of;
use crate::bindings::signals::interruptible;
use crate::bindings::source::Source;
use crate::bindings::state::{FORMAT_VERSION, check_version, opening};
use crate::chess::{Board, Move, Search};
use crate::random::Draw;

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
        // A copy, because other threads run during the search and may use the board.
        let board = match (game.cast::<PyChessBoard>(), game.cast::<PyPosition>()) {
            (Ok(board), _) => copy_of(&board.try_borrow()?.board)?,
            (_, Ok(position)) => Board::new(position.get().0),
            _ => return Err(wrong_type("Search's game", "a ChessBoard or a Position", game)),
        };
        let source = Source::new(game.py(), Some(rng).filter(|rng| !rng.is_none()))?;
        let best =
            interruptible(game.py(), |interrupt| self.search().best_moves(&board, interrupt))?;
        if best.is_empty() {
            return Err(refusal("the game is over, so there is no move to choose"));
        }
        source.draw(|rng| best[rng.pick(best.len())])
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
        opening("Search", class.py(), || Self::new(depth, nodes))
    }
}
