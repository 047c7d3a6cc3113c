//! Judges the signs that a game whose moves were all legal has lost some of its text.

use super::Reader;
use crate::chess::pgn::encoding::decode;
use crate::chess::pgn::{Fault, GameResult, Slip, Span};

impl Reader<'_, '_> {
    /// The main line's fault, if any. A stray closer is a slip if later numbers confirm the count,
    /// and a jump in the numbers is one unless something else shows that moves were lost.
    pub(super) fn weigh_doubts(&mut self, mut fault: Option<Box<Fault>>) -> Option<Box<Fault>> {
        let (text, line) = (self.lexer.text, &self.game.line);
        let is_sound = fault.is_none() && self.numbering.is_exact;
        let is_confirmed = |closer: Span| is_sound && closer.start < self.numbering.last;
        if let Some(&(closer, ply)) = self.stray_closers.iter().find(|(at, _)| !is_confirmed(*at)) {
            // With its opener lost, a variation or a comment has been played as the main line.
            let reason = match closer.of(text) {
                b")" => "')' closes no variation",
                b"}" => "'}' closes no comment",
                _ => "']' closes no tag",
            };
            fault = Some(Box::new(Fault::new(text, closer, ply, reason)));
        }
        let Some(jump) = self.numbering.jump else { return fault };
        let number = decode(jump.token.of(text));
        let missing = |cause: &str| {
            let reason = format!("moves are missing before '{number}': {cause}");
            Some(Box::new(Fault::new(text, jump.token, jump.ply, reason)))
        };
        let has_swallowed_moves = |(ply, comment): (usize, Span)| {
            (ply..=ply + 1).contains(&jump.ply) && comment.of(text).contains(&b'{')
        };
        if fault.as_ref().is_some_and(|fault| fault.at < jump.token.start as usize) {
            return fault;
        } else if jump.ply <= 1 && self.game.tags.is_empty() && !line.moves.is_empty() {
            return missing("this is the end of a game without its start");
        } else if line.comments().any(has_swallowed_moves) {
            return missing("the comment before it was left open");
        }
        match &mut fault {
            Some(fault) => fault.reason += &format!("; moves may be missing before '{number}'"),
            None if jump.ply < line.moves.len() => {
                self.game.slips.push((Slip::NumberJump, jump.token))
            }
            None => {}
        }
        fault
    }

    /// A comment that lost its `}` runs on to the next one's, and no later number may show it.
    #[cold]
    pub(super) fn doubt_comments(&mut self) {
        let (text, line) = (self.lexer.text, &self.game.line);
        let open = line.comments().find(|&(ply, comment)| {
            let words = comment.of(text);
            comment.start > self.numbering.last
                && comment.is_braced(text)
                && memchr::memrchr(b'{', words).is_some_and(|brace| {
                    self.numbering.is_continued_in(&words[..brace], &line.start, ply)
                })
        });
        self.game.slips.extend(open.map(|(_, comment)| (Slip::OpenComment, comment)));
    }

    /// Compares the value of the tag `Result` with an ending that is not spelt like it.
    #[cold]
    pub(super) fn doubt_result(&mut self, tag: Span) {
        let text = self.lexer.text;
        let tagged = self.game.result(text);
        match self.game.terminator {
            Some(ending) if ending != tagged && ending != GameResult::Unknown => {
                self.game.slips.push((Slip::OtherResult, tag));
            }
            None if tagged != GameResult::Unknown && !self.game.line.moves.is_empty() => {
                let moves = text[..self.lexer.at].trim_ascii_end();
                let last_line = memchr::memrchr2(b'\n', b'\r', moves).map_or(0, |end| end + 1);
                // The stream tells of a text's last game, as a sign that the text is cut short.
                let is_last = self.lexer.ahead(|lexer| {
                    lexer.skip_padding();
                    lexer.at == text.len()
                });
                if !is_last {
                    self.game.slips.push((Slip::NoResult, Span::new(last_line, moves.len())));
                }
            }
            _ => {}
        }
    }
}
