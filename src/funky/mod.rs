//! The funky game: tokens take turns, a token that lands on another removes it, and the last one
//! left wins.

mod board;
mod exact;
mod movement;
mod square;
mod symbol;

pub use board::{Board, BoardError, MAX_SIZE, Placement, Record};
pub use exact::{MAX_STATES, OddsError};
pub use movement::Movement;
pub use square::Square;
pub use symbol::{Symbol, SymbolError};
