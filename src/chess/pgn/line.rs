//! A run of moves with its annotations.
//!
//! Variations lie flat among the notes, so that nothing here recurses however deep they go.

use super::Span;
use super::encoding::{decode, is_padding};
use crate::chess::{Move, Position};

/// Whatever stands between two moves of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Note {
    /// The text of a comment.
    Comment(Span),
    /// A numeric annotation glyph.
    Nag(u16),
    /// The start of an alternative to the last move.
    Open,
    /// A move of the variation that is open.
    Move(Move),
    /// The end of that variation.
    Close,
    /// The text from a fault to the end of its line, kept so that writing the game loses nothing.
    Unread(Span),
}

/// A main line or a variation.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line {
    /// The position before its first move.
    pub start: Position,
    /// Each is legal, or a pass by a side that is not in check.
    pub moves: Vec<Move>,
    /// Each with the number of the line's moves that come before it.
    pub(super) notes: Vec<(u32, Note)>,
}

impl Line {
    /// A line with no annotations, from moves that a board has checked.
    pub fn bare(start: Position, moves: Vec<Move>) -> Self {
        Self { start, moves, notes: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, note: Note) {
        self.notes.push((self.moves.len() as u32, note));
    }

    /// The notes that are not within a variation, each with the number of moves before it.
    pub fn own_notes(&self) -> impl Iterator<Item = (usize, Note)> {
        let mut depth = 0;
        self.notes.iter().filter_map(move |&(ply, note)| {
            depth += i32::from(note == Note::Open) - i32::from(note == Note::Close);
            (depth == 0 && note != Note::Close).then_some((ply as usize, note))
        })
    }

    /// Its own comments, each with the number of moves before it.
    pub fn comments(&self) -> impl Iterator<Item = (usize, Span)> {
        self.own_notes().filter_map(|(ply, note)| match note {
            Note::Comment(span) => Some((ply, span)),
            _ => None,
        })
    }

    /// Its own variations, each with the index of the move that it replaces.
    pub fn variations(&self) -> Vec<(usize, Self)> {
        let mut found: Vec<(usize, Self)> = Vec::new();
        let (mut position, mut played, mut depth) = (self.start, 0, 0);
        for &(ply, note) in &self.notes {
            depth -= usize::from(note == Note::Close);
            match (note, found.last_mut()) {
                (Note::Open, _) if depth == 0 => {
                    let replaced = ply as usize - 1;
                    self.moves[played..replaced]
                        .iter()
                        .for_each(|&m| position.play_or_pass_unchecked(m));
                    played = replaced;
                    found.push((replaced, Self::bare(position, Vec::new())));
                }
                (Note::Move(step), Some((_, line))) if depth == 1 => line.moves.push(step),
                (_, Some((_, line))) if depth > 0 => line.note(note),
                _ => {}
            }
            depth += usize::from(note == Note::Open);
        }
        found
    }
}

impl Span {
    /// The text of a comment, without padding and with LF for its line ends.
    pub fn comment(self, text: &[u8]) -> String {
        let decoded = decode(self.of(text));
        let trimmed = decoded.trim_matches(is_padding);
        if trimmed.contains('\r') {
            trimmed.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
        } else {
            trimmed.to_owned()
        }
    }
}
