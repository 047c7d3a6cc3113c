//! A game's result, in the spellings that records use.

use super::encoding::first_char;

/// How a record says that its game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GameResult {
    WhiteWon,
    BlackWon,
    Drawn,
    Unknown,
}

/// Those that are not two scores and a dash. The signs are forfeits.
const OTHER_SPELLINGS: [(&str, GameResult); 11] = [
    ("*", GameResult::Unknown),
    ("(+)-(-)", GameResult::WhiteWon),
    ("(-)-(+)", GameResult::BlackWon),
    ("(-)-(-)", GameResult::Unknown),
    ("+:-", GameResult::WhiteWon),
    ("-:+", GameResult::BlackWon),
    ("-:-", GameResult::Unknown),
    ("-/-", GameResult::Unknown),
    ("0:0", GameResult::Unknown),
    ("0F-0F", GameResult::Unknown),
    ("=-=", GameResult::Drawn),
];

/// A side's score in half points. Each spelling comes before those that it starts with.
const SCORES: [(&[u8], u8); 9] = [
    (b"1/2", 1),
    (b"0.5", 1),
    (b"0,5", 1),
    (b"1F", 2),
    (b"0F", 0),
    (b"1", 2),
    (b"0", 0),
    ("½".as_bytes(), 1),
    (b"\xBD", 1),
];

impl GameResult {
    /// Its standard spelling.
    pub fn text(self) -> &'static str {
        ["1-0", "0-1", "1/2-1/2", "*"][self as usize]
    }

    /// The result that a text spells, in any of the usual ways.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().as_bytes();
        Self::starting(text).filter(|&(_, length)| length == text.len()).map(|(result, _)| result)
    }

    /// The result with which a text starts, and its length. No word may run on from it.
    pub(super) fn starting(text: &[u8]) -> Option<(Self, usize)> {
        let (result, rest) = Self::from_scores(text).or_else(|| {
            let halves = ["1/2".as_bytes(), "½".as_bytes(), b"\xBD"].map(|h| (h, Self::Drawn));
            let others = OTHER_SPELLINGS.iter().map(|&(word, result)| (word.as_bytes(), result));
            others.chain(halves).find_map(|(word, result)| Some((result, text.strip_prefix(word)?)))
        })?;
        let runs_on = first_char(rest)
            .is_some_and(|(next, _)| next.is_alphanumeric() || is_dash(next) || next == '/');
        (!runs_on).then_some((result, text.len() - rest.len()))
    }

    fn from_scores(text: &[u8]) -> Option<(Self, &[u8])> {
        let (white, rest) = score(text)?;
        let rest = after_gap(rest);
        let (_, length) = first_char(rest).filter(|&(sign, _)| is_dash(sign))?;
        let (black, rest) = score(after_gap(&rest[length..]))?;
        let results = [Self::BlackWon, Self::Drawn, Self::WhiteWon];
        (white + black == 2).then(|| (results[usize::from(white)], rest))
    }
}

/// Whether a character can part the two scores.
pub(super) fn is_dash(character: char) -> bool {
    matches!(character, '-' | ':' | '\u{2010}'..='\u{2015}' | '−')
}

fn score(text: &[u8]) -> Option<(u8, &[u8])> {
    SCORES.iter().find_map(|&(word, halves)| Some((halves, text.strip_prefix(word)?)))
}

/// A gap is short, so that a result stays within the lexer's glance.
fn after_gap(text: &[u8]) -> &[u8] {
    &text[text.iter().take(3).take_while(|byte| byte.is_ascii_whitespace()).count()..]
}
