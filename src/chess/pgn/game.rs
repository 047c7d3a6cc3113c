//! A game as it was read. Its words stay in the text, to which it points.

use std::borrow::Cow;

use super::encoding::decode;
use super::lexer::Lexer;
use super::{Line, header, movetext, tags, words};

/// A stretch of a game's text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    #[inline(always)]
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline(always)]
    pub(super) fn of(self, text: &[u8]) -> &[u8] {
        &text[self.start as usize..self.end as usize]
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Tag {
    pub name: Span,
    /// Without its quotes, but still escaped.
    pub value: Span,
}

/// How a record says that its game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GameResult {
    WhiteWon,
    BlackWon,
    Drawn,
    Unknown,
}

impl GameResult {
    /// Its standard spelling.
    pub fn text(self) -> &'static str {
        ["1-0", "0-1", "1/2-1/2", "*"][self as usize]
    }

    /// The result that a text spells, in any of the usual ways.
    pub fn parse(text: &str) -> Option<Self> {
        words::result(text.trim())
    }
}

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
        let shown = decode(token.of(text)).trim_end().chars().take(100).collect();
        let at = token.start as usize;
        Self { at, token: shown, reason: reason.into(), ply, in_side_line: false }
    }
}

/// One game of a PGN. Reading into the same one again and again spares its allocations.
#[derive(Debug, Clone, Default)]
pub struct Game {
    pub(super) tags: Vec<Tag>,
    /// The main line, as far as it could be read.
    pub line: Line,
    /// The result that closes the moves, if one does.
    pub terminator: Option<GameResult>,
    /// In the order of the text. Only the last can be in the main line.
    pub faults: Vec<Fault>,
}

/// How much of a text a game took.
pub(super) struct Extent {
    pub length: usize,
    /// How far the text was looked at, give or take [`Lexer::GLANCE`].
    pub seen: usize,
}

impl Game {
    /// The first game of a whole text, which is at most [`MAX_GAME_BYTES`](super::MAX_GAME_BYTES).
    pub fn parse(text: &[u8]) -> Self {
        let mut game = Self::default();
        game.read(text);
        game
    }

    pub(super) fn read(&mut self, text: &[u8]) -> Extent {
        self.tags.clear();
        self.line.moves.clear();
        self.line.notes.clear();
        self.faults.clear();
        self.terminator = None;
        let mut lexer = Lexer::new(text);
        if header::read(&mut lexer, self) {
            movetext::read(&mut lexer, self);
        }
        Extent { length: lexer.at, seen: lexer.seen() }
    }

    /// Whether the text held nothing but comments and padding.
    pub(super) fn is_blank(&self) -> bool {
        self.tags.is_empty()
            && self.line.moves.is_empty()
            && self.terminator.is_none()
            && self.faults.is_empty()
    }

    /// Whether its main line could not be read to the end.
    pub fn is_damaged(&self) -> bool {
        self.faults.last().is_some_and(|fault| !fault.in_side_line)
    }

    /// Its tags' names and values, in the order of the text.
    pub fn tags<'a>(
        &'a self,
        text: &'a [u8],
    ) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
        self.tags.iter().map(|tag| (decode(tag.name.of(text)), tags::unescape(tag.value.of(text))))
    }

    /// The value of its tag `Result`.
    pub fn result_tag<'a>(&self, text: &'a [u8]) -> Option<Cow<'a, str>> {
        let tag = self.tags.iter().rfind(|tag| tag.name.of(text) == b"Result")?;
        Some(decode(tag.value.of(text)))
    }

    /// What its tag says, or where that says nothing, what closes its moves.
    pub fn result(&self, text: &[u8]) -> GameResult {
        let tagged = self.result_tag(text).and_then(|value| GameResult::parse(&value));
        let known = tagged.filter(|&result| result != GameResult::Unknown);
        known.or(self.terminator).unwrap_or(GameResult::Unknown)
    }
}
