//! Makes lists of objects that exist already.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// A list of what `item` gives, which is called once for each index, in order.
#[inline(always)]
pub fn list_of<'py>(
    py: Python<'py>,
    length: usize,
    mut item: impl FnMut(usize) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    // SAFETY: the list is new and has `length` slots, and each slot is given its own reference.
    // One that an error leaves unfilled is only dropped.
    // `PyList::new` is slower: see docs/performance.md.
    unsafe {
        let list = Bound::from_owned_ptr_or_err(py, ffi::PyList_New(length as isize))?;
        let slots = (*list.as_ptr().cast::<ffi::PyListObject>()).ob_item;
        for index in 0..length {
            slots.add(index).write(item(index)?.into_ptr());
        }
        Ok(list.cast_into_unchecked())
    }
}
