//! Finds a position in many games, and what was played from it.

use std::collections::BTreeMap;

use super::main_lines::{MainLine, MainLines};
use super::san::San;
use super::{Bitboard, Colour, FenError, Position, Role, Rules, Square};
use crate::interrupt::Interrupted;

impl Position {
    /// The pawns that have not moved.
    fn home_pawns(&self) -> Bitboard {
        let on_rank =
            |side: Colour| self.by_piece(side, Role::Pawn) & Bitboard::rank(side.nth_rank(1));
        on_rank(Colour::White) | on_rank(Colour::Black)
    }
}

/// A position to look for, as it stands under each of [`Rules::ALL`].
pub struct Wanted([Position; 3]);

impl From<Position> for Wanted {
    fn from(position: Position) -> Self {
        Self(Rules::ALL.map(|rules| Position { rules, ..position }))
    }
}

impl Wanted {
    /// What a FEN's castling rights mean depends on the rules, so each game reads them its own way.
    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        let Self(usual) = Position::from_fen(fen, Rules::Standard)?.into();
        Ok(Self(usual.map(|usual| Position::from_fen(fen, usual.rules).unwrap_or(usual))))
    }
}

impl MainLine<'_> {
    /// The half-moves played when a position first stands, and that position under this game's rules.
    ///
    /// Making every move would take several times as long, so only the occupied squares are followed.
    /// The moves are made when those match, or after one that may have changed a third square.
    fn first_occurrence(&self, wanted: &Wanted) -> Option<(usize, Position)> {
        let wanted = &wanted.0[self.start.rules as usize];
        let (mut position, mut ply) = (self.start, 0);
        while position != *wanted {
            let rest = Self { codes: &self.codes[ply..], ..*self };
            let plies = rest.plies_to_candidate(&position, wanted)?;
            rest.moves().take(plies).for_each(|step| position.play_or_pass_unchecked(step));
            ply += plies;
        }
        Some((ply, position))
    }

    /// How many of these moves from a position can be made before `wanted` has to be looked for.
    fn plies_to_candidate(&self, from: &Position, wanted: &Position) -> Option<usize> {
        let (mut occupied, mut ep_square) = (from.occupied(), from.ep_square.map(Square::index));
        let (kings, rooks) = (from.by_role(Role::King), from.castling);
        let (goal, home_pawns) = (wanted.occupied(), wanted.home_pawns());
        for (ply, step) in (1..).zip(self.moves()) {
            let (from, to) = (step.from(), step.to());
            occupied = occupied & !from.bit() | to.bit();
            // No pawn comes back to its home.
            if (home_pawns & (from.bit() | to.bit())).any() {
                return None;
            }
            let distance = from.index().abs_diff(to.index());
            let may_castle =
                rooks.any() & kings.contains(from) & ((distance == 2) | rooks.contains(to));
            let is_special = may_castle | (ep_square == Some(to.index())) | (from == to);
            if is_special | (occupied == goal) {
                return Some(ply);
            }
            ep_square = (distance == 16).then_some(from.index().midpoint(to.index()));
        }
        None
    }
}

impl MainLines<'_> {
    /// Writes for each game the half-moves played when the position first stands, or -1.
    pub fn reaching(&self, wanted: &Wanted, out: &mut [i64]) -> Result<(), Interrupted> {
        self.visit(out, &|_| 1, &|line, out, _: &mut ()| {
            out[0] = line.first_occurrence(wanted).map_or(-1, |(ply, _)| ply as i64);
        })
        .map(drop)
    }

    /// For each move made where a position first stands, how many games had each of `N` results.
    ///
    /// `results` has a number under `N` for each game.
    pub fn explore<const N: usize>(
        &self,
        wanted: &Wanted,
        results: &[u8],
    ) -> Result<BTreeMap<San, [i64; N]>, Interrupted> {
        let parts = self.totals(|line, counts: &mut BTreeMap<San, [i64; N]>| {
            if let Some((ply, position)) = line.first_occurrence(wanted)
                && let Some(step) = line.moves().nth(ply)
            {
                counts.entry(position.san(step)).or_insert([0; N])
                    [usize::from(results[line.row])] += 1;
            }
        })?;
        let mut all = BTreeMap::new();
        for (san, counts) in parts.into_iter().flatten() {
            let sums = all.entry(san).or_insert([0; N]);
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        Ok(all)
    }
}
