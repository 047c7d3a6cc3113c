//! The walk through the game tree. A score is always that of the side to move.

use super::Search;
use super::evaluation::evaluate;
use super::ordering::{Ordering, is_tactical, loses_material, mvv_lva};
use crate::chess::draws::{FIFTY_MOVES, SEVENTYFIVE_MOVES};
use crate::chess::moves::sort_moves;
use crate::chess::{Bitboard, Board, Move, Position, Rules};
use crate::interrupt::Interrupt;

/// The score for mating now. Each half-move of delay costs one.
const MATE: i32 = 1_000_000;
const DRAW: i32 = 0;

/// How many half-moves of captures are followed beyond the depth. The last four only take back,
/// which keeps a board full of queens from taking for ever.
const CAPTURE_PLIES: u32 = 8;
const RECAPTURE_PLIES: u32 = 4;

const NODES_BETWEEN_CHECKS: u64 = 4096;

/// Why a search did not finish.
#[derive(Debug)]
pub enum Stop {
    OutOfNodes,
    Interrupted,
}

/// Whether a score is a mate, for either side, that no deeper search could shorten.
pub fn is_mate_within(score: i32, depth: u32) -> bool {
    score.abs() >= MATE - depth as i32
}

/// How many half-moves the mate takes, if the score is one.
pub fn mate_plies(score: i32) -> Option<u32> {
    (score.abs() > MATE / 2).then(|| MATE.abs_diff(score.abs()))
}

/// The scores that matter: the mover can get `alpha` elsewhere, and will not be allowed `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// The state of the search for one move.
pub struct Tree<'a> {
    /// The keys of the game's recent positions, then of the line being tried.
    keys: Vec<u64>,
    /// The half-move clock at which the game is drawn.
    clock_limit: u32,
    /// Until this ply, a check does not count towards the depth.
    extension_limit: usize,
    ordering: Ordering,
    nodes_left: u64,
    interrupt: &'a dyn Interrupt,
}

impl<'a> Tree<'a> {
    pub fn new(board: &Board, search: Search, interrupt: &'a dyn Interrupt) -> Self {
        let position = board.position();
        let clock_limit = match position.rules() {
            Rules::Exam => u32::MAX,
            _ if position.halfmove_clock() < FIFTY_MOVES => FIFTY_MOVES,
            // Nobody has claimed the draw, so the game goes on until it is forced.
            _ => SEVENTYFIVE_MOVES,
        };
        Self {
            keys: recent_keys(board),
            clock_limit,
            extension_limit: 0,
            ordering: Ordering::new(search.depth, 2 * search.depth as usize + 1),
            nodes_left: search.nodes,
            interrupt,
        }
    }

    /// The best score at a depth, and every move that gets it.
    pub fn root(&mut self, position: &Position, depth: u32) -> Result<(i32, Vec<Move>), Stop> {
        self.extension_limit = depth as usize;
        let (key, mut moves) = (position.key(), position.legal_moves());
        self.ordering.sort(position, key, 0, &mut moves);
        let (mut best, mut tied) = (-MATE, Vec::new());
        for &step in &moves {
            // One below the best, so that a tie is told from a worse move.
            let window = Window { alpha: best - 1, beta: MATE };
            let score =
                self.try_move(&position.after_unchecked(step), depth, 0, window, tied.is_empty())?;
            if score > best {
                best = score;
                tied.clear();
                self.ordering.note_best(key, step);
            }
            if score == best {
                tied.push(step);
            }
        }
        Ok((best, position.legal_moves().into_iter().filter(|step| tied.contains(step)).collect()))
    }

    /// The `count` best moves at a depth, with their scores, best first.
    pub fn ranked(
        &mut self,
        position: &Position,
        depth: u32,
        count: usize,
    ) -> Result<Vec<(i32, Move)>, Stop> {
        self.extension_limit = depth as usize;
        let (key, mut moves) = (position.key(), position.legal_moves());
        self.ordering.sort(position, key, 0, &mut moves);
        let mut ranked: Vec<(i32, Move)> = Vec::new();
        for &step in &moves {
            let alpha = ranked.get(count - 1).map_or(-MATE, |&(last, _)| last);
            let window = Window { alpha, beta: MATE };
            let score = self.try_move(
                &position.after_unchecked(step),
                depth,
                0,
                window,
                ranked.len() < count,
            )?;
            ranked.insert(ranked.partition_point(|&(better, _)| better >= score), (score, step));
            ranked.truncate(count);
        }
        ranked.iter().take(1).for_each(|&(_, best)| self.ordering.note_best(key, best));
        Ok(ranked)
    }

    /// The mover's score for going to `next`. Any move but the first is expected to be worse,
    /// which a window with nothing inside it proves more quickly.
    fn try_move(
        &mut self,
        next: &Position,
        depth: u32,
        ply: usize,
        window: Window,
        is_first: bool,
    ) -> Result<i32, Stop> {
        if !is_first && depth > 1 && window.beta > window.alpha + 1 {
            let narrow = Window { beta: window.alpha + 1, ..window };
            let score = -self.score(next, depth - 1, ply + 1, narrow.for_opponent())?;
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        Ok(-self.score(next, depth - 1, ply + 1, window.for_opponent())?)
    }

    /// Exact inside the window; outside it, a bound on the side that it fell.
    fn score(
        &mut self,
        position: &Position,
        depth: u32,
        ply: usize,
        mut window: Window,
    ) -> Result<i32, Stop> {
        let key = position.key();
        if self.is_drawn(position, key) {
            return self.count_node().map(|()| DRAW);
        }
        let depth = depth + u32::from(ply <= self.extension_limit && position.is_check());
        if depth == 0 {
            return self.quiescence(position, CAPTURE_PLIES, Bitboard::ALL, ply, window);
        }
        self.count_node()?;
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(score_without_a_move(position, ply));
        }
        self.ordering.sort(position, key, ply, &mut moves);
        self.keys.push(key);
        let mut best = -MATE;
        for (index, &step) in moves.iter().enumerate() {
            best = best.max(self.try_move(
                &position.after_unchecked(step),
                depth,
                ply,
                window,
                index == 0,
            )?);
            if best > window.alpha {
                window.alpha = best;
                self.ordering.note_best(key, step);
            }
            if best >= window.beta {
                self.ordering.note_cutoff(position, ply, depth, step);
                break;
            }
        }
        self.keys.pop();
        Ok(best)
    }

    /// Quiescence: the mover may stop, or capture on one of the `targets`. A check must be met.
    fn quiescence(
        &mut self,
        position: &Position,
        plies_left: u32,
        targets: Bitboard,
        ply: usize,
        mut window: Window,
    ) -> Result<i32, Stop> {
        self.count_node()?;
        if !position.has_legal_move() {
            return Ok(score_without_a_move(position, ply));
        } else if position.is_insufficient_material() {
            return Ok(DRAW);
        }
        let must_move = plies_left > 0 && position.is_check();
        let mut best = if must_move { -MATE } else { evaluate(position) };
        if best >= window.beta || plies_left == 0 {
            return Ok(best);
        }
        let targets = if must_move { Bitboard::ALL } else { targets & tactical_targets(position) };
        let mut moves = position.legal_moves_between(Bitboard::ALL, targets);
        if !must_move {
            moves
                .retain(|&mut step| is_tactical(position, step) && !loses_material(position, step));
        }
        sort_moves(&mut moves, |step| -mvv_lva(position, step));
        for &step in &moves {
            window.alpha = window.alpha.max(best);
            let may_take_any = plies_left > RECAPTURE_PLIES + 1;
            let targets = if may_take_any { Bitboard::ALL } else { step.to().bit() };
            let (next, theirs) = (position.after_unchecked(step), window.for_opponent());
            best = best.max(-self.quiescence(&next, plies_left - 1, targets, ply + 1, theirs)?);
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    /// One repetition counts as a draw: what can be repeated once can be repeated again. Under the
    /// exam rules it ends nothing, but gains nothing either.
    fn is_drawn(&self, position: &Position, key: u64) -> bool {
        let clock = position.halfmove_clock();
        self.keys.iter().rev().take(clock as usize).any(|&earlier| earlier == key)
            || position.is_insufficient_material()
            || clock >= self.clock_limit && !position.is_checkmate()
    }

    fn count_node(&mut self) -> Result<(), Stop> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stop::OutOfNodes)?;
        if self.nodes_left.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.interrupt.check().map_err(|_| Stop::Interrupted)?;
        }
        Ok(())
    }
}

fn score_without_a_move(position: &Position, ply: usize) -> i32 {
    if position.is_check() { ply as i32 - MATE } else { DRAW }
}

/// The squares on which the mover might capture or promote.
fn tactical_targets(position: &Position) -> Bitboard {
    let us = position.turn();
    let ep_square = position.ep_square.map_or(Bitboard::EMPTY, |square| square.bit());
    position.by_colour(!us) | Bitboard::rank(us.nth_rank(7)) | ep_square
}

/// The positions that could come again, the present one last. The exam rules set no end to them,
/// so the oldest are left out.
fn recent_keys(board: &Board) -> Vec<u64> {
    let plies = &board.plies[board.present.anchor_ply..];
    let (old, recent) = plies.split_at(plies.len().saturating_sub(SEVENTYFIVE_MOVES as usize));
    let mut position = board.present.anchor;
    old.iter().for_each(|ply| position.play_or_pass_unchecked(ply.step));
    let mut keys = vec![position.key()];
    for ply in recent {
        position.play_or_pass_unchecked(ply.step);
        keys.push(position.key());
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interrupt::Never;
    use crate::random::ChaCha;

    /// The same tree with no pruning and no ordering.
    fn minimax(tree: &mut Tree<'_>, position: &Position, depth: u32, ply: usize) -> i32 {
        if tree.is_drawn(position, position.key()) {
            return DRAW;
        }
        let depth = depth + u32::from(ply <= tree.extension_limit && position.is_check());
        if depth == 0 {
            let open = Window { alpha: -MATE, beta: MATE };
            return tree.quiescence(position, CAPTURE_PLIES, Bitboard::ALL, ply, open).unwrap();
        }
        tree.keys.push(position.key());
        let score = |step| -minimax(tree, &position.after_unchecked(step), depth - 1, ply + 1);
        let best = position.legal_moves().into_iter().map(score).max();
        tree.keys.pop();
        best.unwrap_or_else(|| score_without_a_move(position, ply))
    }

    #[test]
    fn pruning_changes_neither_the_score_nor_the_ties() {
        for (stream, rules) in (0..9).zip(Rules::ALL.into_iter().cycle()) {
            let (mut board, mut rng) = (Board::new(Position::start(rules)), ChaCha::new(5, stream));
            for _ in 0..25 * stream {
                let step = board.position().random_move(&mut rng);
                step.into_iter().for_each(|step| board.push_unchecked(step));
            }
            let (position, depth) = (board.position(), 3);
            let mut tree = Tree::new(&board, Search { depth, nodes: u64::MAX }, &Never);
            let (best, tied) = tree.root(position, depth).unwrap();
            for step in position.legal_moves() {
                let score = -minimax(&mut tree, &position.after_unchecked(step), depth - 1, 1);
                assert!(score <= best);
                assert_eq!(score == best, tied.contains(&step), "{step} in\n{position}");
            }
        }
    }
}
