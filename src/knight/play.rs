//! Lets the built-in players play a round.

use std::collections::TryReserveError;

use super::game::{Round, with_rules};
use super::{Game, MAX_SIDE, Rules};
use crate::engine::{Ending, Engine, Landing, NoMove, Script};
use crate::interrupt::Interrupt;
use crate::memory::try_to_vec;
use crate::random::Draw;

/// A built-in way to choose moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Player {
    /// Wins whenever a win can be forced.
    Perfect,
    /// Any legal move, each as likely as the others.
    Random,
    /// The assignment's player 2. It has the odds of `Random`, but draws in its own way.
    Two,
    /// The moves written down.
    Scripted(Script),
}

impl Round {
    #[inline(always)]
    fn play(
        &mut self,
        rules: &impl Rules,
        players: &[Player],
        rng: &mut impl Draw,
        max_moves: u32,
        mut watch: impl FnMut(Landing),
    ) -> Result<Option<Ending>, NoMove> {
        for _ in 0..max_moves {
            if rules.is_over(self.position) {
                break;
            }
            match &players[self.seat_to_move()] {
                Player::Perfect => self.push_unchecked(rules, rules.perfect_move(self.position)),
                Player::Random => self.push_unchecked(rules, rules.random_move(self.position, rng)),
                Player::Two => {
                    self.push_unchecked(rules, rules.player_two_move(self.position, rng))
                }
                Player::Scripted(script) => {
                    self.make_move(rules, script.line(self.moves.len())?)?
                }
            }
            watch(self.landing(self.square_of(self.position)));
        }
        Ok(rules.ending(self.position, self.seat_to_move()))
    }
}

impl Engine for Game {
    type Player = Player;

    /// No round is this long.
    const DEFAULT_MAX_MOVES: u32 = 2 * MAX_SIDE;

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        with_rules!(self, rules => rules.ending(self.position(), self.seat_to_move()))
    }

    #[inline(always)]
    fn seat_to_move(&self) -> usize {
        self.round.seat_to_move()
    }

    fn moves_made(&self) -> usize {
        self.round.moves.len()
    }

    #[inline(always)]
    fn play_watched(
        &mut self,
        players: &[Player],
        rng: &mut impl Draw,
        max_moves: u32,
        _: &dyn Interrupt,
        watch: impl FnMut(Landing),
    ) -> Result<Option<Ending>, NoMove> {
        with_rules!(self, rules => self.round.play(rules, players, rng, max_moves, watch))
    }

    #[inline(always)]
    fn rewind(&mut self, earlier: &Self) {
        self.round.position = earlier.round.position;
        self.round.moves.truncate(earlier.round.moves.len());
    }

    fn squares(&self) -> usize {
        self.shape().0 as usize * self.shape().1 as usize
    }

    fn reserve(&mut self, moves: usize) -> Result<(), TryReserveError> {
        self.round.moves.try_reserve(moves)
    }

    fn try_clone(&self) -> Result<Self, TryReserveError> {
        let round = Round { moves: try_to_vec(&self.round.moves)?, ..self.round };
        Ok(Self { round, variant: self.variant.clone() })
    }

    fn size_in_bytes(&self) -> usize {
        size_of_val(&self.round.moves[..])
    }
}
