//! Tells text that is no game, such as a heading or a mail's header, from a damaged game.

use super::lexer::{Lexer, Token};
use super::{GameResult, words};

/// A damaged game ends at its result, so looking far past one would read the same text many times.
const REACH_PAST_RESULT: usize = 256;

/// After so many glyphs and comments, a blank line ends the search for a move, for the same reason.
const NOTES_PAST_PARAGRAPH: usize = 16;

/// Moves past the paragraph that starts here if it is prose, and says whether it was.
///
/// Prose may name moves or results, but it does not start with a move or close moves with a result.
pub fn skip(lexer: &mut Lexer<'_>) -> bool {
    let starts_with_moves = lexer.ahead(|lexer| {
        let mut notes = 0;
        while matches!(lexer.peek().0, Token::Nag(_) | Token::Comment(_)) {
            lexer.token();
            notes += 1;
            if notes > NOTES_PAST_PARAGRAPH && lexer.skip_padding() > 1 {
                return false;
            }
        }
        moves_follow(lexer)
    });
    if starts_with_moves {
        return false;
    }
    let start = lexer.at;
    let end = paragraph_end(lexer).filter(|&end| end > start);
    lexer.rewind(end.unwrap_or(start));
    end.is_some()
}

#[cold]
fn paragraph_end(lexer: &mut Lexer<'_>) -> Option<usize> {
    let (text, mut end) = (lexer.text, lexer.at);
    let (first, span) = lexer.peek();
    let is_numbered = matches!(first, Token::Number(..)) && span.of(text).ends_with(b".");
    let (mut has_move, mut is_bare) = (false, true);
    let mut first_result = None;
    loop {
        match lexer.token() {
            (Token::End, _) => return Some(end),
            (Token::UnclosedComment, _) => return None,
            (Token::Word, word) => {
                is_bare = false;
                has_move |= words::resembles_move(word.of(text));
                if has_move && is_numbered || words::holds_fen(word.of(text)) {
                    return None;
                }
            }
            (Token::Result(result), _) => {
                let is_pgn = result == GameResult::Unknown && (is_numbered || first == Token::Open);
                if (has_move || is_bare || is_pgn) && !sentence_goes_on(lexer) {
                    return None;
                }
                is_bare = false;
                first_result.get_or_insert(lexer.at);
            }
            (Token::Number(..), _) => has_move |= words::is_null_move(lexer.peek().1.of(text)),
            _ => {}
        }
        end = lexer.at;
        let lines = lexer.skip_padding();
        let starts_game = |lexer: &mut Lexer<'_>| {
            text.get(lexer.at) == Some(&b'[')
                || matches!(lexer.peek(), (Token::Number(1, _), _)) && moves_follow(lexer)
        };
        let is_far = |result| lines > 0 || end > result + REACH_PAST_RESULT;
        if lines > 1 || first_result.is_some_and(is_far) || lines == 1 && starts_game(lexer) {
            return Some(end);
        }
    }
}

fn sentence_goes_on(lexer: &mut Lexer<'_>) -> bool {
    lexer.ahead(|lexer| {
        lexer.skip_padding() == 0 && matches!(lexer.token().0, Token::Word | Token::Result(_))
    })
}

/// Whether a move comes next, with a number before it or with no ordinary word after it.
#[inline(never)]
pub fn moves_follow(lexer: &mut Lexer<'_>) -> bool {
    let text = lexer.text;
    lexer.ahead(|lexer| match [lexer.token(), lexer.token()] {
        [(Token::Number(..), number), (Token::Word, word)] if number.of(text).ends_with(b".") => {
            words::resembles_move(word.of(text)) || words::is_null_move(word.of(text))
        }
        [(Token::Number(..), _), (Token::Word, word)] => words::is_move(word.of(text)),
        [(Token::Word, word), (next, after)] => {
            words::is_move(word.of(text))
                && (next != Token::Word || words::resembles_move(after.of(text)))
        }
        _ => false,
    })
}
