//! `ChessBoard`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit, intern};

use super::arguments::{position_from, repr_arguments};
use super::moves::Named;
use super::{PyChessPiece, PyPosition, PySearch, squares};
use crate::bindings::arguments::{Given, integer, items, move_limit};
use crate::bindings::errors::{refusal, type_name, wrong_type};
use crate::bindings::game_methods::game_methods;
use crate::bindings::memory::{check_room, copy_of, with_room};
use crate::bindings::overrides::{all_built_in, deep_copy};
use crate::bindings::play::{self, Hosted};
use crate::bindings::players::{random_player, script_of};
use crate::bindings::source::Source;
use crate::bindings::vocabulary::OUTCOME;
use crate::chess::{Board, Colour, Move, Past, Player, Position, Role, Rules};
use crate::engine::{Engine, Landing};

/// The most memory that a half-move takes in a copy of the board, or in `history`.
const PLY_BYTES: usize = 8;

/// A game of chess, refereed: only legal moves are made, and none is taken back.
///
/// It starts from `fen`, which may also be a `Position`, or else from the opening position.
/// `rules` is "standard", "chess960" or "exam".
#[pyclass(name = "ChessBoard", module = "boardwright", subclass, dict, weakref)]
pub struct PyChessBoard {
    pub(super) board: Board,
    pub(super) rng: Option<Py<PyAny>>,
}

game_methods!(PyChessBoard, "(fen=None, *, rules='standard')", "_chess:board_scene", "Chess");

impl From<Board> for PyChessBoard {
    fn from(board: Board) -> Self {
        Self { board, rng: None }
    }
}

impl PyChessBoard {
    fn uninitialised() -> Self {
        Board::default().into()
    }

    #[inline(always)]
    pub fn current(&self) -> &Position {
        self.board.position()
    }

    pub(super) fn past(&self) -> Past {
        self.board.past()
    }

    /// A copy with the same class and attributes, but another game.
    fn copy_with<'py>(slf: &Bound<'py, Self>, board: Board) -> PyResult<Bound<'py, PyAny>> {
        let py = slf.py();
        let is_bare = slf.is_exact_instance_of::<Self>()
            && slf.getattr(intern!(py, "__dict__"))?.is_empty()?;
        if is_bare {
            let rng = slf.try_borrow()?.rng(py);
            let rng = rng.map(|rng| deep_copy(&rng).map(Bound::unbind)).transpose()?;
            return Ok(Bound::new(py, Self { board, rng })?.into_any());
        }
        let copy = deep_copy(slf)?;
        copy.cast::<Self>()?.try_borrow_mut()?.board = board;
        Ok(copy)
    }

    fn move_between(
        squares: [Option<&Bound<'_, PyAny>>; 4],
        promotion: Option<Role>,
    ) -> PyResult<Option<Move>> {
        let [Some(from_row), Some(from_column), Some(to_row), Some(to_column)] = squares else {
            return Err(PyTypeError::new_err(
                "make_move takes a move, or from_row, from_column, to_row and to_column",
            ));
        };
        let from = squares::square_on_board(from_row, from_column)?;
        let to = squares::square_on_board(to_row, to_column)?;
        Ok(from.zip(to).and_then(|(from, to)| Move::checked(from, to, promotion)))
    }
}

#[pymethods]
impl PyChessBoard {
    #[pyo3(signature = (fen=None, *, rules=Given::NOTHING))]
    fn __init__(&mut self, fen: Option<&Bound<'_, PyAny>>, rules: Given<'_>) -> PyResult<()> {
        let rules: Option<Rules> = rules.extract()?;
        let start = match fen.and_then(|fen| fen.cast_exact::<PyPosition>().ok()) {
            Some(position) => position.get().0,
            None => position_from(fen, rules.unwrap_or(Rules::Standard))?,
        };
        if let Some(other) = rules.filter(|&rules| rules != start.rules()) {
            let (own, other) = (start.rules().name(), other.name());
            return Err(refusal(format!("this Position has the rules '{own}', not '{other}'")));
        }
        self.board = Board::new(start);
        Ok(())
    }

    /// A game that starts from these `ChessPiece`s. Their own flags decide who may castle.
    #[classmethod]
    #[pyo3(signature = (pieces, *, turn=Colour::White, rules=Rules::Standard))]
    #[pyo3(text_signature = "($cls, pieces, *, turn=boardwright.WHITE, rules='standard')")]
    fn from_pieces<'py>(
        class: &Bound<'py, PyType>,
        pieces: &Bound<'py, PyAny>,
        turn: Colour,
        rules: Rules,
    ) -> PyResult<Bound<'py, Self>> {
        let man = |piece: &Bound<'_, PyAny>| match piece.cast::<PyChessPiece>() {
            Ok(piece) => piece.try_borrow()?.man(),
            Err(_) => Err(wrong_type("each of pieces", "a ChessPiece", piece)),
        };
        let men = items("pieces", pieces, 64)?.iter().map(man).collect::<PyResult<Vec<_>>>()?;
        let board = Board::from_pieces(&men, turn, rules)?;
        let made = class.call0()?.cast_into::<Self>()?;
        made.try_borrow_mut()?.board = board;
        Ok(made)
    }

    /// Sets up a new game in the opening position, under the same rules.
    fn reset(&mut self) {
        self.board = Board::new(Position::start(self.current().rules()));
    }

    /// Plays a possible move and answers True, or answers False and changes nothing.
    ///
    /// Call it as `make_move(move)`, with a `Move`, SAN or UCI, or as
    /// `make_move(from_row, from_column, to_row, to_column, promotion=None)`.
    #[pyo3(signature = (
        r#move=None, from_column=None, to_row=None, to_column=None, promotion=None, *, from_row=None
    ))]
    #[pyo3(text_signature = "($self, *args, **kwargs)")]
    fn make_move(
        slf: &Bound<'_, Self>,
        r#move: Option<&Bound<'_, PyAny>>,
        from_column: Option<&Bound<'_, PyAny>>,
        to_row: Option<&Bound<'_, PyAny>>,
        to_column: Option<&Bound<'_, PyAny>>,
        promotion: Option<Role>,
        from_row: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<bool> {
        let named = match (r#move, from_row.or(from_column).or(to_row).or(to_column), promotion) {
            (Some(step), None, None) => Named::new(step)?,
            _ => {
                let squares = [r#move.xor(from_row), from_column, to_row, to_column];
                let Some(step) = Self::move_between(squares, promotion)? else { return Ok(false) };
                Named::Move(step)
            }
        };
        Ok(with_room(&mut slf.try_borrow_mut()?.board, 1)?.make_move(&named))
    }

    /// Plays all the moves, or none of them: then `IllegalMoveError` says why.
    #[pyo3(signature = (*moves))]
    fn push(&mut self, moves: &Bound<'_, PyTuple>) -> PyResult<()> {
        let named = moves.as_slice().iter().map(Named::new).collect::<PyResult<Vec<_>>>()?;
        Ok(with_room(&mut self.board, named.len())?.push(&named)?)
    }

    /// How the game has ended (`termination`, `winner`, `result`), or None while it goes on.
    ///
    /// With `claim_draw`, a draw that a player could claim counts too.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome<'py>(
        slf: &Bound<'py, Self>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(ending) = slf.try_borrow()?.board.outcome(claim_draw) else { return Ok(None) };
        let winner = ending.winner.map(|seat| Colour::ALL[seat]);
        OUTCOME.with(slf.py(), (ending.termination, winner, Colour::result(winner))).map(Some)
    }

    /// Whether `outcome` has one.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.board.outcome(claim_draw).is_some()
    }

    /// How often the present position has stood on the board, this time included.
    fn repetitions(&self) -> usize {
        self.board.repetitions()
    }

    /// Whether the side to move may claim a draw, now or by announcing its next move.
    fn can_claim_draw(&self) -> bool {
        self.board.claimable_draw().is_some()
    }

    /// The present position, as an immutable `Position`.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(*self.current())
    }

    /// The `Move`s made so far, oldest first.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        check_room(self.board.moves_made(), PLY_BYTES)?;
        PyTuple::new(py, self.board.history())
    }

    /// The generator that `play` last drew from, or None. Its `seed` repeats the game.
    #[getter]
    fn rng<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        Some(self.rng.as_ref()?.bind(py).clone())
    }

    /// A new board, as this one stood after `ply` half-moves. A negative number counts back.
    fn at<'py>(slf: &Bound<'py, Self>, ply: &Bound<'_, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let length = slf.try_borrow()?.board.moves_made() as isize;
        let ply = integer("ply", ply, -length..=length)?;
        check_room(length as usize, PLY_BYTES)?;
        let earlier = slf.try_borrow()?.board.at(if ply < 0 { length + ply } else { ply } as usize);
        Self::copy_with(slf, earlier)
    }

    /// Plays on until the game ends and returns the winner, or None for a draw or at the limit.
    ///
    /// `players` is a pair, White first, both `random` by default. `max_moves` counts half-moves;
    /// its default of 20,000 is more than the FIDE laws let a game last.
    #[pyo3(signature = (*, players=None, rng=None, max_moves=None))]
    fn play<'py>(
        slf: &Bound<'py, Self>,
        players: Option<&Bound<'py, PyAny>>,
        rng: Option<&Bound<'py, PyAny>>,
        max_moves: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (lineup, max_moves) = (Self::lineup(slf, players)?, move_limit::<Board>(max_moves)?);
        let source = Source::new(slf.py(), rng)?;
        let _old = slf.try_borrow_mut()?.rng.replace(source.0.clone().unbind());
        play::play(slf, &lineup, &source, max_moves)?;
        let outcome = slf.call_method0(intern!(slf.py(), "outcome"))?;
        (!outcome.is_none()).then(|| outcome.getattr("winner")).transpose()
    }

    fn _filed_<'py>(
        slf: &Bound<'py, Self>,
        tags: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("boardwright.pgn")?.call_method1("PgnGame", (slf, tags))
    }

    #[classattr]
    fn _encoding_() -> &'static str {
        "boardwright.envs._encodings:Chess"
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("{}({})", type_name(slf), repr_arguments(slf.try_borrow()?.current())))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.rng)
    }

    fn __clear__(&mut self) {
        self.rng = None;
    }
}

impl Hosted for PyChessBoard {
    type Engine = Board;

    /// To a chess player, a move is one of White's and one of Black's.
    const UNIT: &'static str = "half-moves";

    fn engine(&self) -> &Board {
        &self.board
    }

    fn engine_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    fn lineup<'py>(
        game: &Bound<'py, Self>,
        players: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        play::pair_of_players(players, [random_player(game.py())?; 2])
    }

    fn native_lineup(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
    ) -> PyResult<Option<Vec<Player>>> {
        if !all_built_in!(game, "make_move", "legal_moves", "outcome") {
            return Ok(None);
        }
        lineup.iter().map(chess_player).collect()
    }

    fn thinks(player: &Player) -> bool {
        matches!(player, Player::Search(_))
    }

    fn take_turn(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
        rng: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        play::ask_player(game, lineup, rng, |board, step| Ok(board.push([&Named::new(step)?])?))
    }

    fn seat_name(seat: usize) -> String {
        ["White", "Black"][seat].to_owned()
    }

    fn seat_names(&self) -> Vec<String> {
        [0, 1].map(Self::seat_name).into()
    }

    fn verdict<'py>(game: &Bound<'py, Self>) -> PyResult<play::Verdict<'py>> {
        let outcome = game.call_method0(intern!(game.py(), "outcome"))?;
        if outcome.is_none() {
            return Ok(None);
        }
        let winner: Option<usize> = outcome.getattr("winner")?.extract()?;
        Ok(Some((winner.unwrap_or(0), outcome.getattr("termination")?)))
    }

    fn transcript(&self, since: usize) -> PyResult<Vec<u16>> {
        Ok(self.board.history().skip(since).map(|step| step.code() as u16).collect())
    }

    fn landings(&self) -> impl Iterator<Item = Option<Landing>> {
        self.board.landings()
    }

    fn follow(game: &Bound<'_, Self>, numbers: &[u16]) -> PyResult<()> {
        let board = &mut game.try_borrow_mut()?.board;
        for &code in numbers {
            let step =
                Move::from_code(code).ok_or_else(|| refusal(format!("{code} is no move")))?;
            with_room(board, 1)?.push_recorded(step)?;
        }
        Ok(())
    }

    fn play_with(
        game: &Bound<'_, Self>,
        rng: &Bound<'_, PyAny>,
        options: &Bound<'_, pyo3::types::PyDict>,
    ) -> PyResult<()> {
        options.set_item("rng", rng)?;
        game.call_method("play", (), Some(options)).map(drop)
    }

    fn is_over(game: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(!game.call_method0(intern!(game.py(), "outcome"))?.is_none())
    }

    fn duplicate<'py>(game: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let board = copy_of(&game.try_borrow()?.board)?;
        Self::copy_with(game, board)
    }
}

/// The engine's own form of a built-in chess player.
fn chess_player(player: &Bound<'_, PyAny>) -> PyResult<Option<Player>> {
    Ok(if player.is(random_player(player.py())?) {
        Some(Player::Random)
    } else if let Ok(player) = player.cast::<PySearch>() {
        Some(Player::Search(player.get().search()))
    } else {
        script_of(player).map(Player::Scripted)
    })
}
