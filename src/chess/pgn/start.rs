//! The rules and the first position that a game's tags describe.

use super::encoding::decode;
use crate::chess::{Position, Rules};
use crate::text::quoted;

/// Spellings of the tag `Variant`, in small letters and digits alone.
const STANDARD: &str = "standard chess normal classical orthodox regular standardchess \
                        fromposition setup illegal odds oddschess thematic";
const CHESS960: &str = "chess960 960 960chess chess9lx frc dfrc fischer fischerandom fischerrandom \
                        fisherrandom fischerandomchess fischerrandomchess fischerrandom960 \
                        doublefischerrandom doublechess960 freestyle freestylechess wildfr";

/// The first position, or the index of the tag that is refused and why.
pub fn from_tags<'a>(
    tags: impl Iterator<Item = (&'a [u8], &'a [u8])>,
) -> Result<Position, (usize, String)> {
    let (mut fen, mut rules) = (None, None);
    for (index, (name, value)) in tags.enumerate() {
        if name.eq_ignore_ascii_case(b"FEN") {
            fen = (!matches!(value.trim_ascii(), b"" | b"?" | b"-")).then_some((index, value));
        } else if name.eq_ignore_ascii_case(b"Variant") {
            rules = variant(&decode(value)).map_err(|reason| (index, reason))?.or(rules);
        } else if name.eq_ignore_ascii_case(b"Rules") && value == Rules::Exam.name().as_bytes() {
            rules = Some(Rules::Exam);
        }
    }
    let Some((index, fen)) = fen else { return Ok(Position::start(rules.unwrap_or_default())) };
    let fen = decode(fen);
    Position::from_fen(&fen, rules.unwrap_or_else(|| implied_rules(&fen)))
        .map_err(|error| (index, error.to_string()))
}

/// Whether a tag of this name has a say in [`from_tags`].
pub fn depends_on(name: &[u8]) -> bool {
    ["FEN", "Variant", "Rules"].iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

/// `None` for ordinary chess, which some programs also call a Chess960 game from a position.
fn variant(name: &str) -> Result<Option<Rules>, String> {
    let key = name.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
    let is_among = |spellings: &str| spellings.split(' ').any(|spelling| spelling == key);
    if key.is_empty() || is_among(STANDARD) {
        Ok(None)
    } else if is_among(CHESS960) {
        Ok(Some(Rules::Chess960))
    } else {
        Err(format!("the variant {} is not played here, only chess and Chess960", quoted(name)))
    }
}

/// Chess960 if only that can grant the FEN's castling rights, and they are no mere leftover:
/// they name the rooks' files, or the pieces stand as at the start of a game.
pub fn implied_rules(fen: &str) -> Rules {
    let read = |rules| Position::from_fen(fen, rules).ok();
    let Some((usual, shuffled)) = read(Rules::Standard).zip(read(Rules::Chess960)) else {
        return Rules::Standard;
    };
    let rights = fen.split_ascii_whitespace().nth(2).unwrap_or_default();
    let is_meant = rights.contains(|letter| !"KQkq".contains(letter))
        || shuffled.castling.len() == 4 && shuffled.colours == Position::default().colours;
    if is_meant && usual.castling != shuffled.castling { Rules::Chess960 } else { Rules::Standard }
}
