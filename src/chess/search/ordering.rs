//! Guesses which moves are best. Trying them first saves time and never changes a score.

use super::evaluation::worth;
use crate::chess::moves::sort_moves;
use crate::chess::{Move, MoveList, Position, Role};

/// What earlier parts of one search have learnt.
pub struct Ordering {
    /// The best move last found in a position, by its key. A clash costs only a poor guess.
    hash_moves: Vec<Move>,
    /// By ply, the last two quiet moves that refuted a line.
    killers: Vec<[Move; 2]>,
    /// By a quiet move's target and piece, how much it has refuted.
    history: [[u16; 12]; 64],
}

impl Ordering {
    /// The memory is in proportion to the depth, since a shallow search takes microseconds.
    pub fn new(depth: u32, plies: usize) -> Self {
        Self {
            hash_moves: vec![Move::NULL; 1 << (2 * depth + 4).min(18)],
            killers: vec![[Move::NULL; 2]; plies],
            history: [[0; 12]; 64],
        }
    }

    /// Puts first the best move of last time, then captures, then quiet moves that have done well.
    pub fn sort(&self, position: &Position, key: u64, ply: usize, moves: &mut MoveList) {
        let hash_move = self.hash_moves[self.slot(key)];
        sort_moves(moves, |step| {
            let (class, score) = if step == hash_move {
                (3, 0)
            } else if is_tactical(position, step) {
                (2, mvv_lva(position, step))
            } else if self.killers[ply].contains(&step) {
                (1, 0)
            } else {
                (0, self.history[step.to().index()][mover(position, step)].into())
            };
            -((class << 20) + score)
        });
    }

    /// Notes the best move so far in the position with this key.
    pub fn note_best(&mut self, key: u64, step: Move) {
        let slot = self.slot(key);
        self.hash_moves[slot] = step;
    }

    /// Notes a move so good that the opponent will avoid the position.
    pub fn note_cutoff(&mut self, position: &Position, ply: usize, depth: u32, step: Move) {
        if is_tactical(position, step) {
            return;
        }
        if self.killers[ply][0] != step {
            self.killers[ply] = [step, self.killers[ply][0]];
        }
        let history = &mut self.history[step.to().index()][mover(position, step)];
        *history = history.saturating_add((depth * depth) as u16);
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.hash_moves.len() - 1)
    }
}

fn mover(position: &Position, step: Move) -> usize {
    6 * position.turn() as usize + position.role_on(step.from()) as usize
}

/// Whether a move captures or makes a queen.
pub fn is_tactical(position: &Position, step: Move) -> bool {
    step.promotion().map_or_else(|| position.is_capture(step), |role| role == Role::Queen)
}

/// The most valuable victim first, and for each victim the least valuable attacker.
pub fn mvv_lva(position: &Position, step: Move) -> i32 {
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
