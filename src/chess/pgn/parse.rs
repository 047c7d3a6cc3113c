//! Reads one game: its tags, and then its moves.

use super::lexer::Lexer;
use super::{Game, header, movetext};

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
        self.slips.clear();
        self.terminator = None;
        let mut lexer = Lexer::new(text);
        if header::read(&mut lexer, self) {
            movetext::read(&mut lexer, self);
        }
        if self.line.moves.is_empty() && self.terminator.is_none() {
            header::end_without_moves(text, self);
        }
        Extent { length: lexer.at, seen: lexer.seen() }
    }
}
