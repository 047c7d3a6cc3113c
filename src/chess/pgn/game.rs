//! A game as it was read. Its words stay in the text, to which it points.

use std::borrow::Cow;

use super::encoding::decode;
use super::tags::{self, Tag};
use super::{Fault, GameResult, Line, Slip, Span};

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
    pub(super) slips: Vec<(Slip, Span)>,
    /// How much text had a say in it, which may be more than its own.
    pub(super) decided_by: usize,
}

impl Game {
    /// Whether the text held nothing but comments, prose and padding.
    pub(super) fn is_blank(&self) -> bool {
        self.tags.is_empty()
            && self.line.moves.is_empty()
            && self.terminator.is_none()
            && self.faults.is_empty()
    }

    /// Whether it ends with its result, and nothing in it had to be guessed at.
    pub(super) fn is_tidy(&self) -> bool {
        self.terminator.is_some() && self.faults.is_empty() && self.slips.is_empty()
    }

    /// Whether another reading of the same text has found the same in it, faults aside.
    pub(super) fn reads_as(&self, other: &Self) -> bool {
        (&self.tags, &self.line, self.terminator) == (&other.tags, &other.line, other.terminator)
    }

    /// Whether its main line could not be read to the end.
    pub fn is_damaged(&self) -> bool {
        self.faults.last().is_some_and(|fault| !fault.in_side_line)
    }

    /// Whether its moves stop without the result that its tag gives.
    pub(super) fn stops_abruptly(&self, text: &[u8]) -> bool {
        self.terminator.is_none() && !self.is_damaged() && self.result(text) != GameResult::Unknown
    }

    /// Its tags' names and values, in the order of the text.
    pub fn tags<'a>(
        &'a self,
        text: &'a [u8],
    ) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
        self.tags.iter().map(|tag| (decode(tag.name.of(text)), tags::unescape(tag.value.of(text))))
    }

    /// The value of its tag `Result`, or else of one such as `result`.
    pub fn result_tag<'a>(&self, text: &'a [u8]) -> Option<Cow<'a, str>> {
        self.result_span(text).map(|value| decode(value.of(text)))
    }

    #[inline]
    pub(super) fn result_span(&self, text: &[u8]) -> Option<Span> {
        let name = |tag: &&Tag| tag.name.of(text);
        let tag = self.tags.iter().rfind(|tag| name(tag) == b"Result");
        let tag =
            tag.or_else(|| self.tags.iter().rfind(|t| name(t).eq_ignore_ascii_case(b"Result")));
        tag.map(|tag| tag.value)
    }

    /// What its tag says, or where that says nothing, what closes its moves.
    pub fn result(&self, text: &[u8]) -> GameResult {
        let tagged = self.result_tag(text).and_then(|value| GameResult::parse(&value));
        let known = tagged.filter(|&result| result != GameResult::Unknown);
        known.or(self.terminator).unwrap_or(GameResult::Unknown)
    }
}
