//! The built-in chess players.

use super::{Board, Move, Notation, Search};
use crate::engine::{Engine, IllegalMove, NoMove, Script};
use crate::interrupt::Interrupt;
use crate::random::Draw;

/// A built-in way to choose moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Player {
    /// Any legal move, each as likely as the others.
    Random,
    /// The moves written down.
    Scripted(Script),
    /// One of the moves that look best.
    Search(Search),
}

impl Player {
    /// A legal move for the side to move.
    #[inline(always)]
    pub fn choose(
        &self,
        board: &Board,
        rng: &mut impl Draw,
        interrupt: &dyn Interrupt,
    ) -> Result<Move, NoMove> {
        let position = board.position();
        let no_move = || IllegalMove::because("there is no legal move");
        Ok(match self {
            Self::Random => position.random_move(rng).ok_or_else(no_move)?,
            Self::Scripted(script) => script.line(board.moves_made())?.resolve(position)?,
            Self::Search(search) => {
                let best = search.best_moves(board, interrupt)?;
                (!best.is_empty()).then(|| best[rng.pick(best.len())]).ok_or_else(no_move)?
            }
        })
    }
}
