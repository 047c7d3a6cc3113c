//! Guesses which moves are best. Trying them first saves time and never changes a score.

use std::cmp::Reverse;

use super::evaluation::worth;
use crate::chess::{Move, Position, Role};

/// What earlier parts of one search have learnt.
pub struct Ordering {
    /// The best move last found in a position, by its key. A clash costs only a poor guess.
    best: Vec<Move>,
    /// By ply, the last two quiet moves that refuted a line.
    killers: Vec<[Move; 2]>,
    /// By a quiet move's target and piece, how much it has refuted.
    merit: [[u16; 12]; 64],
}

impl Ordering {
    /// The memory is in proportion to the depth, since a shallow search takes microseconds.
    pub fn new(depth: u32, plies: usize) -> Self {
        Self {
            best: vec![Move::NULL; 1 << (2 * depth + 4).min(18)],
            killers: vec![[Move::NULL; 2]; plies],
            merit: [[0; 12]; 64],
        }
    }

    /// Puts first the best move of last time, then captures, then quiet moves that have done well.
    pub fn sort(&self, position: &Position, key: u64, ply: usize, moves: &mut [Move]) {
        let best = self.best[self.slot(key)];
        moves.sort_by_cached_key(|&step| {
            Reverse(if step == best {
                (3, 0)
            } else if is_forcing(position, step) {
                (2, ordering_score(position, step))
            } else if self.killers[ply].contains(&step) {
                (1, 0)
            } else {
                (0, self.merit[step.to().index()][mover(position, step)].into())
            })
        });
    }

    /// Notes the best move so far in the position with this key.
    pub fn note_best(&mut self, key: u64, step: Move) {
        let slot = self.slot(key);
        self.best[slot] = step;
    }

    /// Notes a move so good that the opponent will avoid the position.
    pub fn note_refutation(&mut self, position: &Position, ply: usize, depth: u32, step: Move) {
        if is_forcing(position, step) {
            return;
        }
        if self.killers[ply][0] != step {
            self.killers[ply] = [step, self.killers[ply][0]];
        }
        let merit = &mut self.merit[step.to().index()][mover(position, step)];
        *merit = merit.saturating_add((depth * depth) as u16);
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.best.len() - 1)
    }
}

fn mover(position: &Position, step: Move) -> usize {
    6 * position.turn() as usize + position.role_on(step.from()) as usize
}

/// Whether a move captures or makes a queen.
pub fn is_forcing(position: &Position, step: Move) -> bool {
    step.promotion().map_or_else(|| position.is_capture(step), |role| role == Role::Queen)
}

/// The most valuable victim first, and for each victim the least valuable attacker.
pub fn ordering_score(position: &Position, step: Move) -> i32 {
    8 * gain(position, step) - position.role_on(step.from()) as i32
}

/// Whether a capture gives a piece for a much cheaper one that is defended.
pub fn loses_material(position: &Position, step: Move) -> bool {
    let vacated = position.occupied() ^ step.from().bit();
    worth(position.role_on(step.from())) > gain(position, step) + worth(Role::Pawn)
        && position.attackers(step.to(), !position.turn(), vacated).any()
}

fn gain(position: &Position, step: Move) -> i32 {
    // The empty square of an en passant capture reads as a pawn.
    let victim = position.is_capture(step).then(|| position.role_on(step.to()));
    victim.map_or(0, worth) + step.promotion().map_or(0, worth)
}
