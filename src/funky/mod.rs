//! The funky game: tokens take turns, a token that lands on another removes it, and the last one
//! left wins.

mod board;
mod exact;
mod movement;
mod square;
mod steps;
mod symbol;

pub use board::{Board, BoardError, Placement, Record};
pub use movement::Movement;
pub use square::{MAX_SIZE, Square};
pub use steps::{MAX_REACH, MAX_STEPS, Steps};
pub use symbol::{Symbol, SymbolError};
