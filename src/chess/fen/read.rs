//! Reads a FEN, or says what is wrong with it.

use crate::chess::castling::Wing;
use crate::chess::setup::Setup;
use crate::chess::square::parse_file;
use crate::chess::{Bitboard, Colour, Piece, Position, Role, Rules, SetupError, Square};
use crate::cpu::accelerated;
use crate::text::quoted;

/// A FEN that is refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a valid FEN: {cause}", quoted(.fen))]
pub struct FenError {
    fen: String,
    cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(
        "it needs four to six fields (pieces, turn, castling, en passant and two counters), \
         and has {0}"
    )]
    Fields(usize),
    #[error("{0}")]
    Placement(String),
    #[error("{name} must be {allowed}, not {}", quoted(.given))]
    Field { name: &'static str, allowed: &'static str, given: String },
    #[error(transparent)]
    Setup(#[from] SetupError),
}

#[cold]
fn bad_field(name: &'static str, allowed: &'static str, given: &str) -> Cause {
    Cause::Field { name, allowed, given: given.to_owned() }
}

impl Position {
    /// Reads a FEN. A right to castle or to capture en passant that the board does not support is
    /// dropped.
    pub fn from_fen(fen: &str, rules: Rules) -> Result<Self, FenError> {
        accelerated!(read(fen, rules)).map_err(|cause| FenError { fen: fen.to_owned(), cause })
    }
}

#[inline(always)]
fn read(fen: &str, rules: Rules) -> Result<Position, Cause> {
    let fen = fen.trim_start_matches('\u{FEFF}').trim_ascii();
    let bad_count = || Cause::Fields(fen.split_ascii_whitespace().count());
    let Some((setup, rest)) = read_placement(fen) else {
        return Err(fen.split_ascii_whitespace().next().map_or_else(bad_count, placement_fault));
    };
    let mut fields = rest.split_ascii_whitespace();
    let [Some(turn), Some(castling), Some(ep_square), clock, number, None] =
        std::array::from_fn(|_| fields.next())
    else {
        return Err(bad_count());
    };
    let turn = match turn {
        "w" => Colour::White,
        "b" => Colour::Black,
        _ => return Err(bad_field("the side to move", "'w' or 'b'", turn)),
    };
    let mut position = setup.validate(turn, rules)?;
    if castling != "-" {
        read_castling(&mut position, castling).ok_or_else(|| {
            bad_field("the castling field", "'-' or up to four of KQkq or file letters", castling)
        })?;
    }
    if ep_square != "-" {
        let square = Square::parse(ep_square.as_bytes());
        let fault = || bad_field("the en passant field", "'-' or a square", ep_square);
        position.grant_en_passant(square.ok_or_else(fault)?);
    }
    position.halfmove_clock = read_counter("the half-move clock", clock)?;
    position.fullmove_number = read_counter("the move number", number)?.max(1);
    Ok(position)
}

#[inline(always)]
fn read_counter(name: &'static str, field: Option<&str>) -> Result<u32, Cause> {
    let Some(text) = field else { return Ok(0) };
    text.parse().map_err(|_| bad_field(name, "a number from 0 to 4294967295", text))
}

/// What one character of the first field does.
#[derive(Clone, Copy)]
struct Mark {
    /// Which of 16 sets gains the square: twelve for the pieces, then those below.
    set: u8,
    squares: u8,
}

const DIGIT: u8 = 12;
const SLASH: u8 = 13;
const OTHER: u8 = 14;

static MARKS: [Mark; 256] = {
    let mut marks = [Mark { set: OTHER, squares: 0 }; 256];
    marks[b'/' as usize].set = SLASH;
    let mut index = 0;
    while index < 12 {
        let piece = Piece { colour: Colour::ALL[index / 6], role: Role::ALL[index % 6] };
        marks[piece.letter() as usize] = Mark { set: index as u8, squares: 1 };
        marks[b'1' as usize + index % 8] = Mark { set: DIGIT, squares: 1 + index as u8 % 8 };
        index += 1;
    }
    marks
};

/// The pieces and the text after them, or `None` if [`placement_fault`] has something to say.
///
/// Every character is treated alike, with no branch on its kind; the checks come at the end.
#[inline(always)]
fn read_placement(fen: &str) -> Option<(Setup, &str)> {
    const RANK_STARTS: u64 = 0x0101_0101_0101_0100;
    let mut sets = [0u64; 16];
    let (mut read, mut length, mut after_digit, mut digit_pairs) = (0usize, 0, false, false);
    for &byte in fen.as_bytes() {
        let mark = MARKS[usize::from(byte)];
        if mark.set == OTHER {
            break;
        }
        sets[usize::from(mark.set) % 16] |= 1 << (read % 64);
        read += usize::from(mark.squares);
        length += 1;
        digit_pairs |= after_digit & (mark.set == DIGIT);
        after_digit = mark.set == DIGIT;
    }
    let starts = sets[..=DIGIT.into()].iter().fold(0, |all, set| all | set);
    let rest = &fen[length..];
    let sound = read == 64
        && sets[usize::from(SLASH)] == RANK_STARTS
        && length == starts.count_ones() as usize + 7
        && !digit_pairs
        && rest.bytes().next().is_none_or(|byte| byte.is_ascii_whitespace());
    // A FEN starts at the eighth rank, and a bitboard at the first.
    let squares = |set: u64| Bitboard(set.swap_bytes());
    let side = |sets: &[u64]| squares(sets.iter().fold(0, |all, set| all | set));
    let roles = std::array::from_fn(|role| squares(sets[role] | sets[role + 6]));
    sound.then_some((Setup { roles, colours: [side(&sets[..6]), side(&sets[6..12])] }, rest))
}

#[cold]
fn placement_fault(placement: &str) -> Cause {
    let mark = |character: char| MARKS[(character as usize).min(255)];
    if let Some(stray) = placement.chars().find(|&character| mark(character).set == OTHER) {
        let stray = quoted(stray.encode_utf8(&mut [0; 4]));
        return Cause::Placement(format!("{stray} is not a piece letter or a digit from 1 to 8"));
    }
    let ranks = placement.split('/');
    let count = ranks.clone().count();
    if count != 8 {
        return Cause::Placement(format!("it needs 8 ranks, and has {count}"));
    }
    let width = |rank: &str| rank.chars().map(|c| usize::from(mark(c).squares)).sum::<usize>();
    Cause::Placement(match (1..=8).rev().zip(ranks.map(width)).find(|&(_, width)| width != 8) {
        Some((rank, width)) => format!("rank {rank} needs 8 squares, and has {width}"),
        None => "two digits stand side by side".to_owned(),
    })
}

#[inline(always)]
fn read_castling(position: &mut Position, letters: &str) -> Option<()> {
    if letters.len() > 4 {
        return None;
    }
    for letter in letters.bytes() {
        let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
        let rook = match letter.to_ascii_lowercase() {
            b'k' => position.usual_castling_rook(colour, Wing::Kingside),
            b'q' => position.usual_castling_rook(colour, Wing::Queenside),
            file => Square::new(parse_file(file)?, colour.home_rank()),
        };
        position.grant_castling(colour, rook);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::EnPassant;

    #[test]
    fn the_opening_position_round_trips() {
        let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        assert_eq!(Position::default().fen(EnPassant::Legal).as_str(), fen);
        assert_eq!(Position::from_fen(fen, Rules::Standard), Ok(Position::default()));
    }

    #[test]
    fn a_faulty_placement_is_named() {
        for (placement, cause) in [
            ("k7/8/8/8/8/8/8", "8 ranks, and has 7"),
            ("k7/8/8//8/8/8/8/K7", "8 ranks, and has 9"),
            ("k8/7/8/8/8/8/8/K7", "rank 8 needs 8 squares, and has 9"),
            ("k7/44/8/8/8/8/8/K7", "two digits"),
            ("k7/8/8/8/8/8/8/K7x", "'x' is not a piece"),
            ("k7/8/8/8/8/8/8/K6♔", "'♔' is not a piece"),
        ] {
            let error = Position::from_fen(&format!("{placement} w - -"), Rules::Standard);
            assert!(error.unwrap_err().to_string().contains(cause), "{placement}");
        }
    }
}
