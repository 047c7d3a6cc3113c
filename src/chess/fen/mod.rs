//! Reads and writes FEN, with the X-FEN and Shredder-FEN spellings of castling rights.

mod read;
mod write;

pub use read::FenError;
pub use write::{EnPassant, Fen};
