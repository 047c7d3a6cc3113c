//! Reads one game: its tags, and then its moves.

use super::lexer::Lexer;
use super::{Game, header, movetext};

impl Game {
    /// A text that is known to start with a game, and is at most [`MAX_TEXT_BYTES`](super::MAX_TEXT_BYTES).
    pub fn parse(text: &[u8]) -> Self {
        let mut game = Self::default();
        game.read(text);
        if game.is_blank() {
            // What told it from prose stood after it.
            game.read_as(text, false);
        }
        game
    }

    /// Returns the length of its own text.
    pub(super) fn read(&mut self, text: &[u8]) -> usize {
        self.read_as(text, true)
    }

    fn read_as(&mut self, text: &[u8], may_be_prose: bool) -> usize {
        self.tags.clear();
        self.line.moves.clear();
        self.line.notes.clear();
        self.faults.clear();
        self.slips.clear();
        self.terminator = None;
        let mut lexer = Lexer::new(text);
        if header::read(&mut lexer, self, may_be_prose) {
            movetext::read(&mut lexer, self);
        }
        if self.line.moves.is_empty() && self.terminator.is_none() {
            header::end_without_moves(text, self);
        }
        self.decided_by = lexer.seen() + Lexer::GLANCE;
        lexer.at
    }
}
