//! Solves `x = b + R x` for a matrix `R` that is known only by its effect.
//!
//! Applying `R` again and again would take thousands of rounds where tokens wander a large board.
//! BiCGSTAB takes about the square root of that.

use std::collections::TryReserveError;

use super::OddsError;
use crate::random::{ChaCha, Generator};

/// The weight left unaccounted for, as a share of all visits. It bounds the error in the odds.
const TOLERANCE: f64 = 1e-15;

/// `b + R b + R² b + …`, where `apply` replaces a vector by `R` times it.
pub fn sum_of_powers(
    b: Vec<f64>,
    mut apply: impl FnMut(&mut Vec<f64>) -> Result<(), OddsError>,
) -> Result<Vec<f64>, OddsError> {
    // Sets `result` to (I − R) `vector`.
    let mut multiply = |vector: &[f64], result: &mut Vec<f64>| {
        result.copy_from_slice(vector);
        apply(result)?;
        result.iter_mut().zip(vector).for_each(|(moved, start)| *moved = start - *moved);
        Ok::<_, OddsError>(())
    };
    let blank = || zeros(b.len());
    let (mut solution, mut shadow, mut direction) = (blank()?, blank()?, blank()?);
    let (mut image, mut correction) = (blank()?, blank()?);
    let mut residual = b;
    let mut rng = ChaCha::new(0, 0);
    let is_solved =
        |residual: &[f64], solution: &[f64]| size(residual) <= TOLERANCE * size(solution);

    // A division by zero is a breakdown of the method, from which a new shadow vector recovers.
    while !is_solved(&residual, &solution) {
        shadow.fill_with(|| rng.next_double() - 0.5);
        direction.copy_from_slice(&residual);
        let mut rho = dot(&shadow, &residual);
        loop {
            multiply(&direction, &mut image)?;
            let alpha = rho / dot(&shadow, &image);
            if !alpha.is_finite() {
                break;
            }
            add_scaled(&mut solution, &direction, alpha);
            add_scaled(&mut residual, &image, -alpha);

            multiply(&residual, &mut correction)?;
            let omega = dot(&correction, &residual) / dot(&correction, &correction);
            if !omega.is_normal() {
                break;
            }
            add_scaled(&mut solution, &residual, omega);
            add_scaled(&mut residual, &correction, -omega);

            let next_rho = dot(&shadow, &residual);
            let beta = next_rho / rho * alpha / omega;
            if !beta.is_normal() || is_solved(&residual, &solution) {
                break;
            }
            rho = next_rho;
            for ((direction, residual), image) in direction.iter_mut().zip(&residual).zip(&image) {
                *direction = residual + beta * (*direction - omega * image);
            }
        }
    }
    Ok(solution)
}

/// A vector of zeros, or an error where `vec!` would end the process.
pub fn zeros(length: usize) -> Result<Vec<f64>, TryReserveError> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(length)?;
    vector.resize(length, 0.0);
    Ok(vector)
}

/// A sum whose rounding errors do not grow with the number of terms (Kahan's).
pub fn total(terms: impl Iterator<Item = f64>) -> f64 {
    let add = |(sum, lost): (f64, f64), term: f64| {
        let next = sum + (term - lost);
        (next, (next - sum) - (term - lost))
    };
    terms.fold((0.0, 0.0), add).0
}

fn size(vector: &[f64]) -> f64 {
    vector.iter().map(|weight| weight.abs()).sum()
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Adds `factor` times `terms`.
#[inline(always)]
pub fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    match (sums, terms) {
        // The last token's stride is 1, where setting up a vector loop would cost most of the time.
        ([sum], [term]) => *sum += factor * term,
        (sums, _) => sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term),
    }
}
