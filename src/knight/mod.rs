//! The knight race: two players move one knight towards the far corner, and whoever lands it there
//! wins. A [`Variant`] has other steps, or lets the last mover lose.

mod exact;
mod game;
mod play;
mod rules;
mod usual;
mod variant;

pub use game::{Game, MAX_SIDE, Record, SetupError};
pub use play::Player;
pub use rules::{Move, MoveSet, Position, Rules, Step};
pub use usual::Usual;
pub use variant::{MAX_STEPS, Variant};
