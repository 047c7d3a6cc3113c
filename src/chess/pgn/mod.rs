//! Reads and writes PGN as people really save it.
//!
//! Bytes are fed to a [`Stream`], which gives them back a [`Game`] at a time, or to a [`Table`],
//! which reads them on many threads and keeps columns. Both find the same games and the same faults.
//!
//! ```
//! use boardwright::chess::pgn::{Game, Stream};
//!
//! let (mut stream, mut game) = (Stream::default(), Game::default());
//! stream.feed(b"[White \"Fool\"] 1. f3 e5 2. g4 Qh4# 0-1");
//! stream.feed(b"");
//! assert!(stream.read(&mut game).is_some());
//! assert_eq!(game.line.moves.len(), 4);
//! ```

mod annotate;
mod columns;
mod commands;
mod encoding;
mod fault;
mod forfeit;
mod game;
mod header;
#[cfg(any(test, feature = "fuzzing"))]
pub mod invariants;
mod lexer;
mod line;
mod movetext;
#[cfg(test)]
mod mutation;
mod numbering;
mod parse;
mod prose;
mod result;
mod rows;
mod span;
mod start;
mod stream;
mod table;
mod tags;
mod words;
mod writer;

pub use annotate::Annotation;
pub use columns::Column;
pub use commands::Evaluation;
pub use encoding::decode;
pub use fault::{Fault, Slip};
pub use game::Game;
pub use line::{Line, Note};
pub use result::GameResult;
pub use rows::{Choice, Rows};
pub use span::Span;
pub use start::implied_rules;
pub use stream::{Damage, SlipCount, Stream};
pub use table::{Table, TooManyTags};
pub use writer::{WriteError, complete_tags, tags_of_board, write};

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// The same, with what is looked at after it.
pub const MAX_TEXT_BYTES: usize = MAX_GAME_BYTES + lexer::Lexer::GLANCE;

/// How deeply variations may be nested.
pub const MAX_NESTING: usize = 1000;

/// The most tags that a game may have, and the most different ones that a table may.
pub const MAX_TAGS: usize = 1000;
