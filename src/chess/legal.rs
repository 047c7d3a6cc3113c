//! Questions about a position's legal moves, each answered by one pass of the generator.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::movegen::{Filter, MoveSet};
use super::{Bitboard, Colour, Move, Position, Role, Square};
use crate::cpu::accelerated;
use crate::random::Draw;

/// A set for each piece, and up to nine for the pawns.
const MOST_SETS: usize = 64 + 9;

/// Compiles the body once for each role, so that it is a constant there.
macro_rules! for_role {
    ($value:expr, |$role:ident| $body:expr) => {
        for_role!($value, $role, $body, Pawn Knight Bishop Rook Queen King)
    };
    ($value:expr, $role:ident, $body:expr, $($Role:ident)+) => {
        match $value {
            $(Role::$Role => {
                let $role = Role::$Role;
                $body
            })+
        }
    };
}

impl Position {
    #[inline(always)]
    pub(super) fn for_each_set(&self, us: Colour, wanted: Filter, mut visit: impl FnMut(MoveSet)) {
        let _ = self.generate(
            us,
            wanted,
            #[inline(always)]
            |set| {
                visit(set);
                Continue(())
            },
        );
    }

    /// How many legal moves there are.
    pub fn count_legal_moves(&self) -> u32 {
        match self.turn {
            Colour::White => accelerated!(self.count_moves_of(Colour::White)),
            Colour::Black => accelerated!(self.count_moves_of(Colour::Black)),
        }
    }

    #[inline(always)]
    pub(super) fn count_moves_of(&self, us: Colour) -> u32 {
        let mut count = 0;
        self.for_each_set(us, Filter::ALL, |set| count += set.len());
        count
    }

    /// Whether there is any legal move.
    pub fn has_legal_move(&self) -> bool {
        let stop_at_first = |set: MoveSet| if set.targets.any() { Break(()) } else { Continue(()) };
        accelerated!(self.generate(self.turn, Filter::ALL, stop_at_first)).is_break()
    }

    /// Whether a move is one of the [`legal_moves`](Self::legal_moves).
    #[inline(always)]
    pub fn is_legal(&self, step: Move) -> bool {
        self.origins(step.from().bit(), step.to()).any()
            && self.promotes(step.from(), step.to()) == step.promotion().is_some()
    }

    /// Makes a move if it is legal, and says whether it was. It is faster than asking first.
    #[inline(always)]
    pub(super) fn play_if_legal(&mut self, step: Move) -> bool {
        let (from, to) = (step.from(), step.to());
        accelerated!(for_role!(self.role_on(from), |role| {
            let promotes = role == Role::Pawn && self.promotes(from, to);
            let is_legal = self.origins_of(role, from.bit(), to).any()
                && promotes == step.promotion().is_some();
            if is_legal {
                self.play_unchecked_as(self.turn, role, step);
            }
            is_legal
        }))
    }

    /// Those of the `candidates`, which all have one role, that can legally go to a square.
    pub(super) fn origins(&self, candidates: Bitboard, to: Square) -> Bitboard {
        accelerated!({
            let Some(first) = candidates.first() else { return Bitboard::EMPTY };
            for_role!(self.role_on(first), |role| self.origins_of(role, candidates, to))
        })
    }

    #[inline(always)]
    fn origins_of(&self, role: Role, from: Bitboard, to: Square) -> Bitboard {
        let mut found = Bitboard::EMPTY;
        let wanted = Filter { from, to: to.bit(), role: Some(role) };
        self.for_each_set(
            self.turn,
            wanted,
            #[inline(always)]
            |set| found |= set.origins(),
        );
        found
    }

    /// Whether a move between these squares takes a pawn to the last rank.
    #[inline(always)]
    pub(super) fn promotes(&self, from: Square, to: Square) -> bool {
        self.by_role(Role::Pawn).contains(from) & Bitboard::END_RANKS.contains(to)
    }

    /// The move that `rng.choice(legal_moves)` would give, found without making the list.
    #[inline(always)]
    pub fn random_move(&self, rng: &mut impl Draw) -> Option<Move> {
        accelerated!({
            let mut sets = ArrayVec::<(u32, MoveSet), MOST_SETS>::new();
            let mut count = 0;
            self.for_each_set(
                self.turn,
                Filter::ALL,
                #[inline(always)]
                |set| {
                    sets.push((count, set));
                    count += set.len();
                },
            );
            let index = (count > 0).then(|| rng.pick(count as usize) as u32)?;
            let (before, set) = sets[sets.partition_point(|&(before, _)| before <= index) - 1];
            set.get((index - before) as usize)
        })
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    /// The side that has given mate.
    pub fn winner(&self) -> Option<Colour> {
        self.is_checkmate().then_some(!self.turn)
    }

    /// Whether the side to move has no move, though it is not in check.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_move()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::random::ChaCha;

    #[test]
    fn every_question_agrees_with_the_list() {
        for (stream, rules) in (0..12).zip(Rules::ALL.into_iter().cycle()) {
            let (mut position, mut rng) = (Position::start(rules), ChaCha::new(3, stream));
            for _ in 0..200 {
                let moves = position.legal_moves();
                assert_eq!(position.count_legal_moves() as usize, moves.len());
                assert_eq!(position.has_legal_move(), !moves.is_empty());
                for from in position.occupied() {
                    for to in !from.bit() {
                        for promotion in [None, Some(Role::Rook)] {
                            let step = Move::new(from, to, promotion);
                            assert_eq!(position.is_legal(step), moves.contains(&step));
                        }
                    }
                }
                let mut twin = rng.clone();
                let Some(step) = position.random_move(&mut rng) else { break };
                assert_eq!(step, moves[twin.pick(moves.len())]);
                position.play_unchecked(step);
            }
        }
    }
}
