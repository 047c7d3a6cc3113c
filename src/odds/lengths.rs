//! The chance of each length, for a game whose states can be listed.

use super::{MAX_STATES, OddsError};
use crate::interrupt::Interrupt;

/// The most moves that the chances may be asked for.
pub const MAX_LENGTH: usize = 1_000_000;

/// Less than this is about to underflow, and would only slow the arithmetic.
pub const NEGLIGIBLE: f64 = 1e-290;

/// Entry `k` is the chance that the game ends after just `k` moves, up to `most`.
///
/// `choices` adds to a list the states that may follow one after so many moves. Each is as likely
/// as the others, and there are none once the game is over.
pub fn lengths<State: Copy + Ord>(
    start: State,
    most: usize,
    interrupt: &dyn Interrupt,
    choices: impl Fn(State, usize, &mut Vec<State>),
) -> Result<Vec<f64>, OddsError> {
    let (mut chances, mut options) = (vec![0.0; most + 1], Vec::new());
    let (mut now, mut next) = (vec![(start, 1.0)], Vec::new());
    for (moves, ended) in chances.iter_mut().enumerate() {
        interrupt.report(moves as f64 / (most + 1) as f64);
        for (count, (state, chance)) in now.drain(..).enumerate() {
            interrupt.check_at(count)?;
            options.clear();
            choices(state, moves, &mut options);
            if options.is_empty() {
                *ended += chance;
            } else if chance > NEGLIGIBLE {
                next.try_reserve(options.len())?;
                next.extend(options.iter().map(|&state| (state, chance / options.len() as f64)));
            }
        }
        if next.len() as u64 > MAX_STATES {
            let cause = format!("the lengths beyond {moves}");
            return Err(OddsError::TooManyStates { cause, count: "the moves that can come next" });
        }
        // Sorted, not hashed, so that the sums are rounded alike in every run.
        next.sort_by_key(|&(state, _)| state);
        next.dedup_by(|(state, chance), (kept, sum)| {
            *sum += if state == kept { *chance } else { 0.0 };
            state == kept
        });
        std::mem::swap(&mut now, &mut next);
    }
    Ok(chances)
}
