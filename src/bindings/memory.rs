//! Turns a full memory into `MemoryError`. A failed allocation in Rust would end the process.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::errors::out_of_memory;
use crate::engine::Engine;
use crate::memory::has_room;

/// Fewer bytes than this are not worth asking about.
const SMALL: usize = 1 << 20;

/// Checks that `count` items of `bytes_each` would fit, before code that cannot report a failure.
#[inline(always)]
pub fn check_room(count: usize, bytes_each: usize) -> PyResult<()> {
    let bytes = count.saturating_mul(bytes_each);
    if bytes < SMALL { Ok(()) } else { try_allocating(bytes) }
}

#[cold]
fn try_allocating(bytes: usize) -> PyResult<()> {
    let full = || PyMemoryError::new_err(format!("this needs about {} MB", bytes >> 20));
    has_room(bytes).then_some(()).ok_or_else(full)
}

/// The engine, with room in its history for this many more moves.
#[inline(always)]
pub fn with_room<E: Engine>(engine: &mut E, moves: usize) -> PyResult<&mut E> {
    engine.reserve(moves).map_err(out_of_memory)?;
    Ok(engine)
}

/// A copy of the engine.
pub fn copy_of<E: Engine>(engine: &E) -> PyResult<E> {
    engine.try_clone().map_err(out_of_memory)
}
