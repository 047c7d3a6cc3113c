//! Reads a game's tags, and tells where a game without moves gives way to the next.

use super::lexer::{Lexer, Token};
use super::tags::{self, Tag};
use super::{Fault, Game, GameResult, MAX_TAGS, Note, Slip, Span, prose, start, words};
use crate::text::quoted;

/// A place between two tags, and how much had been read by then.
#[derive(Clone, Copy)]
struct Mark {
    at: usize,
    tags: usize,
    notes: usize,
    faults: usize,
    slips: usize,
}

impl Mark {
    fn new(at: usize, game: &Game) -> Self {
        let (faults, slips) = (game.faults.len(), game.slips.len());
        Self { at, tags: game.tags.len(), notes: game.line.notes.len(), faults, slips }
    }
}

/// Reads the tags and sets up the first position. Says whether moves may follow.
pub fn read(lexer: &mut Lexer<'_>, game: &mut Game, may_be_prose: bool) -> bool {
    let next_game = read_tags(lexer, game, may_be_prose);
    if let Some(mark) = next_game {
        lexer.rewind(mark.at);
        game.tags.truncate(mark.tags);
        game.line.notes.truncate(mark.notes);
        game.faults.truncate(mark.faults);
        game.slips.truncate(mark.slips);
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

/// Judges a text that has ended with neither a move nor a result.
#[cold]
pub fn end_without_moves(text: &[u8], game: &mut Game) {
    if let Some(index) = game.slips.iter().position(|&(slip, _)| slip == Slip::DamagedTag) {
        // The text was cut short there, and the moves are lost.
        let (_, tag) = game.slips.remove(index);
        refuse_tag(text, tag, game);
    } else if game.is_blank() && game.slips.is_empty() {
        let remark = game.line.comments().find(|&(_, comment)| comment.is_braced(text));
        game.slips.extend(remark.map(|(_, comment)| (Slip::Prose, comment)));
    }
}

/// Stops at the moves, or says where the next game may begin.
fn read_tags(lexer: &mut Lexer<'_>, game: &mut Game, may_be_prose: bool) -> Option<Mark> {
    let text = lexer.text;
    let (mut after_blank_line, mut is_single_spaced, mut last_section) = (false, false, None);
    loop {
        let lines = lexer.skip_padding();
        after_blank_line |= lines > 1;
        let here = Mark::new(lexer.at, game);
        match text.get(here.at)? {
            b'[' => {
                let starts_section = std::mem::take(&mut after_blank_line) && here.tags > 0;
                last_section = if starts_section { Some(here) } else { last_section };
                is_single_spaced |= !starts_section && here.tags > 0;
                let Some(tag) = lexer.tag() else {
                    pass_over(text, Span::new(here.at, lexer.at), game);
                    continue;
                };
                if starts_section && is_single_spaced && tag.name.of(text) == b"Event" {
                    return Some(here);
                }
                if let Some(mark) = next_game(text, game, tag, here, last_section) {
                    if !drop_stray_tag(lexer, game, tag, last_section) {
                        return Some(mark);
                    }
                    last_section = None;
                }
                add(text, tag, game);
            }
            b'%' if lexer.skip_escaped_line() => {}
            b'{' | b';' => {
                if let (Token::Comment(comment), _) = lexer.token() {
                    game.line.note(Note::Comment(comment));
                    continue;
                }
                lexer.rewind(here.at);
                lexer.at = tags::loose_end(text, here.at + 1)?;
                pass_over(text, Span::new(here.at, lexer.at), game);
            }
            b'0'..=b'9' if after_blank_line && here.tags > 0 => return None,
            _ => match (tags::loose_end(text, here.at), game.tags.last_mut()) {
                (Some(end), Some(open))
                    if !after_blank_line
                        && text[open.value.end as usize..here.at].trim_ascii().is_empty() =>
                {
                    (lexer.at, open.value.end) = (end, end as u32 - 2);
                }
                (Some(end), _) => {
                    lexer.at = end;
                    pass_over(text, Span::new(here.at, end), game);
                }
                (None, None) if may_be_prose && here.faults == 0 && prose::skip(lexer) => {
                    game.slips.push((Slip::Prose, Span::new(here.at, lexer.at)));
                    return Some(Mark::new(lexer.at, game));
                }
                (None, Some(_)) if !after_blank_line => {
                    lexer.at = debris_end(lexer, lines == 0)?;
                    pass_over(text, Span::new(here.at, lexer.at), game);
                }
                _ => return None,
            },
        }
    }
}

/// Where the text that starts here ends, if it is left of a damaged tag and does not start the moves.
#[cold]
fn debris_end(lexer: &mut Lexer<'_>, shares_line: bool) -> Option<usize> {
    let (text, start) = (lexer.text, lexer.at);
    let (first, word) = lexer.peek();
    let end = tags::limit(text, start);
    // The lexer passes over commas and stops, so the token may be on a later line.
    let starts_moves = (word.start as usize) < end
        && (!matches!(first, Token::Word | Token::StrayCloser | Token::Open | Token::Close)
            || words::resembles_move(word.of(text)));
    if starts_moves {
        return None;
    }
    let is_among_tags = lexer.ahead(|lexer| {
        lexer.at = end;
        lexer.skip_padding() < 2 && text.get(lexer.at) == Some(&b'[')
    });
    let debris = &text[start..end];
    let is_result = |word| GameResult::starting(word).is_some();
    let is_plain = !debris.contains(&b'{') && !debris.split(u8::is_ascii_whitespace).any(is_result);
    let is_attached = shares_line || debris.contains(&b'"');
    let is_debris = if holds_move(debris) {
        is_among_tags && first == Token::Word
    } else {
        is_among_tags || is_attached
    };
    (is_plain && is_debris).then_some(end)
}

/// Whether there seems to be a move before or after the part in quotes.
fn holds_move(text: &[u8]) -> bool {
    let mut parts = text.split(|&byte| byte == b'"');
    let unquoted = parts.next().into_iter().chain(parts.next_back());
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b".[]()!?".contains(byte);
    unquoted.flat_map(|part| part.split(is_gap)).any(words::resembles_move)
}

/// A damaged tag is a slip, unless it may have held moves or said where they start from.
#[cold]
fn pass_over(text: &[u8], tag: Span, game: &mut Game) {
    let debris = tag.of(text);
    let name = debris.split(|byte| !byte.is_ascii_alphabetic()).find(|word| !word.is_empty());
    if name.is_some_and(start::depends_on) || words::holds_fen(debris) || holds_move(debris) {
        refuse_tag(text, tag, game);
    } else {
        game.slips.push((Slip::DamagedTag, tag));
    }
}

/// Where a tag is repeated, drops the first if it stood above `Event` and the rest are one block.
#[cold]
fn drop_stray_tag(
    lexer: &mut Lexer<'_>,
    game: &mut Game,
    repeat: Tag,
    section: Option<Mark>,
) -> bool {
    let text = lexer.text;
    let place = |name: &[u8]| game.tags.iter().position(|tag| tag.name.of(text) == name);
    let name = repeat.name.of(text);
    let (Some(stray), Some(event)) = (place(name), place(b"Event")) else { return false };
    let is_above = stray < event || game.tags.len() == 1;
    let is_stray = is_above
        && game.faults.is_empty()
        && section.is_none_or(|s| s.tags <= event)
        && game.slips.iter().all(|&(slip, _)| slip != Slip::StrayTag)
        // Two tags `Event` and nothing else are two games.
        && new_tags_ahead(lexer, &game.tags).is_some_and(|count| count > 0 || stray != event);
    if is_stray {
        let Tag { name, value } = game.tags.remove(stray);
        let end = value.end + u32::from(text.get(value.end as usize) == Some(&b'"'));
        game.slips.push((Slip::StrayTag, Span { end, ..name }));
    }
    is_stray
}

/// How many tags are left in this block. `None` if one repeats a name, as another game's would.
#[cold]
fn new_tags_ahead(lexer: &mut Lexer<'_>, earlier: &[Tag]) -> Option<usize> {
    let text = lexer.text;
    lexer.ahead(|lexer| {
        let mut count = 0;
        while count < MAX_TAGS && lexer.skip_padding() < 2 && text.get(lexer.at) == Some(&b'[') {
            let name = lexer.tag().map(|tag| tag.name.of(text));
            if earlier.iter().any(|other| Some(other.name.of(text)) == name) {
                return None;
            }
            count += 1;
        }
        Some(count)
    })
}

#[inline(always)]
fn add(text: &[u8], tag: Tag, game: &mut Game) {
    if game.tags.is_empty() {
        // What follows a semicolon above the tags speaks of the file.
        game.line
            .notes
            .retain(|(_, note)| matches!(*note, Note::Comment(span) if span.is_braced(text)));
    }
    if game.tags.len() < MAX_TAGS {
        game.tags.push(tag);
    } else if game.faults.is_empty() {
        let reason = format!("a game may have at most {MAX_TAGS} tags");
        game.faults.push(Fault::new(text, tag.name, 0, reason));
    }
}

#[cold]
fn refuse_tag(text: &[u8], tag: Span, game: &mut Game) {
    if game.faults.is_empty() {
        let mut fault = Fault::new(text, tag, 0, "");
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
