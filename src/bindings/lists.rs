//! Makes lists of objects that exist already.
//!
//! A bot asks for a list at every node and drops it at once, so the last list is kept and filled
//! again when nobody else holds it, as CPython's `zip` does with its tuple. The gain is in
//! docs/performance.md.

use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// A list that its holder has grown past this is not used again, so that its memory is let go.
const MOST_SLOTS: isize = 256;

/// A maker of lists. It owns a reference to the last that it made, which the GIL guards.
pub struct Lists(AtomicPtr<ffi::PyObject>);

impl Lists {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(null_mut()))
    }

    /// A list of the items. Letting go of the last may run Python code, so hold no borrow.
    ///
    /// # Safety
    ///
    /// `release` is shown the items of a list to be filled again, which its last holder may have
    /// changed. It must drop them all and answer true, or leave them all. Neither it nor `items` may
    /// run Python code, and `items` must be as many as they say.
    #[inline(always)]
    pub unsafe fn make<'py, T>(
        &self,
        py: Python<'py>,
        items: impl ExactSizeIterator<Item = Bound<'py, T>>,
        release: impl FnOnce(&[*mut ffi::PyObject]) -> bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let (last, length) = (self.0.load(Relaxed), items.len());
        // SAFETY: the list that is filled has room for `length` items and is held by nobody else,
        // and each slot is given its own reference. A list with any room has its slots.
        unsafe {
            let fields = last.cast::<ffi::PyListObject>();
            let is_free = !last.is_null()
                && ffi::Py_REFCNT(last) == 1
                && (length.max(1) as isize..=MOST_SLOTS).contains(&(*fields).allocated)
                && release(std::slice::from_raw_parts(
                    (*fields).ob_item,
                    (*fields).ob_base.ob_size as usize,
                ));
            let list = if is_free {
                Bound::from_borrowed_ptr(py, last)
            } else {
                Bound::from_owned_ptr_or_err(py, ffi::PyList_New(length as isize))?
            };
            let fields = list.as_ptr().cast::<ffi::PyListObject>();
            let slots = (*fields).ob_item;
            for (index, item) in items.take(length).enumerate() {
                slots.add(index).write(item.into_ptr());
            }
            (*fields).ob_base.ob_size = length as isize;
            if !is_free {
                // Making a list may run the collector, and so this very function.
                let last = self.0.load(Relaxed);
                self.0.store(list.clone().into_ptr(), Relaxed);
                ffi::Py_XDECREF(last);
            }
            Ok(list.cast_into_unchecked())
        }
    }
}
