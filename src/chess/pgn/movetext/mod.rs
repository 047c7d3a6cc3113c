//! Plays through a game's moves and variations, and finds its end even past a fault.

mod doubts;

use super::encoding::decode;
use super::lexer::{Lexer, Token};
use super::numbering::Numbering;
use super::{Fault, Game, GameResult, MAX_NESTING, Note, Slip, Span, forfeit, prose, words};
use crate::chess::{Move, Notation, Position};
use crate::cpu::accelerated;

/// Of one game's faults in side lines, only so many are reported.
const MOST_FAULTS: usize = 100;

const UNCLOSED_COMMENT: &str = "the comment that '{' opens is never closed";
const UNCLOSED_VARIATION: &str = "the variation that '(' opens is never closed";

/// Reads from the first move to the end of the game.
pub fn read(lexer: &mut Lexer<'_>, game: &mut Game) {
    let numbering = Numbering::new(&game.line.start);
    let result_tag = game.result_span(lexer.text);
    let forfeit = result_tag.map(|tag| tag.of(lexer.text)).filter(|tag| forfeit::is_sign(tag));
    let mut reader = Reader { lexer, game, numbering, forfeit, stray_closers: Vec::new() };
    if reader.game.faults.is_empty() {
        let outcome = accelerated!(reader.main_line());
        if let Some(fault) = reader.weigh_doubts(outcome.err()) {
            return reader.give_up(fault.at, Some(*fault));
        }
        if reader.lexer.has_met_inner_brace {
            reader.doubt_comments();
        }
        let ending = reader.game.terminator.map(|result| result.text().as_bytes());
        if let Some(tag) = result_tag.filter(|tag| Some(tag.of(reader.lexer.text)) != ending) {
            reader.doubt_result(tag);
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
    let text = decode(word);
    if !words::is_null_move(word) {
        text.as_ref().resolve(position).map_err(|refusal| refusal.to_string())
    } else if !position.may_pass() {
        Err(format!("'{text}' cannot be played: a side that is in check may not pass"))
    } else {
        Ok(Move::NULL)
    }
}

/// Reads a word that is no move as the sign of a novelty, or as a move that ends in that sign.
#[cold]
fn novelty(lexer: &mut Lexer<'_>, at: &Position, word: Span, follows_move: bool) -> Option<Note> {
    let text = lexer.text;
    let before_sign = word.of(text).strip_suffix(b"N")?;
    if !matches!(before_sign, b"" | b"T") {
        let step = at.find_written(before_sign)?;
        lexer.rewind(word.end as usize - 1);
        return Some(Note::Move(step));
    }
    // In `1. N f3` and `1. e4 N f6`, a knight's move may have been broken in two.
    let follows_number = text[..word.start as usize].trim_ascii_end().ends_with(b".");
    let (next, rest) = lexer.peek();
    let is_knight =
        next == Token::Word && at.find_written(&[b"N", rest.of(text)].concat()).is_some();
    (follows_move && !follows_number && !is_knight).then_some(Note::Nag(words::NOVELTY))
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
    /// The tag `Result`, if it is one such as `0-0` that the moves may end with.
    forfeit: Option<&'text [u8]>,
    /// Those of the main line, and how many moves came before each.
    stray_closers: Vec<(Span, usize)>,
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
                position.play_unchecked_as(position.turn(), role, step);
                continue;
            }
            let (token, span) = self.lexer.token();
            match token {
                Token::Word | Token::Nag(_)
                    if self.forfeit.is_some_and(|sign| forfeit::take(self.lexer, sign, span)) =>
                {
                    return self.finish(GameResult::Unknown);
                }
                Token::Word => match find(&position, span.of(text)) {
                    // A line of dashes under a game that has no result.
                    Ok(Move::NULL)
                        if span.of(text) == b"---" && self.lexer.peek().0 == Token::End =>
                    {
                        self.game.slips.push((Slip::Prose, span));
                    }
                    Ok(step) => {
                        line.moves.push(step);
                        position.play_or_pass_unchecked(step);
                    }
                    Err(reason) => {
                        match novelty(self.lexer, &position, span, !line.moves.is_empty()) {
                            Some(Note::Move(step)) => {
                                line.moves.push(step);
                                position.play_or_pass_unchecked(step);
                            }
                            Some(glyph) => line.note(glyph),
                            None => return Err(self.fault(span, reason)),
                        }
                    }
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
                        line.moves[since..last]
                            .iter()
                            .for_each(|&m| earlier.play_or_pass_unchecked(m));
                        earlier
                    });
                    self.variation(span, Branch { now: position, before_last_move })?;
                }
                Token::Close | Token::StrayCloser => {
                    self.stray_closers.push((span, line.moves.len()));
                    self.game.slips.push((Slip::StrayCloser, span));
                }
                Token::UnclosedComment => return Err(self.unclosed_comment(span)),
                Token::Result(result) => return self.finish(result),
                Token::End => return Ok(()),
            }
        }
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
                Token::Word => {
                    let follows_move = branch.before_last_move.is_some();
                    let note = find(&branch.now, span.of(self.lexer.text)).map(Note::Move).or_else(
                        |reason| novelty(self.lexer, &branch.now, span, follows_move).ok_or(reason),
                    );
                    match note {
                        Ok(note) => {
                            line.note(note);
                            if let Note::Move(step) = note {
                                branch.before_last_move = Some(branch.now);
                                branch.now.play_or_pass_unchecked(step);
                            }
                        }
                        Err(reason) => {
                            token = self.skip_side_line(span, reason, 0);
                            continue;
                        }
                    }
                }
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
                Token::StrayCloser => self.game.slips.push((Slip::StrayCloser, span)),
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
        let (text, mut end) = (self.lexer.text, self.lexer.at);
        let mut remark: Option<Span> = None;
        loop {
            let lines = self.lexer.skip_padding();
            if lines > 1 {
                break;
            }
            let (token, span) = self.lexer.token();
            match token {
                Token::Comment(comment) => self.game.line.note(Note::Comment(comment)),
                Token::Number(..2, _) if lines > 0 || remark.is_none() => break,
                Token::Number(..) if self.moves_follow(span) => {
                    return Err(self.fault(span, "the moves go on after the result"));
                }
                Token::End | Token::UnclosedComment => break,
                _ if lines > 0 => break,
                Token::Word if words::resembles_move(span.of(text)) => {
                    return Err(self.fault(span, "the moves go on after the result"));
                }
                Token::Nag(nag) if remark.is_none() => self.game.line.note(Note::Nag(nag)),
                Token::Result(again) if remark.is_none() && again == result => {}
                Token::Result(_) if remark.is_none() => break,
                _ => remark = Some(Span { end: span.end, ..remark.unwrap_or(span) }),
            }
            end = self.lexer.at;
        }
        self.game.slips.extend(remark.map(|remark| (Slip::Prose, remark)));
        self.lexer.rewind(end);
        Ok(())
    }

    #[cold]
    fn moves_follow(&mut self, from: Span) -> bool {
        self.lexer.ahead(|lexer| {
            lexer.rewind(from.start as usize);
            prose::moves_follow(lexer)
        })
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
            self.game.slips.retain(|(_, earlier)| (earlier.start as usize) < at);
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
