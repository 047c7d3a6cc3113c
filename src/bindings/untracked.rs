//! Makes and frees the instances of a class of plain values by hand.
//!
//! PyO3 has the collector track every instance of every class, and makes each through
//! `object.__new__`. A search in Python makes and drops a `Position` at each node, and is faster
//! without either: see docs/performance.md.
//!
//! This rests on how PyO3 lays an instance out, which is not public. So Cargo.toml pins its version,
//! and [`check_layout`] refuses to import the module if the layout is not the one assumed.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::{PyClass, ffi};

/// A class whose instances are plain values.
pub trait Untracked: PyClass<Frozen = True> + Sync {
    /// The memory of one dead instance, kept for the next. The GIL guards it.
    fn spare() -> &'static AtomicPtr<c_void>;
}

macro_rules! untracked {
    ($Class:ty) => {
        impl $crate::bindings::untracked::Untracked for $Class {
            #[inline(always)]
            fn spare() -> &'static std::sync::atomic::AtomicPtr<std::ffi::c_void> {
                static SPARE: std::sync::atomic::AtomicPtr<std::ffi::c_void> =
                    std::sync::atomic::AtomicPtr::new(std::ptr::null_mut());
                &SPARE
            }
        }
    };
}
pub(super) use untracked;

/// What an instance is assumed to be.
#[repr(C)]
pub(super) struct Instance<T> {
    pub header: ffi::PyObject,
    pub value: T,
}

/// Checks that an instance made by PyO3 holds its value straight after the header, and nothing else.
fn check_layout<T: Untracked>(sample: &Bound<'_, T>) -> PyResult<()> {
    let offset = std::ptr::from_ref(sample.get()).addr() - sample.as_ptr().addr();
    let class = sample.as_any().get_type();
    let number = |name| class.getattr(name)?.extract::<isize>();
    let is_assumed = offset == std::mem::offset_of!(Instance<T>, value)
        && number("__basicsize__")? == size_of::<Instance<T>>() as isize
        && number("__dictoffset__")? == 0
        && number("__weakrefoffset__")? == 0
        && number("__flags__")? & ffi::Py_TPFLAGS_BASETYPE as isize == 0;
    let changed =
        || PyImportError::new_err("boardwright was built with a PyO3 that it does not know");
    is_assumed.then_some(()).ok_or_else(changed)
}

/// # Safety
///
/// No instance of the class may exist but the sample. Its value may hold no Python object.
pub unsafe fn untrack<T: Untracked>(sample: Bound<'_, T>) -> PyResult<()> {
    const { assert!(!std::mem::needs_drop::<T>()) };
    check_layout(&sample)?;
    let class = sample.as_any().get_type().as_type_ptr();
    drop(sample);
    // SAFETY: the GIL is held, and every instance will be allocated without the collector's header.
    unsafe {
        (*class).tp_flags &= !ffi::Py_TPFLAGS_HAVE_GC;
        (*class).tp_free = Some(ffi::PyObject_Free);
        (*class).tp_dealloc = Some(deallocate::<T>);
    }
    Ok(())
}

/// A new instance with the value of another, if `change` then answers true and memory is left.
///
/// # Safety
///
/// The class must have been untracked.
#[inline(always)]
pub unsafe fn changed_copy<'py, T: Untracked>(
    original: &Bound<'py, T>,
    change: impl FnOnce(&mut T) -> bool,
) -> Option<Bound<'py, T>> {
    // SAFETY: `untrack` has checked the layout, so the header and the value are the whole instance,
    // and the value owns nothing. Nobody else has the new instance while it is changed.
    unsafe {
        let spare = T::spare().load(Relaxed);
        T::spare().store(null_mut(), Relaxed);
        let memory =
            if spare.is_null() { ffi::PyObject_Malloc(size_of::<Instance<T>>()) } else { spare };
        let instance = memory.cast::<Instance<T>>();
        let value = &raw mut (*std::ptr::NonNull::new(instance)?.as_ptr()).value;
        value.copy_from_nonoverlapping(
            &raw const (*original.as_ptr().cast::<Instance<T>>()).value,
            1,
        );
        let object = ffi::PyObject_Init(instance.cast(), ffi::Py_TYPE(original.as_ptr()));
        let copy = Bound::from_owned_ptr(original.py(), object).cast_into_unchecked();
        change(&mut *value).then_some(copy)
    }
}

unsafe extern "C" fn deallocate<T: Untracked>(object: *mut ffi::PyObject) {
    // SAFETY: Python passes a dead instance, which owns nothing but a reference to its class.
    unsafe {
        let class = ffi::Py_TYPE(object);
        if T::spare().load(Relaxed).is_null() {
            T::spare().store(object.cast(), Relaxed);
        } else {
            ffi::PyObject_Free(object.cast());
        }
        ffi::Py_DECREF(class.cast());
    }
}
