//! One token's move as a matrix, found by giving its movement every draw that it could get.

use std::collections::TryReserveError;

use crate::funky::{Movement, Square};
use crate::odds::solver::{add_scaled, zeros};
use crate::random::Draw;

/// The squares that a token can go to from one square. Each entry is as likely as the others.
struct Row {
    chance: f64,
    /// A jump reaches nearly every square, so its row lists those that it does not.
    is_complement: bool,
    squares: Vec<usize>,
}

pub struct Kernel(Vec<Row>);

impl Kernel {
    pub fn new(movement: &Movement, size: u16) -> Self {
        let squares =
            (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
        Self(squares.map(|from| Row::new(movement, from, size)).collect())
    }

    /// For each square, those from which the token can get there. Not for a jump.
    pub fn origins(&self) -> Vec<Vec<usize>> {
        let mut origins = vec![Vec::new(); self.0.len()];
        for (from, row) in self.0.iter().enumerate() {
            row.squares.iter().for_each(|&to| origins[to].push(from));
        }
        origins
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
    fn new(movement: &Movement, from: Square, size: u16) -> Self {
        let mut reached = vec![0; usize::from(size).pow(2)];
        let mut draws = Odometer { reading: 0, rest: 0, readings: 1 };
        while draws.reading < draws.readings {
            (draws.rest, draws.readings) = (draws.reading, 1);
            if let Some(to) = movement.borrowed().attempt(from, size, &mut draws) {
                reached[to.index(size)] += 1;
            }
            draws.reading += 1;
        }
        let count: usize = reached.iter().sum();
        let is_complement = matches!(movement, Movement::Jump { .. });
        let entries = |(square, &ways): (usize, &usize)| {
            std::iter::repeat_n(square, if is_complement { 1 - ways } else { ways })
        };
        let squares = reached.iter().enumerate().flat_map(entries).collect();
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
