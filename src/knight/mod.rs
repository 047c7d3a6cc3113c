//! The knight race: two players move one knight towards the far corner, and whoever lands it there
//! wins.

mod exact;
mod game;
mod rules;
mod strategy;

pub use game::{Game, MAX_SIDE, Record, SizeError};
pub use rules::{Move, Position};
pub use strategy::Player;
