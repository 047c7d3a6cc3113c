//! Perfect play, by retrograde analysis.

use super::Table;
use super::components::Components;
use crate::interrupt::Interrupt;
use crate::memory::try_filled;
use crate::odds::OddsError;

/// What the player to move can force. A win or a loss comes after so many moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Value {
    Win(u32),
    Loss(u32),
    /// A drawn ending, or none at all.
    Draw,
}

impl Table {
    /// For each node, the index of the first move that keeps the best result. Node 0 is the start.
    ///
    /// A winning move after which the game could come back counts only if it brings the win nearer.
    pub fn perfect_moves(&self, interrupt: &dyn Interrupt) -> Result<Vec<u32>, OddsError> {
        let values = self.values(interrupt)?;
        let component =
            Components::new(self.nodes.len(), 0, |node| self.moves(node), interrupt)?.of;
        let mut choices = try_filled(0, self.nodes.len())?;
        for (node, choice) in choices.iter_mut().enumerate() {
            interrupt.check_at(node)?;
            let is_best = |&next: &u32| match (values[node], values[next as usize]) {
                (Value::Win(now), Value::Loss(then)) => {
                    then < now || component[next as usize] != component[node]
                }
                (Value::Draw, Value::Draw) | (Value::Loss(_), _) => true,
                _ => false,
            };
            *choice = self.moves(node as u32).iter().position(is_best).unwrap_or(0) as u32;
        }
        Ok(choices)
    }

    /// Spreads the results back from the endings, nearest first. What they never reach is drawn.
    fn values(&self, interrupt: &dyn Interrupt) -> Result<Vec<Value>, OddsError> {
        let (starts, sources) = self.sources(interrupt)?;
        let mut values = try_filled(Value::Draw, self.nodes.len())?;
        let mut hopeful_moves = try_filled(0, self.nodes.len())?;
        let mut decided = Vec::new();
        decided.try_reserve_exact(self.nodes.len())?;
        for (index, node) in self.nodes.iter().enumerate() {
            hopeful_moves[index] = node.count;
            if let Some(winner) = node.winner {
                values[index] = if winner == node.seat { Value::Win(0) } else { Value::Loss(0) };
                decided.push(index);
            }
        }
        let mut done = 0;
        while let Some(&node) = decided.get(done) {
            interrupt.check_at(done)?;
            done += 1;
            for &source in &sources[starts[node] as usize..starts[node + 1] as usize] {
                let source = source as usize;
                hopeful_moves[source] -= 1;
                values[source] = match (values[source], values[node]) {
                    (Value::Draw, Value::Loss(moves)) => Value::Win(moves + 1),
                    (Value::Draw, Value::Win(moves)) if hopeful_moves[source] == 0 => {
                        Value::Loss(moves + 1)
                    }
                    _ => continue,
                };
                decided.push(source);
            }
        }
        Ok(values)
    }

    /// The moves backwards: those into node `n` come from `sources[starts[n]..starts[n + 1]]`.
    fn sources(&self, interrupt: &dyn Interrupt) -> Result<(Vec<u32>, Vec<u32>), OddsError> {
        let mut starts = try_filled(0, self.nodes.len() + 1)?;
        self.targets.iter().for_each(|&target| starts[target as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut sources = try_filled(0, self.targets.len())?;
        for node in 0..self.nodes.len() as u32 {
            interrupt.check_at(node as usize)?;
            for &target in self.moves(node) {
                starts[target as usize] -= 1;
                sources[starts[target as usize] as usize] = node;
            }
        }
        Ok((starts, sources))
    }
}
