//! What can be wrong with a text: a fault, which ends a line, or a slip, which is read past.

use super::Span;
use super::encoding::decode;

/// Something in a game that cannot be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// Where it starts in the game's text.
    pub(super) at: usize,
    /// The text at fault, cut short if it is long.
    pub token: String,
    /// What is wrong with it.
    pub reason: String,
    /// How many half-moves of the main line come before it.
    pub ply: usize,
    /// Whether it leaves the main line whole.
    pub in_side_line: bool,
}

impl Fault {
    /// A fault in the main line.
    #[cold]
    pub(super) fn new(text: &[u8], token: Span, ply: usize, reason: impl Into<String>) -> Self {
        let (at, token) = (token.start as usize, excerpt(token.of(text)));
        Self { at, token, reason: reason.into(), ply, in_side_line: false }
    }
}

/// As much of a text as a message shows.
pub(super) fn excerpt(text: &[u8]) -> String {
    decode(text).trim_end().chars().take(100).collect()
}

/// Something untidy or doubtful that leaves every move legal, and earns a warning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Slip {
    Prose,
    DamagedTag,
    StrayTag,
    StrayCloser,
    NumberJump,
    OpenComment,
    NoResult,
    OtherResult,
}

impl Slip {
    /// What a warning says of it.
    pub fn text(self) -> &'static str {
        match self {
            Self::Prose => "passed over text outside any game",
            Self::DamagedTag => "passed over a damaged tag",
            Self::StrayTag => "passed over a stray tag above a game's Event",
            Self::StrayCloser => "moves may be wrong, since a bracket closes nothing",
            Self::NumberJump => "moves may be missing, since the move numbers jump ahead",
            Self::OpenComment => "moves may be missing, since a comment seems to be left open",
            Self::NoResult => "moves may be missing, since they stop without the game's result",
            Self::OtherResult => "kept the tag Result, though another result follows the moves",
        }
    }
}
