//! Plays through the main lines that a table keeps.

use hashbrown::HashMap;
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::bindings::arguments::text;
use crate::bindings::buffers::Buffer;
use crate::bindings::chess::{PyChessBoard, PyPosition};
use crate::bindings::errors::{refusal, wrong_type, wrong_value};
use crate::bindings::signals::interruptible;
use crate::chess::{Board, EnPassant, MainLine, MainLines, Move, Position, Role, Rules, Wanted};
use crate::interrupt::Interrupted;

/// The games of a table. Those that were not read just now must be checked first.
#[pyclass(name = "MainLines", module = "boardwright._native", frozen)]
pub struct PyMainLines {
    plies: Py<PyArray1<u32>>,
    codes: Py<PyArray1<u16>>,
    starts: Vec<(usize, Position)>,
}

/// A call's use of the games.
struct Query<'a, 'py> {
    py: Python<'py>,
    games: &'a PyMainLines,
    threads: usize,
}

impl<'py> Query<'_, 'py> {
    fn run<T: Send>(
        &self,
        work: impl FnOnce(MainLines<'_>) -> Result<T, Interrupted> + Send,
    ) -> PyResult<T> {
        let (plies, codes) = (self.games.plies.bind(self.py), self.games.codes.bind(self.py));
        let (plies, codes) = (plies.try_readonly()?, codes.try_readonly()?);
        let (plies, codes) = (plies.as_slice()?, codes.as_slice()?);
        let (starts, threads) = (&self.games.starts[..], self.threads);
        interruptible(self.py, |interrupt| {
            work(MainLines { plies, codes, starts, threads, interrupt })
        })
    }

    /// A new array, all of which `work` writes.
    fn array<T: Element>(
        &self,
        shape: &[usize],
        work: impl FnOnce(MainLines<'_>, &mut [T]) -> Result<(), Interrupted> + Send,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut done = Ok(());
        let buffer = Buffer::new(self.py, None, shape)?;
        let array = buffer.fill(|out| done = self.run(|games| work(games, out)))?;
        done.map(|()| array)
    }

    fn count(&self) -> usize {
        self.games.codes.bind(self.py).len()
    }

    /// A value for each move. The null move has `if_null`, if that is given.
    fn numbers<T: Element + Copy>(
        &self,
        if_null: Option<T>,
        value: fn(&Position, Move) -> T,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.array(&[self.count()], |games, out| {
            games.describe_moves(out, 1, |position, step, out| {
                let if_null = if_null.filter(|_| step == Move::NULL);
                out[0] = if_null.unwrap_or_else(|| value(position, step));
            })
        })
    }

    /// A str for each move. Equal ones are one object.
    fn texts(&self, write: fn(&Position, Move, &mut String)) -> PyResult<Bound<'py, PyAny>> {
        let pages = self.run(|games| {
            games.totals(|line, page: &mut String| {
                line.walk(|position, step| {
                    write(position, step, page);
                    page.push('\n');
                });
            })
        })?;
        let (mut known, mut column) = (HashMap::new(), Vec::with_capacity(self.count()));
        for page in &pages {
            self.py.check_signals()?;
            for text in page.split_terminator('\n') {
                let object = known.entry(text).or_insert_with(|| PyString::new(self.py, text));
                column.push(object.clone().into_any().unbind());
            }
        }
        Ok(PyArray1::from_vec(self.py, column).into_any())
    }
}

/// The argument `position`.
fn wanted(value: &Bound<'_, PyAny>) -> PyResult<Wanted> {
    if let Ok(position) = value.cast::<PyPosition>() {
        Ok(position.get().0.into())
    } else if let Ok(board) = value.cast::<PyChessBoard>() {
        Ok((*board.try_borrow()?.current()).into())
    } else if value.is_instance_of::<PyString>() {
        Ok(Wanted::from_fen(&text("position", value)?)?)
    } else {
        Err(wrong_type("position", "a Position, a ChessBoard or a FEN", value))
    }
}

fn piece_type(role: Option<Role>) -> i8 {
    role.map_or(0, |role| role as i8 + 1)
}

#[pymethods]
impl PyMainLines {
    /// `starts` is in the order of its rows.
    #[new]
    fn new(
        plies: Py<PyArray1<u32>>,
        codes: Py<PyArray1<u16>>,
        starts: Vec<(usize, String, Rules)>,
    ) -> PyResult<Self> {
        let read = |(row, fen, rules): (_, String, _)| Ok((row, Position::from_fen(&fen, rules)?));
        Ok(Self { plies, codes, starts: starts.into_iter().map(read).collect::<PyResult<_>>()? })
    }

    /// The move with this code, as UCI.
    #[staticmethod]
    fn uci(code: u16) -> Option<String> {
        Move::from_code(code).map(|step| step.to_string())
    }

    /// Refuses moves that cannot be played.
    fn check(&self, py: Python<'_>, threads: usize) -> PyResult<()> {
        let query = Query { py, games: self, threads };
        let note = |line: MainLine<'_>, damaged: &mut bool| *damaged |= !line.is_playable();
        let is_damaged = query.run(|games| games.totals(note))?.contains(&true);
        if is_damaged { Err(refusal("the moves of this table are damaged")) } else { Ok(()) }
    }

    /// The board after these moves of one row.
    fn board(&self, row: usize, codes: Vec<u16>) -> PyResult<PyChessBoard> {
        let line = MainLine { row, start: MainLines::start(&self.starts, row), codes: &codes };
        let mut board = Board::new(line.start);
        line.moves().try_for_each(|step| board.push_recorded(step))?;
        Ok(board.into())
    }

    /// Each position of each game, as in `to_numpy` or in `to_planes`.
    fn positions<'py>(
        &self,
        py: Python<'py>,
        planes: bool,
        threads: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let query = Query { py, games: self, threads };
        let count = query.count() + self.plies.bind(py).len();
        if planes {
            query.array(&[count, 12, 8, 8], |games, out| {
                games.describe_positions(out, 12 * 64, Position::write_planes)
            })
        } else {
            query.array(&[count, 8, 8], |games, out| {
                games.describe_positions(out, 64, |position, out| {
                    out.copy_from_slice(position.grid().as_flattened());
                })
            })
        }
    }

    /// A column of `Table.moves` that has to be found by playing.
    fn column<'py>(&self, name: &Bound<'py, PyAny>, threads: usize) -> PyResult<Bound<'py, PyAny>> {
        let query = Query { py: name.py(), games: self, threads };
        match &*text("name", name)? {
            "san" => query.texts(|position, step, page| page.push_str(&position.san(step))),
            "fen" => query
                .texts(|position, _, page| page.push_str(position.fen(EnPassant::Legal).as_str())),
            "piece" => query.numbers(Some(0), |position, step| {
                piece_type(position.piece_at(step.from()).map(|piece| piece.role))
            }),
            "captured" => {
                query.numbers(Some(0), |position, step| piece_type(position.captured(step)))
            }
            "from_index" => query.numbers(Some(-1), |_, step| step.from().index() as i16),
            "to_index" => query.numbers(Some(-1), |_, step| step.to().index() as i16),
            "castling" => query.numbers(None, Position::is_castling),
            "check" => query
                .numbers(Some(false), |position, step| position.after_unchecked(step).is_check()),
            "action" => query.numbers(Some(-1), |position, step| position.encode(step) as i64),
            "key" => query.numbers(None, |position, _| position.key()),
            "turn" => query.numbers(None, |position, _| position.turn() as i8 + 1),
            "material" => query.numbers(None, |position, _| position.material_balance()),
            "planes" => query.array(&[query.count(), 12, 8, 8], |games, out| {
                games.describe_moves(out, 12 * 64, |position, _, out| position.write_planes(out))
            }),
            _ => Err(wrong_value("name", "that of a column of moves", name)),
        }
    }

    /// For each game, the half-moves played when the position first stands, or -1.
    fn reaching<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, wanted) = (position.py(), wanted(position)?);
        let query = Query { py, games: self, threads };
        query.array(&[self.plies.bind(py).len()], |games, out| games.reaching(&wanted, out))
    }

    /// Each move made from the position, with how many of its games have each of the four results.
    fn explore(
        &self,
        position: &Bound<'_, PyAny>,
        results: PyReadonlyArray1<'_, u8>,
        threads: usize,
    ) -> PyResult<Vec<(String, [i64; 4])>> {
        let (query, wanted) =
            (Query { py: position.py(), games: self, threads }, wanted(position)?);
        let results = results.as_slice()?;
        let moves = query.run(|games| games.explore(&wanted, results))?;
        Ok(moves.into_iter().map(|(san, counts)| (san.to_string(), counts)).collect())
    }
}
