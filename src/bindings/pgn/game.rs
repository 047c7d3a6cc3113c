//! `PgnGame`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyMapping, PyTuple, PyType};

use super::errors::{Report, errors};
use super::{PyLine, annotate};
use crate::bindings::arguments::{integer, text};
use crate::bindings::chess::PyChessBoard;
use crate::bindings::errors::{refusal, wrong_type};
use crate::bindings::play::Hosted;
use crate::bindings::state::{FORMAT_VERSION, check_version, reading_saved};
use crate::chess::pgn::{self, Annotation, Game, GameResult, Line, WriteError};

/// A game of a PGN: its `tags`, and its main line with every annotation. `str` gives its text.
///
/// `PgnGame(board, tags)` makes one from a `ChessBoard`, with the seven usual tags and those given.
#[pyclass(name = "PgnGame", module = "boardwright.pgn", frozen, extends = PyLine)]
pub struct PyPgnGame {
    /// All but its line, which the base class holds.
    game: Game,
    /// As it was read, for the tags. The line has another once it is annotated.
    text: Arc<[u8]>,
    reports: Vec<Report>,
    tags: PyOnceLock<Py<PyDict>>,
}

impl PyPgnGame {
    pub(super) fn of(
        mut game: Game,
        text: &[u8],
        reports: Vec<Report>,
    ) -> PyClassInitializer<Self> {
        let text = Arc::<[u8]>::from(text);
        let line = PyLine::main(std::mem::take(&mut game.line), text.clone());
        PyClassInitializer::from(line).add_subclass(Self {
            game,
            text,
            reports,
            tags: PyOnceLock::new(),
        })
    }

    /// The result that is written after the moves, while the tag is as it was read.
    fn terminator(&self) -> GameResult {
        self.game.terminator.unwrap_or_else(|| self.game.result(&self.text))
    }

    /// The result in the tag as it is now, if that has been changed.
    fn new_result(slf: &Bound<'_, Self>) -> PyResult<Option<GameResult>> {
        let tags = Self::tags(slf)?;
        let is_result = |name: &Bound<'_, PyAny>| {
            name.extract::<&str>().is_ok_and(|name| name.eq_ignore_ascii_case("Result"))
        };
        let in_any_case = || tags.iter().filter(|(name, _)| is_result(name)).last();
        let now = tags.get_item("Result")?.or_else(|| in_any_case().map(|(_, value)| value));
        let Some(now) = now else { return Ok(None) };
        let now = text("the tag Result", &now)?;
        let read = slf.get().game.result_tag(&slf.get().text);
        let is_changed = read.is_none_or(|read| read != now);
        Ok(is_changed.then(|| GameResult::parse(&now).unwrap_or(GameResult::Unknown)))
    }
}

fn tag_pairs(tags: &Bound<'_, PyAny>) -> PyResult<Vec<(String, String)>> {
    let tags = tags.cast::<PyMapping>().map_err(|_| wrong_type("tags", "a dict", tags))?;
    let pair = |item: Bound<'_, PyAny>| {
        let (name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        let name = text("a tag's name", &name)?.into_owned();
        let value = text(&format!("the tag {name}"), &value)?.into_owned();
        Ok((name, value))
    };
    tags.items()?.into_iter().map(pair).collect()
}

#[pymethods]
impl PyPgnGame {
    #[new]
    #[pyo3(signature = (board, tags=None))]
    fn new(
        board: &Bound<'_, PyAny>,
        tags: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let given = tags.map_or(Ok(Vec::new()), tag_pairs)?;
        let board =
            board.cast::<PyChessBoard>().map_err(|_| wrong_type("board", "a ChessBoard", board))?;
        let this = board.try_borrow()?;
        let board = this.engine();
        let mut tags = pgn::tags_of_board(board);
        for (name, value) in given {
            match tags[..7].iter_mut().find(|(usual, _)| *usual == name) {
                Some((_, usual)) => *usual = value,
                None => tags.push((name, value)),
            }
        }
        let result = GameResult::parse(&tags[6].1).unwrap_or(GameResult::Unknown);
        pgn::complete_tags(&mut tags, board.start())?;
        let line = Line::bare(*board.start(), board.history().collect());
        let text = pgn::write(&tags, &line, b"", result)?;
        Ok(Self::of(Game::parse(text.as_bytes()), text.as_bytes(), Vec::new()))
    }

    /// Its tags, in the order of the file. Changes to this dict are kept, and written.
    #[getter]
    fn tags<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let py = slf.py();
        let tags = slf.get().tags.get_or_try_init(py, || {
            let tags = PyDict::new(py);
            for (name, value) in slf.get().game.tags(&slf.get().text) {
                tags.set_item(name, value)?;
            }
            PyResult::Ok(tags.unbind())
        })?;
        Ok(tags.bind(py).clone())
    }

    /// "1-0", "0-1", "1/2-1/2" or "*", from its tag or else from the end of its moves.
    #[getter]
    fn result(slf: &Bound<'_, Self>) -> PyResult<&'static str> {
        let as_read = slf.get().game.result(&slf.get().text);
        Ok(Self::new_result(slf)?.unwrap_or(as_read).text())
    }

    /// A list of its faults, as `PgnError`s.
    #[getter]
    fn errors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        errors(py, &self.reports)
    }

    /// Sets what is given for the move at `index`, and leaves the rest.
    ///
    /// `comment` replaces the words, and keeps commands such as the clock. Its braces become round
    /// brackets. `nags` are numbers, such as 4 for `??`. `evaluation` is an `Evaluation` or pawns,
    /// for the position after the move. Each of `variations` is a `Line` or a sequence of moves, to
    /// be played in place of that move. A call that is refused changes nothing.
    #[pyo3(signature = (index, *, comment=None, nags=None, evaluation=None, variations=None))]
    fn annotate(
        slf: &Bound<'_, Self>,
        index: &Bound<'_, PyAny>,
        comment: Option<&Bound<'_, PyAny>>,
        nags: Option<&Bound<'_, PyAny>>,
        evaluation: Option<&Bound<'_, PyAny>>,
        variations: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let (this, base) = (slf.get(), slf.as_super().get());
        let contents = base.contents();
        let (mut position, moves) = (contents.line().start, &contents.line().moves);
        let plies = moves.len() as i64;
        if plies == 0 {
            return Err(refusal("this game has no move to annotate"));
        }
        let index = integer("index", index, -plies..=plies - 1)?.rem_euclid(plies) as usize;
        moves[..index].iter().for_each(|&step| position.play_or_pass_unchecked(step));
        let comment = comment.map(|comment| text("comment", comment)).transpose()?;
        let lines = variations.map(|lines| annotate::variations(lines, position)).transpose()?;
        let annotation = Annotation {
            comment: comment.as_deref(),
            nags: nags.map(annotate::nags).transpose()?,
            evaluation: evaluation.map(annotate::evaluation).transpose()?,
            variations: lines
                .as_ref()
                .map(|all| all.iter().map(|(l, text)| (l, &**text)).collect()),
        };
        // The new text has few of the tags, so from now on a pickle takes them from the dict.
        Self::tags(slf)?;
        let result_tag = this.game.result_tag(&this.text);
        let result = (result_tag.as_deref(), this.terminator());
        Ok(base.replace(|line, text| line.annotated(text, index, &annotation, result))?)
    }

    fn __str__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (this, base) = (slf.get(), slf.as_super().get().contents());
        let mut tags = tag_pairs(Self::tags(slf)?.as_any())?;
        // A game without moves may be of a variant, whose tags no position fits.
        if !base.line().moves.is_empty() {
            pgn::complete_tags(&mut tags, &base.line().start)?;
        }
        let result = Self::new_result(slf)?.unwrap_or(this.terminator());
        Ok(pgn::write(&tags, base.line(), &base.text, result)?)
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let tags = Self::tags(slf)?;
        let player = |side| tags.call_method1("get", (side, "?"));
        let (white, black, result) = (player("White")?, player("Black")?, Self::result(slf)?);
        let plies = slf.as_super().get().contents().line().moves.len();
        Ok(format!("<PgnGame {white} - {black}, {result}, {plies} half-moves>"))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, this) = (slf.py(), slf.get());
        let text = PyBytes::new(py, &slf.as_super().get().contents().text);
        let saved = (FORMAT_VERSION, text, this.tags.get(py), this.reports.clone());
        (slf.get_type().getattr("_restore")?, saved).into_pyobject(py)
    }

    /// Pickles name this method, so it stays for good.
    #[classmethod]
    #[pyo3(signature = (version, *saved))]
    fn _restore<'py>(
        class: &Bound<'py, PyType>,
        version: &Bound<'py, PyAny>,
        saved: &Bound<'py, PyTuple>,
    ) -> PyResult<Bound<'py, Self>> {
        check_version("PgnGame", version)?;
        reading_saved("PgnGame", class.py(), || {
            let (text, tags, reports): (&[u8], Option<Bound<'_, PyDict>>, _) = saved.extract()?;
            if text.len() > pgn::MAX_TEXT_BYTES {
                return Err(WriteError::Size.into());
            }
            let game = Bound::new(class.py(), Self::of(Game::parse(text), text, reports))?;
            if let Some(tags) = tags {
                game.get().tags.get_or_try_init(class.py(), || tags.copy().map(Bound::unbind))?;
            }
            Ok(game)
        })
    }
}
