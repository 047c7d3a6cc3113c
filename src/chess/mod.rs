//! Chess under three rule sets.
//!
//! A [`Position`] is a small value that knows its legal moves. A [`Board`] is a game: a
//! position with the history that the draw rules need.

mod actions;
mod arrays;
mod attacks;
mod batch;
mod bitboard;
mod board;
mod castling;
mod chessman;
mod draws;
mod explorer;
mod fen;
mod legal;
mod lists;
mod main_lines;
mod mate;
mod movegen;
mod moves;
mod notation;
mod perft;
pub mod pgn;
mod piece;
mod plain_san;
mod play;
mod position;
mod queries;
mod refusal;
mod rules;
mod san;
mod search;
mod setup;
mod square;

pub use actions::ACTIONS;
pub use batch::Batch;
pub use bitboard::Bitboard;
pub use board::{Board, Past};
pub use chessman::Chessman;
pub use explorer::Wanted;
pub use fen::{EnPassant, Fen, FenError};
pub use main_lines::{MainLine, MainLines};
pub use mate::MAX_MATE_MOVES;
pub use moves::{Move, MoveList};
pub use notation::Notation;
pub use perft::MAX_PERFT_DEPTH;
pub use piece::{Colour, Piece, Role};
pub use play::Player;
pub use position::Position;
pub use rules::Rules;
pub use search::{Search, Variation};
pub use setup::SetupError;
pub use square::Square;
