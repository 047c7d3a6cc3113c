//! Writes the generator's sets out as a list of moves.
//!
//! A loop over a set's few moves would end in a mispredicted branch, so a fixed number are written
//! and the surplus is dropped.

use super::movegen::{Filter, MoveSet, Origin};
use super::{Bitboard, Move, MoveList, Position, Role};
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
    let Some((factor, offset)) = code_terms(set.origin) else {
        return set.for_each(|step| moves.push(step));
    };
    // Pawns come in four sets, which are mostly small.
    if set.role == Role::Pawn {
        append_in_batches::<4>(set, factor, offset, moves);
    } else {
        append_in_batches::<8>(set, factor, offset, moves);
    }
}

#[inline(always)]
fn append_in_batches<const N: usize>(set: MoveSet, factor: i16, offset: i16, moves: &mut MoveList) {
    const LANES: u64 = 0x0001_0001_0001_0001;
    let (length, mut targets) = (moves.len() + set.len() as usize, set.targets.0);
    loop {
        // `array::from_fn` would not be inlined, and so would lose the CPU's bit instructions.
        let mut batch = [Move::NULL; N];
        for four in batch.as_chunks_mut::<4>().0 {
            let mut squares = 0;
            for lane in 0..4 {
                squares |= u64::from(targets.trailing_zeros()) << (16 * lane);
                targets &= targets.wrapping_sub(1);
            }
            // No lane's code is negative or overflows, so all four are worked out at once.
            let codes = (squares * factor as u64).wrapping_add(LANES.wrapping_mul(offset as u64));
            for (lane, step) in four.iter_mut().enumerate() {
                *step = Move((codes >> (16 * lane)) as u16);
            }
        }
        overshoot(moves, &batch);
        if targets == 0 {
            return moves.truncate(length);
        }
    }
}

/// A move's code is `from + 64 × to`, and a pawn's `from` is `to − step`. So unless it promotes,
/// the code is `to × factor + offset`.
#[inline(always)]
fn code_terms(origin: Origin) -> Option<(i16, i16)> {
    match origin {
        Origin::Square(from) => Some((64, from.index() as i16)),
        Origin::Step(step) => Some((65, -i16::from(step))),
        Origin::PromotingStep(_) => None,
    }
}

#[inline(always)]
fn overshoot<const N: usize>(moves: &mut MoveList, batch: &[Move; N]) {
    moves.try_extend_from_slice(batch).expect("a move list has room to overshoot");
}

/// With AVX-512 one instruction turns a set into its squares. No set has more than 32.
#[cfg(target_arch = "x86_64")]
mod wide {
    use std::arch::x86_64::*;

    use super::{Filter, Move, MoveList, MoveSet, Position, code_terms, overshoot};

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn append_moves(position: &Position, wanted: Filter, moves: &mut MoveList) {
        position.for_each_set(position.turn, wanted, |set| append(set, moves));
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
    fn append(set: MoveSet, moves: &mut MoveList) {
        let Some((factor, offset)) = code_terms(set.origin) else {
            return super::append(set, moves);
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
