//! Lets the built-in movements play a board.

use std::collections::TryReserveError;

use super::{Board, Cell};
use crate::engine::{Ending, Engine, Landing, NoMove, Termination};
use crate::funky::{Movement, Square};
use crate::interrupt::Interrupt;
use crate::memory::try_to_vec;
use crate::random::Draw;

/// About what a token takes, with its placement and two copies of its symbol.
const TOKEN_BYTES: usize = 160;

impl Engine for Board {
    type Player = Movement;

    const DEFAULT_MAX_MOVES: u32 = 1_000_000;

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        let winner = Some(self.first_active);
        (self.active == 1).then_some(Ending { termination: Termination::LastToken, winner })
    }

    fn seats(&self) -> usize {
        self.tokens.len()
    }

    #[inline(always)]
    fn seat_to_move(&self) -> usize {
        self.last_mover.map_or(self.first_active, |seat| self.tokens[seat].next as usize)
    }

    /// A turn that was passed counts as a move, though the history has no record of it.
    fn moves_made(&self) -> usize {
        self.history.len() + self.passes as usize
    }

    #[inline(always)]
    fn play_watched(
        &mut self,
        movements: &[Movement],
        rng: &mut impl Draw,
        max_moves: u32,
        _: &dyn Interrupt,
        mut watch: impl FnMut(Landing),
    ) -> Result<Option<Ending>, NoMove> {
        let mut moves_left = max_moves;
        while self.active > 1 && moves_left > 0 {
            moves_left -= 1;
            let (seat, to) = match (self.active, self.is_history_neglected) {
                (2, true) => self.play_unrecorded::<2>(movements, rng, &mut moves_left, &mut watch),
                (3, true) => self.play_unrecorded::<3>(movements, rng, &mut moves_left, &mut watch),
                _ => {
                    let seat = self.seat_to_move();
                    (
                        seat,
                        movements[seat].borrowed().target(self.tokens[seat].square, self.size, rng),
                    )
                }
            };
            let captures = self.relocate(seat, to).is_some();
            watch(Landing { square: to.index(self.size), captures });
        }
        Ok(self.ending())
    }

    fn neglect_history(&mut self) {
        self.is_history_neglected = true;
    }

    #[inline(always)]
    fn rewind(&mut self, earlier: &Self) {
        for seat in 0..self.tokens.len() {
            self.set_cell(self.tokens[seat].square, 0);
        }
        self.tokens.clone_from(&earlier.tokens);
        for (seat, square) in earlier.active_tokens() {
            self.set_cell(square, seat as Cell + 1);
        }
        self.active = earlier.active;
        self.first_active = earlier.first_active;
        self.last_mover = earlier.last_mover;
        self.history.truncate(earlier.history.len());
        self.passes = earlier.passes;
    }

    fn squares(&self) -> usize {
        self.cells.len()
    }

    fn reserve(&mut self, moves: usize) -> Result<(), TryReserveError> {
        self.history.try_reserve(moves)
    }

    fn try_clone(&self) -> Result<Self, TryReserveError> {
        Ok(Self {
            cells: try_to_vec(&self.cells)?,
            history: try_to_vec(&self.history)?,
            tokens: self.tokens.clone(),
            placements: self.placements.clone(),
            symbols: self.symbols.clone(),
            ..*self
        })
    }

    fn size_in_bytes(&self) -> usize {
        size_of_val(&self.cells[..])
            + size_of_val(&self.history[..])
            + self.tokens.len() * TOKEN_BYTES
    }
}

impl Board {
    /// Makes up to `moves_left` unrecorded moves of `N` active tokens, while none meets another.
    /// Returns the next move unmade, as seat and square.
    ///
    /// So few squares fit in registers, which is faster than asking the grid at every move.
    #[inline(always)]
    fn play_unrecorded<const N: usize>(
        &mut self,
        movements: &[Movement],
        rng: &mut impl Draw,
        moves_left: &mut u32,
        watch: &mut impl FnMut(Landing),
    ) -> (usize, Square) {
        let mut seats = [self.seat_to_move(); N];
        for turn in 1..N {
            seats[turn] = self.tokens[seats[turn - 1]].next as usize;
        }
        let (size, movements) = (self.size, seats.map(|seat| movements[seat].borrowed()));
        let starts = seats.map(|seat| self.tokens[seat].square);
        let (mut squares, mut moves) = (starts, *moves_left);
        let (turn, to) = 'playing: loop {
            for turn in 0..N {
                let to = movements[turn].target(squares[turn], size, rng);
                if moves == 0 || (1..N).any(|other| squares[(turn + other) % N] == to) {
                    break 'playing (turn, to);
                }
                squares[turn] = to;
                watch(Landing { square: to.index(size), captures: false });
                moves -= 1;
            }
        };
        self.passes = self.passes.saturating_add(std::mem::replace(moves_left, moves) - moves);
        for start in starts {
            self.set_cell(start, 0);
        }
        for (seat, square) in seats.into_iter().zip(squares) {
            self.tokens[seat].square = square;
            self.set_cell(square, seat as Cell + 1);
        }
        (seats[turn], to)
    }
}
