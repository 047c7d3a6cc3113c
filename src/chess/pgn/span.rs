//! A place in a game's text.

/// A stretch of a game's text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    #[inline(always)]
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Whether these are the words of a comment in braces, and not of one after a semicolon.
    pub(super) fn is_braced(self, text: &[u8]) -> bool {
        text[self.start as usize - 1] == b'{'
    }

    #[inline(always)]
    pub(super) fn of(self, text: &[u8]) -> &[u8] {
        &text[self.start as usize..self.end as usize]
    }
}
