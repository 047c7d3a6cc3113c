//! `ChessBoard`, `Position`, `Move` and `ChessPiece`.

mod board;
mod moves;
mod piece;
mod position;
mod queries;
mod squares;
mod state;

pub use board::PyChessBoard;
pub use moves::{PyMove, move_text};
pub use piece::PyChessPiece;
pub use position::PyPosition;
