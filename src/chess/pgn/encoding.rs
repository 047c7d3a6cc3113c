//! Text is UTF-8 where it is valid as that, and otherwise Windows-1252, which extends Latin-1.
//!
//! The choice is made for each tag and comment, because collections are joined from many files.

use std::borrow::Cow;

use memchr::memchr_iter;

/// The characters of the bytes 0x80 to 0x9F. Above them, a byte is its own code point.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

fn legacy(byte: u8) -> char {
    WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(byte.into())
}

/// The text that the bytes of one tag, comment or line stand for.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(legacy).collect(), Cow::from)
}

/// The first character, and how many bytes it takes.
#[inline]
pub fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let &first = bytes.first()?;
    let length = first.leading_ones() as usize;
    let wide = bytes.get(..length).and_then(|bytes| str::from_utf8(bytes).ok()?.chars().next());
    Some(wide.map_or((legacy(first), 1), |character| (character, length)))
}

/// Whether a character only parts others: a space, a byte order mark, or an end-of-file mark.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | '\0' | '\u{1A}')
}

/// Whether the byte at this place ends a line, be that with LF, CRLF or CR.
#[inline]
pub fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n'
        || text[at] == b'\r' && !matches!(text[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..])
}

/// How many lines end in `text[from..to]`.
pub fn count_lines(text: &[u8], from: usize, to: usize) -> u64 {
    let part = &text[from..to];
    let lone_returns = memchr_iter(b'\r', part).filter(|at| ends_line(text, from + at));
    (memchr_iter(b'\n', part).count() + lone_returns.count()) as u64
}

/// Where the line that holds this place ends.
pub fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length)
}
