//! What may stand for a token on the printed board.

use unicode_properties::{GeneralCategoryGroup as Group, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use crate::text::quoted;

/// No emoji sequence is longer than this many bytes.
const LONGEST: usize = 64;

/// Letters and signs that Unicode counts as visible, though they draw nothing.
const BLANKS: [char; 5] = ['\u{115F}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{FFA0}'];

/// Text that cannot be a token's symbol.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a token's symbol must be one visible character other than '-' and '|', not {}", quoted(.0))]
pub struct SymbolError(String);

/// One visible character as a reader sees it, which may be several code points.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Symbol(String);

impl Symbol {
    /// Checks the text. `-` and `|` draw the board itself, so they are refused.
    pub fn new(text: &str) -> Result<Self, SymbolError> {
        let is_visible = |base: char| {
            !BLANKS.contains(&base)
                && !matches!(
                    base.general_category_group(),
                    Group::Mark | Group::Separator | Group::Other
                )
        };
        if text.len() <= LONGEST
            && text.graphemes(true).count() == 1
            && text.starts_with(is_visible)
            && !text.contains(|part: char| part.is_whitespace() || matches!(part, '-' | '|'))
        {
            Ok(Self(text.to_owned()))
        } else {
            Err(SymbolError(text.to_owned()))
        }
    }

    /// The symbol as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_visible_character_however_it_is_encoded() {
        for text in ["@", "<", "é", "e\u{301}", "👨‍👩‍👧", "🇳🇴", "❤️"] {
            assert!(Symbol::new(text).is_ok(), "{text:?}");
        }
        for text in ["", "ab", "-", "|", " ", "\n", "\u{200B}", "\u{301}", "\u{3164}", "-\u{301}"] {
            assert!(Symbol::new(text).is_err(), "{text:?}");
        }
    }
}
