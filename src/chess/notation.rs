//! Reads moves as people write them: SAN, UCI and their common variations.

use arrayvec::ArrayVec;

use super::castling::Wing;
use super::square::{parse_file, parse_rank};
use super::{Bitboard, Move, Position, Role, Square, attacks};
use crate::cpu::accelerated;
use crate::illegal::IllegalMove;

/// What a piece of text says about a move, before any position is consulted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Written {
    Castle(Wing),
    Step(Description),
    Null,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Description {
    /// `None` when the square of origin is given instead.
    pub role: Option<Role>,
    pub origins: Bitboard,
    pub to: Square,
    pub promotion: Option<Role>,
    pub captures: bool,
    /// It starts with a small `b`, which means a bishop if no pawn fits.
    pub or_bishop: bool,
}

impl Description {
    pub fn as_bishop(self) -> Self {
        Self { role: Some(Role::Bishop), origins: Bitboard::ALL, or_bishop: false, ..self }
    }
}

/// Anything that can name a move: a [`Move`], or text.
pub trait Notation: Copy {
    /// The one legal move that it fits.
    fn find_in(self, position: &Position) -> Option<Move>;

    /// Why [`find_in`](Self::find_in) finds none.
    fn refusal(self, position: &Position) -> IllegalMove;

    /// Finds that move and makes it.
    #[inline(always)]
    fn play_in(self, position: &mut Position) -> Option<Move> {
        self.find_in(position).inspect(|&step| position.play_unchecked(step))
    }

    /// The one legal move that it fits, or the reason why there is none.
    #[inline(always)]
    fn resolve(self, position: &Position) -> Result<Move, IllegalMove> {
        self.find_in(position).ok_or_else(|| self.refusal(position))
    }
}

impl Notation for Move {
    #[inline(always)]
    fn play_in(self, position: &mut Position) -> Option<Move> {
        if position.play_if_legal(self) {
            return Some(self);
        }
        position.king_takes_rook(self).inspect(|&step| position.play_unchecked(step))
    }

    #[inline(always)]
    fn find_in(self, position: &Position) -> Option<Move> {
        if position.is_legal(self) { Some(self) } else { position.king_takes_rook(self) }
    }

    #[cold]
    fn refusal(self, position: &Position) -> IllegalMove {
        position.refuse(&self.to_string())
    }
}

impl Notation for &str {
    #[inline(always)]
    fn find_in(self, position: &Position) -> Option<Move> {
        position.find_written(self.as_bytes())
    }

    #[cold]
    fn refusal(self, position: &Position) -> IllegalMove {
        position.refuse(self)
    }
}

impl Position {
    /// The one legal move that the text fits. Text that is not ASCII must be UTF-8.
    pub fn find_written(&self, text: &[u8]) -> Option<Move> {
        accelerated!(self.find_plain(text)).map(|(_, step)| step).or_else(|| self.find_any(text))
    }

    /// The same, without the short cut.
    #[inline(never)]
    pub(super) fn find_any(&self, text: &[u8]) -> Option<Move> {
        match Written::parse(text)? {
            Written::Castle(wing) => self.legal_castle(wing),
            Written::Step(described) => match self.fitting(described) {
                origins if origins.is_empty() && described.or_bishop => {
                    let described = described.as_bishop();
                    self.only_move(self.fitting(described), described)
                }
                origins => self.only_move(origins, described),
            },
            Written::Null => None,
        }
    }

    /// The mover's pieces that the description could mean.
    #[inline(always)]
    pub(super) fn candidates(&self, described: Description) -> Bitboard {
        let of_role = described.role.map_or(Bitboard::ALL, |role| self.by_role(role));
        of_role & described.origins & self.by_colour(self.turn)
    }

    /// Those candidates that can legally go to the square described.
    #[inline(always)]
    pub(super) fn fitting(&self, described: Description) -> Bitboard {
        let mut candidates = self.candidates(described);
        if described.role == Some(Role::King) {
            // Castling is not written as a king's move.
            let free = !self.by_colour(self.turn);
            let steps = attacks::king(self.king(self.turn)) & free;
            candidates = if steps.contains(described.to) { candidates } else { Bitboard::EMPTY };
        }
        self.origins(candidates, described.to)
    }

    #[inline(always)]
    fn only_move(&self, origins: Bitboard, described: Description) -> Option<Move> {
        let Description { to, promotion, .. } = described;
        let Some(from) = origins.first() else {
            let from = described.origins.first().filter(|_| described.role.is_none())?;
            return self.king_takes_rook(Move::checked(from, to, promotion)?);
        };
        let step = Move::checked(from, to, promotion)?;
        let fits = !origins.several()
            && self.promotes(from, to) == promotion.is_some()
            && (!described.captures || self.is_capture(step));
        fits.then_some(step)
    }

    fn legal_castle(&self, wing: Wing) -> Option<Move> {
        let castle = self.castle_on(self.turn, wing)?;
        Some(Move::new(castle.king, castle.target(self.rules), None)).filter(|&m| self.is_legal(m))
    }

    /// The legal castling that is written the Chess960 way, whatever the rules.
    #[cold]
    fn king_takes_rook(&self, step: Move) -> Option<Move> {
        let king = self.king(self.turn);
        let onto_rook = step.from() == king && self.castling_rooks(self.turn).contains(step.to());
        (onto_rook && step.promotion().is_none())
            .then(|| self.legal_castle(Wing::of(step.to(), king)))?
    }
}

impl Written {
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<Self> {
        Self::parse_ascii(text).or_else(|| Self::parse_typeset(text))
    }

    #[cold]
    fn parse_typeset(text: &[u8]) -> Option<Self> {
        // `B` may be a file and a bishop's figurine may not, so a knight must fit in its place.
        let [written, as_knight] =
            [b"KQRBNP", b"KQRNNP"].map(|letters| Self::parse_ascii(&plain(text, letters)?));
        let names_role = |written| matches!(written, Self::Step(Description { role: Some(_), .. }));
        (names_role(written?) == names_role(as_knight?)).then_some(written?)
    }

    #[inline(always)]
    fn parse_ascii(mut text: &[u8]) -> Option<Self> {
        while let [rest @ .., b'+' | b'#' | b'!' | b'?'] = text {
            text = rest;
        }
        if let Some(described) = describe(text) {
            return Some(Self::Step(described));
        }
        match text {
            b"O-O" | b"0-0" | b"o-o" | b"OO" => Some(Self::Castle(Wing::Kingside)),
            b"O-O-O" | b"0-0-0" | b"o-o-o" | b"OOO" => Some(Self::Castle(Wing::Queenside)),
            b"0000" | b"--" | b"Z0" => Some(Self::Null),
            _ => None,
        }
    }
}

/// The text with figurines and typographic signs as ASCII, and without padding or an `e.p.`.
#[cold]
fn plain(text: &[u8], letters: &[u8; 6]) -> Option<ArrayVec<u8, 32>> {
    let is_comment = |character: char| character.is_whitespace() || "+#!?†‡".contains(character);
    let text = std::str::from_utf8(text).ok()?.trim_start().trim_end_matches(is_comment);
    let text = ["e.p.", "e.p", "ep"]
        .into_iter()
        .find_map(|suffix| text.strip_suffix(suffix))
        .map_or(text, |rest| rest.trim_end_matches(is_comment));
    let mut ascii = ArrayVec::new();
    for character in text.chars() {
        let byte = match character {
            '♔'..='♟' => letters[(character as usize - '♔' as usize) % 6],
            '\u{2010}'..='\u{2015}' | '−' => b'-',
            '×' => b'x',
            // These only choose between a figurine's text and emoji forms.
            '\u{FE0E}' | '\u{FE0F}' => continue,
            _ => u8::try_from(character).ok()?,
        };
        ascii.try_push(byte).ok()?;
    }
    Some(ascii)
}

/// Reads from the right: promotion, target, capture sign, and then whatever names the mover.
#[inline(always)]
fn describe(text: &[u8]) -> Option<Description> {
    let (text, promotion) = match text {
        [.., b'1'..=b'8'] => (text, None),
        [rest @ .., b'(', letter, b')'] => {
            (rest.strip_suffix(b"=").unwrap_or(rest), Some(Role::from_letter(*letter)?))
        }
        [rest @ .., b'=' | b'/', letter] | [rest @ .., letter] => {
            (rest, Some(Role::from_letter(*letter)?))
        }
        [] => return None,
    };
    let (text, target) = text.split_last_chunk::<2>()?;
    let to = Square::parse(target)?;
    let (mover, captures) = match text {
        [mover @ .., b'x' | b'X' | b':'] => (mover, true),
        [mover @ .., b'-'] if !mover.is_empty() => (mover, false),
        mover => (mover, false),
    };
    let by =
        |role, origins| Description { role, origins, to, promotion, captures, or_bishop: false };
    let pawn = Some(Role::Pawn);
    let own_file = Bitboard::file(to.file());
    Some(match *mover {
        [] | [b'P' | b'p'] => by(pawn, if captures { !own_file } else { own_file }),
        [b'b'] => Description { or_bishop: true, ..by(pawn, Bitboard::file(1) & !own_file) },
        [file @ b'a'..=b'h'] => by(pawn, Bitboard::file(file - b'a') & !own_file),
        // A capital is a file only among capitals: `B1c3` is a bishop's move, `B1C3` is not.
        [file, b'1'..=b'8']
            if parse_file(file).is_some()
                || matches!(file, b'A'..=b'H') && target[0].is_ascii_uppercase() =>
        {
            by(None, Square::parse(mover)?.bit())
        }
        [letter, ref origin @ ..] => {
            let origins = match *origin {
                [] => Bitboard::ALL,
                [file @ b'a'..=b'h'] => Bitboard::file(file - b'a'),
                [rank] => Bitboard::rank(parse_rank(rank)?),
                _ => Square::parse(origin)?.bit(),
            };
            by(Some(Role::from_letter(letter)?), origins)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_spellings_name_one_move() {
        let position = Position::default();
        for text in
            ["Nc3", "nc3", "♘c3", "♞c3", "Nbc3", "N1c3", "Nb1-c3", "b1c3", "B1C3", " Nc3!? "]
        {
            assert_eq!(text.find_in(&position), Move::from_uci("b1c3"), "{text}");
        }
    }

    #[test]
    fn a_bishops_figurine_is_never_the_b_file() {
        let mut position = Position::default().after_unchecked(Move::from_uci("e2e3").unwrap());
        position.play_or_pass_unchecked(Move::NULL);
        assert_eq!("♗b5".find_in(&position), Move::from_uci("f1b5"));
        for text in ["♗3", "♝4", "♗♗5", "B♗5", "♗1C3", "♗2B4"] {
            assert_eq!(text.find_in(&position), None, "{text}");
        }
    }

    #[test]
    fn nothing_is_read_as_a_different_move() {
        let position = Position::default();
        for text in
            ["Sc3", "Nf9", "Cf3", "Nxc3", "cc3", "3c3", "c3Q", "-c3", "c3c", "B1c3", "", "--"]
        {
            assert_eq!(text.find_in(&position), None, "{text}");
        }
    }
}
