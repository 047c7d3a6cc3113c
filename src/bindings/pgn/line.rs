//! `Line`. Its annotations become Python objects when they are first asked for.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::bindings::chess::PyChessBoard;
use crate::bindings::vocabulary::EVALUATION;
use crate::chess::pgn::{Evaluation, Line, Note};
use crate::chess::{Board, Move};

/// A line, and where it leaves another.
struct Branch {
    line: Line,
    /// The line that it leaves, and how many of that one's moves come before it.
    fork: Option<(Arc<Branch>, usize)>,
}

type Cached = PyOnceLock<Py<PyTuple>>;

/// A run of moves in a PGN: a game's main line, or a variation.
///
/// `comments`, `nags`, `clocks`, `evaluations` and `variations` have one entry for each of `moves`.
#[pyclass(name = "Line", module = "boardwright.pgn", frozen, subclass)]
pub struct PyLine {
    /// An annotation replaces them whole. The lock is never held while Python code runs.
    contents: Mutex<Arc<Contents>>,
}

/// A line, and the Python objects that have been made of it.
pub(super) struct Contents {
    /// The whole game's, into which the notes point.
    pub text: Arc<[u8]>,
    branch: Arc<Branch>,
    moves: Cached,
    comments: Cached,
    nags: Cached,
    clocks: Cached,
    evaluations: Cached,
    variations: Cached,
}

/// The tuple in a cache, which is filled the first time.
fn cached<'py, T: IntoPyObject<'py>, Items>(
    py: Python<'py>,
    cache: &Cached,
    items: impl FnOnce() -> PyResult<Items>,
) -> PyResult<Py<PyTuple>>
where
    Items: IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
{
    let tuple = cache.get_or_try_init(py, || PyTuple::new(py, items()?).map(Bound::unbind))?;
    Ok(tuple.clone_ref(py))
}

impl PyLine {
    pub(super) fn main(line: Line, text: Arc<[u8]>) -> Self {
        Self::new(Branch { line, fork: None }, text)
    }

    fn new(branch: Branch, text: Arc<[u8]>) -> Self {
        Self { contents: Mutex::new(Arc::new(Contents::new(branch, text))) }
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Contents>> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn contents(&self) -> Arc<Contents> {
        self.lock().clone()
    }

    /// Puts another main line and its text in the place of these, unless `change` fails.
    pub(super) fn replace<E>(
        &self,
        change: impl FnOnce(&Line, &[u8]) -> Result<(Line, String), E>,
    ) -> Result<(), E> {
        let mut contents = self.lock();
        let (line, text) = change(contents.line(), &contents.text)?;
        let new = Contents::new(Branch { line, fork: None }, text.into_bytes().into());
        let _old = std::mem::replace(&mut *contents, Arc::new(new));
        drop(contents);
        Ok(())
    }
}

impl Contents {
    fn new(branch: Branch, text: Arc<[u8]>) -> Self {
        let [moves, comments, nags, clocks, evaluations, variations] = [const { Cached::new() }; 6];
        let branch = Arc::new(branch);
        Self { text, branch, moves, comments, nags, clocks, evaluations, variations }
    }

    pub fn line(&self) -> &Line {
        &self.branch.line
    }

    /// The comments before the first move, and after each.
    fn all_comments(&self) -> Vec<String> {
        let mut joined = vec![String::new(); self.line().moves.len() + 1];
        for (ply, span) in self.line().comments() {
            let comment = span.comment(&self.text);
            let gap = if joined[ply].is_empty() || comment.is_empty() { "" } else { " " };
            joined[ply].extend([gap, &comment]);
        }
        joined
    }

    /// A tuple for each move, of the items that name its index.
    fn grouped<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        items: impl Iterator<Item = (usize, T)>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let mut groups: Vec<_> = self.line().moves.iter().map(|_| Vec::new()).collect();
        for (index, item) in items {
            if let Some(group) = groups.get_mut(index) {
                group.push(item);
            }
        }
        groups.into_iter().map(|group| PyTuple::new(py, group)).collect()
    }
}

#[pymethods]
impl PyLine {
    /// Its `Move`s.
    #[getter]
    fn moves(&self, py: Python<'_>) -> PyResult<Py<PyTuple>> {
        let this = self.contents();
        cached(py, &this.moves, || Ok(this.line().moves.iter().copied()))
    }

    /// The comment before its first move, or "".
    #[getter]
    fn introduction(&self) -> String {
        let this = self.contents();
        this.all_comments().swap_remove(0)
    }

    /// The comment after each move, or "". Several are joined with a space.
    #[getter]
    fn comments(&self, py: Python<'_>) -> PyResult<Py<PyTuple>> {
        let this = self.contents();
        cached(py, &this.comments, || Ok(this.all_comments().into_iter().skip(1)))
    }

    /// The numeric annotation glyphs of each move: `(1,)` for `$1` or `!`.
    #[getter]
    fn nags(&self, py: Python<'_>) -> PyResult<Py<PyTuple>> {
        let this = self.contents();
        let nags = this.line().own_notes().filter_map(|(ply, note)| match note {
            Note::Nag(nag) => Some((ply.saturating_sub(1), nag)),
            _ => None,
        });
        cached(py, &this.nags, || this.grouped(py, nags))
    }

    /// The seconds that the player had left after each move, from `[%clk ...]`, or None.
    #[getter]
    fn clocks(&self, py: Python<'_>) -> PyResult<Py<PyTuple>> {
        let this = self.contents();
        cached(py, &this.clocks, || Ok(this.line().readings(&this.text).0))
    }

    /// The `Evaluation` after each move, from `[%eval ...]`, or None.
    #[getter]
    fn evaluations(&self, py: Python<'_>) -> PyResult<Py<PyTuple>> {
        let this = self.contents();
        let record = |Evaluation { pawns, mate, depth }| EVALUATION.with(py, (pawns, mate, depth));
        cached(py, &this.evaluations, || {
            let verdicts = this.line().readings(&this.text).1.into_iter();
            verdicts.map(|verdict| verdict.map(record).transpose()).collect::<PyResult<Vec<_>>>()
        })
    }

    /// For each move, the `Line`s that might have been played in its place.
    #[getter]
    fn variations(&self, py: Python<'_>) -> PyResult<Py<PyTuple>> {
        let this = self.contents();
        let side_line = |(index, line)| {
            let fork = Some((this.branch.clone(), index));
            (index, Self::new(Branch { line, fork }, this.text.clone()))
        };
        cached(py, &this.variations, || {
            this.grouped(py, this.line().variations().into_iter().map(side_line))
        })
    }

    /// A new `ChessBoard` after its last move, with every move since the game's start as history.
    fn board(&self) -> PyResult<PyChessBoard> {
        let this = self.contents();
        let (mut branch, mut runs) = (&*this.branch, vec![&this.line().moves[..]]);
        while let Some((parent, moves)) = &branch.fork {
            branch = parent;
            runs.push(&branch.line.moves[..*moves]);
        }
        let mut board = Board::new(branch.line.start);
        runs.into_iter().rev().flatten().try_for_each(|&step: &Move| board.push_recorded(step))?;
        Ok(board.into())
    }

    fn __repr__(&self) -> String {
        let this = self.contents();
        const SHOWN: usize = 8;
        let (mut position, moves) = (this.line().start, &this.line().moves);
        let mut text = "<Line".to_owned();
        for &step in moves.iter().take(SHOWN) {
            text.extend([" ", &position.san(step)]);
            position.play_or_pass_unchecked(step);
        }
        text + if moves.len() > SHOWN { " …>" } else { ">" }
    }
}
