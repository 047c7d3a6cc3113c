//! Pickling, for the classes that users may subclass.
//!
//! The state is `(format version, the class's own fields, the instance's attributes)`. Fields are
//! plain values such as FEN and UCI, never the engine's memory, and are checked as they are read.

use pyo3::exceptions::{PyException, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::errors::{refusal, type_name};

pub const FORMAT_VERSION: u32 = 1;

/// A class whose instances can be saved and put back.
pub trait Stored: Sized {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>>;

    /// Replaces the object's contents, or on an error leaves them as they were.
    fn restore(object: &Bound<'_, Self>, fields: &Bound<'_, PyAny>) -> PyResult<()>;
}

/// Gives a [`Stored`] class its pickling methods, and a `__new__` that ignores its arguments so
/// that a subclass is free to choose its own. `help` shows the signature given, which is `__init__`'s.
macro_rules! stored_methods {
    ($Class:ty, $signature:tt) => {
        #[pymethods]
        impl $Class {
            #[new]
            #[pyo3(signature = (*_args, **_kwargs), text_signature = $signature)]
            fn blank(
                _args: &Bound<'_, pyo3::types::PyTuple>,
                _kwargs: Option<&Bound<'_, pyo3::types::PyDict>>,
            ) -> pyo3::PyClassInitializer<Self> {
                Self::uninitialised().into()
            }

            fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                $crate::bindings::state::reduce(slf.as_any())
            }

            fn __getstate__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                $crate::bindings::state::get(slf)
            }

            #[pyo3(signature = (state, /))]
            fn __setstate__(slf: &Bound<'_, Self>, state: &Bound<'_, PyAny>) -> PyResult<()> {
                $crate::bindings::state::set(slf, state)
            }
        }
    };
}
pub(super) use stored_methods;

/// The object is made before its state is read, so that the state may refer back to it.
pub fn reduce<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = object.py();
    let new = py.import("copyreg")?.getattr("__newobj__")?;
    let state = object.call_method0("__getstate__")?;
    Ok((new, (object.get_type(),), state).into_pyobject(py)?.into_any())
}

/// `None`, a dict, or for a subclass with slots a pair of them.
pub fn attributes<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = object.py();
    py.get_type::<PyAny>().call_method1(pyo3::intern!(py, "__getstate__"), (object,))
}

pub fn get<'py, T: Stored>(object: &Bound<'py, T>) -> PyResult<Bound<'py, PyAny>> {
    let state = (FORMAT_VERSION, T::fields(object)?, attributes(object.as_any())?);
    Ok(state.into_pyobject(object.py())?.into_any())
}

type Attributes<'py> = Option<Bound<'py, PyDict>>;

pub fn set<T: Stored>(object: &Bound<'_, T>, state: &Bound<'_, PyAny>) -> PyResult<()> {
    set_with(object.as_any(), state, &|fields| T::restore(object, fields))
}

fn set_with(
    instance: &Bound<'_, PyAny>,
    state: &Bound<'_, PyAny>,
    restore: &dyn Fn(&Bound<'_, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    let class = type_name(instance);
    check_version(&class, &reading_saved(&class, instance.py(), || state.get_item(0))?)?;
    reading_saved(&class, instance.py(), || {
        let (_, fields, attributes): (u32, Bound<'_, PyAny>, Bound<'_, PyAny>) = state.extract()?;
        let (dict, slots): (Attributes<'_>, Attributes<'_>) =
            attributes.extract().or_else(|_| PyResult::Ok((attributes.extract()?, None)))?;
        restore(&fields)?;
        if let Some(dict) = dict {
            instance.getattr("__dict__")?.call_method1("update", (dict,))?;
        }
        for item in slots.iter().flat_map(|slots| slots.items()) {
            let (name, value): (String, Bound<'_, PyAny>) = item.extract()?;
            instance.setattr(name, value)?;
        }
        Ok(())
    })
}

/// [`check_format`] for the classes written in Rust.
pub fn check_version(class: &str, version: &Bound<'_, PyAny>) -> PyResult<()> {
    check_format(class, version, FORMAT_VERSION)
}

/// Refuses a state that was saved in another format than the one that can be read.
#[pyfunction]
pub fn check_format(name: &str, version: &Bound<'_, PyAny>, readable: u32) -> PyResult<()> {
    match reading_saved(name, version.py(), || version.extract::<u32>())? {
        version if version == readable => Ok(()),
        other => Err(refusal(format!(
            "this {name} was saved in format version {other}, and this release of boardwright \
             reads version {readable}"
        ))),
    }
}

/// Whatever goes wrong in reading a saved state means that it is damaged.
pub fn reading_saved<T>(
    class: &str,
    py: Python<'_>,
    read: impl FnOnce() -> PyResult<T>,
) -> PyResult<T> {
    read().map_err(|error| {
        if !error.is_instance_of::<PyException>(py) || error.is_instance_of::<PyMemoryError>(py) {
            return error;
        }
        refusal(format!("the saved state of this {class} is damaged: {}", error.value(py)))
    })
}
