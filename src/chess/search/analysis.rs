//! The best few moves, each with its score and the play that is expected to follow.

use super::Search;
use super::tree::{self, Stop, Tree};
use crate::chess::{Board, Move};
use crate::interrupt::{Interrupt, Interrupted};

/// A principal variation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variation {
    /// The move, and both sides' best play after it.
    pub moves: Vec<Move>,
    /// For the side to move, in hundredths of a pawn. It is beyond all of those for a mate.
    pub score: i32,
    /// How many half-moves a forced mate takes, for either side.
    pub mate_plies: Option<u32>,
    /// The depth that was finished.
    pub depth: u32,
}

impl Search {
    /// The `count` best moves, best first. Depth 1 is finished even if the nodes do not allow it.
    pub fn analyse(
        &self,
        board: &Board,
        count: usize,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<Variation>, Interrupted> {
        let mut tree = Tree::new(board, *self, interrupt);
        let mut first = Tree::new(board, Self { depth: 1, nodes: u64::MAX }, interrupt);
        let (mut best, mut finished) = (Vec::new(), 0);
        for depth in 1..=self.depth {
            let tree = if depth == 1 { &mut first } else { &mut tree };
            match tree.ranked(board.position(), depth, count) {
                Ok(ranked) => (best, finished) = (ranked, depth),
                Err(Stop::OutOfNodes) => break,
                Err(Stop::Interrupted) => return Err(Interrupted),
            }
            if best.iter().all(|&(score, _)| tree::is_mate_within(score, depth)) {
                break;
            }
        }
        let variation = |(score, step)| {
            let mate_plies = tree::mate_plies(score);
            let moves = line_after(board, step, finished, mate_plies, interrupt)?;
            Ok(Variation { moves, score, mate_plies, depth: finished })
        };
        best.into_iter().map(variation).collect()
    }
}

/// The tree keeps no lines, so each reply is found by a search of its own, a half-move less deep.
fn line_after(
    board: &Board,
    first: Move,
    depth: u32,
    mate_plies: Option<u32>,
    interrupt: &dyn Interrupt,
) -> Result<Vec<Move>, Interrupted> {
    let (mut board, mut line) = (board.clone(), vec![first]);
    board.push_unchecked(first);
    for plies_left in (1..mate_plies.unwrap_or(depth)).rev() {
        if board.outcome(false).is_some() {
            break;
        }
        let search = Search { depth: plies_left.min(depth), nodes: u64::MAX };
        let Some(&reply) = search.best_moves(&board, interrupt)?.first() else { break };
        board.push_unchecked(reply);
        line.push(reply);
    }
    Ok(line)
}
