//! Finds a position in many games, and what was played from it.

use std::collections::BTreeMap;

use super::main_lines::{MainLine, MainLines};
use super::san::San;
use super::{Bitboard, Colour, FenError, Position, Role, Rules};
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
    fn first_occurrence(&self, wanted: &Wanted) -> Option<(usize, Position)> {
        let (wanted, mut position) = (wanted.0[self.start.rules as usize], self.start);
        let (pieces, home_pawns) = (wanted.occupied().len(), wanted.home_pawns());
        let mut moves = self.moves();
        for ply in 0.. {
            if position.colours == wanted.colours && position == wanted {
                return Some((ply, position));
            }
            // No piece comes back to the board, and no pawn to its home.
            if position.occupied().len() < pieces || (home_pawns & !position.home_pawns()).any() {
                break;
            }
            position.play_recorded(moves.next()?);
        }
        None
    }
}

impl MainLines<'_> {
    /// Writes for each game the half-moves played when the position first stands, or -1.
    pub fn reaching(&self, wanted: &Wanted, out: &mut [i64]) -> Result<(), Interrupted> {
        self.visit(
            out,
            |_| 1,
            |line, out, _: &mut ()| {
                out[0] = line.first_occurrence(wanted).map_or(-1, |(ply, _)| ply as i64);
            },
        )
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
