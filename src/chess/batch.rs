//! Many games of chess that move in step, and start again as they end.

use std::collections::TryReserveError;

use super::{ACTIONS, Bitboard, Board, MoveList, Notation, Position};
use crate::engine::{Engine, Termination};
use crate::illegal::IllegalMove;

/// Games that share a start and a move limit. None of them is ever over.
#[derive(Debug, Clone)]
pub struct Batch {
    start: Board,
    max_moves: u32,
    boards: Vec<Board>,
    endings: Vec<Option<Termination>>,
}

impl Batch {
    /// The most games that may be asked for. Their action mask takes 1.2 GB.
    pub const MAX_GAMES: usize = 1 << 18;

    /// Games at their start, or `None` if no move can be played from it.
    pub fn new(start: Position, games: usize, max_moves: u32) -> Option<Self> {
        let start = Board::new(start);
        let (boards, endings) = (vec![start.clone(); games], vec![None; games]);
        termination(&start, max_moves).is_none().then_some(Self {
            start,
            max_moves,
            boards,
            endings,
        })
    }

    /// Where every game starts.
    pub fn start(&self) -> &Position {
        self.start.position()
    }

    /// After how many half-moves a game is cut off.
    pub fn max_moves(&self) -> u32 {
        self.max_moves
    }

    /// The games under way.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// For each game, how the last step ended it, if it did.
    pub fn endings(&self) -> &[Option<Termination>] {
        &self.endings
    }

    /// Starts every game again.
    pub fn reset(&mut self) {
        self.boards.iter_mut().for_each(|board| board.rewind(&self.start));
        self.endings.fill(None);
    }

    /// Converts one item for each game, given that game's position. A refusal names the game.
    pub fn for_each_game<Item, Output>(
        &self,
        items: impl IntoIterator<Item = Item>,
        convert: impl Fn(&Position, Item) -> Result<Output, IllegalMove>,
    ) -> Result<Vec<Output>, IllegalMove> {
        let mut outputs = Vec::with_capacity(self.boards.len());
        for (game, (board, item)) in self.boards.iter().zip(items).enumerate() {
            let named = |illegal: IllegalMove| illegal.within(format_args!("game {game}"));
            outputs.push(convert(board.position(), item).map_err(named)?);
        }
        Ok(outputs)
    }

    /// Fills a row of [`ACTIONS`] bytes for each game, with 1 for its legal actions and else 0.
    pub fn write_action_masks(&self, masks: &mut [i8]) {
        // The masks push the generator's tables out of the cache, so many games are listed first.
        const GAMES_AT_ONCE: usize = 1024;
        let (mut moves, mut actions, mut counts) = (MoveList::new(), Vec::new(), Vec::new());
        // A mask is made here, in the cache, so that the large array is written only once.
        let mut row = [0; ACTIONS];
        let parts = masks.chunks_mut(GAMES_AT_ONCE * ACTIONS);
        for (boards, masks) in self.boards.chunks(GAMES_AT_ONCE).zip(parts) {
            for position in boards.iter().map(Board::position) {
                moves.clear();
                position.append_moves(Bitboard::ALL, Bitboard::ALL, &mut moves);
                actions.extend(moves.iter().map(|&step| position.encode(step) as u16));
                counts.push(moves.len());
            }
            let mut listed = &actions[..];
            for (mask, count) in masks.chunks_exact_mut(ACTIONS).zip(counts.drain(..)) {
                let legal = listed.split_off(..count).expect("the counts add up");
                legal.iter().for_each(|&action| row[usize::from(action)] = 1);
                mask.copy_from_slice(&row);
                legal.iter().for_each(|&action| row[usize::from(action)] = 0);
            }
            actions.clear();
        }
    }

    /// Makes room for one more step, so that a full memory is an error and not an abort.
    pub fn reserve(&mut self) -> Result<(), TryReserveError> {
        self.boards.iter_mut().try_for_each(|board| board.reserve(1))
    }

    /// Plays one action in each game, or none at all if any is illegal.
    pub fn step(&mut self, actions: &[usize]) -> Result<(), IllegalMove> {
        let moves = self.for_each_game(actions, |position, &action| position.decode(action))?;
        for ((board, ending), step) in self.boards.iter_mut().zip(&mut self.endings).zip(moves) {
            board.push_unchecked(step);
            *ending = termination(board, self.max_moves);
            if ending.is_some() {
                board.rewind(&self.start);
            }
        }
        Ok(())
    }

    /// Puts back a saved game.
    pub fn resume(
        &mut self,
        game: usize,
        moves: impl IntoIterator<Item: Notation>,
        ending: Option<Termination>,
    ) -> Result<(), IllegalMove> {
        let mut board = self.start.clone();
        board.push(moves)?;
        if termination(&board, self.max_moves).is_some() {
            return Err(IllegalMove::because(format!("game {game} is over")));
        }
        (self.boards[game], self.endings[game]) = (board, ending);
        Ok(())
    }
}

#[inline(always)]
fn termination(board: &Board, max_moves: u32) -> Option<Termination> {
    let is_cut_off = board.moves_made() >= max_moves as usize;
    board.ending().map(|ending| ending.termination).or(is_cut_off.then_some(Termination::MoveLimit))
}
