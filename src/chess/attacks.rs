//! The squares that each piece attacks, from the tables that `build.rs` writes.

use super::{Bitboard, Colour, Piece, Role, Square};

#[repr(align(32))]
struct Magic {
    mask: u64,
    factor: u64,
    /// The attacks on an empty board.
    open: u64,
    /// The index picks one of the square's few distinct attack sets by a byte, which keeps the
    /// tables small enough to stay in the cache.
    first_choice: u32,
    first_slide: u16,
    shift: u8,
}

include!(concat!(env!("OUT_DIR"), "/attack_tables.rs"));

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let index = (occupied.0 & self.mask).wrapping_mul(self.factor) >> self.shift;
        let choice = CHOICES[(self.first_choice as usize + index as usize) % CHOICES.len()];
        Bitboard(SLIDES[(usize::from(self.first_slide) + usize::from(choice)) % SLIDES.len()])
    }
}

#[inline(always)]
pub fn pawn(colour: Colour, from: Square) -> Bitboard {
    Bitboard(PAWN[colour as usize][from.index()])
}

/// The squares that these pawns attack towards the a-file, and those towards the h-file.
#[inline(always)]
pub fn pawns(colour: Colour, from: Bitboard) -> [Bitboard; 2] {
    [
        (from & !Bitboard::file(0)).shifted(colour.forward() - 1),
        (from & !Bitboard::file(7)).shifted(colour.forward() + 1),
    ]
}

#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

/// The squares that these knights attack.
#[inline(always)]
pub fn knights(from: Bitboard) -> Bitboard {
    let sideways =
        |set: u64| [(set & !Bitboard::file(0).0) >> 1, (set & !Bitboard::file(7).0) << 1];
    let [west, east] = sideways(from.0);
    let (one_file, two_files) = (west | east, sideways(west)[0] | sideways(east)[1]);
    Bitboard(one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8)
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    BISHOP[from.index()].attacks(occupied)
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    ROOK[from.index()].attacks(occupied)
}

#[inline(always)]
pub fn diagonals(from: Square) -> Bitboard {
    Bitboard(BISHOP[from.index()].open)
}

#[inline(always)]
pub fn file_and_rank(from: Square) -> Bitboard {
    Bitboard(ROOK[from.index()].open)
}

/// The squares from which a bishop, and a rook, could ever attack a square beside the king.
#[inline(always)]
pub fn sliders_near(king: Square) -> [Bitboard; 2] {
    [Bitboard(BISHOP_NEAR[king.index()]), Bitboard(ROOK_NEAR[king.index()])]
}

#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawn(piece.colour, from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// The squares strictly between two that share a line; none if they do not.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}

/// The squares from just past `from`, through `through`, to the edge; none if they share no line.
#[inline(always)]
pub fn ray(from: Square, through: Square) -> Bitboard {
    Bitboard(RAY[from.index()][through.index()])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{ChaCha, Generator};

    #[test]
    fn a_slider_attacks_just_the_squares_with_nothing_between() {
        let mut rng = ChaCha::new(1, 0);
        for _ in 0..200 {
            let occupied = Bitboard((rng.next_long() & rng.next_long()) as u64);
            for from in Bitboard::ALL {
                let seen = |lines: Bitboard| -> Bitboard {
                    let clear = |&to: &Square| (between(from, to) & occupied).is_empty();
                    lines.into_iter().filter(clear).collect()
                };
                assert_eq!(rook(from, occupied), seen(file_and_rank(from)));
                assert_eq!(bishop(from, occupied), seen(diagonals(from)));
            }
        }
    }
}
