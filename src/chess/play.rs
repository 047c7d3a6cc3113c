//! The built-in chess players, and whole games between them.

use std::collections::TryReserveError;

use super::{Board, Move, Notation, Search};
use crate::engine::{Ending, Engine, Landing, NoMove, Script, take_turns};
use crate::illegal::IllegalMove;
use crate::interrupt::Interrupt;
use crate::memory::try_to_vec;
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

impl Engine for Board {
    type Player = Player;

    /// More half-moves than the FIDE laws let any game last.
    const DEFAULT_MAX_MOVES: u32 = 20_000;

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        self.outcome(false)
    }

    #[inline(always)]
    fn seat_to_move(&self) -> usize {
        self.position().turn as usize
    }

    fn moves_made(&self) -> usize {
        self.plies.len()
    }

    #[inline(always)]
    fn play_watched(
        &mut self,
        players: &[Player],
        rng: &mut impl Draw,
        max_moves: u32,
        interrupt: &dyn Interrupt,
        mut watch: impl FnMut(Landing),
    ) -> Result<Option<Ending>, NoMove> {
        take_turns(
            self,
            max_moves,
            #[inline(always)]
            |board| {
                let step = players[board.seat_to_move()].choose(board, rng, interrupt)?;
                watch(board.position().landing(step));
                board.push_unchecked(step);
                Ok(())
            },
        )
    }

    fn rewind(&mut self, earlier: &Self) {
        self.undo(earlier.present, earlier.plies.len());
    }

    fn squares(&self) -> usize {
        64
    }

    fn reserve(&mut self, moves: usize) -> Result<(), TryReserveError> {
        self.plies.try_reserve(moves)
    }

    fn try_clone(&self) -> Result<Self, TryReserveError> {
        Ok(Self { plies: try_to_vec(&self.plies)?, ..*self })
    }

    fn size_in_bytes(&self) -> usize {
        size_of_val(&self.plies[..])
    }
}
