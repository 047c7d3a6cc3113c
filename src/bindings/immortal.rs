//! Every instance of a class, made once in one block and never freed, as CPython's small ints are.
//!
//! A reference to one need not be counted, so a list of them is filled and emptied without touching
//! any. The gain is in docs/performance.md.

use std::alloc::{Layout, alloc, handle_alloc_error};
use std::marker::PhantomData;

use pyo3::ffi;
use pyo3::prelude::*;

use super::untracked::{Instance, Untracked};

/// `N` instances of `T`.
pub struct Immortals<T, const N: usize> {
    /// The address of a block of `BYTES`.
    first: usize,
    class: PhantomData<T>,
}

impl<T: Untracked, const N: usize> Immortals<T, N> {
    /// A power of two, so that many addresses can be checked at once.
    const BYTES: usize = (N * size_of::<Instance<T>>()).next_power_of_two();

    /// # Safety
    ///
    /// The class must have been untracked, and may never have another instance.
    pub unsafe fn new(py: Python<'_>, mut value: impl FnMut(usize) -> T) -> Self {
        let layout = Layout::from_size_align(Self::BYTES, 64).expect("the block is small");
        // SAFETY: `untrack` has checked the layout of an instance, and the block has room for `N`.
        // From Python 3.12 `None` is immortal, and so is any object with a copy of its header.
        unsafe {
            let (class, first) = (T::type_object_raw(py), alloc(layout).cast::<Instance<T>>());
            if first.is_null() {
                handle_alloc_error(layout);
            }
            let mut header = ffi::Py_None().read();
            header.ob_type = class;
            if py.version_info() < (3, 12) {
                revive(&raw mut header);
                (*class).tp_dealloc = Some(revive);
            }
            ffi::Py_INCREF(class.cast());
            for index in 0..N {
                let header = (&raw const header).read();
                first.add(index).write(Instance { header, value: value(index) });
            }
            Self { first: first.expose_provenance(), class: PhantomData }
        }
    }

    /// One of them, which may stand in for a new reference. The index must be under `N`.
    #[inline(always)]
    pub fn get<'py>(&self, py: Python<'py>, index: usize) -> Bound<'py, T> {
        let address = self.first + index.min(N - 1) * size_of::<Instance<T>>();
        // SAFETY: an instance is there, and no number of references dropped can free it.
        unsafe {
            let object = std::ptr::with_exposed_provenance_mut(address);
            Bound::from_owned_ptr_or_opt(py, object).unwrap_unchecked().cast_into_unchecked()
        }
    }

    /// Whether all these objects are among them.
    #[inline(always)]
    pub fn include(&self, objects: &[*mut ffi::PyObject]) -> bool {
        let offsets = objects.iter().map(|object| object.addr().wrapping_sub(self.first));
        offsets.fold(0, |all, offset| all | offset) < Self::BYTES
    }
}

/// Python 3.11 counts every reference, so the count is set far from zero whenever it gets there.
unsafe extern "C" fn revive(object: *mut ffi::PyObject) {
    // SAFETY: in that version an object starts with its count.
    unsafe { object.cast::<ffi::Py_ssize_t>().write(ffi::Py_ssize_t::MAX / 2) }
}
