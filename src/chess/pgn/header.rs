//! Reads a game's tags, and tells where a game without moves gives way to the next.

use super::game::Tag;
use super::lexer::{Lexer, Token};
use super::{Fault, Game, MAX_TAGS, Note, Span, start, tags};
use crate::text::quoted;

/// A place between two tags, and how much had been read by then.
#[derive(Clone, Copy)]
struct Mark {
    at: usize,
    tags: usize,
    notes: usize,
    faults: usize,
}

impl Mark {
    fn new(at: usize, game: &Game) -> Self {
        Self { at, tags: game.tags.len(), notes: game.line.notes.len(), faults: game.faults.len() }
    }
}

/// Reads the tags and sets up the first position. Says whether moves may follow.
pub fn read(lexer: &mut Lexer<'_>, game: &mut Game) -> bool {
    let next_game = read_tags(lexer, game);
    if let Some(mark) = next_game {
        lexer.rewind(mark.at);
        game.tags.truncate(mark.tags);
        game.line.notes.truncate(mark.notes);
        game.faults.truncate(mark.faults);
    }
    let text = lexer.text;
    let named = game.tags.iter().map(|tag| (tag.name.of(text), tag.value.of(text)));
    game.line.start = start::from_tags(named).unwrap_or_else(|(index, reason)| {
        if game.faults.is_empty() {
            game.faults.push(Fault::new(text, game.tags[index].value, 0, reason));
        }
        Default::default()
    });
    next_game.is_none()
}

/// Stops at the moves, or says where the tags of the next game began.
fn read_tags(lexer: &mut Lexer<'_>, game: &mut Game) -> Option<Mark> {
    let text = lexer.text;
    let (mut after_blank_line, mut is_single_spaced, mut last_section) = (false, false, None);
    loop {
        after_blank_line |= lexer.skip_padding() > 1;
        let here = Mark::new(lexer.at, game);
        match text.get(here.at)? {
            b'[' => {
                let starts_section = std::mem::take(&mut after_blank_line) && here.tags > 0;
                last_section = if starts_section { Some(here) } else { last_section };
                is_single_spaced |= !starts_section && here.tags > 0;
                let tag;
                (tag, lexer.at) = tags::read(text, here.at);
                let Some(tag) = tag else {
                    refuse_tag(lexer, here.at, game);
                    continue;
                };
                if starts_section && is_single_spaced && tag.name.of(text) == b"Event" {
                    return Some(here);
                }
                if let Some(mark) = next_game(text, game, tag, here, last_section) {
                    return Some(mark);
                }
                add(text, tag, game);
            }
            b'%' if lexer.skip_escaped_line() => {}
            b'{' | b';' => {
                let (Token::Comment(comment), _) = lexer.token() else {
                    lexer.rewind(here.at);
                    return None;
                };
                game.line.note(Note::Comment(comment));
            }
            _ if after_blank_line => return None,
            _ => {
                lexer.at = tags::loose_end(text, here.at)?;
                match game.tags.last_mut() {
                    Some(open)
                        if text[open.value.end as usize..here.at].trim_ascii().is_empty() =>
                    {
                        open.value.end = lexer.at as u32 - 2;
                    }
                    _ => refuse_tag(lexer, here.at, game),
                }
            }
        }
    }
}

#[inline(always)]
fn add(text: &[u8], tag: Tag, game: &mut Game) {
    if game.tags.is_empty() {
        // What follows a semicolon above the tags speaks of the file.
        let is_braced = |span: Span| text[span.start as usize - 1] == b'{';
        game.line.notes.retain(|(_, note)| matches!(*note, Note::Comment(span) if is_braced(span)));
    }
    if game.tags.len() < MAX_TAGS {
        game.tags.push(tag);
    } else if game.faults.is_empty() {
        let reason = format!("a game may have at most {MAX_TAGS} tags");
        game.faults.push(Fault::new(text, tag.name, 0, reason));
    }
}

#[cold]
fn refuse_tag(lexer: &Lexer<'_>, start: usize, game: &mut Game) {
    if game.faults.is_empty() {
        let mut fault = Fault::new(lexer.text, Span::new(start, lexer.at), 0, "");
        fault.reason = format!("{} is not a tag such as [Event \"name\"]", quoted(&fault.token));
        game.faults.push(fault);
    }
}

/// Blank lines may part one game's tags, so it takes a repeated name to show that another began.
#[inline(always)]
fn next_game(
    text: &[u8],
    game: &Game,
    tag: Tag,
    here: Mark,
    section: Option<Mark>,
) -> Option<Mark> {
    let name = tag.name.of(text);
    let is_among = |tags: &[Tag]| tags.iter().any(|other| other.name.of(text) == name);
    if name == b"Event" && (here.faults > 0 || is_among(&game.tags)) {
        return Some(here);
    }
    let earlier = section.filter(|section| is_among(&game.tags[..section.tags]));
    earlier.or_else(|| (here.tags > 1 && is_among(&game.tags[..1])).then_some(here))
}
