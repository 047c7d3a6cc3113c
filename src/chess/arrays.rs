//! A position as grids of bytes, with the eighth rank first and the a-file on the left.

use std::fmt;

use super::{Bitboard, Colour, Piece, Position, Square};

/// For each rank's bits, eight bytes that are 0 or 1.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// A set as eight rows, each of eight bytes packed in a word.
#[inline(always)]
pub(super) fn rows(set: Bitboard) -> [u64; 8] {
    let mut rows = [0; 8];
    for (row, rank) in rows.iter_mut().zip(set.0.to_be_bytes()) {
        *row = SPREAD[usize::from(rank)];
    }
    rows
}

impl Position {
    /// The pieces as numbers from 1 for a pawn to 6 for a king, negative for Black.
    #[inline(always)]
    pub fn grid(&self) -> [[i8; 8]; 8] {
        let [pawns, knights, bishops, rooks, queens, kings] = self.roles;
        let ones = rows(pawns | bishops | queens);
        let twos = rows(knights | bishops | kings);
        let fours = rows(rooks | queens | kings);
        let black = rows(self.by_colour(Colour::Black));
        let mut grid = [[0; 8]; 8];
        for (row, cells) in grid.iter_mut().enumerate() {
            let values = ones[row] | twos[row] << 1 | fours[row] << 2;
            // Negates Black's bytes. None is 0, so nothing carries into the next.
            let signed = (values ^ (black[row] * 0xFF)) + black[row];
            *cells = signed.to_le_bytes().map(u8::cast_signed);
        }
        grid
    }

    /// Fills 12 × 64 bytes with a grid of 0 and 1 for each piece: White's pawn to king, then Black's.
    #[inline(always)]
    pub fn write_planes(&self, bytes: &mut [u8]) {
        let planes = &mut bytes.as_chunks_mut::<8>().0[..12 * 8];
        for (index, plane) in planes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let set = self.colours[index / 6] & self.roles[index % 6];
            *plane = rows(set).map(u64::to_le_bytes);
        }
    }
}

impl fmt::Display for Position {
    /// Eight lines like `r n b q k b n r`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            for file in 0..8 {
                let letter = self.piece_at(Square::new(file, rank)).map_or(b'.', Piece::letter);
                let gap = if file < 7 {
                    " "
                } else if rank > 0 {
                    "\n"
                } else {
                    ""
                };
                write!(out, "{}{gap}", letter as char)?;
            }
        }
        Ok(())
    }
}
