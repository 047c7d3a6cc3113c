//! The enums and named tuples that the Python package defines, as the engines' values.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyTuple, PyType};

use super::arguments::integer_within;
use super::errors::{if_wrong_type, wrong_type, wrong_value};
use crate::chess::{Colour, Role};
use crate::engine::Termination;

/// An `IntEnum` of `boardwright.constants`, whose values count from 1.
struct Members {
    class: &'static str,
    members: PyOnceLock<Vec<Py<PyAny>>>,
}

static COLOURS: Members = Members::of("Colour");
static ROLES: Members = Members::of("PieceType");
static TERMINATIONS: Members = Members::of("Termination");

impl Members {
    const fn of(class: &'static str) -> Self {
        Self { class, members: PyOnceLock::new() }
    }

    #[inline]
    fn all(&self, py: Python<'_>) -> PyResult<&Vec<Py<PyAny>>> {
        self.members.get_or_try_init(py, || {
            let class = py.import("boardwright.constants")?.getattr(self.class)?;
            class.try_iter()?.map(|member| Ok(member?.unbind())).collect()
        })
    }

    #[inline]
    fn member<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        Ok(self.all(py)?[index].bind(py).clone())
    }

    /// The index of a member or of a plain number. Another enum's member, or a bool, is a mistake.
    #[inline(always)]
    fn index(&self, name: &str, allowed: &str, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.position(value).map_or_else(|| self.index_of_number(name, allowed, value), Ok)
    }

    /// The members were loaded at import.
    #[inline(always)]
    fn position(&self, value: &Bound<'_, PyAny>) -> Option<usize> {
        self.members.get(value.py())?.iter().position(|member| member.is(value))
    }

    #[cold]
    fn index_of_number(
        &self,
        name: &str,
        allowed: &str,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<usize> {
        let members = self.all(value.py())?;
        let is_plain = value.is_exact_instance_of::<PyInt>() || !value.is_instance_of::<PyInt>();
        match integer_within(name, value, &(1..=members.len())) {
            Ok(Some(number)) if is_plain => Ok(number - 1),
            Ok(None) if is_plain => Err(wrong_value(name, allowed, value)),
            Err(error) => Err(if_wrong_type(error, name, allowed, value)),
            Ok(_) => Err(wrong_type(name, allowed, value)),
        }
    }
}

/// The colour, if the value is that very member.
#[inline(always)]
pub fn as_colour(value: &Bound<'_, PyAny>) -> Option<Colour> {
    Colour::ALL.get(COLOURS.position(value)?).copied()
}

/// The role, if the value is that very member.
#[inline(always)]
pub fn as_role(value: &Bound<'_, PyAny>) -> Option<Role> {
    Role::ALL.get(ROLES.position(value)?).copied()
}

/// Loading lets other threads run, so it must not wait for a first use, when a game is borrowed.
pub fn load_enums(py: Python<'_>) -> PyResult<()> {
    [&COLOURS, &ROLES, &TERMINATIONS].iter().try_for_each(|members| members.all(py).map(drop))
}

macro_rules! into_member {
    ($Enum:ty, $members:ident, first = $first:literal) => {
        impl<'py> IntoPyObject<'py> for $Enum {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                $members.member(py, self as usize - $first)
            }
        }
    };
}

into_member!(Colour, COLOURS, first = 0);
into_member!(Role, ROLES, first = 0);
into_member!(Termination, TERMINATIONS, first = 1);

impl FromPyObject<'_, '_> for Colour {
    type Error = PyErr;

    #[inline(always)]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self::ALL[COLOURS.index("a colour", "WHITE or BLACK", &value)?])
    }
}

impl FromPyObject<'_, '_> for Role {
    type Error = PyErr;

    #[inline(always)]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let allowed = "PAWN, KNIGHT, BISHOP, CASTLE, QUEEN or KING";
        Ok(Self::ALL[ROLES.index("a piece type", allowed, &value)?])
    }
}

/// A named tuple of `boardwright.records`.
pub struct Record {
    name: &'static str,
    class: PyOnceLock<Py<PyType>>,
}

pub static KNIGHT_MOVE: Record = Record::of("KnightMove");
pub static FUNKY_MOVE: Record = Record::of("FunkyMove");
pub static EVALUATION: Record = Record::of("Evaluation");
pub static VARIATION: Record = Record::of("PrincipalVariation");
pub static OUTCOME: Record = Record::of("Outcome");

impl Record {
    const fn of(name: &'static str) -> Self {
        Self { name, class: PyOnceLock::new() }
    }

    /// Makes one through `tuple.__new__`, which is several times faster than calling the class.
    pub fn with<'py>(
        &self,
        py: Python<'py>,
        fields: impl IntoPyObject<'py, Target = PyTuple>,
    ) -> PyResult<Bound<'py, PyAny>> {
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let new = NEW.get_or_try_init(py, || {
            py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind)
        })?;
        new.bind(py).call1((self.class.import(py, "boardwright.records", self.name)?, fields))
    }
}

/// A tuple of any length, made so that Ctrl-C can stop it.
pub fn tuple_of<'py>(
    py: Python<'py>,
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let is_long = items.size_hint().0 >= MANY_RECORDS;
    let make = || items.map(|item| py.check_signals().and(item)).collect::<PyResult<Vec<_>>>();
    PyTuple::new(py, if is_long { without_collector(py, make) } else { make() }?)
}

/// From here on, the garbage collector would spend longer on the new records than making them takes.
const MANY_RECORDS: usize = 10_000;

fn without_collector<T>(py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    let collector = py.import("gc")?;
    if !collector.call_method0("isenabled")?.is_truthy()? {
        return work();
    }
    collector.call_method0("disable")?;
    let result = work();
    collector.call_method0("enable")?;
    result
}
