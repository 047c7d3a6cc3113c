//! Proves a shortest forced mate, or that there is none, by trying everything.
//!
//! As in a chess problem, the move counters play no part. Nor does repetition, which no shortest
//! mate contains.

use std::collections::HashMap;

use super::moves::sort_moves;
use super::{Move, Position};
use crate::cpu::accelerated;
use crate::interrupt::{Interrupt, Interrupted};

/// The longest mate that may be asked for. It bounds the recursion, not the time.
pub const MAX_MATE_MOVES: u32 = 64;

/// How many positions are remembered, in about 55 MB.
const MOST_KNOWN: usize = 450_000;

impl Position {
    /// A shortest mate that the side to move can force in at most `within` of its own moves, as
    /// both sides' moves with the defence that lasts longest.
    ///
    /// ```
    /// use boardwright::chess::{Position, Rules};
    /// use boardwright::interrupt::Never;
    ///
    /// let position = Position::from_fen("k7/8/2K5/8/8/8/8/7R w - -", Rules::Standard).unwrap();
    /// assert_eq!(position.find_mate(1, &Never), Ok(None));
    /// assert_eq!(position.find_mate(5, &Never).unwrap().unwrap().len(), 3);
    /// ```
    pub fn find_mate(
        &self,
        within: u32,
        interrupt: &dyn Interrupt,
    ) -> Result<Option<Vec<Move>>, Interrupted> {
        let refutations = vec![Move::NULL; within as usize];
        let mut prover = Prover { known: HashMap::new(), refutations, visits: 0, interrupt };
        for moves in 1..=within {
            if prover.is_won(self, moves)? {
                return prover.line(*self, moves).map(Some);
            }
        }
        Ok(None)
    }
}

/// What has been proved of a position in which the attacker is to move.
struct Known {
    /// Kept whole, so that no proof rests on a hash.
    position: Position,
    /// There is no mate in this many moves.
    too_few: u32,
    /// There is a mate in this many.
    enough: u32,
}

struct Prover<'a> {
    known: HashMap<u64, Known>,
    /// By the attacker's moves left, the defence that last held.
    refutations: Vec<Move>,
    visits: u64,
    interrupt: &'a dyn Interrupt,
}

impl Prover<'_> {
    /// Whether the attacker, who is to move, can force mate in at most `moves`.
    fn is_won(&mut self, position: &Position, moves: u32) -> Result<bool, Interrupted> {
        self.visits += 1;
        if self.visits.is_multiple_of(1024) {
            self.interrupt.check()?;
        }
        if moves == 0 || cannot_mate(position) {
            return Ok(false);
        } else if moves == 1 {
            return Ok(has_mate_in_one(position));
        }
        let key = position.key();
        if let Some(known) = self.known.get(&key)
            && known.position == *position
            && (moves <= known.too_few || moves >= known.enough)
        {
            return Ok(moves >= known.enough);
        }
        let mut tries = position.legal_moves();
        sort_moves(&mut tries, |step| position.after_unchecked(step).count_legal_moves() as i32);
        let mut is_won = false;
        for &step in &tries {
            if self.is_lost(&position.after_unchecked(step), moves - 1)? {
                is_won = true;
                break;
            }
        }
        self.remember(position, key, moves, is_won);
        Ok(is_won)
    }

    /// Whether the defender, who is to move, is mated now or within the attacker's next `moves`.
    fn is_lost(&mut self, position: &Position, moves: u32) -> Result<bool, Interrupted> {
        let mut defences = position.legal_moves();
        if defences.is_empty() {
            return Ok(position.is_check());
        }
        let last_held = self.refutations[moves as usize];
        sort_moves(&mut defences, |step| {
            2 * i32::from(step != last_held) + i32::from(!position.is_capture(step))
        });
        for &step in &defences {
            if !self.is_won(&position.after_unchecked(step), moves)? {
                self.refutations[moves as usize] = step;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn remember(&mut self, position: &Position, key: u64, moves: u32, is_won: bool) {
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        let blank = || Known { position: *position, too_few: 0, enough: u32::MAX };
        let known = self.known.entry(key).or_insert_with(blank);
        if known.position != *position {
            *known = blank();
        }
        if is_won { known.enough = moves } else { known.too_few = moves }
    }

    /// The line from a position whose shortest mate takes just `length` moves.
    ///
    /// Each side takes the first move that will do, so the line does not depend on the search.
    fn line(&mut self, mut position: Position, length: u32) -> Result<Vec<Move>, Interrupted> {
        let mut line = Vec::new();
        for left in (0..length).rev() {
            line.extend(play_first(&mut position, |next| self.is_lost(next, left))?);
            if left > 0 {
                let lasts = |next: &Position| Ok(!self.is_won(next, left - 1)?);
                line.extend(play_first(&mut position, lasts)?);
            }
        }
        Ok(line)
    }
}

/// Plays the first legal move that leads to a wanted position.
fn play_first(
    position: &mut Position,
    mut is_wanted: impl FnMut(&Position) -> Result<bool, Interrupted>,
) -> Result<Option<Move>, Interrupted> {
    for step in position.legal_moves() {
        if is_wanted(&position.after_unchecked(step))? {
            position.play_unchecked(step);
            return Ok(Some(step));
        }
    }
    Ok(None)
}

fn cannot_mate(position: &Position) -> bool {
    !position.by_colour(position.turn).several() || position.is_insufficient_material()
}

fn has_mate_in_one(position: &Position) -> bool {
    let moves = position.legal_moves();
    accelerated!(moves.iter().any(
        #[inline(always)]
        |&step| {
            let mut next = *position;
            next.play_unchecked_as(position.turn, position.role_on(step.from()), step);
            next.is_check() && !next.has_legal_move()
        }
    ))
}
