//! Exact odds: what they are, and the linear algebra behind those of a game that can repeat itself.

pub(crate) mod elimination;
pub mod lengths;
pub(crate) mod solver;

use std::collections::TryReserveError;

use crate::engine::Engine;
use crate::interrupt::{Interrupt, Interrupted};

/// The most states whose values are held at once.
pub const MAX_STATES: u64 = 25_000_000;

/// What can be expected of a game, computed and not sampled.
#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    /// Each seat's chance to win.
    pub win_probability: Vec<f64>,
    /// The mean number of moves still to be made. It is infinite if the game may never end.
    pub mean_length: f64,
}

/// A game whose odds can be computed.
pub trait Exact: Engine {
    /// The odds from here, in a game that is not over. There is one player a seat.
    fn odds(&self, players: &[Self::Player], interrupt: &dyn Interrupt) -> Result<Odds, OddsError>;

    /// Entry `k` is the chance that the game ends after just `k` more moves, up to `most`.
    fn lengths(
        &self,
        players: &[Self::Player],
        most: usize,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<f64>, OddsError>;
}

/// Why there are no odds.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum OddsError {
    #[error(
        "{cause} make more than the {MAX_STATES} states that exact odds allow, counted as \
         {count}: use simulate instead"
    )]
    TooManyStates { cause: String, count: &'static str },
    #[error(
        "exact odds need the built-in tokens, or the players perfect and random, but a subclass or \
         a player overrides how the moves are chosen: use simulate instead"
    )]
    NotBuiltIn,
    #[error("this game can last so long that its odds cannot be computed accurately")]
    Unstable,
    #[error("there is not enough memory for exact odds: use simulate instead")]
    Memory(#[from] TryReserveError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
