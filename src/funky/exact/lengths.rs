//! The chance of each length: the weight of every stage is moved on, one move at a time.

use std::collections::BTreeMap;

use super::{Chain, OddsError, inflow_of};
use crate::interrupt::Interrupt;
use crate::odds::lengths::NEGLIGIBLE;
use crate::odds::solver::{add_scaled, total, zeros};

impl Chain {
    pub(super) fn lengths(
        &self,
        most: usize,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<f64>, OddsError> {
        let (mut chances, mut now) = (vec![0.0; most + 1], self.start()?);
        for (moves, ended) in chances.iter_mut().enumerate() {
            interrupt.report(moves as f64 / (most + 1) as f64);
            let mut next = BTreeMap::new();
            for (key, by_turn) in now {
                let stage = self.stage(key);
                for (mover, weights) in by_turn.iter().enumerate() {
                    interrupt.check()?;
                    let weight = total(weights.iter().copied());
                    if key.is_power_of_two() {
                        // A jump's kernel subtracts, which can leave a trace under zero.
                        *ended += weight.max(0.0);
                    } else if weight > NEGLIGIBLE {
                        let mut moved = zeros(weights.len())?;
                        stage.make_move(mover, weights, &mut moved, |victim, captures| {
                            self.enter_smaller(&mut next, key, mover, victim, captures)
                        })?;
                        let turn = (mover + 1) % by_turn.len();
                        add_scaled(inflow_of(&mut next, key, turn, self.cells)?, &moved, 1.0);
                    }
                }
            }
            now = next;
        }
        Ok(chances)
    }
}
