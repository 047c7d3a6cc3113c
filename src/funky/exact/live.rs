//! Which of a stage's states can still lead to a capture. From the others the game never ends.

use super::Stage;
use crate::interrupt::Interrupt;
use crate::memory::try_filled;
use crate::odds::OddsError;

impl Stage<'_> {
    /// For each token's turn and then each state, whether a capture can follow.
    ///
    /// It searches back from the states in which two tokens share a square.
    pub(super) fn live_states(&self, interrupt: &dyn Interrupt) -> Result<Vec<bool>, OddsError> {
        let (tokens, states) = (self.kernels.len(), self.states());
        let strides: Vec<_> = (0..tokens).map(|token| self.stride(token)).collect();
        let origins: Vec<_> = self.kernels.iter().map(|kernel| kernel.origins()).collect();
        let square = |state: usize, token: usize| state / strides[token] % self.cells;
        let mut live = try_filled(false, tokens * states)?;
        let mut pending = Vec::<u32>::new();
        pending.try_reserve_exact(live.len())?;
        for state in 0..states {
            interrupt.check_at(state)?;
            let meets = |one| (0..one).any(|other| square(state, one) == square(state, other));
            if (1..tokens).any(meets) {
                for index in (state..live.len()).step_by(states) {
                    live[index] = true;
                    pending.push(index as u32);
                }
            }
        }
        let mut searched = 0;
        while let Some(index) = pending.pop() {
            searched += 1;
            interrupt.check_at(searched)?;
            let (turn, state) = (index as usize / states, index as usize % states);
            let mover = (turn + tokens - 1) % tokens;
            let to = square(state, mover);
            for from in &origins[mover][to] {
                let earlier = mover * states + state - to * strides[mover] + from * strides[mover];
                if !std::mem::replace(&mut live[earlier], true) {
                    pending.push(earlier as u32);
                }
            }
        }
        Ok(live)
    }
}
