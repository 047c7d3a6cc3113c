//! What the games have in common: seats, endings, and built-in players to move for them.

use std::collections::TryReserveError;

use crate::illegal::IllegalMove;
use crate::interrupt::{Interrupt, Interrupted};
use crate::random::Draw;

/// The largest move limit that may be asked for.
pub const MAX_MOVES: u32 = 1_000_000_000;

/// How many moves are made between two looks for an interrupt.
pub const STRETCH: u32 = 4096;

/// Why a game ended. The numbers are stored in users' results, so they never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Termination {
    /// The knight reached the corner.
    Corner = 1,
    /// One token is left.
    LastToken,
    /// The king in check has no escape.
    Checkmate,
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// Seventy-five moves each without a capture or a pawn move.
    SeventyfiveMoves,
    /// The same position for the fifth time.
    FivefoldRepetition,
    /// A draw claimed after fifty moves each without a capture or a pawn move.
    FiftyMoves,
    /// A draw claimed for the same position three times.
    ThreefoldRepetition,
    /// Cut off unfinished.
    MoveLimit,
    /// A player failed to make a legal move.
    Forfeit,
    /// The player to move has no move left.
    NoMoves,
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// Why it ended.
    pub termination: Termination,
    /// The winning seat, counted from 0.
    pub winner: Option<usize>,
}

/// Where a move ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Landing {
    /// The square, counted along the rows from the top left.
    pub square: usize,
    /// Whether the move took something off the board.
    pub captures: bool,
}

/// Why a built-in player made no move.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NoMove {
    /// It chose an illegal move, or had none to offer.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// It was stopped while it thought.
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

/// A game that built-in players can play to its end.
pub trait Engine: Clone + Send + Sync {
    /// A built-in way to choose one seat's moves.
    type Player: Send + Sync;

    /// The move limit when none is given.
    const DEFAULT_MAX_MOVES: u32;

    /// How the game ended, or `None` while it goes on.
    fn ending(&self) -> Option<Ending>;

    /// How many seats there are.
    fn seats(&self) -> usize {
        2
    }

    /// The seat due to move, counted from 0.
    fn seat_to_move(&self) -> usize;

    /// How many moves have been made.
    fn moves_made(&self) -> usize;

    /// Plays until the game ends or `max_moves` more are made. There is one player a seat.
    #[inline(always)]
    fn play(
        &mut self,
        players: &[Self::Player],
        rng: &mut impl Draw,
        max_moves: u32,
        interrupt: &dyn Interrupt,
    ) -> Result<Option<Ending>, NoMove> {
        self.play_watched(players, rng, max_moves, interrupt, |_| {})
    }

    /// The same, and tells `watch` where each move ends.
    fn play_watched(
        &mut self,
        players: &[Self::Player],
        rng: &mut impl Draw,
        max_moves: u32,
        interrupt: &dyn Interrupt,
        watch: impl FnMut(Landing),
    ) -> Result<Option<Ending>, NoMove>;

    /// How many squares a move can end on.
    fn squares(&self) -> usize;

    /// Says that nobody will read the history of the moves to come, so they need only be counted.
    fn neglect_history(&mut self) {}

    /// Goes back to `earlier`, a state of this very game, without allocating.
    fn rewind(&mut self, earlier: &Self);

    /// Makes room to record more moves, so that a full memory is an error and not an abort.
    fn reserve(&mut self, moves: usize) -> Result<(), TryReserveError>;

    /// A copy, for which a full memory is an error and not an abort.
    fn try_clone(&self) -> Result<Self, TryReserveError>;

    /// The size of the parts of a copy that can grow large.
    fn size_in_bytes(&self) -> usize;
}

/// [`Engine::play`] for a game that is played a turn at a time.
#[inline(always)]
pub(crate) fn take_turns<E: Engine>(
    game: &mut E,
    max_moves: u32,
    mut turn: impl FnMut(&mut E) -> Result<(), NoMove>,
) -> Result<Option<Ending>, NoMove> {
    for _ in 0..max_moves {
        if let Some(ending) = game.ending() {
            return Ok(Some(ending));
        }
        turn(game)?;
    }
    Ok(game.ending())
}

/// One seat's moves in a game for two, as text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Script(pub Vec<String>);

impl Script {
    /// Which of the seat's moves is next. The game's length says, so a script keeps no state.
    pub fn next_index(&self, moves_made: usize) -> Result<usize, IllegalMove> {
        let index = moves_made / 2;
        let ran_out = || format!("the script has run out: it has no move number {}", index + 1);
        if index < self.0.len() { Ok(index) } else { Err(IllegalMove::because(ran_out())) }
    }

    /// The seat's next move.
    pub fn line(&self, moves_made: usize) -> Result<&str, IllegalMove> {
        Ok(&self.0[self.next_index(moves_made)?])
    }
}
