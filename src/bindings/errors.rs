//! The engines' errors as Python exceptions.

use pyo3::PyErrArguments;
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString};

use crate::engine::NoMove;
use crate::illegal::IllegalMove;
use crate::interrupt::Interrupted;
use crate::odds::OddsError;
use crate::text::quoted;
use crate::{chess, funky, knight};

pyo3::import_exception!(boardwright.errors, BoardwrightError);
pyo3::import_exception!(boardwright.errors, FenError);
pyo3::import_exception!(boardwright.errors, IllegalMoveError);

macro_rules! raise {
    ($Error:ty => $Exception:ty) => {
        impl From<$Error> for PyErr {
            fn from(error: $Error) -> Self {
                <$Exception>::new_err(error.to_string())
            }
        }
    };
}

raise!(chess::FenError => FenError);
raise!(chess::SetupError => BoardwrightError);
raise!(chess::pgn::WriteError => BoardwrightError);
raise!(funky::SymbolError => BoardwrightError);

impl From<knight::SetupError> for PyErr {
    fn from(error: knight::SetupError) -> Self {
        match error {
            knight::SetupError::Interrupted(interrupted) => interrupted.into(),
            knight::SetupError::Memory(_) => PyMemoryError::new_err(error.to_string()),
            _ => refusal(error.to_string()),
        }
    }
}

impl From<OddsError> for PyErr {
    fn from(error: OddsError) -> Self {
        match error {
            OddsError::Interrupted(interrupted) => interrupted.into(),
            OddsError::Memory(_) => PyMemoryError::new_err(error.to_string()),
            _ => refusal(error.to_string()),
        }
    }
}

impl From<IllegalMove> for PyErr {
    fn from(illegal: IllegalMove) -> Self {
        IllegalMoveError::new_err(illegal)
    }
}

/// Python takes a finished exception in place of its arguments, so this one can have keywords.
impl PyErrArguments for IllegalMove {
    fn arguments(self, py: Python<'_>) -> Py<PyAny> {
        let fields = [("move", self.attempt()), ("reason", Some(self.reason()))].into_py_dict(py);
        let class = py.get_type::<IllegalMoveError>();
        let error = fields.and_then(|fields| class.call((self.to_string(),), Some(&fields)));
        error.map_or_else(|failure| failure.into_value(py).into_any(), Bound::unbind)
    }
}

impl From<funky::BoardError> for PyErr {
    fn from(error: funky::BoardError) -> Self {
        match error {
            funky::BoardError::Captured(_) => IllegalMoveError::new_err(error.to_string()),
            _ => refusal(error.to_string()),
        }
    }
}

/// A `BoardwrightError`.
#[cold]
pub fn refusal(message: impl Into<String>) -> PyErr {
    BoardwrightError::new_err(message.into())
}

#[cold]
pub fn wrong_type(name: &str, allowed: &str, given: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {allowed}, not {}", kind_of(given)))
}

/// An object's type, with its library if it has one: python-chess has a `Move` too.
#[pyfunction]
pub fn kind_of(object: &Bound<'_, PyAny>) -> String {
    let module = object.get_type().module().map(|module| module.to_string()).unwrap_or_default();
    match module.split('.').next() {
        Some("" | "builtins" | "__main__" | "boardwright") | None => type_name(object),
        Some(_) => format!("{module}.{}", type_name(object)),
    }
}

/// Puts a `TypeError` into our words. Any other error came from the user's own code, and stays.
#[cold]
pub fn if_wrong_type(error: PyErr, name: &str, allowed: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let is_type_error = error.is_instance_of::<PyTypeError>(given.py());
    if is_type_error { wrong_type(name, allowed, given) } else { error }
}

#[cold]
pub fn wrong_value(name: &str, allowed: &str, given: &Bound<'_, PyAny>) -> PyErr {
    refusal(format!("{name} must be {allowed}, not {}", shown(given)))
}

/// For an instance of a subclass whose `__init__` never called ours.
#[cold]
pub fn not_initialised(class: &str) -> PyErr {
    PyTypeError::new_err(format!(
        "this {class} has not been set up: a subclass's __init__ must call super().__init__(...)"
    ))
}

#[cold]
pub fn out_of_memory(_: std::collections::TryReserveError) -> PyErr {
    PyMemoryError::new_err("there is no memory left to record more moves")
}

pub fn type_name(object: &Bound<'_, PyAny>) -> String {
    object.get_type().name().map_or_else(|_| "this type".to_owned(), |name| name.to_string())
}

/// An object's `repr`, cut short. That of a huge integer raises, and so may a user's own.
pub fn shown(object: &Bound<'_, PyAny>) -> String {
    const LONGEST: usize = 60;
    // Text may be quoted while a game is borrowed, so a subclass's `__repr__` must not run.
    let text = object.cast::<PyString>().map(|text| quoted(&text.to_string_lossy()));
    let repr = text.or_else(|_| object.repr().map(|repr| repr.to_string_lossy().into_owned()));
    let Ok(repr) = repr else { return format!("this {}", type_name(object)) };
    match repr.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &repr[..end]),
        None => repr,
    }
}

impl From<Interrupted> for PyErr {
    fn from(_: Interrupted) -> Self {
        pyo3::exceptions::PyKeyboardInterrupt::new_err(())
    }
}

impl From<NoMove> for PyErr {
    fn from(error: NoMove) -> Self {
        match error {
            NoMove::Illegal(illegal) => illegal.into(),
            NoMove::Interrupted(interrupted) => interrupted.into(),
        }
    }
}
