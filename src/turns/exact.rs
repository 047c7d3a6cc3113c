//! Exact odds: the start's weight flows through the table's components to the endings.

use std::collections::BTreeMap;

use super::components::Components;
use super::{Player, Table, Walk};
use crate::interrupt::Interrupt;
use crate::memory::{has_room, try_filled, try_to_vec};
use crate::odds::elimination::{self, MOST_TRANSITIONS, State};
use crate::odds::lengths::lengths;
use crate::odds::solver::sum_of_powers;
use crate::odds::{Exact, Odds, OddsError};

/// The most that elimination takes for a transition, with its share of the states.
const TRANSITION_BYTES: usize = 256;

impl Exact for Walk<'_> {
    fn odds(&self, players: &[Player<'_>], interrupt: &dyn Interrupt) -> Result<Odds, OddsError> {
        let chain = Chain { table: self.table, players };
        let size = self.table.nodes.len();
        let components = Components::new(size, self.node, |node| chain.choices(node), interrupt)?;
        let (mut weights, mut places) = (try_filled(0.0, size)?, try_filled(0, size)?);
        weights[self.node as usize] = 1.0;
        let mut odds = Odds { win_probability: vec![0.0; 2], mean_length: 0.0 };
        for (count, members) in components.in_order().enumerate() {
            interrupt.check_at(count)?;
            let own = components.of[members[0] as usize];
            let is_outside = |node: &u32| components.of[*node as usize] != own;
            let node = self.table.nodes[members[0] as usize];
            if node.count == 0 {
                if let Some(seat) = node.winner {
                    odds.win_probability[usize::from(seat)] += weights[members[0] as usize];
                }
                continue;
            }
            if !members.iter().any(|&member| chain.choices(member).iter().any(is_outside)) {
                odds.mean_length = f64::INFINITY;
                continue;
            }
            // A move passes the turn, so a node that is alone in its component is visited once.
            if members.len() > 1 {
                (0..).zip(members).for_each(|(place, &member)| places[member as usize] = place);
                let inflow: Vec<_> =
                    members.iter().map(|&member| weights[member as usize]).collect();
                let place_of = |node: &u32| (!is_outside(node)).then(|| places[*node as usize]);
                let visits = chain.visits(members, &inflow, place_of, interrupt)?;
                members.iter().zip(visits).for_each(|(&at, visits)| weights[at as usize] = visits);
            }
            for &member in members {
                let (visits, choices) = (weights[member as usize], chain.choices(member));
                odds.mean_length += visits;
                for &next in choices.iter().filter(|next| is_outside(next)) {
                    weights[next as usize] += visits / choices.len() as f64;
                }
            }
        }
        odds.win_probability.iter_mut().for_each(|chance| *chance = chance.clamp(0.0, 1.0));
        Ok(odds)
    }

    fn lengths(
        &self,
        players: &[Player<'_>],
        most: usize,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<f64>, OddsError> {
        let chain = Chain { table: self.table, players };
        lengths(self.node, most, interrupt, |node, _, next| next.extend(chain.choices(node)))
    }
}

/// The table as the players walk it.
struct Chain<'a> {
    table: &'a Table,
    players: &'a [Player<'a>],
}

impl<'a> Chain<'a> {
    /// Where the player at a node may go. Each is as likely as the others.
    fn choices(&self, node: u32) -> &'a [u32] {
        let moves = self.table.moves(node);
        match self.players[usize::from(self.table.nodes[node as usize].seat)] {
            Player::Following(choices) if !moves.is_empty() => {
                std::slice::from_ref(&moves[choices[node as usize] as usize])
            }
            _ => moves,
        }
    }

    /// The expected visits to each member of a component that has a way out.
    fn visits(
        &self,
        members: &[u32],
        inflow: &[f64],
        place_of: impl Fn(&u32) -> Option<u32>,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<f64>, OddsError> {
        let transitions: usize = members.iter().map(|&member| self.choices(member).len()).sum();
        let most_written = transitions.saturating_mul(members.len()).min(MOST_TRANSITIONS);
        if transitions <= MOST_TRANSITIONS / 2 && has_room(most_written * TRANSITION_BYTES) {
            let states = members.iter().zip(inflow).map(|(&member, &inflow)| {
                let (choices, mut state) =
                    (self.choices(member), State { inflow, exit: 0.0, to: BTreeMap::new() });
                for place in choices.iter().map(&place_of) {
                    let chance =
                        place.map_or(&mut state.exit, |to| state.to.entry(to).or_default());
                    *chance += 1.0 / choices.len() as f64;
                }
                state
            });
            if let Some(visits) = elimination::visits(states.collect(), interrupt)? {
                let is_sound = visits.iter().sum::<f64>().is_finite();
                return if is_sound { Ok(visits) } else { Err(OddsError::Unstable) };
            }
        }
        let mut moved = try_to_vec(inflow)?;
        let step = |weights: &mut Vec<f64>| {
            interrupt.check()?;
            moved.fill(0.0);
            for (&member, weight) in members.iter().zip(weights.iter()) {
                let choices = self.choices(member);
                for place in choices.iter().filter_map(&place_of) {
                    moved[place as usize] += weight / choices.len() as f64;
                }
            }
            std::mem::swap(weights, &mut moved);
            Ok(())
        };
        sum_of_powers(inflow, step, |share| interrupt.report(share))
    }
}
