//! The table, and a game played on it.

use std::collections::TryReserveError;

use crate::engine::{Ending, Engine, Landing, NoMove, Termination};
use crate::interrupt::Interrupt;
use crate::random::Draw;

/// A state, with the seat that is to move in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Node {
    /// Where its moves start in the table's `targets`.
    pub first: u32,
    /// How many moves it has. None are left once the game is over.
    pub count: u32,
    /// The seat to move, counted from 0.
    pub seat: u8,
    /// The seat that has won, if the game is over.
    pub winner: Option<u8>,
}

/// Every state that can be reached. A move always passes the turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    /// The states.
    pub nodes: Vec<Node>,
    /// The node that each move leads to.
    pub targets: Vec<u32>,
}

impl Table {
    /// The nodes that a node's moves lead to, in their order.
    #[inline(always)]
    pub fn moves(&self, node: u32) -> &[u32] {
        let Node { first, count, .. } = self.nodes[node as usize];
        &self.targets[first as usize..][..count as usize]
    }
}

/// A built-in way to choose moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player<'a> {
    /// Any move, each as likely as the others.
    Random,
    /// For each node, the index of the move to make: see [`Table::perfect_moves`].
    Following(&'a [u32]),
}

/// A game under way.
#[derive(Debug, Clone, Copy)]
pub struct Walk<'a> {
    pub(super) table: &'a Table,
    pub(super) node: u32,
    moves_made: usize,
}

impl<'a> Walk<'a> {
    /// A game that starts at a node.
    pub fn new(table: &'a Table, node: u32) -> Self {
        Self { table, node, moves_made: 0 }
    }
}

impl<'a> Engine for Walk<'a> {
    type Player = Player<'a>;

    const DEFAULT_MAX_MOVES: u32 = 1_000_000;

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        let Node { count, winner, .. } = self.table.nodes[self.node as usize];
        let winner = winner.map(usize::from);
        (count == 0).then_some(Ending { termination: Termination::NoMoves, winner })
    }

    fn seat_to_move(&self) -> usize {
        self.table.nodes[self.node as usize].seat.into()
    }

    fn moves_made(&self) -> usize {
        self.moves_made
    }

    #[inline(always)]
    fn play_watched(
        &mut self,
        players: &[Player<'a>],
        rng: &mut impl Draw,
        max_moves: u32,
        _: &dyn Interrupt,
        mut watch: impl FnMut(Landing),
    ) -> Result<Option<Ending>, NoMove> {
        for _ in 0..max_moves {
            let Node { first, count, seat, .. } = self.table.nodes[self.node as usize];
            if count == 0 {
                break;
            }
            let choice = match players[usize::from(seat)] {
                Player::Random => rng.pick(count as usize),
                Player::Following(choices) => choices[self.node as usize] as usize,
            };
            self.node = self.table.targets[first as usize + choice];
            self.moves_made += 1;
            watch(Landing { square: first as usize + choice, captures: false });
        }
        Ok(self.ending())
    }

    #[inline(always)]
    fn rewind(&mut self, earlier: &Self) {
        *self = *earlier;
    }

    /// A table knows no squares, so each of its moves counts as one.
    fn squares(&self) -> usize {
        self.table.targets.len()
    }

    fn reserve(&mut self, _: usize) -> Result<(), TryReserveError> {
        Ok(())
    }

    fn try_clone(&self) -> Result<Self, TryReserveError> {
        Ok(*self)
    }

    fn size_in_bytes(&self) -> usize {
        0
    }
}
