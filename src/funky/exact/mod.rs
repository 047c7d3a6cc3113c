//! The funky game's exact odds, as an absorbing Markov chain.
//!
//! A *stage* is the part of the game in which one set of tokens is active. Its states are a dense
//! array with an axis for each token's square. For each stage, largest first, a linear system gives
//! the expected visits to its states, and the captures carry that weight into the smaller stages.

mod kernel;
mod solver;

use std::collections::{BTreeMap, TryReserveError};

use self::kernel::Kernel;
use self::solver::{add_scaled, zeros};
use super::{Board, Movement};
use crate::engine::{Engine, Odds};
use crate::interrupt::{Interrupt, Interrupted};

/// The most states that a chain may have: tokens × (squares + 1) ^ tokens.
pub const MAX_STATES: u64 = 25_000_000;

/// Why there are no odds.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum OddsError {
    #[error(
        "{tokens} tokens on a board of {size} make more than the {MAX_STATES} states that exact \
         odds allow, counted as tokens × (size² + 1)^tokens: use simulate instead"
    )]
    TooManyStates { tokens: usize, size: u16 },
    #[error("there is not enough memory for exact odds: use simulate instead")]
    Memory(#[from] TryReserveError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

/// For each token's turn, the weight that enters a stage in each state.
type Inflow = Vec<Vec<f64>>;

impl Board {
    /// The odds from here, given each seat's movement. At least two tokens must be active.
    pub fn odds(
        &self,
        movements: &[Movement],
        interrupt: &dyn Interrupt,
    ) -> Result<Odds, OddsError> {
        let (seats, squares): (Vec<_>, Vec<_>) = self.active_tokens().unzip();
        let (tokens, size) = (seats.len(), self.size());
        let cells = usize::from(size).pow(2);
        let arrangements = (cells as u64 + 1).saturating_pow(tokens as u32);
        if arrangements.saturating_mul(tokens as u64) > MAX_STATES {
            return Err(OddsError::TooManyStates { tokens, size });
        }
        let kernels: Vec<_> =
            seats.iter().map(|&seat| Kernel::new(movements[seat], size)).collect();

        // A stage is keyed by a bit for each of its tokens, so its successors have smaller keys.
        let mut stages = BTreeMap::<u32, Inflow>::new();
        let turn = seats.iter().take_while(|&&seat| seat != self.seat_to_move()).count();
        let state = squares.iter().fold(0, |state, square| state * cells + square.index(size));
        inflow_of(&mut stages, (1 << tokens) - 1, turn, cells)?[state] = 1.0;

        let mut odds = Odds { win_probability: vec![0.0; self.seats()], mean_length: 0.0 };
        while let Some((key, inflow)) = stages.pop_last() {
            let members: Vec<_> = (0..tokens).filter(|token| key >> token & 1 == 1).collect();
            if let [winner] = members[..] {
                odds.win_probability[seats[winner]] = inflow[0].iter().sum::<f64>().clamp(0.0, 1.0);
                continue;
            }
            let stage =
                Stage { cells, kernels: members.iter().map(|&token| &kernels[token]).collect() };
            odds.mean_length += stage.play(&inflow, interrupt, |mover, victim, captures| {
                let survivors = members.len() - 1;
                let next = (mover - usize::from(victim < mover) + 1) % survivors;
                let smaller = key ^ 1 << members[victim];
                add_scaled(inflow_of(&mut stages, smaller, next, cells)?, captures, 1.0);
                Ok(())
            })?;
        }
        Ok(odds)
    }
}

fn inflow_of(
    stages: &mut BTreeMap<u32, Inflow>,
    key: u32,
    turn: usize,
    cells: usize,
) -> Result<&mut [f64], TryReserveError> {
    let tokens = key.count_ones();
    let weights = &mut stages.entry(key).or_insert_with(|| vec![Vec::new(); tokens as usize])[turn];
    if weights.is_empty() {
        *weights = zeros(cells.pow(tokens))?;
    }
    Ok(weights)
}

struct Stage<'a> {
    cells: usize,
    /// In the order of play. The first token's axis varies slowest.
    kernels: Vec<&'a Kernel>,
}

impl Stage<'_> {
    /// Returns the mean number of moves made in the stage, and hands `leave` the mover, the victim
    /// and the weights of the smaller stage's states for each kind of capture.
    fn play(
        &self,
        inflow: &Inflow,
        interrupt: &dyn Interrupt,
        leave: impl FnMut(usize, usize, &[f64]) -> Result<(), OddsError>,
    ) -> Result<f64, OddsError> {
        let mut entering = zeros(self.cells.pow(self.kernels.len() as u32))?;
        let mut scratch = zeros(entering.len())?;
        self.round(&mut entering, &mut scratch, inflow, interrupt, |_, _, _| Ok(()))?;
        let mut visits = solver::sum_of_powers(entering, |weights| {
            self.round(weights, &mut scratch, &[], interrupt, |_, _, _| Ok(())).map(drop)
        })?;
        self.round(&mut visits, &mut scratch, inflow, interrupt, leave)
    }

    /// Moves every token once, and returns the total weight that was moved.
    fn round(
        &self,
        weights: &mut Vec<f64>,
        scratch: &mut Vec<f64>,
        inflow: &[Vec<f64>],
        interrupt: &dyn Interrupt,
        mut leave: impl FnMut(usize, usize, &[f64]) -> Result<(), OddsError>,
    ) -> Result<f64, OddsError> {
        let mut moved = 0.0;
        for (mover, kernel) in self.kernels.iter().enumerate() {
            interrupt.check()?;
            if let Some(entering) = inflow.get(mover) {
                add_scaled(weights, entering, 1.0);
                moved += solver::total(weights.iter().copied());
            }
            kernel.apply(weights, scratch, self.stride(mover))?;
            std::mem::swap(weights, scratch);
            for victim in (0..self.kernels.len()).filter(|&victim| victim != mover) {
                leave(mover, victim, &self.take_captures(weights, mover, victim)?)?;
            }
        }
        Ok(moved)
    }

    fn stride(&self, token: usize) -> usize {
        self.cells.pow((self.kernels.len() - 1 - token) as u32)
    }

    /// Removes the states in which the two share a square, and returns them without the victim's axis.
    fn take_captures(
        &self,
        weights: &mut [f64],
        mover: usize,
        victim: usize,
    ) -> Result<Vec<f64>, TryReserveError> {
        let (mover_stride, victim_stride) = (self.stride(mover), self.stride(victim));
        let mut captures = zeros(weights.len() / self.cells)?;
        for (smaller, captured) in captures.iter_mut().enumerate() {
            let state =
                smaller / victim_stride * victim_stride * self.cells + smaller % victim_stride;
            let square = state / mover_stride % self.cells;
            *captured = std::mem::take(&mut weights[state + square * victim_stride]);
        }
        Ok(captures)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::funky::{Square, Symbol};
    use crate::interrupt::Never;

    #[test]
    fn two_jumpers_follow_the_geometric_law() {
        let mut board = Board::new(3).unwrap();
        for (column, symbol) in (0..).zip(["a", "b"]) {
            board.place(Symbol::new(symbol).unwrap(), Square::new(0, column)).unwrap();
        }
        let odds = board.odds(&[Movement::Jump { may_stay: false }; 2], &Never).unwrap();
        assert!((odds.win_probability[0] - 8.0 / 15.0).abs() < 1e-12);
        assert!((odds.mean_length - 8.0).abs() < 1e-11);
    }
}
