//! Reads one tag, as its writer plainly meant it.

use std::borrow::Cow;

use memchr::{memchr_iter, memrchr};

use super::Span;
use super::encoding::{decode, first_char, line_end};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tag {
    pub name: Span,
    /// Without its quotes, but still escaped.
    pub value: Span,
}

/// With the spaces around it. This keeps [`starts_here`] within the lexer's glance.
const LONGEST_NAME: usize = 100;

static IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric()
            || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-' | b'.');
        byte += 1;
    }
    table
};

/// Whether this can be read back as a tag's name.
pub fn is_name(name: &str) -> bool {
    let tag = format!("[{name} \"");
    opening(tag.as_bytes(), 0).is_some_and(|(read, _)| read.of(tag.as_bytes()) == name.as_bytes())
}

#[inline(always)]
fn after_spaces(text: &[u8], mut at: usize) -> usize {
    while matches!(text.get(at), Some(b' ' | b'\t')) {
        at += 1;
    }
    at
}

/// The name after the `[` at this place, and where the text after it starts.
#[inline(always)]
fn opening(text: &[u8], at: usize) -> Option<(Span, usize)> {
    let text = &text[..text.len().min(at + LONGEST_NAME)];
    let start = after_spaces(text, at + 1);
    let mut end = start + text[start..].iter().take_while(|&&b| IN_NAME[usize::from(b)]).count();
    if !text.get(end)?.is_ascii() {
        end = start + foreign_name(&text[start..])?;
    }
    let rest = after_spaces(text, end);
    let is_named = end > start && !text[start].is_ascii_punctuation() && rest < text.len();
    is_named.then_some((Span::new(start, end), rest))
}

/// The length of a name with letters from beyond ASCII, all in one encoding.
#[cold]
fn foreign_name(text: &[u8]) -> Option<usize> {
    let fits = |letter: char| letter.is_alphabetic() || IN_NAME[(letter as usize).min(255)];
    let mut end = 0;
    while let Some((_, length)) = first_char(&text[end..]).filter(|&(letter, _)| fits(letter)) {
        end += length;
    }
    // It must fit when it is written too, as UTF-8 and with a bracket, a space and a quote.
    let name = decode(&text[..end]);
    (name.chars().all(fits) && name.len() + 3 <= LONGEST_NAME).then_some(end)
}

/// The length of the quote, straight or curly, with which the text starts.
fn quote(text: &[u8]) -> Option<usize> {
    first_char(text).filter(|(first, _)| "\"“”„".contains(*first)).map(|(_, length)| length)
}

/// Whether the `[` at this place is followed by a name and a quote.
#[inline]
pub fn starts_here(text: &[u8], at: usize) -> bool {
    opening(text, at).is_some_and(|(_, rest)| quote(&text[rest..]).is_some())
}

/// Where the next tag starts in `text[from..to]`.
pub fn next_start(text: &[u8], from: usize, to: usize) -> Option<usize> {
    memchr_iter(b'[', &text[from..to]).map(|at| from + at).find(|&at| starts_here(text, at))
}

/// The tag whose `[` is at this place, if it is one, and where it ends.
///
/// `furthest` is raised to how far it took to decide that, if that is past the end.
#[inline(always)]
pub fn read(text: &[u8], at: usize, furthest: &mut usize) -> (Option<Tag>, usize) {
    let opened = opening(text, at);
    if let Some((name, rest)) = opened
        && text[rest] == b'"'
        && let value = &text[rest + 1..]
        && let Some(length) = memchr::memchr3(b'"', b'\n', b'\r', value)
        && value[length..].starts_with(b"\"]")
        && text[rest + length] != b'\\'
    {
        let end = rest + 1 + length;
        return (Some(Tag { name, value: Span::new(rest + 1, end) }), end + 2);
    }
    if let Some((name, rest)) = opened {
        match escaped_value_end(text, rest) {
            Ok(end) => return (Some(Tag { name, value: Span::new(rest + 1, end) }), end + 2),
            Err(stop) => *furthest = stop.max(*furthest),
        }
    }
    let limit = limit(text, at);
    *furthest = limit.max(*furthest);
    let tag = opened.and_then(|(name, rest)| {
        let (value, end) = irregular_value(&text[..limit], rest)?;
        Some((Some(Tag { name, value }), end))
    });
    tag.unwrap_or((None, limit))
}

/// Where a value that is quoted and escaped just as the standard says has its closing quote, or
/// else where it turns out not to be one.
#[cold]
fn escaped_value_end(text: &[u8], mut at: usize) -> Result<usize, usize> {
    (text[at] == b'"').then_some(()).ok_or(at)?;
    loop {
        at += match text[at + 1..] {
            [b'"', b']', ..] => return Ok(at + 1),
            [b'\\', b'"' | b'\\', ..] => 2,
            [] | [b'"' | b'\\' | b'\n' | b'\r', ..] => return Err(at),
            _ => 1,
        };
    }
}

/// No tag reaches past its line, or into the next tag.
#[cold]
pub fn limit(text: &[u8], at: usize) -> usize {
    let is_next_tag = |place| {
        // In `[Event "Group [A "]`, the quote after the second name closes the first tag.
        starts_here(text, place)
            && opening(text, place).is_some_and(|(_, rest)| !text[rest..].starts_with(b"\"]"))
    };
    let stops = memchr::memchr3_iter(b'[', b'\n', b'\r', &text[at + 1..]);
    let mut stops = stops.map(|length| at + 1 + length);
    stops.find(|&place| text[place] != b'[' || is_next_tag(place)).unwrap_or(text.len())
}

/// A value with quotes or backslashes within it, or with a quote that is curly or missing.
#[cold]
fn irregular_value(text: &[u8], at: usize) -> Option<(Span, usize)> {
    let opening_quote = quote(&text[at..]);
    let start = at + opening_quote.unwrap_or(0);
    // In `[White Elo "2000"]` it is the name that is damaged, and the tag is not `White`.
    let is_quoted_later = || {
        let words = text[at..].trim_ascii_end().strip_suffix(b"\"]").unwrap_or_default();
        words.windows(2).any(|pair| pair == b" \"")
    };
    if opening_quote.is_none() && is_quoted_later() {
        return None;
    }
    let (mut escaped, mut within_quotes, mut last_closing) = (false, false, None);
    for (place, &byte) in text.iter().enumerate().skip(start) {
        if byte == b'"' {
            let bracket = after_spaces(text, place + 1);
            if text.get(bracket) == Some(&b']') {
                last_closing = Some((Span::new(start, place), bracket + 1));
                if !escaped && !within_quotes {
                    break;
                }
            }
            within_quotes ^= !escaped;
        }
        escaped = byte == b'\\' && !escaped;
    }
    last_closing.or_else(|| {
        let bracket = memrchr(b']', &text[start..]).map(|length| start + length);
        let value = text[start..bracket.or(opening_quote.map(|_| text.len()))?].trim_ascii_end();
        let closing_quotes: &[&[u8]] = match str::from_utf8(value) {
            Ok(_) => &[b"\"", "”".as_bytes(), "“".as_bytes()],
            Err(_) => &[b"\"", b"\x94", b"\x93"],
        };
        let unquoted = closing_quotes.iter().find_map(|quote| value.strip_suffix(*quote));
        let end = start + unquoted.unwrap_or(value).len();
        Some((Span::new(start, end), bracket.map_or(text.len(), |bracket| bracket + 1)))
    })
}

/// Where the line from this place ends, if it ends as a tag does but holds no whole one.
pub fn loose_end(text: &[u8], at: usize) -> Option<usize> {
    let longest = &text[..text.len().min(at + LONGEST_NAME)];
    let end = Some(line_end(longest, at)).filter(|&end| end < longest.len())?;
    let line = text[at..end].trim_ascii_end();
    let is_loose = line.ends_with(b"\"]") && !line.iter().any(|byte| b"[{;".contains(byte));
    is_loose.then_some(at + line.len())
}

/// A value's text. A backslash escapes only a quote or another backslash.
pub fn unescape(value: &[u8]) -> Cow<'_, str> {
    let decoded = decode(value);
    if memchr::memchr3(b'\\', b'\n', b'\r', value).is_none() {
        return decoded;
    }
    let mut plain = String::new();
    let mut characters = decoded.chars().peekable();
    while let Some(character) = characters.next() {
        plain.push(match character {
            '\\' => characters.next_if(|next| matches!(next, '\\' | '"')).unwrap_or('\\'),
            '\n' | '\r' => {
                while characters.next_if(char::is_ascii_whitespace).is_some() {}
                ' '
            }
            other => other,
        });
    }
    plain.into()
}
