//! Arrays for results: the caller's own, given as `out=`, or else fresh ones.

use numpy::{
    Element, PyArrayDescr, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray,
    PyUntypedArrayMethods, dtype,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use super::errors::{refusal, wrong_type};

/// An array that is known to have the right type and shape, and to be writable.
///
/// It may hold anything, so all of it must be written.
pub struct Buffer<'py, T> {
    /// What the caller gets back.
    array: Bound<'py, PyAny>,
    /// The same memory as elements of `T`.
    cells: Bound<'py, PyArrayDyn<T>>,
}

impl<'py, T: Element> Buffer<'py, T> {
    /// Checks `out`, or makes an array. Bytes only ever hold 0 or 1, so any type of byte will do.
    pub fn new(
        py: Python<'py>,
        out: Option<&Bound<'py, PyAny>>,
        shape: &[usize],
    ) -> PyResult<Self> {
        let (array, cells) = checked_or_new(out, shape, dtype::<T>(py))?;
        Ok(Self { array, cells: cells.cast_into()? })
    }

    /// Lets `write` fill the array, and hands it over.
    pub fn fill(self, write: impl FnOnce(&mut [T])) -> PyResult<Bound<'py, PyAny>> {
        write(self.cells.try_readwrite()?.as_slice_mut()?);
        Ok(self.array)
    }

    /// Fills the array with these values, and hands it over.
    pub fn fill_from(self, values: impl Iterator<Item = T>) -> PyResult<Bound<'py, PyAny>> {
        self.fill(|cells| cells.iter_mut().zip(values).for_each(|(cell, value)| *cell = value))
    }
}

/// The array, and a view of it with the wanted type.
fn checked_or_new<'py>(
    out: Option<&Bound<'py, PyAny>>,
    shape: &[usize],
    wanted: Bound<'py, PyArrayDescr>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = wanted.py();
    let empty = EMPTY.import(py, "numpy", "empty")?;
    let shape = PyTuple::new(py, shape)?;
    let Some(out) = out else {
        let array = empty.call1((shape, wanted))?;
        return Ok((array.clone(), array));
    };
    let array =
        out.cast::<PyUntypedArray>().map_err(|_| wrong_type("out", "a numpy array", out))?;
    let (given, is_byte) = (array.dtype(), wanted.itemsize() == 1);
    let is_other_byte = is_byte && given.itemsize() == 1 && b"biu".contains(&given.kind());
    if !is_other_byte && !given.is_equiv_to(&wanted) {
        let allowed = if is_byte { "bool, int8 or uint8" } else { &wanted.to_string() };
        return Err(PyTypeError::new_err(format!("out must hold {allowed}, not {given}")));
    }
    let given_shape = PyTuple::new(py, array.shape())?;
    if !given_shape.eq(&shape)? {
        return Err(refusal(format!("out must have the shape {shape}, not {given_shape}")));
    }
    if !out.getattr("flags")?.getattr("carray")?.is_truthy()? {
        return Err(refusal("out must be writable, aligned and C-contiguous"));
    }
    Ok((out.clone(), out.call_method1("view", (wanted,))?))
}
