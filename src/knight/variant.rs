//! Changed rules, solved for one board.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::{MAX_STEPS, Position, Rules, SetupError, Step};
use crate::interrupt::Interrupt;
use crate::memory::try_filled;

/// A game is copied by way of its saved state, and the copy should not be solved again.
static LATEST: Mutex<Weak<Variant>> = Mutex::new(Weak::new());

/// Any steps that never go back, with the last mover winning or losing.
#[derive(Debug, PartialEq, Eq)]
pub struct Variant {
    steps: Vec<Step>,
    last_mover_wins: bool,
    start: Position,
    /// A bit for each square, set if the player to move there can force a win.
    winning: Vec<u64>,
}

impl Variant {
    /// The rules, solved for every square between `start` and the corner.
    pub(super) fn solved(
        steps: Vec<Step>,
        last_mover_wins: bool,
        start: Position,
        interrupt: &dyn Interrupt,
    ) -> Result<Arc<Self>, SetupError> {
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        let known = latest().upgrade().filter(|known| {
            known.steps == steps && known.last_mover_wins == last_mover_wins && known.start == start
        });
        if let Some(known) = known {
            return Ok(known);
        }
        check(&steps, start)?;
        let squares = (start.rows_left as usize + 1) * (start.columns_left as usize + 1);
        let winning = try_filled(0, squares.div_ceil(64))?;
        let mut variant = Self { steps, last_mover_wins, start, winning };
        variant.solve(interrupt)?;
        let variant = Arc::new(variant);
        *latest() = Arc::downgrade(&variant);
        Ok(variant)
    }

    /// Works back from the corner. A square that leads to a losing one wins, so one that is still
    /// unmarked when its turn comes loses, unless the round ends there and the last mover loses.
    fn solve(&mut self, interrupt: &dyn Interrupt) -> Result<(), SetupError> {
        let start = self.start;
        for rows_left in 0..=start.rows_left {
            interrupt.check()?;
            for columns_left in 0..=start.columns_left {
                let position = Position { rows_left, columns_left };
                if self.is_winning(position) {
                    continue;
                }
                let index = self.index(position);
                if !self.last_mover_wins && self.is_over(position) {
                    self.winning[index / 64] |= 1 << (index % 64);
                    continue;
                }
                let behind = Position {
                    rows_left: start.rows_left - rows_left,
                    columns_left: start.columns_left - columns_left,
                };
                for step in self.steps.iter().filter(|&&step| behind.has_room_for(step)) {
                    let earlier = index
                        + self.index(Position { rows_left: step.down, columns_left: step.right });
                    self.winning[earlier / 64] |= 1 << (earlier % 64);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn index(&self, position: Position) -> usize {
        (position.rows_left * (self.start.columns_left + 1) + position.columns_left) as usize
    }
}

fn check(steps: &[Step], start: Position) -> Result<(), SetupError> {
    if steps.len() > MAX_STEPS {
        return Err(SetupError::TooManySteps);
    }
    for (index, step) in steps.iter().enumerate() {
        if !step.letter.is_alphabetic() {
            return Err(SetupError::NotALetter(step.letter.into()));
        }
        if (step.down, step.right) == (0, 0) {
            return Err(SetupError::Standstill(step.letter));
        }
        let is_twin = |other: &&Step| {
            other.letter == step.letter || (other.down, other.right) == (step.down, step.right)
        };
        if let Some(twin) = steps[..index].iter().find(is_twin) {
            return Err(SetupError::Twins(twin.letter, step.letter));
        }
    }
    let can_start = steps.iter().any(|&step| start.has_room_for(step));
    can_start
        .then_some(())
        .ok_or(SetupError::NoFirstMove(start.rows_left + 1, start.columns_left + 1))
}

impl Rules for Variant {
    #[inline(always)]
    fn steps(&self) -> &[Step] {
        &self.steps
    }

    #[inline(always)]
    fn last_mover_wins(&self) -> bool {
        self.last_mover_wins
    }

    #[inline(always)]
    fn is_winning(&self, position: Position) -> bool {
        let index = self.index(position);
        self.winning[index / 64] >> (index % 64) & 1 == 1
    }
}
