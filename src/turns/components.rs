//! A graph's strongly connected components: the sets of nodes within which a game can go round.

use crate::interrupt::Interrupt;
use crate::memory::try_filled;
use crate::odds::OddsError;

const NONE: u32 = u32::MAX;

/// The components that can be reached from one node.
pub struct Components {
    /// Each node's component. A move never leads to one with a higher number.
    pub of: Vec<u32>,
    /// The nodes, by rising component.
    nodes: Vec<u32>,
}

impl Components {
    /// Tarjan's algorithm, with a stack of its own, since a game may be a million moves deep.
    pub fn new<'a>(
        size: usize,
        root: u32,
        moves: impl Fn(u32) -> &'a [u32],
        interrupt: &dyn Interrupt,
    ) -> Result<Self, OddsError> {
        let mut found = Self { of: try_filled(NONE, size)?, nodes: Vec::new() };
        // A node's place on `open`, which holds those that are seen and have no component yet.
        let (mut place, mut open) = (try_filled(NONE, size)?, vec![root]);
        // Each node under way, its moves still to try, and the earliest open place it leads to.
        let mut path = vec![(root, moves(root).iter(), 0)];
        place[root as usize] = 0;
        let (mut count, mut steps) = (0, 0);
        while let Some((node, untried, earliest)) = path.last_mut() {
            steps += 1;
            interrupt.check_at(steps)?;
            if let Some(&next) = untried.next() {
                if place[next as usize] == NONE {
                    place[next as usize] = open.len() as u32;
                    path.try_reserve(1).and(open.try_reserve(1))?;
                    path.push((next, moves(next).iter(), open.len() as u32));
                    open.push(next);
                } else if found.of[next as usize] == NONE {
                    *earliest = place[next as usize].min(*earliest);
                }
                continue;
            }
            let (own, earliest) = (place[*node as usize], *earliest);
            path.pop();
            if earliest == own {
                open[own as usize..].iter().for_each(|&member| found.of[member as usize] = count);
                found.nodes.try_reserve(open.len() - own as usize)?;
                found.nodes.extend(open.drain(own as usize..));
                count += 1;
            } else if let Some((_, _, parents)) = path.last_mut() {
                *parents = earliest.min(*parents);
            }
        }
        Ok(found)
    }

    /// Each component's nodes, the root's first, in an order in which a game could meet them.
    pub fn in_order(&self) -> impl Iterator<Item = &[u32]> {
        self.nodes.chunk_by(|&one, &next| self.of[one as usize] == self.of[next as usize]).rev()
    }
}
