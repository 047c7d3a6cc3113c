//! Writes a game as standard PGN.

use super::lexer::{Lexer, Token};
use super::{GameResult, Line, MAX_GAME_BYTES, MAX_TAGS, Note, Span, start, tags};
use crate::chess::{Board, Colour, EnPassant, Move, Position, Rules};
use crate::text::quoted;

/// Lines are broken between tokens to stay within this. A comment is never broken.
const WIDTH: usize = 79;

/// A tag's name and value.
type Tag = (String, String);

/// Why a game could not be read back as it is.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum WriteError {
    #[error("a tag's name must be a word of up to 90 letters and digits, not {}", quoted(.0))]
    Name(String),
    #[error("the value of the tag {0} must be one line, not {value}", value = quoted(.1))]
    Value(String, String),
    #[error("the tags FEN and Variant must fit the game, which starts at {0} under the {1} rules")]
    Start(String, &'static str),
    #[error("a game may have at most {MAX_TAGS} tags and {} MiB of text", MAX_GAME_BYTES >> 20)]
    Size,
    #[error("the game could not be read back, since {0}")]
    Unreadable(String),
}

/// The seven tags that every game should have. Only the result is known.
pub fn tags_of_board(board: &Board) -> Vec<Tag> {
    let winner = |seat| Colour::ALL[seat];
    let result = board.outcome(false).map_or("*", |end| Colour::result(end.winner.map(winner)));
    let names = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
    let values = ["?", "?", "????.??.??", "?", "?", "?", result];
    names.into_iter().zip(values).map(|(name, value)| (name.into(), value.into())).collect()
}

/// Adds whatever tags it takes to say how a game starts.
pub fn complete_tags(tags: &mut Vec<Tag>, start: &Position) -> Result<(), WriteError> {
    let fen = |position: &Position| position.fen(EnPassant::Always).as_str().to_owned();
    let fits = |tags: &[Tag]| {
        let named = tags.iter().map(|(name, value)| (name.as_bytes(), value.as_bytes()));
        start::from_tags(named).is_ok_and(|told| {
            told == *start
                && told.fullmove_number() == start.fullmove_number()
                && told.halfmove_clock() == start.halfmove_clock()
        })
    };
    if fits(tags) {
        return Ok(());
    }
    let mut needed = match start.rules() {
        Rules::Standard => vec![],
        Rules::Chess960 => vec![("Variant", "Chess960".to_owned())],
        Rules::Exam => vec![("Rules", Rules::Exam.name().to_owned())],
    };
    if start.rules() == Rules::Chess960 || fen(start) != fen(&Position::default()) {
        needed.extend([("SetUp", "1".to_owned()), ("FEN", fen(start))]);
    }
    for (name, value) in needed {
        if tags.iter().all(|(given, _)| given != name) {
            tags.push((name.to_owned(), value));
        }
    }
    fits(tags).then_some(()).ok_or_else(|| WriteError::Start(fen(start), start.rules().name()))
}

/// A game's text, ending with one line end. The line's notes point into `source`.
pub fn write(
    tags: &[Tag],
    line: &Line,
    source: &[u8],
    result: GameResult,
) -> Result<String, WriteError> {
    let mut out = Writer::default();
    tags.iter().try_for_each(|(name, value)| out.tag(name, value))?;
    if !tags.is_empty() {
        out.text.push('\n');
    }
    out.line_start = out.text.len();
    out.moves(line, source);
    out.token(result.text());
    out.text.push('\n');
    let fits = tags.len() <= MAX_TAGS && out.text.len() <= MAX_GAME_BYTES;
    fits.then_some(out.text).ok_or(WriteError::Size)
}

#[derive(Default)]
struct Writer {
    text: String,
    line_start: usize,
    /// Whether the last token was a move or its glyph, so that Black's reply needs no number.
    follows_move: bool,
}

impl Writer {
    fn tag(&mut self, name: &str, value: &str) -> Result<(), WriteError> {
        if !tags::is_name(name) {
            return Err(WriteError::Name(name.to_owned()));
        }
        if value.contains(['\n', '\r']) {
            return Err(WriteError::Value(name.to_owned(), value.to_owned()));
        }
        let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
        self.text.extend(["[", name, " \"", &escaped, "\"]\n"]);
        Ok(())
    }

    fn token(&mut self, token: &str) {
        let used = self.text.len() - self.line_start;
        if used > 0 && used + 1 + token.len() > WIDTH {
            self.break_line();
        } else if used > 0 {
            self.text.push(' ');
        }
        if let Some(line_end) = token.rfind('\n') {
            self.line_start = self.text.len() + line_end + 1;
        }
        self.text.push_str(token);
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn moves(&mut self, line: &Line, source: &[u8]) {
        // The positions before and after the last move, of this line and of those around it.
        let (mut branch, mut parents) = ([line.start; 2], Vec::new());
        let mut played = 0;
        for &(ply, note) in &line.notes {
            let due = std::mem::replace(&mut played, ply as usize)..ply as usize;
            line.moves[due].iter().for_each(|&step| self.step(&mut branch, step));
            match note {
                Note::Move(step) => self.step(&mut branch, step),
                Note::Nag(nag) => self.token(&format!("${nag}")),
                Note::Comment(span) => self.comment(span, source),
                Note::Unread(span) => self.unread(&span.comment(source)),
                Note::Open => {
                    self.token("(");
                    parents.push(branch);
                    branch[1] = branch[0];
                }
                Note::Close => {
                    self.token(")");
                    branch = parents.pop().unwrap_or(branch);
                }
            }
            self.follows_move &= matches!(note, Note::Move(_) | Note::Nag(_));
        }
        line.moves[played..].iter().for_each(|&step| self.step(&mut branch, step));
    }

    fn step(&mut self, [before, now]: &mut [Position; 2], step: Move) {
        let mut token = arrayvec::ArrayString::<24>::new();
        if now.turn() == Colour::White || !self.follows_move {
            token.push_str(itoa::Buffer::new().format(now.fullmove_number()));
            token.push_str([". ", "... "][now.turn() as usize]);
        }
        token.push_str(&now.san(step));
        self.token(&token);
        *before = *now;
        now.play_or_pass_unchecked(step);
        self.follows_move = true;
    }

    fn comment(&mut self, span: Span, source: &[u8]) {
        let comment = span.comment(source);
        if span.is_braced(source) || !comment.contains(['{', '}']) && !holds_tag(&comment) {
            let braced = format!("{{ {comment} }}");
            // In another encoding or layout, its words may come to look like the next game.
            let is_whole = !holds_tag(&comment) || is_one_comment(&braced);
            self.token(&if is_whole { braced } else { format!("{{ {} }}", harmless(&comment)) });
        } else {
            self.token(&format!("; {comment}"));
            self.break_line();
        }
    }

    /// Text that could not be read becomes a comment.
    fn unread(&mut self, text: &str) {
        if !text.is_empty() {
            self.token(&format!("{{ Not read: {} }}", harmless(text)));
        }
    }
}

/// The text with round brackets for any that would end a comment early.
fn harmless(text: &str) -> String {
    let safe = text.replace('{', "(").replace('}', ")");
    if holds_tag(&safe) { safe.replace('[', "(").replace(']', ")") } else { safe }
}

fn is_one_comment(text: &str) -> bool {
    matches!(Lexer::new(text.as_bytes()).token().0, Token::Comment(_))
}

fn holds_tag(text: &str) -> bool {
    tags::next_start(text.as_bytes(), 0, text.len()).is_some()
}
