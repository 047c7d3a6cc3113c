//! `play`, for every game in Rust: wholly in Rust when nothing is overridden, else turn by turn
//! through Python. Both ways play the same game.

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::False;
use pyo3::types::PyDict;

use super::arguments::items;
use super::errors::{IllegalMoveError, refusal, shown, wrong_type, wrong_value};
use super::memory::{copy_of, with_room};
use super::overrides::{all_built_in, deep_copy};
use super::source::Source;
use crate::engine::{Engine, Landing, NoMove, STRETCH};
use crate::illegal::IllegalMove;
use crate::interrupt::Never;

/// A seat's built-in player for the game that `G` holds.
pub type Native<G> = <<G as Hosted>::Engine as Engine>::Player;

/// The winning seat, counted from 1 or else 0, and why the game ended, if it has.
pub type Verdict<'py> = Option<(usize, Bound<'py, PyAny>)>;

/// A Python class that holds one of the engines.
pub trait Hosted: PyClass<Frozen = False> {
    type Engine: Engine;

    /// What a game's length counts.
    const UNIT: &'static str = "moves";

    fn engine(&self) -> &Self::Engine;

    fn engine_mut(&mut self) -> &mut Self::Engine;

    /// Who moves for each seat, given the argument `players`.
    fn lineup<'py>(
        game: &Bound<'py, Self>,
        players: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>>;

    /// The same as built-in players, if Rust alone can play just the game that Python would.
    fn native_lineup(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
    ) -> PyResult<Option<Vec<Native<Self>>>>;

    /// Whether a built-in player may think for so long that it must not hold the GIL.
    fn thinks(_player: &Native<Self>) -> bool {
        false
    }

    /// Plays one turn through the methods in force.
    fn take_turn(
        game: &Bound<'_, Self>,
        lineup: &[Bound<'_, PyAny>],
        rng: &Bound<'_, PyAny>,
    ) -> PyResult<()>;

    /// What to call a seat in a message.
    fn seat_name(seat: usize) -> String {
        format!("player {}", seat + 1)
    }

    /// What to call the seats in tables and plots.
    fn seat_names(&self) -> Vec<String> {
        ["Player 1", "Player 2"].map(str::to_owned).into()
    }

    /// How the game has ended, by the methods in force.
    fn verdict<'py>(game: &Bound<'py, Self>) -> PyResult<Verdict<'py>>;

    /// The history from an index on, as numbers under 0xFFFF. They are saved, so they never change.
    fn transcript(&self, since: usize) -> PyResult<Vec<u16>>;

    /// Where each move of the history ended, if anywhere.
    fn landings(&self) -> impl Iterator<Item = Option<Landing>>;

    /// Makes the moves of a transcript, by the built-in rules.
    fn follow(game: &Bound<'_, Self>, numbers: &[u16]) -> PyResult<()>;

    /// Calls the `play` in force with these options, and has it draw from `rng`.
    fn play_with(
        game: &Bound<'_, Self>,
        rng: &Bound<'_, PyAny>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<()> {
        let game = game.as_any();
        if !game.getattr("rng")?.is(rng) {
            game.setattr("rng", rng)?;
        }
        game.call_method("play", (), Some(options)).map(drop)
    }

    /// Whether the game has ended, by the methods in force.
    fn is_over(game: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(game.try_borrow()?.engine().ending().is_some())
    }

    /// `copy()`.
    fn duplicate<'py>(game: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        deep_copy(game.as_any())
    }
}

/// Plays until the game ends or `max_moves` more turns are taken.
pub fn play<G: Hosted>(
    game: &Bound<'_, G>,
    lineup: &[Bound<'_, PyAny>],
    source: &Source<'_>,
    max_moves: u32,
) -> PyResult<()> {
    if let Some(generator) = source.native()
        && let Some(players) = G::native_lineup(game, lineup)?
        && !players.iter().any(G::thinks)
    {
        let mut moves_left = max_moves;
        loop {
            let stretch = moves_left.min(STRETCH);
            let (mut host, mut generator) = (game.try_borrow_mut()?, generator.try_borrow_mut()?);
            let engine = host.engine_mut();
            if engine.seats() != players.len() {
                return Err(refusal("the game was changed while it was being played"));
            }
            if engine.moves_made() >= STRETCH as usize {
                with_room(engine, stretch as usize)?;
            }
            let played = engine.play(&players, generator.kind()?, stretch, &Never);
            let seat = engine.seat_to_move();
            drop((host, generator));
            moves_left -= stretch;
            match played {
                Ok(None) if moves_left > 0 => let_others_run(game.py())?,
                Ok(_) => return Ok(()),
                Err(failure) => return Err(blame::<G>(seat, &lineup[seat], failure)),
            }
        }
    }
    let rng = source.for_players()?;
    for _ in 0..max_moves {
        if G::is_over(game)? {
            break;
        }
        G::take_turn(game, lineup, &rng)?;
        game.py().check_signals()?;
    }
    Ok(())
}

fn let_others_run(py: Python<'_>) -> PyResult<()> {
    py.detach(|| ());
    py.check_signals()
}

/// The error for a built-in player that made no move.
pub fn blame<G: Hosted>(seat: usize, player: &Bound<'_, PyAny>, failure: NoMove) -> PyErr {
    match failure {
        NoMove::Illegal(illegal) => illegal.within(culprit::<G>(seat, player)).into(),
        interrupted => interrupted.into(),
    }
}

/// Such as "White (random)".
fn culprit<G: Hosted>(seat: usize, player: &Bound<'_, PyAny>) -> String {
    let name = player.getattr("__name__").map_or_else(|_| shown(player), |name| name.to_string());
    format!("{} ({name})", G::seat_name(seat))
}

/// An `IllegalMoveError` that names the player, with the move and the reason of `error`.
fn foul<G: Hosted>(seat: usize, player: &Bound<'_, PyAny>, error: &PyErr) -> PyErr {
    let (py, culprit) = (player.py(), culprit::<G>(seat, player));
    let original = error.value(py);
    let named = PyErr::from(IllegalMove::because(original.to_string()).within(culprit));
    if error.is_instance_of::<IllegalMoveError>(py) {
        for field in ["move", "reason"] {
            // A subclass that never called our `__init__` has neither.
            let _ = original.getattr(field).and_then(|value| named.value(py).setattr(field, value));
        }
    }
    named
}

/// The argument `players` of a game for two. `None`, for the pair or for a seat, is the default.
pub fn pair_of_players<'py>(
    players: Option<&Bound<'py, PyAny>>,
    defaults: [&Bound<'py, PyAny>; 2],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let Some(players) = players else { return Ok(defaults.map(Bound::clone).into()) };
    let given = items("players", players, 2)?;
    if let Some(odd) = given.iter().find(|player| !player.is_none() && !player.is_callable()) {
        return Err(wrong_type("a player", "a callable player(game, rng)", odd));
    }
    if given.len() != 2 {
        return Err(wrong_value("players", "two players, one for each seat", players));
    }
    let or_default = |(player, default): (Bound<'py, PyAny>, &Bound<'py, PyAny>)| {
        if player.is_none() { default.clone() } else { player }
    };
    Ok(given.into_iter().zip(defaults).map(or_default).collect())
}

/// A turn of a game for two: asks the player, and hands its move to the `make_move` in force.
///
/// `make` is the built-in way to make a move, which says why if it cannot.
pub fn ask_player<G: Hosted>(
    game: &Bound<'_, G>,
    lineup: &[Bound<'_, PyAny>],
    rng: &Bound<'_, PyAny>,
    make: fn(&mut G::Engine, &Bound<'_, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    let moves_made = || PyResult::Ok(game.try_borrow()?.engine().moves_made());
    let (seat, before) = (game.try_borrow()?.engine().seat_to_move(), moves_made()?);
    let (py, player) = (game.py(), &lineup[seat]);
    let foul = |error: &PyErr| foul::<G>(seat, player, error);

    let chosen = player.call1((game, rng)).map_err(|error| {
        if !error.is_instance_of::<IllegalMoveError>(py) {
            return error;
        }
        let named = foul(&error);
        named.set_cause(py, Some(error));
        named
    })?;
    if moves_made()? != before {
        return Err(foul(&refusal(
            "a player must return its move, and not change the game itself",
        )));
    }
    let made = if all_built_in!(game.as_any(), "make_move") {
        make(with_room(game.try_borrow_mut()?.engine_mut(), 1)?, &chosen)
    } else {
        game.as_any().call_method1("make_move", (&chosen,))?;
        if moves_made()? != before {
            return Ok(());
        }
        // A copy is asked for the reason, in case the built-in rules have one.
        let mut trial = copy_of(game.try_borrow()?.engine())?;
        make(with_room(&mut trial, 1)?, &chosen)
            .and(Err(refusal(format!("make_move turned down {}", shown(&chosen)))))
    };
    made.map_err(|error| foul(&error))
}
