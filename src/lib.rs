//! Engines for three board games: a [`knight`] race, a last-token-standing game ([`funky`]) and
//! [`chess`]. Any other game for two can be played and solved from a table ([`turns`]).
//!
//! Every rule lives here, once. The engines know nothing of Python; the feature `python` adds the
//! bindings, which hold no rules.
//!
//! ```
//! use boardwright::chess::{Board, Colour};
//!
//! let mut board = Board::default();
//! board.push(["f3", "e5", "g4", "Qh4#"])?;
//! assert_eq!(board.position().winner(), Some(Colour::Black));
//! # Ok::<(), boardwright::illegal::IllegalMove>(())
//! ```

pub mod chess;
pub mod engine;
pub mod funky;
pub mod illegal;
pub mod interrupt;
pub mod knight;
pub mod odds;
pub mod random;
pub mod simulate;
pub mod turns;

#[cfg(feature = "python")]
mod bindings;
mod cpu;
mod memory;
mod parallel;
mod text;
