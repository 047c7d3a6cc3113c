//! `ChessBatch`.

use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use super::PyChessBoard;
use super::actions::action_number;
use super::arguments::{position_from, repr_arguments};
use super::moves::{Named, move_list};
use crate::bindings::arguments::{integer, integer_within, items};
use crate::bindings::buffers::Buffer;
use crate::bindings::errors::{out_of_memory, refusal, shown, wrong_type};
use crate::bindings::memory::check_room;
use crate::bindings::state::{FORMAT_VERSION, check_version, reading_saved};
use crate::chess::{ACTIONS, Batch, Board, EnPassant, Notation, Position, Rules};
use crate::engine::{Engine, MAX_MOVES, Termination};

const PLANES: usize = 12 * 64;

/// `n` games of chess that move in step, for learning. One that ends starts again at once.
///
/// All start from `fen` or the opening position, and are cut off after `max_moves` half-moves
/// (20,000 by default). Actions are numbered as in PettingZoo's chess. `batch[i]` is a copy of
/// game i, as a `ChessBoard`.
#[pyclass(name = "ChessBatch", module = "boardwright", sequence)]
pub struct PyChessBatch(Batch);

impl PyChessBatch {
    /// One item for each game. An array's or a tensor's own `tolist` is the quickest way to them.
    fn one_each<'py>(
        slf: &Bound<'py, Self>,
        name: &str,
        given: &Bound<'py, PyAny>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let games = slf.try_borrow()?.__len__();
        let miscounted =
            |count| refusal(format!("there must be {games} {name}, one a game, not {count}"));
        if given.is_instance_of::<PyString>() {
            return Err(wrong_type(name, "a sequence", given));
        } else if let Some(count) = given.len().ok().filter(|&count| count != games) {
            return Err(miscounted(count));
        }
        let listed = match given.getattr_opt(intern!(given.py(), "tolist"))? {
            Some(to_list) => to_list.call0()?,
            None => given.clone(),
        };
        let all = items(name, &listed, games)?;
        if all.len() == games { Ok(all) } else { Err(miscounted(all.len())) }
    }

    fn actions(slf: &Bound<'_, Self>, given: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        let number = |(game, action)| action_number(action, || format!("game {game}: "));
        Self::one_each(slf, "actions", given)?.iter().enumerate().map(number).collect()
    }

    fn positions(&self) -> impl Iterator<Item = &Position> {
        self.0.boards().iter().map(Board::position)
    }
}

#[pymethods]
impl PyChessBatch {
    #[new]
    #[pyo3(signature = (n, *, fen=None, rules=Rules::Standard, max_moves=None))]
    #[pyo3(text_signature = "(n, *, fen=None, rules='standard', max_moves=None)")]
    fn new(
        n: &Bound<'_, PyAny>,
        fen: Option<&Bound<'_, PyAny>>,
        rules: Rules,
        max_moves: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let games = integer("n", n, 1..=Batch::MAX_GAMES)?;
        let max_moves = max_moves.map(|limit| integer("max_moves", limit, 1..=MAX_MOVES));
        let max_moves = max_moves.unwrap_or(Ok(Board::DEFAULT_MAX_MOVES))?;
        check_room(games, size_of::<Board>())?;
        let batch = Batch::new(position_from(fen, rules)?, games, max_moves);
        batch.map(Self).ok_or_else(|| refusal("fen must be of a game that is not yet over"))
    }

    /// Plays one action in each game and returns `(rewards, done)`, `float32` and `bool`.
    ///
    /// The reward is the mover's: 1 for giving mate, else 0. A game that is done has already
    /// started again. An illegal action raises `IllegalMoveError`, and no game is changed.
    /// `out` is a pair of arrays to fill instead of fresh ones.
    #[pyo3(signature = (actions, *, out=None))]
    fn step<'py>(
        slf: &Bound<'py, Self>,
        actions: &Bound<'py, PyAny>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let (py, actions) = (slf.py(), Self::actions(slf, actions)?);
        let pair = |out: &Bound<'py, PyAny>| {
            let arrays = out.extract::<[Bound<'py, PyAny>; 2]>();
            arrays.map_err(|_| wrong_type("out", "a pair of arrays, (rewards, done)", out))
        };
        let out = out.map(pair).transpose()?;
        let rewards = Buffer::<f32>::new(py, out.as_ref().map(|out| &out[0]), &[actions.len()])?;
        let done = Buffer::<bool>::new(py, out.as_ref().map(|out| &out[1]), &[actions.len()])?;
        let batch = &mut slf.try_borrow_mut()?.0;
        batch.reserve().map_err(out_of_memory)?;
        batch.step(&actions)?;
        let endings = batch.endings().iter();
        let mates = endings.clone().map(|&ending| ending == Some(Termination::Checkmate));
        Ok((
            rewards.fill_from(mates.map(f32::from))?,
            done.fill_from(endings.map(Option::is_some))?,
        ))
    }

    /// An `int8` array (n, 4672) with 1 for each legal action. `out` is an array to fill instead.
    #[pyo3(signature = (*, out=None))]
    fn action_mask<'py>(
        slf: &Bound<'py, Self>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let buffer = Buffer::<i8>::new(slf.py(), out, &[slf.len()?, ACTIONS])?;
        let this = slf.try_borrow()?;
        buffer.fill(|cells| this.0.write_action_masks(cells))
    }

    /// Each game's `to_planes()`, as `uint8` (n, 12, 8, 8). `out` is an array to fill instead.
    #[pyo3(signature = (*, out=None))]
    fn to_planes<'py>(
        slf: &Bound<'py, Self>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let buffer = Buffer::<u8>::new(slf.py(), out, &[slf.len()?, 12, 8, 8])?;
        let this = slf.try_borrow()?;
        buffer.fill(|cells| {
            for (position, planes) in this.positions().zip(cells.chunks_exact_mut(PLANES)) {
                position.write_planes(planes);
            }
        })
    }

    /// Starts every game again.
    fn reset(&mut self) {
        self.0.reset();
    }

    /// A `uint8` array of the side to move in each game: 1 for White, 2 for Black.
    #[getter]
    fn turn<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let buffer = Buffer::new(slf.py(), None, &[slf.len()?])?;
        buffer.fill_from(slf.try_borrow()?.positions().map(|position| position.turn() as u8 + 1))
    }

    /// A `uint8` array of the `Termination` with which the last step ended each game, or 0.
    #[getter]
    fn termination<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let buffer = Buffer::new(slf.py(), None, &[slf.len()?])?;
        buffer.fill_from(slf.try_borrow()?.0.endings().iter().map(|&ending| code(ending)))
    }

    /// The `int64` action numbers of one move for each game, given as `Move`s, SAN or UCI.
    fn encode_moves<'py>(
        slf: &Bound<'py, Self>,
        moves: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let moves = Self::one_each(slf, "moves", moves)?;
        let named = moves.iter().map(Named::new).collect::<PyResult<Vec<_>>>()?;
        let actions = slf.try_borrow()?.0.for_each_game(&named, |position, named| {
            Ok(position.encode(named.resolve(position)?) as i64)
        })?;
        Buffer::new(slf.py(), None, &[actions.len()])?.fill_from(actions.into_iter())
    }

    /// The `Move`s that `step(actions)` would play.
    fn decode_actions<'py>(
        slf: &Bound<'py, Self>,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let actions = Self::actions(slf, actions)?;
        let moves = slf.try_borrow()?.0.for_each_game(actions, Position::decode)?;
        move_list(slf.py(), &moves)
    }

    fn __len__(&self) -> usize {
        self.0.boards().len()
    }

    fn __getitem__(slf: &Bound<'_, Self>, index: &Bound<'_, PyAny>) -> PyResult<PyChessBoard> {
        let games = slf.len()? as isize;
        let missing = || format!("there is no game {} in a batch of {games}", shown(index));
        let game = integer_within("a game's index", index, &(-games..=games - 1))?
            .ok_or_else(|| PyIndexError::new_err(missing()))?;
        Ok(slf.try_borrow()?.0.boards()[game.rem_euclid(games) as usize].clone().into())
    }

    fn __repr__(&self) -> String {
        format!("ChessBatch({}, fen={})", self.__len__(), repr_arguments(self.0.start()))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let batch = &slf.try_borrow()?.0;
        let saved = |(board, &ending): (&Board, _)| {
            let moves: Vec<_> = board.history().map(|step| step.to_string()).collect();
            (moves.join(" "), code(ending))
        };
        let games: Vec<_> = batch.boards().iter().zip(batch.endings()).map(saved).collect();
        let (fen, rules) = (batch.start().fen(EnPassant::Always), batch.start().rules().name());
        let fields = (fen.as_str(), rules, batch.max_moves(), games);
        (slf.get_type().getattr("_restore")?, (FORMAT_VERSION, fields)).into_pyobject(slf.py())
    }

    /// Pickles name this method, so it stays for good.
    #[classmethod]
    fn _restore<'py>(
        class: &Bound<'py, PyType>,
        version: &Bound<'py, PyAny>,
        fields: &Bound<'py, PyAny>,
    ) -> PyResult<Self> {
        check_version("ChessBatch", version)?;
        reading_saved("ChessBatch", class.py(), || {
            let (fen, rules, max_moves, games): (_, _, _, Vec<(String, u8)>) = fields.extract()?;
            let count = games.len().into_pyobject(class.py())?;
            let mut restored = Self::new(&count, Some(&fen), rules, Some(&max_moves))?;
            for (game, (moves, saved)) in games.iter().enumerate() {
                let ending = ENDINGS.into_iter().find(|&ending| code(ending) == *saved);
                let ending = ending.ok_or_else(|| refusal(format!("{saved} is no ending")))?;
                restored.0.resume(game, moves.split_ascii_whitespace(), ending)?;
            }
            Ok(restored)
        })
    }
}

/// All that a step can do to a game.
const ENDINGS: [Option<Termination>; 7] = [
    None,
    Some(Termination::Checkmate),
    Some(Termination::Stalemate),
    Some(Termination::InsufficientMaterial),
    Some(Termination::SeventyfiveMoves),
    Some(Termination::FivefoldRepetition),
    Some(Termination::MoveLimit),
];

fn code(ending: Option<Termination>) -> u8 {
    ending.map_or(0, |termination| termination as u8)
}
