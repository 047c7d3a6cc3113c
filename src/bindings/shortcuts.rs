//! Answers the commonest calls of a hot method before PyO3 sees them.
//!
//! PyO3 counts its calls in a thread-local, sorts their arguments and catches panics, which for the
//! smallest methods is most of their time: see docs/performance.md. A short cut takes positional
//! arguments and gives an answer or `None`. Then the call goes on to the method as PyO3 made it,
//! which alone reports errors.

use std::sync::OnceLock;

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, ffi};

/// The arguments of a call.
pub type Arguments<'a, 'py> = &'a [Bound<'py, PyAny>];

/// The method as PyO3 made it.
#[derive(Clone, Copy)]
pub enum Original {
    Plain(ffi::PyCFunction),
    WithKeywords(ffi::PyCFunctionFastWithKeywords),
}

pub trait Shortcut {
    type Class: PyTypeInfo;

    fn original() -> &'static OnceLock<Original>;

    /// It must not panic, call Python code or, if it gives `None`, have changed anything.
    fn answer<'py>(
        slf: &Bound<'py, Self::Class>,
        arguments: Arguments<'_, 'py>,
    ) -> Option<Bound<'py, PyAny>>;
}

/// `shortcut!(py, Class.method, |slf, [arguments]| answer)` puts one in front of the method.
macro_rules! shortcut {
    ($py:expr, $Class:ident . $method:ident, |$slf:ident, $arguments:pat_param| $answer:expr) => {{
        use $crate::bindings::shortcuts::{Arguments, Original, Shortcut, install};
        struct This;
        impl Shortcut for This {
            type Class = $Class;

            fn original() -> &'static std::sync::OnceLock<Original> {
                static ORIGINAL: std::sync::OnceLock<Original> = std::sync::OnceLock::new();
                &ORIGINAL
            }

            #[inline(always)]
            fn answer<'py>(
                $slf: &Bound<'py, $Class>,
                arguments: Arguments<'_, 'py>,
            ) -> Option<Bound<'py, PyAny>> {
                let $arguments = arguments else { return None };
                $answer
            }
        }
        install::<This>($py, stringify!($method))
    }};
}
pub(super) use shortcut;

pub fn install<S: Shortcut>(py: Python<'_>, name: &str) -> PyResult<()> {
    if S::original().get().is_some() {
        return Ok(());
    }
    let class = py.get_type::<S::Class>();
    let method = class.getattr(name)?;
    let unknown = || PyImportError::new_err(format!("PyO3 has made {name} in an unknown way"));
    // SAFETY: the descriptor's type is checked before it is read, and its flags say which of the
    // union's functions it has. The new definition is never freed, and has the same flags.
    let descriptor = unsafe {
        if ffi::Py_TYPE(method.as_ptr()) != &raw mut ffi::PyMethodDescr_Type {
            return Err(unknown());
        }
        let mut definition = *(*method.as_ptr().cast::<ffi::PyMethodDescrObject>()).d_method;
        let function = &mut definition.ml_meth;
        let original = if definition.ml_flags == ffi::METH_NOARGS {
            Original::Plain(std::mem::replace(&mut function.PyCFunction, plain::<S>))
        } else if definition.ml_flags == ffi::METH_FASTCALL | ffi::METH_KEYWORDS {
            let old = &mut function.PyCFunctionFastWithKeywords;
            Original::WithKeywords(std::mem::replace(old, with_keywords::<S>))
        } else {
            return Err(unknown());
        };
        S::original().get_or_init(|| original);
        let definition = Box::leak(Box::new(definition));
        Bound::from_owned_ptr_or_err(py, ffi::PyDescr_NewMethod(class.as_type_ptr(), definition))?
    };
    class.setattr(name, descriptor)
}

unsafe extern "C" fn plain<S: Shortcut>(
    slf: *mut ffi::PyObject,
    _: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: this is such a call, with no arguments.
    unsafe { with_keywords::<S>(slf, std::ptr::null(), 0, std::ptr::null_mut()) }
}

#[inline(always)]
unsafe extern "C" fn with_keywords<S: Shortcut>(
    slf: *mut ffi::PyObject,
    arguments: *const *mut ffi::PyObject,
    count: ffi::Py_ssize_t,
    keywords: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: Python calls a method with the GIL held, an instance of its class and `count` live
    // arguments. A `Bound` is laid out as a pointer, and these are only borrowed.
    unsafe {
        if keywords.is_null() {
            let this = Borrowed::from_ptr(Python::assume_attached(), slf);
            let given: Arguments<'_, '_> = if count == 0 {
                &[]
            } else {
                std::slice::from_raw_parts(arguments.cast(), count as usize)
            };
            if let Some(answer) = S::answer(Bound::cast_unchecked(&this), given) {
                return answer.into_ptr();
            }
        }
        match S::original().get().expect("it is set before the short cut is installed") {
            Original::Plain(method) => method(slf, std::ptr::null_mut()),
            Original::WithKeywords(method) => method(slf, arguments, count, keywords),
        }
    }
}
