//! The funky game's exact odds, as an absorbing Markov chain.
//!
//! A *stage* is the part of the game in which one set of tokens is active. Its states are a dense
//! array with an axis for each token's square. For each stage, largest first, a linear system gives
//! the expected visits to its states, and the captures carry that weight into the smaller stages.

mod kernel;
mod lengths;
mod live;

use std::collections::{BTreeMap, TryReserveError};

use self::kernel::Kernel;
use super::{Board, Movement};
use crate::engine::Engine;
use crate::interrupt::Interrupt;
use crate::odds::solver::{self, add_scaled, zeros};
use crate::odds::{Exact, MAX_STATES, Odds, OddsError};

/// For each token's turn, the weight that enters a stage in each state.
type Inflow = Vec<Vec<f64>>;

/// A stage is keyed by a bit for each of its tokens, so its successors have smaller keys.
type Stages = BTreeMap<u32, Inflow>;

impl Exact for Board {
    fn odds(&self, movements: &[Movement], interrupt: &dyn Interrupt) -> Result<Odds, OddsError> {
        let chain = Chain::new(self, movements)?;
        let mut odds = Odds { win_probability: vec![0.0; self.seats()], mean_length: 0.0 };
        // Over all stages, their states add up to the arrangements.
        let (mut stages, mut states_done) = (chain.start()?, 0.0);
        while let Some((key, inflow)) = stages.pop_last() {
            let seats: Vec<_> = members(key).map(|token| chain.seats[token]).collect();
            if let [winner] = seats[..] {
                odds.win_probability[winner] = inflow[0].iter().sum::<f64>().clamp(0.0, 1.0);
                continue;
            }
            let mut stage = chain.stage(key);
            if may_never_end(seats.iter().map(|&seat| &movements[seat])) {
                stage.live = stage.live_states(interrupt)?;
            }
            let states = stage.states() as f64;
            let report = |share| {
                interrupt.report((states_done + share * states) / chain.arrangements as f64)
            };
            odds.mean_length +=
                stage.play(&inflow, interrupt, report, |mover, victim, captures| {
                    chain.enter_smaller(&mut stages, key, mover, victim, captures)
                })?;
            states_done += states;
        }
        Ok(odds)
    }

    fn lengths(
        &self,
        movements: &[Movement],
        most: usize,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<f64>, OddsError> {
        Chain::new(self, movements)?.lengths(most, interrupt)
    }
}

/// The active tokens, numbered in the order of play, and where they stand.
struct Chain {
    seats: Vec<usize>,
    kernels: Vec<Kernel>,
    cells: usize,
    arrangements: u64,
    turn: usize,
    state: usize,
}

impl Chain {
    fn new(board: &Board, movements: &[Movement]) -> Result<Self, OddsError> {
        let (seats, squares): (Vec<_>, Vec<_>) = board.active_tokens().unzip();
        let (tokens, size) = (seats.len(), board.size());
        let cells = usize::from(size).pow(2);
        let arrangements = (cells as u64 + 1).saturating_pow(tokens as u32);
        if arrangements.saturating_mul(tokens as u64) > MAX_STATES {
            return Err(OddsError::TooManyStates {
                cause: format!("{tokens} tokens on a board of {size}"),
                count: "tokens × (size² + 1)^tokens",
            });
        }
        let kernels = seats.iter().map(|&seat| Kernel::new(&movements[seat], size)).collect();
        let turn = seats.iter().take_while(|&&seat| seat != board.seat_to_move()).count();
        let state = squares.iter().fold(0, |state, square| state * cells + square.index(size));
        Ok(Self { seats, kernels, cells, arrangements, turn, state })
    }

    fn start(&self) -> Result<Stages, OddsError> {
        let (mut stages, all) = (Stages::new(), (1 << self.seats.len()) - 1);
        inflow_of(&mut stages, all, self.turn, self.cells)?[self.state] = 1.0;
        Ok(stages)
    }

    fn stage(&self, key: u32) -> Stage<'_> {
        let kernels = members(key).map(|token| &self.kernels[token]).collect();
        Stage { cells: self.cells, kernels, live: Vec::new() }
    }

    /// Carries the weight of a capture into the stage without the victim. It and the mover are
    /// numbered within their own stage.
    fn enter_smaller(
        &self,
        stages: &mut Stages,
        key: u32,
        mover: usize,
        victim: usize,
        captures: &[f64],
    ) -> Result<(), OddsError> {
        let smaller = key ^ 1 << members(key).nth(victim).expect("the victim is a member");
        let next = (mover - usize::from(victim < mover) + 1) % smaller.count_ones() as usize;
        add_scaled(inflow_of(stages, smaller, next, self.cells)?, captures, 1.0);
        Ok(())
    }
}

fn members(key: u32) -> impl Iterator<Item = usize> {
    (0..u32::BITS as usize).filter(move |token| key >> token & 1 == 1)
}

/// A jumper can land on anybody, and two tokens that step to every neighbour can always meet.
fn may_never_end<'a>(mut movements: impl Iterator<Item = &'a Movement> + Clone) -> bool {
    movements.clone().any(|movement| matches!(movement, Movement::Steps(_)))
        && !movements.any(|movement| matches!(movement, Movement::Jump { .. }))
}

fn inflow_of(
    stages: &mut Stages,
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
    /// What [`live_states`](Self::live_states) gave, or nothing if all are live.
    live: Vec<bool>,
}

impl Stage<'_> {
    /// Returns the mean number of moves made in the stage, and hands `leave` the mover, the victim
    /// and the weights of the smaller stage's states for each kind of capture.
    fn play(
        &self,
        inflow: &Inflow,
        interrupt: &dyn Interrupt,
        report: impl Fn(f64),
        leave: impl FnMut(usize, usize, &[f64]) -> Result<(), OddsError>,
    ) -> Result<f64, OddsError> {
        let mut entering = zeros(self.states())?;
        let mut scratch = zeros(entering.len())?;
        self.round(&mut entering, &mut scratch, inflow, interrupt, |_, _, _| Ok(()))?;
        let round = |weights: &mut Vec<f64>| {
            self.round(weights, &mut scratch, &[], interrupt, |_, _, _| Ok(())).map(drop)
        };
        let mut visits = solver::sum_of_powers(&entering, round, report)?;
        self.round(&mut visits, &mut scratch, inflow, interrupt, leave)
    }

    /// Moves every token once, and returns the total weight that was moved.
    ///
    /// Weight that can lead to no capture would be moved for ever: it is dropped, and the total is
    /// infinite.
    fn round(
        &self,
        weights: &mut Vec<f64>,
        scratch: &mut Vec<f64>,
        inflow: &[Vec<f64>],
        interrupt: &dyn Interrupt,
        mut leave: impl FnMut(usize, usize, &[f64]) -> Result<(), OddsError>,
    ) -> Result<f64, OddsError> {
        let mut moved = 0.0;
        for mover in 0..self.kernels.len() {
            interrupt.check()?;
            if let Some(entering) = inflow.get(mover) {
                add_scaled(weights, entering, 1.0);
                moved += solver::total(weights.iter().copied());
            }
            let live = self.live.chunks(weights.len()).nth(mover).unwrap_or_default();
            for (weight, _) in weights.iter_mut().zip(live).filter(|(_, is_live)| !**is_live) {
                if std::mem::take(weight) != 0.0 {
                    moved = f64::INFINITY;
                }
            }
            self.make_move(mover, weights, scratch, |victim, taken| leave(mover, victim, taken))?;
            std::mem::swap(weights, scratch);
        }
        Ok(moved)
    }

    /// Moves one token, and hands `leave` each victim with the weight that it takes from `after`.
    fn make_move(
        &self,
        mover: usize,
        before: &[f64],
        after: &mut [f64],
        mut leave: impl FnMut(usize, &[f64]) -> Result<(), OddsError>,
    ) -> Result<(), OddsError> {
        self.kernels[mover].apply(before, after, self.stride(mover))?;
        let mut victims = (0..self.kernels.len()).filter(|&victim| victim != mover);
        victims.try_for_each(|victim| leave(victim, &self.take_captures(after, mover, victim)?))
    }

    fn states(&self) -> usize {
        self.cells.pow(self.kernels.len() as u32)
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
        let odds = board.odds(&vec![Movement::Jump { may_stay: false }; 2], &Never).unwrap();
        assert!((odds.win_probability[0] - 8.0 / 15.0).abs() < 1e-12);
        assert!((odds.mean_length - 8.0).abs() < 1e-11);
    }
}
