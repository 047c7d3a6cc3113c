//! What `boardwright.pgn` is built on. Python opens the files and decides what a fault leads to.

mod annotate;
mod epd;
mod errors;
mod game;
mod line;
mod main_lines;
mod stream;
mod table;

pub use epd::{decode_text, rules_of_fen};
pub use game::PyPgnGame;
pub use line::PyLine;
pub use main_lines::PyMainLines;
pub use stream::PyPgnStream;
pub use table::PyTableBuilder;
