//! Writes a FEN.

use crate::chess::arrays::rows;
use crate::chess::castling::Wing;
use crate::chess::{Bitboard, Colour, Position, Role};
use crate::cpu::accelerated;

/// When a FEN names the en passant square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EnPassant {
    /// Only if the capture is legal.
    Legal,
    /// After every double step, as the PGN standard has it.
    Always,
}

/// A FEN's text. The longest has 71 characters of pieces and 32 more.
pub struct Fen {
    bytes: [u8; 128],
    length: usize,
}

impl Default for Fen {
    fn default() -> Self {
        Self { bytes: [0; 128], length: 0 }
    }
}

impl Fen {
    /// The text, which is ASCII.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(self.as_bytes()).expect("a FEN is ASCII")
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.bytes[self.length % 128] = byte;
        self.length += 1;
    }

    #[inline(always)]
    fn push_number(&mut self, number: u32) {
        let start = self.length;
        self.length += number.checked_ilog10().unwrap_or(0) as usize + 1;
        let mut rest = number;
        for digit in self.bytes[start..self.length].iter_mut().rev() {
            (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
    }
}

impl Position {
    /// Writes a FEN, or in Chess960 an X-FEN.
    pub fn fen(&self, en_passant: EnPassant) -> Fen {
        let mut text = Fen::default();
        self.write_fen(en_passant, &mut text);
        text
    }

    /// The FEN's letters for the rights to castle, if there are any.
    pub fn castling_letters(&self) -> Fen {
        let mut text = Fen::default();
        self.write_castling(&mut text);
        text
    }

    /// As [`fen`](Self::fen), in place of the text given, which spares a copy.
    pub fn write_fen(&self, en_passant: EnPassant, text: &mut Fen) {
        accelerated!(self.write_fields(en_passant, text));
    }

    #[inline(always)]
    fn write_fields(&self, en_passant: EnPassant, text: &mut Fen) {
        self.write_placement(text);
        for byte in [b' ', b"wb"[self.turn as usize], b' '] {
            text.push(byte);
        }
        if self.castling.is_empty() {
            text.push(b'-');
        } else {
            self.write_castling(text);
        }
        text.push(b' ');
        match self
            .ep_square
            .filter(|_| en_passant == EnPassant::Always || self.en_passant_square().is_some())
        {
            Some(square) => {
                text.push(square.file_letter() as u8);
                text.push(square.rank_digit() as u8);
            }
            None => text.push(b'-'),
        }
        for counter in [self.halfmove_clock, self.fullmove_number] {
            text.push(b' ');
            text.push_number(counter);
        }
    }

    /// A rank at a time and without a branch, since one between piece and gap cannot be predicted.
    #[inline(always)]
    fn write_placement(&self, text: &mut Fen) {
        let mut length = 0;
        for (letters, occupied) in self.letters().into_iter().zip(self.occupied().0.to_be_bytes()) {
            let Layout { digits, groups, shifts, length: written } = LAYOUTS[usize::from(occupied)];
            let group = |index: usize| (letters & groups[index]) >> shifts[index];
            let rank = digits | group(0) | group(1) | group(2);
            text.bytes[length..length + 8].copy_from_slice(&rank.to_le_bytes());
            length += usize::from(written) + 1;
            text.bytes[length - 1] = b'/';
        }
        text.length = length - 1;
    }

    /// Each rank's letters packed in a word, with any value on the empty squares.
    #[inline(always)]
    fn letters(&self) -> [u64; 8] {
        // The capitals differ in their low five bits, and the sixth makes a small letter.
        let mut planes = [Bitboard::EMPTY; 6];
        planes[5] = self.by_colour(Colour::Black);
        for role in Role::ALL {
            for (bit, plane) in planes[..5].iter_mut().enumerate() {
                if role.letter() >> bit & 1 == 1 {
                    *plane |= self.by_role(role);
                }
            }
        }
        let mut letters = [u64::from_le_bytes([0x40; 8]); 8];
        for (bit, plane) in planes.into_iter().enumerate() {
            for (letters, row) in letters.iter_mut().zip(rows(plane)) {
                *letters |= row << bit;
            }
        }
        letters
    }

    #[inline(always)]
    fn write_castling(&self, text: &mut Fen) {
        for colour in Colour::ALL {
            let king = self.king(colour);
            for (wing, letter) in [(Wing::Kingside, b'k'), (Wing::Queenside, b'q')] {
                if let Some(rook) = (self.castling_rights(colour) & wing.beside(king)).first() {
                    let usual = rook == self.usual_castling_rook(colour, wing);
                    let letter = if usual { letter } else { rook.file_letter() as u8 };
                    let is_white = colour == Colour::White;
                    text.push(if is_white { letter.to_ascii_uppercase() } else { letter });
                }
            }
        }
    }
}

/// How to turn a rank's eight letters into its text, for one pattern of occupied squares.
#[derive(Clone, Copy)]
struct Layout {
    /// The digits, in their places.
    digits: u64,
    /// A gap of two or more moves the letters after it up. A rank has at most three such groups.
    groups: [u64; 3],
    shifts: [u8; 3],
    length: u8,
}

static LAYOUTS: [Layout; 256] = {
    let mut layouts = [Layout { digits: 0, groups: [0; 3], shifts: [0; 3], length: 0 }; 256];
    let mut occupied = 0;
    while occupied < 256 {
        let layout = &mut layouts[occupied];
        let (mut file, mut group) = (0, 0);
        while file < 8 {
            let gap = ((occupied | 256) >> file).trailing_zeros() as u8;
            if gap == 0 {
                layout.groups[group] |= 0xFF << (8 * file);
                layout.shifts[group] = 8 * (file - layout.length);
            } else {
                layout.digits |= ((b'0' + gap) as u64) << (8 * layout.length);
                group += (gap > 1 && file > 0) as usize;
            }
            file += if gap == 0 { 1 } else { gap };
            layout.length += 1;
        }
        occupied += 1;
    }
    layouts
};
