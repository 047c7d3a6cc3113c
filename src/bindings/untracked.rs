//! Takes a class of plain values out of the garbage collector's care.
//!
//! PyO3 has the collector track every instance of every class. A search in Python makes and drops
//! a `Position` at each node, and is faster without that: see docs/performance.md.

use pyo3::prelude::*;
use pyo3::{PyClass, ffi};

/// # Safety
///
/// No instance of the class may exist yet. It may have no subclasses, `dict` or `weakref`, and its
/// value may hold no Python object.
pub unsafe fn untrack<T: PyClass>(py: Python<'_>) {
    const { assert!(!std::mem::needs_drop::<T>()) };
    let class = py.get_type::<T>().as_type_ptr();
    // SAFETY: the GIL is held, and every instance will be allocated without the collector's header.
    unsafe {
        (*class).tp_flags &= !ffi::Py_TPFLAGS_HAVE_GC;
        (*class).tp_free = Some(ffi::PyObject_Free);
        (*class).tp_dealloc = Some(deallocate);
    }
}

unsafe extern "C" fn deallocate(object: *mut ffi::PyObject) {
    // SAFETY: Python passes a dead instance, which owns nothing but a reference to its class.
    unsafe {
        let class = ffi::Py_TYPE(object);
        ffi::PyObject_Free(object.cast());
        ffi::Py_DECREF(class.cast());
    }
}
