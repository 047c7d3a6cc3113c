//! The knight race: two players move one knight towards the far corner, and whoever lands it there
//! wins. A [`Variant`] has other steps, or lets the last mover lose.

mod exact;
mod game;
mod play;
mod rules;
mod setup;
mod usual;
mod variant;

pub use game::{Game, Record};
pub use play::Player;
pub use rules::{Move, MoveSet, Position, Rules, Step};
pub use setup::{MAX_SIDE, MAX_STEPS, SetupError};
pub use usual::Usual;
pub use variant::Variant;
