//! The expected visits to a Markov chain's states, by taking the states out one at a time.
//!
//! This is Grassmann, Taksar and Heyman's form of Gaussian elimination. It never subtracts, so it
//! stays accurate where the way out is so unlikely that an iterative method would not find it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::interrupt::{Interrupt, Interrupted};

/// Taking a state out joins its neighbours, so a tangled chain fills up. It is given up after
/// this many transitions have been written, which bounds both the time and the memory.
pub const MOST_TRANSITIONS: usize = 8_000_000;

/// A state of a chain that is certain to be left in the end.
#[derive(Debug, Clone, Default)]
pub struct State {
    /// The weight that enters the chain here.
    pub inflow: f64,
    /// The chance of leaving the chain from here.
    pub exit: f64,
    /// The chance of going to each other state.
    pub to: BTreeMap<u32, f64>,
}

/// A state that was taken out: its visits are `(inflow + Σ visits × chance) / leaving`.
struct Equation {
    state: usize,
    inflow: f64,
    sources: Vec<(u32, f64)>,
    leaving: f64,
}

/// The expected visits to each state, or `None` if the chain is too tangled.
pub fn visits(
    mut states: Vec<State>,
    interrupt: &dyn Interrupt,
) -> Result<Option<Vec<f64>>, Interrupted> {
    let mut sources = vec![BTreeSet::new(); states.len()];
    let mut written = 0;
    for (from, state) in (0..).zip(&states) {
        interrupt.check_at(from as usize)?;
        written += state.to.len();
        for &to in state.to.keys() {
            sources[to as usize].insert(from);
        }
    }
    let mut cheapest: BinaryHeap<_> = (0..states.len()).map(|state| Reverse((0, state))).collect();
    let mut equations = Vec::new();
    while let Some(Reverse((known_cost, index))) = cheapest.pop() {
        interrupt.check()?;
        let cost = sources[index].len() * states[index].to.len();
        if cost > known_cost {
            cheapest.push(Reverse((cost, index)));
            continue;
        }
        written += cost;
        if written > MOST_TRANSITIONS {
            return Ok(None);
        }
        equations.push(take_out(index, &mut states, &mut sources));
    }
    let mut visits = vec![0.0; states.len()];
    for Equation { state, inflow, sources, leaving } in equations.into_iter().rev() {
        let arriving: f64 =
            sources.iter().map(|&(from, chance)| visits[from as usize] * chance).sum();
        visits[state] = (inflow + arriving) / leaving;
    }
    Ok(Some(visits))
}

/// Sends whatever went to a state straight on to where it would go next.
fn take_out(index: usize, states: &mut [State], sources: &mut [BTreeSet<u32>]) -> Equation {
    let State { inflow, exit, to } = std::mem::take(&mut states[index]);
    let leaving = exit + to.values().sum::<f64>();
    let mut equation = Equation { state: index, inflow, sources: Vec::new(), leaving };
    for (&next, chance) in &to {
        states[next as usize].inflow += inflow * (chance / leaving);
        sources[next as usize].remove(&(index as u32));
    }
    for from in std::mem::take(&mut sources[index]) {
        let source = &mut states[from as usize];
        let entering = source.to.remove(&(index as u32)).unwrap_or_default();
        equation.sources.push((from, entering));
        source.exit += entering * (exit / leaving);
        for (&next, chance) in to.iter().filter(|&(&next, _)| next != from) {
            *source.to.entry(next).or_default() += entering * (chance / leaving);
            sources[next as usize].insert(from);
        }
    }
    equation
}
