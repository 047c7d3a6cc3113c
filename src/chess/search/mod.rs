//! An opponent: alpha-beta to a fixed depth, then captures until the position is quiet.
//!
//! The search draws no random number. It names all the moves that tie for best, and its caller
//! picks one.

mod analysis;
mod evaluation;
mod ordering;
mod tree;

use super::{Board, Move};
use crate::interrupt::{Interrupt, Interrupted};
pub use analysis::Variation;
use tree::{Stop, Tree};

/// How far to look ahead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Search {
    /// In half-moves, from 1 to [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub depth: u32,
    /// The most positions to visit for one move.
    pub nodes: u64,
}

impl Search {
    /// The greatest depth that may be asked for. It bounds the recursion, not the time.
    pub const MAX_DEPTH: u32 = 64;

    /// The moves that tie for best, in the order of the legal moves. None if there is no move.
    ///
    /// Each depth is searched in turn. When the nodes run out, the last that was finished counts.
    ///
    /// ```
    /// use boardwright::{chess::{Board, Search}, interrupt::Never};
    ///
    /// let mut board = Board::default();
    /// board.push(["f3", "e5", "g4"]).unwrap();
    /// let best = Search { depth: 3, nodes: u64::MAX }.best_moves(&board, &Never).unwrap();
    /// assert_eq!(best[0].to_string(), "d8h4");
    /// ```
    pub fn best_moves(
        &self,
        board: &Board,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<Move>, Interrupted> {
        interrupt.check()?;
        let mut best = board.position().legal_moves().to_vec();
        if best.len() <= 1 || board.position().is_insufficient_material() {
            return Ok(best);
        }
        let mut tree = Tree::new(board, *self, interrupt);
        for depth in 1..=self.depth {
            match tree.root(board.position(), depth) {
                Ok((score, moves)) => {
                    best = moves;
                    if tree::is_mate_within(score, depth) {
                        break;
                    }
                }
                Err(Stop::OutOfNodes) => break,
                Err(Stop::Interrupted) => return Err(Interrupted),
            }
        }
        Ok(best)
    }
}
