//! The limits on a board and its moves, and what is said of a set-up that breaks them.

use std::collections::TryReserveError;

use crate::interrupt::Interrupted;
use crate::text::quoted;

/// The longest move array, so that a set of moves fits in a word.
pub const MAX_STEPS: usize = 64;

/// The most rows or columns that a board may have.
pub const MAX_SIDE: u32 = 10_000;

/// Why no race can be run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SetupError {
    #[error(
        "a board of {0}×{1} is not allowed: it needs at least two squares, \
         and at most {MAX_SIDE} rows and {MAX_SIDE} columns"
    )]
    Size(u32, u32),
    #[error("there may be at most {MAX_STEPS} moves")]
    TooManySteps,
    #[error("a move is named by one letter, not {}", quoted(.0))]
    NotALetter(String),
    #[error("the step of '{0}' is (0, 0), so a round might never end")]
    Standstill(char),
    #[error("'{0}' and '{1}' are the same move")]
    Twins(char, char),
    #[error("none of the moves fits on a board of {0}×{1}, so player 1 could not start")]
    NoFirstMove(u32, u32),
    #[error("there is not enough memory to solve this board")]
    Memory(#[from] TryReserveError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
