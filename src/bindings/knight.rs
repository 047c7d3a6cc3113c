//! `Game`, the knight race.

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use super::arguments::{Given, move_limit, text};
use super::errors::{not_initialised, refusal, type_name};
use super::game_methods::game_methods;
use super::knight_rules::{new_game, steps_of};
use super::memory::check_room;
use super::overrides::all_built_in;
use super::play::{self, Hosted};
use super::players::{perfect_player, random_player, script_of};
use super::source::{MOST_REDRAWS, Source, rng_methods};
use super::state::Stored;
use super::vocabulary::{KNIGHT_MOVE, tuple_of};
use super::{analysis, arrays};
use crate::engine::{Engine, Landing, Termination};
use crate::knight::{Game, MAX_SIDE, Player, Rules, Usual};
use crate::random::Draw;

/// Two characters, in a string that grows by doubling and then in Python's copy.
const TEXT_BYTES_A_SQUARE: usize = 6;

/// The knight race. Two players take turns to move one knight from the top left square: 'd'
/// diagonally, 'r' right or 'b' down. Whoever lands it on the bottom right square wins.
///
/// `rng` is a generator, a seed, or None for a fresh seed. `moves` changes the moves: it maps
/// letters to steps `(down, right)`, such as `{"r": (0, 1), "B": (2, 0)}`. A round ends when no
/// move fits, and without `last_mover_wins` whoever made the last one has lost.
#[pyclass(name = "Game", module = "boardwright", subclass, dict, weakref)]
pub struct PyGame {
    game: Game,
    rng: Option<Py<PyAny>>,
}

game_methods!(
    PyGame,
    "(rng=None, *, rows=8, columns=8, moves=None, last_mover_wins=True)",
    "_knight:scene",
    "Knight"
);
analysis::solvable!(PyGame);
rng_methods!(PyGame, "Game");

/// An attribute that reads a game's rules, or on the class the usual ones.
///
/// Unlike a property, it leaves a subclass free to keep something of its own under that name.
#[pyclass(module = "boardwright._native", frozen)]
struct Rule(for<'py> fn(Python<'py>, &dyn Rules) -> PyResult<Bound<'py, PyAny>>);

#[pymethods]
impl Rule {
    fn __get__<'py>(
        &self,
        py: Python<'py>,
        game: Option<PyRef<'py, PyGame>>,
        _class: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.0(py, game.as_ref().map_or(&Usual, |this| this.game.rules()))
    }
}

impl PyGame {
    fn uninitialised() -> Self {
        Self { game: Game::default(), rng: None }
    }

    fn replace(slf: &Bound<'_, Self>, game: Game, rng: Bound<'_, PyAny>) -> PyResult<()> {
        // The old generator is dropped after the borrow, since that may run Python code.
        let new = Self { game, rng: Some(rng.unbind()) };
        let _old = std::mem::replace(&mut *slf.try_borrow_mut()?, new);
        Ok(())
    }

    fn shape(&self) -> (usize, usize) {
        (self.rows() as usize, self.columns() as usize)
    }
}

#[pymethods]
impl PyGame {
    #[pyo3(signature = (rng=None, *, rows=Given::NOTHING, columns=Given::NOTHING, moves=None, last_mover_wins=Given::NOTHING))]
    fn __init__(
        slf: &Bound<'_, Self>,
        rng: Option<&Bound<'_, PyAny>>,
        rows: Given<'_>,
        columns: Given<'_>,
        moves: Option<&Bound<'_, PyAny>>,
        last_mover_wins: Given<'_>,
    ) -> PyResult<()> {
        let usual = Game::default().shape();
        let rows = rows.integer_or(usual.0, "rows", 1..=MAX_SIDE)?;
        let columns = columns.integer_or(usual.1, "columns", 1..=MAX_SIDE)?;
        let last_mover_wins = last_mover_wins.flag_or(true, "last_mover_wins")?;
        let game = new_game(slf.py(), (rows, columns), moves, last_mover_wins)?;
        Self::replace(slf, game, Source::new(slf.py(), rng)?.0)
    }

    /// The move array: the letters, in order. Usually `('d', 'r', 'b')`.
    #[classattr]
    fn moves() -> Rule {
        Rule(|py, rules| {
            Ok(PyTuple::new(py, rules.steps().iter().map(|step| step.letter))?.into_any())
        })
    }

    /// A fresh dict from each letter to its step `(down, right)`.
    #[classattr]
    fn steps() -> Rule {
        Rule(|py, rules| Ok(steps_of(py, rules)?.into_any()))
    }

    /// Whether to make the last move is to win, or else to lose.
    #[classattr]
    fn last_mover_wins() -> Rule {
        Rule(|py, rules| Ok(PyBool::new(py, rules.last_mover_wins()).to_owned().into_any()))
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> u32 {
        self.game.shape().0
    }

    /// The number of columns.
    #[getter]
    fn columns(&self) -> u32 {
        self.game.shape().1
    }

    /// The knight's row and column, counted from 0.
    #[getter]
    fn position(&self) -> (u32, u32) {
        self.game.square()
    }

    /// The player to move: 1 or 2.
    #[getter]
    fn turn(&self) -> usize {
        self.game.seat_to_move() + 1
    }

    /// The player who has won the round, or None.
    #[getter]
    fn winner(&self) -> Option<usize> {
        Some(self.game.ending()?.winner? + 1)
    }

    /// The moves of this round, oldest first: `player`, `move`, and the `row` and `column` reached.
    #[getter]
    fn history<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, game) = (slf.py(), slf.try_borrow()?.game.clone());
        let records = game.history().map(|record| {
            let (row, column) = record.square;
            KNIGHT_MOVE.with(py, (record.seat + 1, record.letter, row, column))
        });
        tuple_of(py, records)
    }

    /// A read-only array: 1 under the knight, else 0.
    #[getter]
    fn board<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let array = Self::to_numpy(slf)?;
        array.getattr("flags")?.setattr("writeable", false)?;
        Ok(array)
    }

    /// A fresh `int8` array: 1 under the knight, else 0.
    fn to_numpy<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let (shape, (row, column)) =
            slf.try_borrow().map(|this| (this.shape(), this.position()))?;
        arrays::grid(slf.py(), shape, |cells| cells[row as usize * shape.1 + column as usize] = 1)
    }

    /// A bool array: whether the player to move from each square can force a win.
    fn winning_squares<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let (shape, game) = slf.try_borrow().map(|this| (this.shape(), this.game.clone()))?;
        arrays::grid(slf.py(), shape, |cells| game.mark_winning_squares(cells))
    }

    /// The moves that stay on the board, in the order of `moves`.
    fn legal_moves(&self) -> Vec<char> {
        self.game.legal_moves().map(|step| self.game.rules().letter(step)).collect()
    }

    /// Makes the move for the player whose turn it is, or answers False and changes nothing.
    fn make_move(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.game.make_move(&text("a move", r#move)?).is_ok())
    }

    /// Player 2's choice: one `next_int(len(moves))`, as an index into `moves`. It makes no move.
    fn select_player_two_move(slf: &Bound<'_, Self>) -> PyResult<char> {
        let steps = slf.try_borrow()?.game.rules().steps().to_vec();
        Ok(steps[Self::source(slf)?.draw(|rng| rng.below(steps.len() as u32))? as usize].letter)
    }

    /// Starts a new round. The generator goes on from where it is.
    fn reset(&mut self) {
        self.game.reset();
    }

    /// Finishes the round under way, or after a finished one plays a new one. Returns the winner.
    ///
    /// `players` is a pair. By default player 1 is `perfect`, and player 2 calls
    /// `select_player_two_move` until its move fits, or not at all if only one does. If
    /// `max_moves` cuts the round off, the answer is None.
    #[pyo3(signature = (*, players=None, max_moves=None))]
    fn play(
        slf: &Bound<'_, Self>,
        players: Option<&Bound<'_, PyAny>>,
        max_moves: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Option<usize>> {
        let (lineup, max_moves) = (Self::lineup(slf, players)?, move_limit::<Game>(max_moves)?);
        let source = Self::source(slf)?;
        if Self::is_over(slf)? {
            slf.call_method0(pyo3::intern!(slf.py(), "reset"))?;
        }
        play::play(slf, &lineup, &source, max_moves)?;
        Ok(slf.try_borrow()?.winner())
    }

    /// `steps` and `last_mover_wins`, whatever a subclass keeps under those names.
    fn _rules_<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyDict>, bool)> {
        Ok((steps_of(py, self.game.rules())?, self.game.rules().last_mover_wins()))
    }

    fn _perfect_move_(&self) -> PyResult<char> {
        if self.game.ending().is_some() {
            return Err(refusal("the round is over, so there is no move to choose"));
        }
        let rules = self.game.rules();
        Ok(rules.letter(rules.perfect_move(self.game.position())))
    }

    #[classattr]
    fn _encoding_() -> &'static str {
        "boardwright.envs._encodings:Knight"
    }

    fn __str__(&self) -> PyResult<String> {
        check_room(self.shape().0 * self.shape().1, TEXT_BYTES_A_SQUARE)?;
        Ok(self.game.to_string())
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (class, this) = (type_name(slf), slf.try_borrow()?);
        let state = match this.winner() {
            Some(winner) => format!("player {winner} has won"),
            None => format!("player {} to move from {:?}", this.turn(), this.position()),
        };
        Ok(format!("<{class} {}×{}: {state}>", this.rows(), this.columns()))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.rng)
    }

    fn __clear__(&mut self) {
        self.rng = None;
    }
}

/// The assignment's player 2, named for the method that it calls.
#[pyfunction(name = "select_player_two_move")]
fn player_two<'py>(
    game: &Bound<'py, PyGame>,
    _rng: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, this) = (game.py(), game.try_borrow()?);
    let (legal, choices) = (this.game.legal_moves(), this.game.rules().steps().len());
    if let Some(only) = legal.only() {
        return Ok(this.game.rules().letter(only).into_pyobject(py)?.into_any());
    }
    drop(this);
    for _ in 0..MOST_REDRAWS * choices {
        let chosen = game.call_method0(pyo3::intern!(py, "select_player_two_move"))?;
        let this = game.try_borrow()?;
        let step = chosen.extract().ok().and_then(|letter| this.game.rules().parse(letter));
        // What is no move at all is handed on, to be refused with the reason.
        if step.is_none_or(|step| legal.contains(step)) {
            return Ok(chosen);
        }
    }
    Err(refusal(format!(
        "select_player_two_move gave no move that fits in {} tries",
        MOST_REDRAWS * choices
    )))
}

fn default_player_two(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static PLAYER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let make = || PyResult::Ok(wrap_pyfunction!(player_two, py)?.into_any().unbind());
    Ok(PLAYER.get_or_try_init(py, make)?.bind(py))
}

impl Hosted for PyGame {
    type Engine = Game;

    fn engine(&self) -> &Game {
        &self.game
    }

    fn engine_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    fn lineup<'py>(
        game: &Bound<'py, Self>,
        players: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        play::pair_of_players(players, [perfect_player(game.py())?, default_player_two(game.py())?])
    }

    fn native_lineup(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
    ) -> PyResult<Option<Vec<Player>>> {
        if !all_built_in!(game, "select_player_two_move", "make_move", "legal_moves") {
            return Ok(None);
        }
        let default = default_player_two(game.py())?;
        let native = |player: &Bound<'_, PyAny>| {
            if player.is(default) { Ok(Some(Player::Two)) } else { knight_player(player) }
        };
        lineup.iter().map(native).collect()
    }

    fn verdict<'py>(game: &Bound<'py, Self>) -> PyResult<play::Verdict<'py>> {
        let winner = game.getattr(pyo3::intern!(game.py(), "winner"))?;
        if !winner.is_truthy()? {
            return Ok(None);
        }
        let ending = game.try_borrow()?.game.ending();
        let termination = ending.map_or(Termination::Corner, |ending| ending.termination);
        Ok(Some((winner.extract()?, termination.into_pyobject(game.py())?)))
    }

    fn transcript(&self, since: usize) -> PyResult<Vec<u16>> {
        Ok(self.game.moves().iter().skip(since).map(|&step| step.into()).collect())
    }

    fn landings(&self) -> impl Iterator<Item = Option<Landing>> {
        self.game.landings().map(Some)
    }

    fn follow(game: &Bound<'_, Self>, numbers: &[u16]) -> PyResult<()> {
        let game = &mut game.try_borrow_mut()?.game;
        for &index in numbers {
            let step = game.rules().steps().get(usize::from(index));
            let letter = step.ok_or_else(|| refusal(format!("{index} is no move")))?.letter;
            game.make_move(letter.encode_utf8(&mut [0; 4]))?;
        }
        Ok(())
    }

    fn take_turn(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
        rng: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        play::ask_player(
            game,
            lineup,
            rng,
            |game, step| Ok(game.make_move(&text("a move", step)?)?),
        )
    }
}

/// The rows, the columns, the moves made and the generator. Changed rules follow, as `Game` takes them.
impl Stored for PyGame {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, this) = (object.py(), object.try_borrow()?);
        let moves: String = this.game.history().map(|record| record.letter).collect();
        let (rows, columns, rng) = (this.rows(), this.columns(), this.rng(py)?);
        if this.game.is_usual() {
            return (rows, columns, moves, rng).into_pyobject(py);
        }
        let (steps, last_mover_wins) = this._rules_(py)?;
        (rows, columns, moves, rng, steps, last_mover_wins).into_pyobject(py)
    }

    fn restore(object: &Bound<'_, Self>, fields: &Bound<'_, PyAny>) -> PyResult<()> {
        let (rows, columns, moves, rng, steps, last_mover_wins): (_, _, String, _, Option<_>, _) =
            if fields.len()? > 4 {
                fields.extract()?
            } else {
                let (rows, columns, moves, rng) = fields.extract()?;
                (rows, columns, moves, rng, None, true)
            };
        let mut game = new_game(object.py(), (rows, columns), steps.as_ref(), last_mover_wins)?;
        for letter in moves.chars() {
            game.make_move(letter.encode_utf8(&mut [0; 4]))?;
        }
        Self::replace(object, game, rng)
    }
}

/// The engine's own form of a built-in knight player.
fn knight_player(player: &Bound<'_, PyAny>) -> PyResult<Option<Player>> {
    Ok(if player.is(perfect_player(player.py())?) {
        Some(Player::Perfect)
    } else if player.is(random_player(player.py())?) {
        Some(Player::Random)
    } else {
        script_of(player).map(Player::Scripted)
    })
}
