//! The built-in players, as Python callables.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use super::arguments::items;
use super::chess::moves::{PyMove, move_text};
use super::errors::wrong_type;
use super::source::Source;
use crate::engine::Script;

/// The most moves that a script may hold.
const LONGEST_SCRIPT: usize = 1_000_000;

/// Plays any legal move, each as likely as the others: `rng.choice(game.legal_moves())`.
#[pyfunction]
pub fn random<'py>(
    game: &Bound<'py, PyAny>,
    rng: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = game.py();
    let legal_moves = legal_moves_of(game)?;
    let rng = Source::new(py, Some(rng).filter(|rng| !rng.is_none()))?.for_players()?;
    rng.call_method1(pyo3::intern!(py, "choice"), (legal_moves.call0()?,))
}

/// The method `legal_moves`, which marks a game that takes players.
fn legal_moves_of<'py>(game: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let method = game.getattr_opt(pyo3::intern!(game.py(), "legal_moves"))?;
    method.ok_or_else(|| wrong_type("game", "a Game or a ChessBoard, or a TurnGame", game))
}

/// Plays the knight game or a `TurnGame` perfectly: the first move that keeps the best result.
#[pyfunction]
pub fn perfect<'py>(
    game: &Bound<'py, PyAny>,
    rng: &Bound<'_, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let _ = rng;
    let method = game.getattr_opt(pyo3::intern!(game.py(), "_perfect_move_"))?;
    method.ok_or_else(|| wrong_type("perfect's game", "a Game or a TurnGame", game))?.call0()
}

/// One of the functions above, as the very object that users import.
macro_rules! built_in {
    ($py:expr, $name:ident) => {{
        static FUNCTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        FUNCTION.import($py, "boardwright._native", stringify!($name))
    }};
}

pub fn random_player(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    built_in!(py, random)
}

pub fn perfect_player(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    built_in!(py, perfect)
}

/// Plays one seat's moves in order: a sequence, or a string such as `"ddr"` or `"e4 Nf3"`.
/// A string of nothing but letters has a move in each letter.
///
/// The length of the game's history says which move is next, so one script serves many games.
#[pyclass(name = "Scripted", module = "boardwright.players", frozen)]
pub struct PyScripted {
    /// As they were given: strings and `Move`s, which can be in no cycle.
    moves: Vec<Py<PyAny>>,
    script: Script,
}

#[pymethods]
impl PyScripted {
    #[new]
    fn new(moves: &Bound<'_, PyAny>) -> PyResult<Self> {
        let is_words = moves.cast::<PyString>().is_ok_and(|text| {
            let text = text.to_string_lossy();
            // Castling is the only chess move that can be written without a digit or a hyphen.
            !text.chars().all(char::is_alphabetic) || ["OO", "OOO"].contains(&&*text)
        });
        let moves = if is_words { &moves.call_method0("split")? } else { moves };
        let mut scripted = Self { moves: Vec::new(), script: Script(Vec::new()) };
        for given in items("moves", moves, LONGEST_SCRIPT)? {
            let text = move_text(&given)?;
            let is_move = given.is_instance_of::<PyMove>();
            let plain = if is_move { given } else { PyString::new(moves.py(), &text).into_any() };
            scripted.moves.push(plain.unbind());
            scripted.script.0.push(text);
        }
        Ok(scripted)
    }

    fn __call__(&self, game: &Bound<'_, PyAny>, rng: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let _ = rng;
        legal_moves_of(game)?;
        let moves_made = game.getattr_opt(pyo3::intern!(game.py(), "_moves_made_"))?;
        let moves_made =
            moves_made.ok_or_else(|| wrong_type("game", "one of our games", game))?.extract()?;
        Ok(self.moves[self.script.next_index(moves_made)?].clone_ref(game.py()))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        (slf.get_type(), (&slf.get().moves,)).into_pyobject(slf.py())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Scripted({})", (&self.moves).into_pyobject(py)?.repr()?))
    }
}

/// The moves of a player, if it is `Scripted`.
pub fn script_of(player: &Bound<'_, PyAny>) -> Option<Script> {
    player.cast::<PyScripted>().ok().map(|scripted| scripted.get().script.clone())
}
