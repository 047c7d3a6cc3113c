//! Makes numpy arrays.

use numpy::ndarray::{Dim, Dimension, IntoDimension};
use numpy::{Element, PyArray, PyArray2, PyArrayMethods, dtype};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// `numpy.zeros`. Importing numpy here makes a failure an exception, where the crate would panic.
pub fn numpy_zeros(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    ZEROS.import(py, "numpy", "zeros")
}

/// Elements that need no dropping, so that a new array of them may be left unwritten for a moment.
pub trait Byte: Element + Copy {}
impl Byte for i8 {}
impl Byte for u8 {}

/// A small array. `fill` must write all of it, and read none.
#[inline(always)]
pub fn small<T: Byte, const N: usize>(
    py: Python<'_>,
    shape: [usize; N],
    fill: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'_, PyArray<T, Dim<[usize; N]>>>>
where
    [usize; N]: IntoDimension<Dim = Dim<[usize; N]>>,
    Dim<[usize; N]>: Dimension,
{
    numpy_zeros(py)?;
    // SAFETY: a `Byte` needs no dropping, and each `fill` writes every one and reads none.
    let array = unsafe { PyArray::new(py, shape, false) };
    // SAFETY: the array was made just now, so nothing else refers to its data. The checked way to
    // borrow it is slower: see docs/performance.md.
    fill(unsafe { array.as_slice_mut() }?);
    Ok(array)
}

/// A grid of any size, zero but for what `fill` writes. It raises `MemoryError` if it does not fit.
pub fn grid<T: Element>(
    py: Python<'_>,
    (rows, columns): (usize, usize),
    fill: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'_, PyArray2<T>>> {
    let array = numpy_zeros(py)?.call1(((rows, columns), dtype::<T>(py)))?.cast_into()?;
    fill(PyArrayMethods::<T, _>::try_readwrite(&array)?.as_slice_mut()?);
    Ok(array)
}
