//! Makes lists of objects that exist already.
//!
//! A bot asks for a list at every node and drops it at once, so the last list is kept and filled
//! again when nobody else holds it, as CPython's `zip` does with its tuple. The gain is in
//! docs/performance.md.

use std::marker::PhantomData;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3::{PyTypeInfo, ffi};

/// A maker of lists of `T`, a class whose instances run no Python code when they are dropped.
pub struct Lists<T> {
    /// A reference to the last list made, or null. The GIL guards it.
    last: AtomicPtr<ffi::PyObject>,
    items: PhantomData<fn() -> T>,
}

impl<T: PyTypeInfo> Lists<T> {
    pub const fn new() -> Self {
        Self { last: AtomicPtr::new(null_mut()), items: PhantomData }
    }

    /// A list of what `item` gives, which is called once for each index, in order.
    #[inline(always)]
    pub fn make<'py>(
        &self,
        py: Python<'py>,
        length: usize,
        mut item: impl FnMut(usize) -> PyResult<Bound<'py, T>>,
    ) -> PyResult<Bound<'py, PyList>> {
        // SAFETY: `last` owns a list. The one that is filled is empty, has room for `length` items
        // and is held by nobody else, and it only gets its length once each has its own reference.
        // An error leaves it empty, and only loses references to objects that are never freed.
        unsafe {
            let last = self.last.load(Relaxed);
            let list = if !last.is_null() && Self::empty_for(py, last, length) {
                Bound::from_borrowed_ptr(py, last)
            } else {
                self.replace_last(py, length)?
            };
            let slots = (*list.as_ptr().cast::<ffi::PyListObject>()).ob_item;
            for index in 0..length {
                slots.add(index).write(item(index)?.into_ptr());
            }
            (*list.as_ptr().cast::<ffi::PyVarObject>()).ob_size = length as isize;
            Ok(list.cast_into_unchecked())
        }
    }

    /// Empties a list if it can then take `length` items unseen, and says whether it did.
    #[inline(always)]
    unsafe fn empty_for(py: Python<'_>, list: *mut ffi::PyObject, length: usize) -> bool {
        // SAFETY: the caller owns a reference to this list, and dropping a `T` runs no Python code.
        unsafe {
            let fields = list.cast::<ffi::PyListObject>();
            if ffi::Py_REFCNT(list) != 1 || (*fields).allocated < length as isize {
                return false;
            }
            let (class, slots) = (T::type_object_raw(py), (*fields).ob_item);
            let mut size = (*fields).ob_base.ob_size;
            while size > 0 && ffi::Py_TYPE(*slots.offset(size - 1)) == class {
                size -= 1;
                ffi::Py_DECREF(*slots.offset(size));
            }
            (*fields).ob_base.ob_size = size;
            size == 0
        }
    }

    /// A new, empty list with room for `length` items.
    #[inline(always)]
    fn replace_last<'py>(&self, py: Python<'py>, length: usize) -> PyResult<Bound<'py, PyAny>> {
        // SAFETY: a list may have more slots than items, and `last` owns what it points to.
        unsafe {
            let list = Bound::from_owned_ptr_or_err(py, ffi::PyList_New(length as isize))?;
            (*list.as_ptr().cast::<ffi::PyVarObject>()).ob_size = 0;
            let old = self.last.load(Relaxed);
            self.last.store(list.clone().into_ptr(), Relaxed);
            ffi::Py_XDECREF(old);
            Ok(list)
        }
    }
}
