//! Allocation that can fail. Rust's usual kind ends the process when the memory is full.

use std::collections::TryReserveError;
use std::hint::black_box;

/// Whether this many bytes could be allocated now.
pub fn has_room(bytes: usize) -> bool {
    // Untouched, it takes no real memory. Unused, it would be optimised away.
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes);
    black_box(&trial);
    reserved.is_ok()
}

/// A copy of the items.
pub fn try_to_vec<T: Copy>(items: &[T]) -> Result<Vec<T>, TryReserveError> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// `vec![item; length]`.
pub fn try_filled<T: Clone>(item: T, length: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    items.resize(length, item);
    Ok(items)
}
