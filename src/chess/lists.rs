//! Writes the generator's sets out as a list of moves.
//!
//! A loop over a set's few moves would end in a mispredicted branch, so a fixed number are written
//! and the surplus is dropped.

use super::movegen::{Filter, MoveSet, Origin};
use super::{Bitboard, Move, MoveList, Position};
use crate::cpu::accelerated;

impl Position {
    /// The legal moves, in an order that never changes.
    #[inline(always)]
    pub fn legal_moves(&self) -> MoveList {
        self.legal_moves_between(Bitboard::ALL, Bitboard::ALL)
    }

    /// The legal moves from and to the given squares.
    #[inline(always)]
    pub fn legal_moves_between(&self, from: Bitboard, to: Bitboard) -> MoveList {
        let mut moves = MoveList::new();
        self.append_moves(from, to, &mut moves);
        moves
    }

    /// Adds those moves to an empty list, which spares the copy of returning one.
    pub fn append_moves(&self, from: Bitboard, to: Bitboard, moves: &mut MoveList) {
        let wanted = Filter { from, to, role: None };
        #[cfg(target_arch = "x86_64")]
        if crate::cpu::has_wide_vectors() {
            // SAFETY: the CPU has every feature that the function enables.
            return unsafe { wide::append_moves(self, wanted, moves) };
        }
        accelerated!(self.for_each_set(
            self.turn,
            wanted,
            #[inline(always)]
            |set| append(set, moves)
        ));
    }
}

#[inline(always)]
fn append(set: MoveSet, moves: &mut MoveList) {
    let (from, step) = match set.origin {
        Origin::Square(from) => (Some(from), 0),
        Origin::Step(step) => (None, step),
        Origin::PromotingStep(_) => return set.for_each(|step| moves.push(step)),
    };
    let (length, mut targets) = (moves.len() + set.len() as usize, set.targets);
    loop {
        let batch: [Move; 8] = std::array::from_fn(
            #[inline(always)]
            |_| {
                let to = targets.pop_any();
                Move::new(from.unwrap_or(to.offset(-step)), to, None)
            },
        );
        overshoot(moves, &batch);
        if targets.is_empty() {
            return moves.truncate(length);
        }
    }
}

#[inline(always)]
fn overshoot(moves: &mut MoveList, batch: &[Move]) {
    moves.try_extend_from_slice(batch).expect("a move list has room to overshoot");
}

/// With AVX-512 one instruction turns a set into its squares. No set has more than 32.
#[cfg(target_arch = "x86_64")]
mod wide {
    use std::arch::x86_64::*;

    use super::{Filter, Move, MoveList, MoveSet, Origin, Position, overshoot};

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn append_moves(position: &Position, wanted: Filter, moves: &mut MoveList) {
        position.for_each_set(position.turn, wanted, |set| append(set, moves));
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
    fn append(set: MoveSet, moves: &mut MoveList) {
        // A move's code is `from + 64 × to`, and a pawn's `from` is `to − step`.
        let (factor, offset) = match set.origin {
            Origin::Square(from) => (64, from.index() as i16),
            Origin::Step(step) => (65, -i16::from(step)),
            Origin::PromotingStep(_) => return super::append(set, moves),
        };
        let row = |rank: i64| 0x0706_0504_0302_0100 + rank * 0x0808_0808_0808_0808;
        let all = _mm512_setr_epi64(row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7));
        let targets = _mm512_castsi512_si256(_mm512_maskz_compress_epi8(set.targets.0, all));
        let scaled = _mm512_mullo_epi16(_mm512_cvtepu8_epi16(targets), _mm512_set1_epi16(factor));
        let codes = _mm512_add_epi16(scaled, _mm512_set1_epi16(offset));
        let length = moves.len() + set.len() as usize;
        // SAFETY: a `Move` is transparently a `u16`, and any value of one is sound.
        overshoot(moves, &unsafe { std::mem::transmute::<__m512i, [Move; 32]>(codes) });
        moves.truncate(length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    #[test]
    fn every_way_to_make_a_list_gives_the_same_moves() {
        for fen in [
            "3Q4/1Q3Q2/R6Q/2Q1Q3/6Q1/N2Q4/B4Qpp/BR1K2Nk w - -",
            "QQQQQQnk/Q5pp/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
            "k7/8/pppppppp/PPPPPPPP/pppppppp/PPPPPPPP/8/K7 b - -",
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1R1K b kq -",
        ] {
            let position = Position::from_fen(fen, Rules::Standard).unwrap();
            let (mut plain, mut batched) = (Vec::new(), MoveList::new());
            position.for_each_set(position.turn, Filter::ALL, |set| {
                set.for_each(|step| plain.push(step));
                append(set, &mut batched);
            });
            assert_eq!((&position.legal_moves()[..], &batched[..]), (&plain[..], &plain[..]));
        }
    }
}
