//! A short cut for the moves that records are mostly made of, such as `e4`, `Nbd7` and `Qxf7+`.
//!
//! The kind of the next move cannot be predicted, so this takes no branch on that. It never refuses
//! a move: whatever it does not find is left to the full reader, with which it must agree.

use std::hint::select_unpredictable as select;

use super::{Bitboard, Move, Position, Role, Square, attacks};

/// What a character says about the mover.
#[derive(Clone, Copy)]
struct Sign {
    /// A pawn for anything but a piece's capital.
    role: Role,
    /// A file or a rank, or else nothing.
    origins: Bitboard,
}

static SIGNS: [Sign; 256] = {
    let mut signs = [Sign { role: Role::Pawn, origins: Bitboard::EMPTY }; 256];
    let mut index = 0;
    while index < 8 {
        signs[(b'a' + index) as usize].origins = Bitboard::file(index);
        signs[(b'1' + index) as usize].origins = Bitboard::rank(index);
        let role = Role::ALL[index as usize % 6];
        signs[role.letter() as usize].role = role;
        index += 1;
    }
    signs
};

impl Position {
    /// The legal move and its mover, if the text is plain SAN that one piece alone could obey.
    ///
    /// Castling, promotion and en passant are not plain.
    #[inline(always)]
    pub(super) fn find_plain(&self, text: &[u8]) -> Option<(Role, Move)> {
        let (&[first, second], &last) = (text.first_chunk()?, text.last()?);
        let length = text.len() - usize::from((last == b'+') | (last == b'#'));
        let &[file, rank] = text[..length].last_chunk()?;
        let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        if file | rank >= 8 {
            return None;
        }
        let (to, us) = (Square::new(file, rank), self.turn);
        let Sign { role, origins: pawn_file } = SIGNS[usize::from(first)];
        let (is_pawn, captures) = (role == Role::Pawn, text[length.saturating_sub(3)] == b'x');
        let naming_mover = length - 2 - usize::from(captures);
        let is_plain = select(
            is_pawn,
            (naming_mover == usize::from(captures))
                & (first >= b'a')
                & !Bitboard::END_RANKS.contains(to),
            naming_mover.wrapping_sub(1) < 2,
        );
        let hinted = select(naming_mover == 2, SIGNS[usize::from(second)].origins, Bitboard::ALL);
        let movers = self.by_piece(us, role) & select(is_pawn, pawn_file, hinted);
        let in_line = movers & self.approaches(to, captures)[role as usize];
        let origins = unblocked(in_line, to, self.occupied());
        let target_fits = select(captures, self.by_colour(!us), !self.occupied()).contains(to);
        let from = origins.first().filter(|_| is_plain & target_fits & !origins.several())?;

        let king = select(role == Role::King, to, self.king(us));
        let threats = self.threats(king) & !to.bit();
        let checkers = unblocked(threats, king, self.occupied() ^ from.bit() | to.bit());
        checkers.is_empty().then(|| (role, Move::new(from, to, None)))
    }

    /// For each role, whence such a piece of the mover's would reach a square on an empty board.
    #[inline(always)]
    fn approaches(&self, to: Square, captures: bool) -> [Bitboard; 6] {
        let us = self.turn;
        let single = to.bit().shifted(-us.forward());
        let double = (single & Bitboard::rank(us.nth_rank(2))).shifted(-us.forward());
        let pawn = select(captures, attacks::pawn(!us, to), single | double);
        let (bishop, rook) = (attacks::diagonals(to), attacks::file_and_rank(to));
        [pawn, attacks::knight(to), bishop, rook, bishop | rook, attacks::king(to)]
    }

    /// The waiting side's pieces that would attack a square on an empty board.
    #[inline(always)]
    fn threats(&self, square: Square) -> Bitboard {
        let (us, them) = (self.turn, !self.turn);
        let [diagonal, straight] = self.sliders(them);
        attacks::pawn(us, square) & self.by_piece(them, Role::Pawn)
            | attacks::knight(square) & self.by_piece(them, Role::Knight)
            | attacks::king(square) & self.by_piece(them, Role::King)
            | attacks::diagonals(square) & diagonal
            | attacks::file_and_rank(square) & straight
    }
}

/// Those pieces that have nothing between them and a square.
///
/// The sliders' attack tables would tell the same, but a file's text keeps them out of the cache.
#[inline(always)]
fn unblocked(pieces: Bitboard, to: Square, occupied: Bitboard) -> Bitboard {
    let if_clear = |from: Square| {
        select((attacks::between(to, from) & occupied).is_empty(), from.bit(), Bitboard::EMPTY)
    };
    pieces.into_iter().fold(Bitboard::EMPTY, |clear, from| clear | if_clear(from))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::random::ChaCha;

    #[test]
    fn what_it_finds_the_full_reader_finds() {
        let movers = ["", "a", "e", "b", "2", "x", "P", "N", "B", "R", "Q", "K", "Nb", "R1", "Qx"];
        let mut found = 0;
        for (stream, rules) in (0..6).zip(Rules::ALL.into_iter().cycle()) {
            let (mut position, mut rng) = (Position::start(rules), ChaCha::new(8, stream));
            let mut texts = Vec::new();
            for to in Bitboard::ALL {
                texts
                    .extend(movers.iter().flat_map(|m| [format!("{m}{to}"), format!("{m}x{to}+")]));
            }
            for _ in 0..200 {
                for text in &texts {
                    if let Some((role, step)) = position.find_plain(text.as_bytes()) {
                        assert_eq!(position.find_any(text.as_bytes()), Some(step), "{text}");
                        assert_eq!(position.role_on(step.from()), role);
                        found += 1;
                    }
                }
                let Some(step) = position.random_move(&mut rng) else { break };
                position.play_unchecked(step);
            }
        }
        assert!(found > 10_000);
    }
}
