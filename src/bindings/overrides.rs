//! Respects what a subclass has overridden.

use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyString};

/// A copy by way of the class's own pickling.
pub fn deep_copy<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    object.py().import("copy")?.call_method1("deepcopy", (object,))
}

/// Whether the method in force is our own, and not a subclass's or one patched in.
pub fn is_built_in(object: &Bound<'_, PyAny>, method: &Bound<'_, PyString>) -> PyResult<bool> {
    let bound = object.getattr(method)?;
    Ok(bound.is_instance_of::<PyCFunction>()
        && bound.getattr(pyo3::intern!(object.py(), "__self__"))?.is(object))
}

/// Whether all the methods named are built in.
macro_rules! all_built_in {
    ($object:expr, $($method:literal),+) => {
        $($crate::bindings::overrides::is_built_in($object, pyo3::intern!($object.py(), $method))?)&&+
    };
}
pub(super) use all_built_in;
