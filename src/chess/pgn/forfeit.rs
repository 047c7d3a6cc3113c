//! Finds a result such as `0-0` or `+/-`, which only the tag `Result` tells from a move or a glyph.

use super::encoding::{decode, first_char};
use super::lexer::{Lexer, Token};
use super::result::is_dash;
use super::{GameResult, Span, words};

/// Whether the value of a tag `Result` is of this kind.
#[inline]
pub fn is_sign(tag: &[u8]) -> bool {
    !matches!(tag, b"1-0" | b"0-1" | b"1/2-1/2" | b"*") && {
        let tag = decode(tag);
        tag.len() < 16 && tag.contains(is_dash) && GameResult::parse(&tag).is_none()
    }
}

/// Moves past the sign if the token just read starts it and it is the game's last word.
#[cold]
pub fn take(lexer: &mut Lexer<'_>, sign: &[u8], token: Span) -> bool {
    let is_last = |lexer: &mut Lexer<'_>, end| {
        lexer.rewind(end);
        ends_moves(lexer, sign)
    };
    let end = sign_end(lexer.text, sign, token.start as usize)
        .filter(|&end| end >= lexer.at && lexer.ahead(|lexer| is_last(lexer, end)));
    lexer.at = end.unwrap_or(lexer.at);
    end.is_some()
}

/// Where the sign ends, if it starts here. Its spaces and its kind of dash may differ.
fn sign_end(text: &[u8], sign: &[u8], mut at: usize) -> Option<usize> {
    for wanted in decode(sign).chars().filter(|&wanted| wanted != ' ') {
        at += usize::from(text.get(at) == Some(&b' '));
        let (found, length) = first_char(&text[at..])?;
        at += (found == wanted || is_dash(found) && is_dash(wanted)).then_some(length)?;
    }
    Some(at)
}

/// Whether nothing but comments and prose comes before the next game.
fn ends_moves(lexer: &mut Lexer<'_>, sign: &[u8]) -> bool {
    let text = lexer.text;
    let (mut has_left_line, mut is_prose) = (false, false);
    loop {
        has_left_line |= lexer.skip_padding() > 0;
        match lexer.token() {
            (Token::End | Token::Number(1, false), _) => return true,
            (_, span) if sign_end(text, sign, span.start as usize).is_some() => return false,
            (Token::Word, word) if words::resembles_move(word.of(text)) => return false,
            (Token::Result(_), _) if !is_prose => return false,
            (Token::Word, _) => is_prose |= has_left_line,
            _ => {}
        }
    }
}
