//! Plays through a game's moves and variations, and finds its end even past a fault.

use super::encoding::decode;
use super::lexer::{Lexer, Token};
use super::numbering::Numbering;
use super::{Fault, Game, GameResult, MAX_NESTING, Note, Span};
use crate::chess::notation::Written;
use crate::chess::{Move, Notation, Position};
use crate::cpu::accelerated;

/// Of one game's faults in side lines, only so many are reported.
const MOST_FAULTS: usize = 100;

const UNCLOSED_COMMENT: &str = "the comment that '{' opens is never closed";
const UNCLOSED_VARIATION: &str = "the variation that '(' opens is never closed";

/// Reads from the first move to the end of the game.
pub fn read(lexer: &mut Lexer<'_>, game: &mut Game) {
    let numbering = Numbering::new(&game.line.start);
    let mut reader = Reader { lexer, game, numbering };
    if reader.game.faults.is_empty() {
        let outcome = accelerated!(reader.main_line());
        if let Some(fault) = reader.missing_moves().or(outcome.err()) {
            reader.give_up(fault.at, Some(*fault));
        }
    } else {
        reader.give_up(reader.lexer.at, None);
    }
}

/// The move that a word names in a record, where a side that is not in check may also pass.
#[inline(always)]
fn find(position: &Position, word: &[u8]) -> Result<Move, String> {
    position.find_written(word).map_or_else(|| find_unusual(position, word), Ok)
}

#[cold]
fn find_unusual(position: &Position, word: &[u8]) -> Result<Move, String> {
    let word = decode(word);
    match Written::parse(word.as_bytes()) {
        Some(Written::Null) if position.is_check() => {
            Err(format!("'{word}' cannot be played: a side that is in check may not pass"))
        }
        Some(Written::Null) => Ok(Move::NULL),
        _ => word.as_ref().resolve(position).map_err(|refusal| refusal.to_string()),
    }
}

/// Where a side line stands.
#[derive(Clone, Copy)]
struct Branch {
    now: Position,
    before_last_move: Option<Position>,
}

struct Reader<'a, 'text> {
    lexer: &'a mut Lexer<'text>,
    game: &'a mut Game,
    numbering: Numbering,
}

impl Reader<'_, '_> {
    #[cold]
    fn fault(&self, token: Span, reason: impl Into<String>) -> Box<Fault> {
        Box::new(Fault::new(self.lexer.text, token, self.game.line.moves.len(), reason))
    }

    #[inline(always)]
    fn main_line(&mut self) -> Result<(), Box<Fault>> {
        let text = self.lexer.text;
        let mut position = self.game.line.start;
        // Few moves have variations, so the position before one is only worked out for those.
        let (mut earlier, mut earlier_ply) = (position, 0);
        loop {
            let line = &mut self.game.line;
            if let Some((word, end)) = self.lexer.short_word()
                && let Some((role, step)) = position.find_plain(word)
            {
                self.lexer.at = end;
                line.moves.push(step);
                position.play_as(position.turn(), role, step);
                continue;
            }
            let (token, span) = self.lexer.token();
            match token {
                Token::Word => match find(&position, span.of(text)) {
                    Ok(step) => {
                        line.moves.push(step);
                        position.play_recorded(step);
                    }
                    // Such as `0-0` for a game that both sides forfeited.
                    Err(_) if self.is_tagged_result(span) => {
                        return self.finish(GameResult::Unknown);
                    }
                    Err(reason) => return Err(self.fault(span, reason)),
                },
                Token::Number(number, for_black) => {
                    self.numbering.see(number, for_black, &position, span, line.moves.len());
                }
                Token::Comment(comment) => line.note(Note::Comment(comment)),
                Token::Nag(nag) => line.note(Note::Nag(nag)),
                Token::Open if line.moves.is_empty() && self.game.tags.is_empty() => {
                    return Err(self.fault(span, "'(' opens a variation outside any game"));
                }
                Token::Open => {
                    let before_last_move = line.moves.len().checked_sub(1).map(|last| {
                        let since = std::mem::replace(&mut earlier_ply, last);
                        line.moves[since..last].iter().for_each(|&m| earlier.play_recorded(m));
                        earlier
                    });
                    self.variation(span, Branch { now: position, before_last_move })?;
                }
                Token::Close => return Err(self.fault(span, "')' closes no variation")),
                Token::UnclosedComment => return Err(self.unclosed_comment(span)),
                Token::Result(result) => return self.finish(result),
                Token::End => return Ok(()),
            }
        }
    }

    #[cold]
    fn is_tagged_result(&mut self, word: Span) -> bool {
        let text = self.lexer.text;
        let is_same = self.game.result_tag(text).is_some_and(|tag| tag == decode(word.of(text)));
        is_same && self.peek() == Token::End
    }

    fn peek(&mut self) -> Token {
        let at = self.lexer.at;
        let (token, _) = self.lexer.token();
        self.lexer.rewind(at);
        token
    }

    fn unclosed_comment(&self, span: Span) -> Box<Fault> {
        self.fault(Span { end: span.start + 1, ..span }, UNCLOSED_COMMENT)
    }

    /// Reads to the `)` that matches this `(`. It fails only if the main line is lost with it.
    #[inline(never)]
    fn variation(&mut self, opening: Span, mut branch: Branch) -> Result<(), Box<Fault>> {
        let notes_before = self.game.line.notes.len();
        let mut parents = Vec::new();
        let (mut token, mut span) = (Token::Open, opening);
        loop {
            let line = &mut self.game.line;
            match token {
                Token::Word => match find(&branch.now, span.of(self.lexer.text)) {
                    Ok(step) => {
                        line.note(Note::Move(step));
                        branch.before_last_move = Some(branch.now);
                        branch.now.play_recorded(step);
                    }
                    Err(reason) => {
                        token = self.skip_side_line(span, reason, 0);
                        continue;
                    }
                },
                Token::Open => match branch.before_last_move {
                    Some(now) if parents.len() < MAX_NESTING => {
                        line.note(Note::Open);
                        parents.push(branch);
                        branch = Branch { now, before_last_move: None };
                    }
                    start => {
                        let reason = match start {
                            Some(_) => format!("'(' nests variations more than {MAX_NESTING} deep"),
                            None => "'(' opens a variation before any move to replace".to_owned(),
                        };
                        if self.skip_side_line(span, reason, 1) != Token::Close {
                            break;
                        }
                    }
                },
                Token::Close => {
                    if line.notes.pop_if(|(_, last)| *last == Note::Open).is_none() {
                        line.note(Note::Close);
                    }
                    branch = parents.pop().unwrap_or(branch);
                }
                Token::Comment(comment) => line.note(Note::Comment(comment)),
                Token::Nag(nag) => line.note(Note::Nag(nag)),
                Token::Number(..) => {}
                Token::Result(_) if !self.ends_despite_brackets() => {}
                Token::Result(_) | Token::UnclosedComment | Token::End => break,
            }
            if parents.is_empty() {
                return Ok(());
            }
            (token, span) = self.lexer.token();
        }
        self.game.line.notes.truncate(notes_before);
        Err(self.fault(opening, UNCLOSED_VARIATION))
    }

    /// A variation may quote a game's result, but not then leave a blank line and go on.
    fn ends_despite_brackets(&mut self) -> bool {
        self.lexer.skip_padding() > 1 && self.lexer.text.get(self.lexer.at) != Some(&b')')
    }

    /// Reports a fault and passes over the rest of its side line, or with `opened` 1, over the one
    /// that it opens. Returns the `)` that ends that, or else `End`.
    #[cold]
    fn skip_side_line(&mut self, token: Span, reason: String, opened: u32) -> Token {
        if self.game.faults.len() < MOST_FAULTS {
            let fault = Fault { in_side_line: true, ..*self.fault(token, reason) };
            self.game.faults.push(fault);
        }
        let mut depth = 1;
        loop {
            match self.lexer.token() {
                (Token::Open, _) => depth += 1,
                (Token::Close, closing) if depth == 1 => {
                    self.game
                        .line
                        .note(Note::Unread(Span { end: closing.start + opened, ..token }));
                    return Token::Close;
                }
                (Token::Close, _) => depth -= 1,
                (Token::Result(_), _) if self.ends_despite_brackets() => return Token::End,
                (Token::UnclosedComment | Token::End, _) => return Token::End,
                _ => {}
            }
        }
    }

    /// Takes the result, and whatever clings to it before the next blank line.
    fn finish(&mut self, result: GameResult) -> Result<(), Box<Fault>> {
        self.game.terminator = Some(result);
        let mut end = self.lexer.at;
        loop {
            let lines = self.lexer.skip_padding();
            if lines > 1 {
                break;
            }
            match self.lexer.token() {
                (Token::Comment(comment), _) => self.game.line.note(Note::Comment(comment)),
                (Token::Nag(nag), _) if lines == 0 => self.game.line.note(Note::Nag(nag)),
                (Token::Result(again), _) if again == result && lines == 0 => {}
                (Token::Number(2.., _), span) => {
                    return Err(self.fault(span, "the moves go on after the result"));
                }
                (Token::Word | Token::Open | Token::Close, span) if lines == 0 => {
                    return Err(self.fault(span, "the text goes on after the result"));
                }
                _ => break,
            }
            end = self.lexer.at;
        }
        self.lexer.rewind(end);
        Ok(())
    }

    fn missing_moves(&self) -> Option<Box<Fault>> {
        let jump = self.numbering.jump.filter(|jump| jump.ply < self.game.line.moves.len())?;
        let mut fault = Fault::new(self.lexer.text, jump.token, jump.ply, "");
        let (number, expected) = (&fault.token, jump.expected);
        fault.reason = format!("moves are missing: '{number}' stands where move {expected} is due");
        Some(Box::new(fault))
    }

    /// Cuts the game short at a place, and passes over the rest of its text.
    #[cold]
    fn give_up(&mut self, at: usize, fault: Option<Fault>) {
        let line = &mut self.game.line;
        if let Some(fault) = fault {
            line.moves.truncate(fault.ply);
            line.notes.retain(|&(ply, _)| ply as usize <= fault.ply);
            self.game.faults.retain(|earlier| earlier.at < at);
            self.game.faults.push(fault);
        }
        self.game.terminator = None;
        self.lexer.rewind(at);
        let mut depth = 0usize;
        let end = loop {
            match self.lexer.token() {
                (Token::Open, _) => depth += 1,
                (Token::Close, _) => depth = depth.saturating_sub(1),
                (Token::Result(result), span) if depth == 0 || self.ends_despite_brackets() => {
                    let notes = self.game.line.notes.len();
                    let finished = self.finish(result);
                    let has_comments = self.game.line.notes.len() > notes;
                    self.game.line.notes.truncate(notes);
                    match finished {
                        Ok(()) if has_comments => break self.lexer.at,
                        Ok(()) => break span.start as usize,
                        Err(_) => self.game.terminator = None,
                    }
                }
                (Token::UnclosedComment | Token::End, _) => break self.lexer.at,
                _ => {}
            }
        };
        self.game.line.note(Note::Unread(Span::new(at, end)));
    }
}
