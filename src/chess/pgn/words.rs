//! The words among the moves that are not moves.

use super::GameResult;

/// The signs that stand for numeric annotation glyphs. Each comes before those that it ends with.
const GLYPHS: [(&str, u16); 27] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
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
    ("=", 10),
];

pub fn glyph(word: &str) -> Option<u16> {
    GLYPHS.iter().find(|(sign, _)| *sign == word).map(|&(_, nag)| nag)
}

/// The glyph's sign with which a word ends, as in `Nf3±`.
pub fn glyph_suffix(word: &str) -> Option<&'static str> {
    GLYPHS.iter().map(|&(sign, _)| sign).find(|sign| word.ends_with(sign))
}

/// Whether a word only repeats what its move shows.
pub fn is_redundant(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep" | "e.p.+" | "e.p.#" | "ep+" | "ep#" | "+" | "++" | "#")
}

pub fn result(word: &str) -> Option<GameResult> {
    let is_dash = |character| matches!(character, '-' | ':' | '\u{2010}'..='\u{2015}' | '−');
    match word.split_once(is_dash).unwrap_or((word, "")) {
        ("1", "0") => Some(GameResult::WhiteWon),
        ("0", "1") => Some(GameResult::BlackWon),
        ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => Some(GameResult::Drawn),
        _ if matches!(word, "1/2" | "½") => Some(GameResult::Drawn),
        _ => (word == "*").then_some(GameResult::Unknown),
    }
}
