//! `ChessBoard`, `Position`, `Move`, `ChessPiece`, `ChessBatch` and `Search`.

mod actions;
mod batch;
mod board;
mod mate;
mod moves;
mod piece;
mod position;
mod queries;
mod search;
mod squares;
mod state;

pub use batch::PyChessBatch;
pub use board::PyChessBoard;
pub use moves::{PyMove, intern_plain_moves, move_text};
pub use piece::PyChessPiece;
pub use position::PyPosition;
pub use search::PySearch;
