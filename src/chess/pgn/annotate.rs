//! Changes what is said of one move.
//!
//! A game is its text, so the change is written and read again. What a game shows afterwards is
//! then just what its file will.

use std::ops::Range;

use super::{Evaluation, Game, GameResult, Line, MAX_GAME_BYTES, Note, Span, WriteError};
use super::{complete_tags, tags, write};

/// What to set. Whatever is `None` stays as it is.
#[derive(Default)]
pub struct Annotation<'a> {
    /// The words of the comment. Commands such as `[%clk ...]` stay, unless it has its own.
    pub comment: Option<&'a str>,
    /// The numeric annotation glyphs.
    pub nags: Option<Vec<u8>>,
    /// It is kept to a hundredth of a pawn, which is all that other programs read.
    pub evaluation: Option<Evaluation>,
    /// Lines that start where the move does, each with the text that its notes point into.
    pub variations: Option<Vec<(&'a Line, &'a [u8])>>,
}

impl Line {
    /// This main line with the move at `index` annotated, and the text that its notes point into.
    ///
    /// Of tags, that text has those that the moves need, and `Result` if it is given.
    pub fn annotated(
        &self,
        text: &[u8],
        index: usize,
        annotation: &Annotation<'_>,
        (result_tag, result): (Option<&str>, GameResult),
    ) -> Result<(Self, String), WriteError> {
        let mut source = text.to_vec();
        let line = self.with_notes(&mut source, index, annotation)?;
        let result_tag = result_tag.map(|tag| ("Result".into(), tag.replace(['\n', '\r'], " ")));
        let mut tags = Vec::from_iter(result_tag);
        complete_tags(&mut tags, &self.start)?;
        let written = write(&tags, &line, &source, result)?;
        let game = Game::parse(written.as_bytes());
        match game.faults.into_iter().next() {
            Some(fault) => Err(WriteError::Unreadable(fault.reason)),
            None => Ok((game.line, written)),
        }
    }

    fn with_notes(
        &self,
        source: &mut Vec<u8>,
        index: usize,
        annotation: &Annotation<'_>,
    ) -> Result<Self, WriteError> {
        let ply = index as u32 + 1;
        let place = self.notes.partition_point(|&(at, _)| at < ply)
            ..self.notes.partition_point(|&(at, _)| at <= ply);
        let [mut nags, mut comments, mut sides, mut unread] = [const { Vec::new() }; 4];
        let mut depth = 0;
        for &(_, note) in &self.notes[place.clone()] {
            depth += i32::from(note == Note::Open);
            match note {
                Note::Nag(_) if depth == 0 => nags.push(note),
                Note::Comment(_) if depth == 0 => comments.push(note),
                _ if depth == 0 => unread.push(note),
                _ => sides.push(note),
            }
            depth -= i32::from(note == Note::Close);
        }
        if annotation.comment.is_some() || annotation.evaluation.is_some() {
            let old = self.comments().filter(|&(at, _)| at == index + 1);
            let old = old.map(|(_, span)| span.comment(source)).collect::<Vec<_>>().join(" ");
            let new = merged_comment(&old, annotation);
            comments.clear();
            if !new.is_empty() {
                comments.push(Note::Comment(append(source, b'{', new.as_bytes())?));
            }
        }
        if let Some(variations) = &annotation.variations {
            sides.clear();
            for (line, text) in variations {
                line.flatten(text, source, &mut sides)?;
            }
        }
        if let Some(given) = &annotation.nags {
            nags = given.iter().map(|&nag| Note::Nag(nag.into())).collect();
        }
        let mut line = self.clone();
        let notes = [nags, comments, sides, unread].into_iter().flatten();
        line.notes.splice(place, notes.map(|note| (ply, note)));
        if index == 0 && annotation.nags.is_some() {
            // Glyphs before the first move count as its own.
            line.notes.retain(|&(at, note)| at > 0 || !matches!(note, Note::Nag(_)));
        }
        Ok(line)
    }

    /// Adds this line to `notes` as a variation, and its comments to `source`.
    fn flatten(
        &self,
        text: &[u8],
        source: &mut Vec<u8>,
        notes: &mut Vec<Note>,
    ) -> Result<(), WriteError> {
        let mut copy = |span: Span| {
            let opener = text[(span.start as usize).saturating_sub(1)];
            append(source, opener, span.of(text))
        };
        let mut played = 0;
        notes.push(Note::Open);
        for &(ply, note) in &self.notes {
            let due = std::mem::replace(&mut played, ply as usize)..ply as usize;
            notes.extend(self.moves[due].iter().copied().map(Note::Move));
            notes.push(match note {
                Note::Comment(span) => Note::Comment(copy(span)?),
                Note::Unread(span) => Note::Unread(copy(span)?),
                other => other,
            });
        }
        notes.extend(self.moves[played..].iter().copied().map(Note::Move));
        notes.push(Note::Close);
        (notes.len() <= MAX_GAME_BYTES).then_some(()).ok_or(WriteError::Size)
    }
}

/// Adds a comment's text, after the sign that tells the writer which kind it is.
fn append(source: &mut Vec<u8>, opener: u8, comment: &[u8]) -> Result<Span, WriteError> {
    // There is room for a whole old game and a whole new one.
    if source.len() + comment.len() > 2 * MAX_GAME_BYTES {
        return Err(WriteError::Size);
    }
    source.push(opener);
    source.extend_from_slice(comment);
    Ok(Span::new(source.len() - comment.len(), source.len()))
}

/// The name and the place of each command, such as `[%clk 0:03:00]`.
fn commands(comment: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    comment.match_indices("[%").filter_map(|(start, _)| {
        let rest = &comment[start + 2..];
        let inside = &rest[..rest.find(['[', ']']).filter(|&end| rest[end..].starts_with(']'))?];
        Some((inside.split_whitespace().next()?, start..start + inside.len() + 3))
    })
}

fn merged_comment(old: &str, annotation: &Annotation<'_>) -> String {
    let mut comment = annotation.comment.unwrap_or(old).trim().to_owned();
    if let Some(given) = annotation.comment {
        let names: hashbrown::HashSet<_> = commands(given).map(|(name, _)| name).collect();
        for (_, place) in commands(old).filter(|(name, _)| !names.contains(name)) {
            comment.extend([" ", &old[place]]);
        }
    }
    if let Some(evaluation) = annotation.evaluation {
        let (mut parts, mut from) = (Vec::new(), 0);
        for (_, place) in commands(&comment).filter(|&(name, _)| name == "eval") {
            parts.push(comment[std::mem::replace(&mut from, place.end)..place.start].trim());
        }
        let command = evaluation.command();
        parts.extend([comment[from..].trim(), &command]);
        parts.retain(|part| !part.is_empty());
        comment = parts.join(" ");
    }
    enclosable(comment.trim_start())
}

/// PGN has no way to escape a brace, and a tag that starts a line may be taken for the next game's.
fn enclosable(comment: &str) -> String {
    let mut safe = String::new();
    for line in comment.replace('{', "(").replace('}', ")").split_inclusive(['\n', '\r']) {
        let is_tag = line.starts_with('[') && tags::starts_here(line.as_bytes(), 0);
        safe.extend([if is_tag { " " } else { "" }, line]);
    }
    safe
}
