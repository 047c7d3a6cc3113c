//! Solves `x = b + R x` for a matrix `R` that is known only by its effect.
//!
//! Applying `R` again and again would take thousands of rounds where tokens wander a large board.
//! BiCGSTAB takes about the square root of that. It can fail where tokens march in step, and then
//! the plain way is taken after all.

use std::collections::TryReserveError;

use super::OddsError;
use crate::memory::{try_filled, try_to_vec};
use crate::random::{ChaCha, Generator};

/// The weight left unaccounted for, as a share of all visits, at which a method stops.
const TOLERANCE: f64 = 1e-15;

/// The most that an answer may truly leave unaccounted for, as a share of `b`. It bounds the error
/// in the odds.
const WORST_ERROR: f64 = 1e-9;

/// BiCGSTAB is given up after this many steps in which its residual has not halved.
const PATIENCE: u32 = 500;

const MOST_PLAIN_ROUNDS: u32 = 1_000_000;

/// `b + R b + R² b + …`, where `apply` replaces a vector by `R` times it.
///
/// `report` is told what share of the digits has been found.
pub fn sum_of_powers(
    b: &[f64],
    mut apply: impl FnMut(&mut Vec<f64>) -> Result<(), OddsError>,
    report: impl Fn(f64),
) -> Result<Vec<f64>, OddsError> {
    let error_of = |residual: &[f64], solution: &[f64]| {
        let error = size(residual) / size(solution).max(f64::MIN_POSITIVE);
        report((error.ln() / TOLERANCE.ln()).clamp(0.0, 1.0));
        error
    };
    let mut solution = bicgstab(b, &mut apply, error_of)?;
    // Its own account of the residual drifts from the truth, so that is worked out afresh.
    let mut residual = try_to_vec(&solution)?;
    apply(&mut residual)?;
    add_scaled(&mut residual, &solution, -1.0);
    add_scaled(&mut residual, b, 1.0);
    if size(&residual) <= WORST_ERROR * size(b) {
        return Ok(solution);
    }
    solution.fill(0.0);
    residual.copy_from_slice(b);
    for _ in 0..MOST_PLAIN_ROUNDS {
        add_scaled(&mut solution, &residual, 1.0);
        apply(&mut residual)?;
        if error_of(&residual, &solution) <= TOLERANCE {
            return Ok(solution);
        }
    }
    Err(OddsError::Unstable)
}

/// The solution, or whatever it had when it got no further.
fn bicgstab(
    b: &[f64],
    mut apply: impl FnMut(&mut Vec<f64>) -> Result<(), OddsError>,
    error_of: impl Fn(&[f64], &[f64]) -> f64,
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
    let mut residual = try_to_vec(b)?;
    let mut rng = ChaCha::new(0, 0);
    let (mut best, mut idle_steps) = (f64::INFINITY, 0);
    let mut is_done = |residual: &[f64], solution: &[f64]| {
        let error = error_of(residual, solution);
        (best, idle_steps) = if error < best / 2.0 { (error, 0) } else { (best, idle_steps + 1) };
        error <= TOLERANCE || idle_steps > PATIENCE
    };

    // A division by zero is a breakdown of the method, from which a new shadow vector recovers.
    while !is_done(&residual, &solution) {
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
            if !beta.is_normal() || is_done(&residual, &solution) {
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
    try_filled(0.0, length)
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
