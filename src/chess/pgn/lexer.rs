//! Cuts the moves of a game into tokens.

use memchr::{memchr2, memchr3_iter};

use super::encoding::{decode, ends_line, first_char, is_padding, line_end};
use super::{GameResult, Span, tags, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// A move, unless it proves to be nonsense.
    Word,
    /// A move number, and whether its dots say that Black's move follows.
    Number(u32, bool),
    Comment(Span),
    UnclosedComment,
    Nag(u16),
    Open,
    Close,
    /// A `}` or a `]`, which nothing among the moves has opened.
    StrayCloser,
    Result(GameResult),
    /// The next game's tags or the end of the text, neither of which is consumed.
    End,
}

/// How far past something like a tag the brace that closes its comment may be.
const QUOTED_TAG_REACH: usize = 64 << 10;

pub struct Lexer<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Whether a comment has held a `{`.
    pub has_met_inner_brace: bool,
    furthest: usize,
}

impl<'a> Lexer<'a> {
    /// How far past its place the lexer may look without noting it in [`seen`](Self::seen).
    pub const GLANCE: usize = 128;

    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, has_met_inner_brace: false, furthest: 0 }
    }

    /// How much of the text has had a say so far.
    pub fn seen(&self) -> usize {
        self.furthest.max(self.at)
    }

    pub fn rewind(&mut self, to: usize) {
        (self.furthest, self.at) = (self.seen(), to);
    }

    /// Reads on to find something out, and comes back.
    pub fn ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let at = self.at;
        let found = look(self);
        self.rewind(at);
        found
    }

    #[inline(never)]
    pub fn peek(&mut self) -> (Token, Span) {
        self.ahead(Self::token)
    }

    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    /// Moves to the next thing written, and says how many lines ended on the way.
    #[inline(always)]
    pub fn skip_padding(&mut self) -> usize {
        let mut lines = 0;
        while !self.byte(self.at).is_ascii_graphic() {
            self.at += match self.text[self.at..] {
                [b'\n' | b'\r', ..] => {
                    lines += usize::from(ends_line(self.text, self.at));
                    1
                }
                [b' ', ..] => 1,
                ref rest => match first_char(rest) {
                    Some((character, length)) if is_padding(character) => length,
                    _ => break,
                },
            };
        }
        lines
    }

    /// Reads what the `[` here opens, and gives it if it is a tag.
    #[inline(always)]
    pub fn tag(&mut self) -> Option<tags::Tag> {
        let tag;
        (tag, self.at) = tags::read(self.text, self.at, &mut self.furthest);
        tag
    }

    /// Skips the line if this `%` starts it, and says whether it did.
    pub fn skip_escaped_line(&mut self) -> bool {
        let before = &self.text[..self.at];
        let starts_line = matches!(before, [] | [.., b'\n' | b'\r'] | [.., 0xEF, 0xBB, 0xBF]);
        if starts_line {
            self.at = line_end(self.text, self.at);
        }
        starts_line
    }

    /// The next token, and where it stands.
    #[inline(always)]
    pub fn token(&mut self) -> (Token, Span) {
        loop {
            self.at += usize::from(is_space(self.byte(self.at)));
            let start = self.at;
            let token = match self.byte(start) {
                b'A'..=b'Z' | b'a'..=b'z' => self.likely_move(),
                b'0'..=b'9' => self.likely_number(),
                b'{' => Some(self.comment()),
                _ => self.rarer_token(),
            };
            if let Some(token) = token {
                return (token, Span::new(start, self.at));
            }
        }
    }

    /// If a letter comes next, after one space at most: the bytes up to a space nearby, and their end.
    #[inline(always)]
    pub fn short_word(&self) -> Option<(&'a [u8], usize)> {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let start = self.at + usize::from(is_space(self.byte(self.at)));
        let bytes = self.text[start..].first_chunk::<8>()?;
        if !bytes[0].is_ascii_alphabetic() {
            return None;
        }
        // The first byte that is a space or less borrows, which sets its top bit.
        let all = u64::from_le_bytes(*bytes);
        let length =
            (all.wrapping_sub(0x21 * ONES) & !all & (0x80 * ONES)).trailing_zeros() as usize / 8;
        is_space(*bytes.get(length)?).then(|| (&bytes[..length], start + length))
    }

    /// Most words are moves, which need not be compared with all that a word can be.
    #[inline(always)]
    fn likely_move(&mut self) -> Option<Token> {
        let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-+#".contains(byte);
        let end = self.at + self.text[self.at..].iter().take_while(is_plain).count();
        let may_be_more = matches!(
            self.text[self.at..end],
            [.., b'-' | b'p'] | [.., b'-' | b'p', b'+' | b'#' | b'0' | b'1']
        );
        if may_be_more || !matches!(self.byte(end), b' ' | b'\n' | b'\r' | b')') {
            return self.word();
        }
        self.at = end;
        Some(Token::Word)
    }

    #[inline(always)]
    fn digits(&self, mut at: usize) -> (u32, usize) {
        let mut number = 0u64;
        while let digit @ b'0'..=b'9' = self.byte(at) {
            number = (number * 10 + u64::from(digit - b'0')).min(u32::MAX.into());
            at += 1;
        }
        (number as u32, at)
    }

    #[inline(always)]
    fn likely_number(&mut self) -> Option<Token> {
        let (number, end) = self.digits(self.at);
        if self.byte(end) != b'.' || number == 0 && self.byte(end + 1) == b'5' {
            return self.number_without_dot(number, end);
        }
        self.at = end + 1;
        while self.byte(self.at) == b'.' {
            self.at += 1;
        }
        Some(Token::Number(number, self.at > end + 1))
    }

    #[inline(never)]
    fn number_without_dot(&mut self, number: u32, end: usize) -> Option<Token> {
        if let Some(result) = self.result() {
            return Some(result);
        }
        let next = first_char(&self.text[end..]).map_or(' ', |(next, _)| next);
        if number == 0 || !(next == '…' || is_padding(next)) {
            return self.word();
        }
        self.at = end;
        Some(Token::Number(number, next == '…'))
    }

    fn result(&mut self) -> Option<Token> {
        let (result, length) = GameResult::starting(&self.text[self.at..])?;
        self.at += length;
        Some(Token::Result(result))
    }

    /// A brace that is never closed must not swallow the games after it.
    #[inline(always)]
    fn comment(&mut self) -> Token {
        let (text, start) = (self.text, self.at + 1);
        let mut end = text.len();
        for place in memchr3_iter(b'}', b'[', b'{', &text[start..]).map(|length| start + length) {
            let closing = match text[place..] {
                [b'}', ..] => place,
                [b'[', b'%', ..] => continue,
                [b'{', ..] if self.find_game_without_tags(place) => return Token::UnclosedComment,
                [b'{', ..] => {
                    self.has_met_inner_brace = true;
                    continue;
                }
                [b'[', ..] if tags::starts_here(text, place) => {
                    let Some(closing) = self.brace_after_quoted_tag(place) else {
                        end = place;
                        break;
                    };
                    closing
                }
                _ => continue,
            };
            self.at = closing + 1;
            return Token::Comment(Span::new(start, closing));
        }
        self.find_game_without_tags(end);
        Token::UnclosedComment
    }

    /// A tag within a comment is the next game's, unless the comment goes on to close.
    #[cold]
    fn brace_after_quoted_tag(&mut self, tag: usize) -> Option<usize> {
        let before = &self.text[self.at..tag];
        if matches!(before, [.., b'\n' | b'\r']) && ends_with_result(before) {
            return None;
        }
        let reach = &self.text[tag..self.text.len().min(tag + QUOTED_TAG_REACH)];
        let brace = tag + memchr2(b'{', b'}', reach).unwrap_or(reach.len());
        self.furthest = self.furthest.max(brace);
        (self.byte(brace) == b'}').then_some(brace)
    }

    /// Moves to what follows a result and a blank line, or else to `end`. Says whether it found that.
    #[cold]
    fn find_game_without_tags(&mut self, end: usize) -> bool {
        self.furthest = self.furthest.max(end);
        while self.at < end {
            let line = self.at..line_end(&self.text[..end], self.at);
            self.at = line.end;
            if self.skip_padding() > 1 && ends_with_result(&self.text[line]) {
                return true;
            }
        }
        false
    }

    /// `None` for what is passed over.
    fn rarer_token(&mut self) -> Option<Token> {
        let start = self.at;
        self.skip_padding();
        if self.at > start {
            return None;
        }
        let (token, length) = match self.text[start..] {
            [] => (Some(Token::End), 0),
            [b'[', ..] if tags::starts_here(self.text, start) => (Some(Token::End), 0),
            [b'(', b'+' | b'-', b')', ..] => return self.result().or_else(|| self.word()),
            [b'(', ..] => (Some(Token::Open), 1),
            [b'}' | b']', ..] => (Some(Token::StrayCloser), 1),
            [b')', ..] => (Some(Token::Close), 1),
            [b'*', ..] => (Some(Token::Result(GameResult::Unknown)), 1),
            [b'.' | b',', ..] | [b'\\', b'$', ..] | [0x85, ..] => (None, 1),
            [0xE2, 0x80, 0xA6, ..] => (None, '…'.len_utf8()),
            [b'%', ..] if self.skip_escaped_line() => return None,
            [b';', ..] => {
                let end = line_end(self.text, start);
                (Some(Token::Comment(Span::new(start + 1, end))), end - start)
            }
            [b'$', b'0'..=b'9', ..] => {
                let (number, end) = self.digits(start + 1);
                (Some(number.try_into().map_or(Token::Word, Token::Nag)), end - start)
            }
            [b'!' | b'?', b'!' | b'?', ..] => (self.glyph(2), 2),
            [b'!' | b'?', ..] => (self.glyph(1), 1),
            _ => return self.result().or_else(|| self.word()),
        };
        self.at += length;
        token
    }

    fn glyph(&self, length: usize) -> Option<Token> {
        words::glyph(&decode(&self.text[self.at..self.at + length])).map(Token::Nag)
    }

    /// Whatever stands before the next space or bracket.
    fn word(&mut self) -> Option<Token> {
        let start = self.at;
        self.at +=
            self.text[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        while let Some((character, length)) = first_char(&self.text[self.at..]) {
            self.at += match self.text[start.max(self.at.saturating_sub(1))..] {
                _ if self.at == start || character.is_ascii_alphanumeric() => length,
                [b'1' | b'8' | b'=', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => 3,
                _ if is_padding(character) || "{}()[;$\\!?*,".contains(character) => break,
                _ => length,
            };
        }
        self.without_attachments(start)
    }

    /// The word from `start` to here, less the result, signs and stops that cling to it. They are
    /// left to be the next tokens.
    fn without_attachments(&mut self, start: usize) -> Option<Token> {
        /// Each bounds the work that a long run of signs can cause.
        const LONGEST_MOVE: usize = 16;
        const MOST_SIGNS: usize = 4;
        let text = self.text;
        let is_result = |&at: &usize| {
            matches!(text[at], b'0' | b'1' | 0xC2 | 0xBD)
                && GameResult::starting(&text[at..]).is_some()
                && words::is_move(&text[start..at])
        };
        if let Some(result) = (start + 2..self.at.min(start + LONGEST_MOVE)).find(is_result) {
            self.rewind(result);
        }
        for _ in 0..MOST_SIGNS {
            let bytes = &text[start..self.at];
            if matches!(bytes, [b'A'..=b'Z' | b'a'..=b'z', .., b'1'..=b'8']) {
                // No sign ends in a digit, and this is how a move before `?` or `!` looks.
                break;
            }
            let word = decode(bytes);
            if let Some(nag) = words::glyph(&word) {
                return Some(Token::Nag(nag));
            }
            if words::is_redundant(&word) {
                return None;
            }
            let is_utf8 = word.len() == bytes.len();
            let length = |sign: &str| if is_utf8 { sign.len() } else { sign.chars().count() };
            match (words::prefix(&word), words::suffix(&word)) {
                (Some(sign), _) => self.rewind(start + length(sign)),
                (_, Some(sign)) if length(sign) < bytes.len() => {
                    self.rewind(self.at - length(sign))
                }
                _ => break,
            }
        }
        Some(Token::Word)
    }
}

fn ends_with_result(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let is_result = |at: usize| {
        text[..at].last().is_none_or(|&byte| byte.is_ascii_whitespace() || byte == b'{')
            && GameResult::starting(&text[at..])
                .is_some_and(|(_, length)| at + length == text.len())
    };
    (text.len().saturating_sub(20)..text.len()).any(is_result)
}

#[inline(always)]
fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\n') | (byte == b'\r')
}
