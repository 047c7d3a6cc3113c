//! What a word among the moves is, as far as that can be told without a position.

use super::encoding::decode;
use crate::chess::notation::Written;

/// The glyph of a new move, whose sign `N` only a position can tell from a knight's.
pub const NOVELTY: u16 = 146;

/// The signs that stand for numeric annotation glyphs. Each comes before those that it ends with.
///
/// Where each side has a glyph and both share a sign, the sign stands for White's.
const GLYPHS: &[(&str, u16)] = &[
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("◻", 7),
    ("=/∞", 44),
    ("=∞", 44),
    ("∞/=", 44),
    ("∞=", 44),
    ("⯹", 44),
    ("∞", 13),
    ("⩲", 14),
    ("+/=", 14),
    ("+=", 14),
    ("⩱", 15),
    ("=/+", 15),
    ("=+", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+--", 20),
    ("--+", 21),
    ("+-", 18),
    ("+−", 18),
    ("-+", 19),
    ("−+", 19),
    ("+–", 18),
    ("–+", 19),
    ("+/−", 16),
    ("+/–", 16),
    ("−/+", 17),
    ("–/+", 17),
    ("=", 10),
    ("⨀", 22),
    ("⊙", 22),
    ("○", 26),
    ("⟳", 32),
    ("↻", 32),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("⇄", 132),
    ("⨁", 138),
    ("⊕", 138),
    ("∆", 140),
    ("Δ", 140),
    ("∇", 141),
    ("⌓", 142),
    ("≥", 142),
    ("≤", 143),
];

pub fn glyph(word: &str) -> Option<u16> {
    GLYPHS.iter().find(|(sign, _)| *sign == word).map(|&(_, nag)| nag)
}

/// The glyph's sign or the full stop with which a word ends, as in `Nf3±` and `Nf3.`.
pub fn suffix(word: &str) -> Option<&'static str> {
    let stops = ["...", ".", "…"].into_iter();
    stops.chain(GLYPHS.iter().map(|&(sign, _)| sign)).find(|sign| word.ends_with(sign))
}

/// The sign for "better is" or "worse is" with which a word starts, as in `⌓12.Nf3`.
pub fn prefix(word: &str) -> Option<&'static str> {
    ["⌓", "≥", "≤"].into_iter().find(|sign| word.starts_with(sign))
}

/// Whether a word only repeats what its move shows.
pub fn is_redundant(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep" | "e.p.+" | "e.p.#" | "ep+" | "ep#" | "+" | "++" | "#")
}

pub fn is_null_move(word: &[u8]) -> bool {
    matches!(word, b"---" | b"<>" | b"@@@@" | b"z0" | b"null")
        || Written::parse(decode(word).as_bytes()) == Some(Written::Null)
}

/// Whether a word names a move in some position. A null move is too like a dash to count.
pub fn is_move(word: &[u8]) -> bool {
    Written::parse(decode(word).as_bytes()).is_some_and(|written| written != Written::Null)
}

/// The same, or whether it might in another notation or but for a misprint: `Sf3`, `P-K4`, `e9`.
pub fn resembles_move(word: &[u8]) -> bool {
    let bare = word.strip_suffix(b"+").unwrap_or(word);
    let ends_in_square = matches!(bare, [.., b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9']);
    ends_in_square && bare.len() <= 7 || is_move(word)
}

/// Whether a text has the eight ranks of a FEN.
pub fn holds_fen(text: &[u8]) -> bool {
    let is_board =
        |run: &[u8]| run.split(|&byte| byte == b'/').filter(|r| !r.is_empty()).count() > 7;
    text.split(|byte| !b"/12345678pnbrqkPNBRQK".contains(byte)).any(is_board)
}
