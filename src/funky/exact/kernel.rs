//! One token's move as a matrix, found by giving its movement every draw that it could get.

use std::collections::TryReserveError;

use super::solver::{add_scaled, zeros};
use crate::funky::{Movement, Square};
use crate::random::Draw;

/// The squares that a token can go to from one square. Each is as likely as the others.
struct Row {
    chance: f64,
    /// A jump reaches nearly every square, so its row lists those that it does not.
    is_complement: bool,
    squares: Vec<usize>,
}

pub struct Kernel(Vec<Row>);

impl Kernel {
    pub fn new(movement: Movement, size: u16) -> Self {
        let squares =
            (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
        Self(squares.map(|from| Row::new(movement, from, size)).collect())
    }

    /// Moves the token whose axis has this stride.
    pub fn apply(
        &self,
        before: &[f64],
        after: &mut [f64],
        stride: usize,
    ) -> Result<(), TryReserveError> {
        let block = stride * self.0.len();
        let mut everywhere = zeros(stride)?;
        for (before, after) in before.chunks(block).zip(after.chunks_mut(block)) {
            after.fill(0.0);
            everywhere.fill(0.0);
            for (row, weights) in self.0.iter().zip(before.chunks(stride)) {
                let listed = if row.is_complement { -row.chance } else { row.chance };
                if row.is_complement {
                    add_scaled(&mut everywhere, weights, row.chance);
                }
                for &square in &row.squares {
                    add_scaled(&mut after[square * stride..][..stride], weights, listed);
                }
            }
            after.chunks_mut(stride).for_each(|weights| add_scaled(weights, &everywhere, 1.0));
        }
        Ok(())
    }
}

impl Row {
    fn new(movement: Movement, from: Square, size: u16) -> Self {
        let mut reached = vec![false; usize::from(size).pow(2)];
        let mut draws = Odometer { reading: 0, rest: 0, readings: 1 };
        while draws.reading < draws.readings {
            (draws.rest, draws.readings) = (draws.reading, 1);
            if let Some(to) = movement.attempt(from, size, &mut draws) {
                reached[to.index(size)] = true;
            }
            draws.reading += 1;
        }
        let count = reached.iter().filter(|&&is_reached| is_reached).count();
        let is_complement = 2 * count > reached.len();
        let squares =
            (0..reached.len()).filter(|&square| reached[square] != is_complement).collect();
        Self { chance: 1.0 / count as f64, is_complement, squares }
    }
}

/// Answers an attempt's draws with the digits of a number, so that counting tries them all.
struct Odometer {
    reading: u32,
    rest: u32,
    /// The product of the bounds that were asked for.
    readings: u32,
}

impl Draw for Odometer {
    fn below(&mut self, bound: u32) -> u32 {
        let digit = self.rest % bound;
        self.rest /= bound;
        self.readings *= bound;
        digit
    }
}
