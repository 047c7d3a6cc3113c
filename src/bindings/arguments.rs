//! Checks arguments: `TypeError` for the wrong type, `BoardwrightError` for the wrong value.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::errors::{if_wrong_type, wrong_type, wrong_value};
use crate::engine::{Engine, MAX_MOVES};

/// The most threads that may be asked for.
pub const MAX_THREADS: usize = 1024;

/// Any integer, numpy's too, or `None` if it is outside the range.
#[inline]
pub fn integer_within<T>(
    name: &str,
    value: &Bound<'_, PyAny>,
    range: &RangeInclusive<T>,
) -> PyResult<Option<T>>
where
    T: PartialOrd + TryFrom<i128>,
{
    let overflowed = |error: &PyErr| error.is_instance_of::<PyOverflowError>(value.py());
    // The narrow conversion is much the faster, and nearly always enough.
    let wide = match value.extract::<i64>() {
        Err(error) if overflowed(&error) => value.extract::<i128>(),
        narrow => narrow.map(i128::from),
    };
    match wide {
        Ok(number) => Ok(T::try_from(number).ok().filter(|number| range.contains(number))),
        Err(error) if overflowed(&error) => Ok(None),
        Err(error) => Err(if_wrong_type(error, name, "an integer", value)),
    }
}

/// Any integer in the range, numpy's too.
#[inline]
pub fn integer<T>(name: &str, value: &Bound<'_, PyAny>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: Display + PartialOrd + TryFrom<i128>,
{
    integer_within(name, value, &range)?.ok_or_else(|| {
        wrong_value(name, &format!("from {} to {}", range.start(), range.end()), value)
    })
}

/// The argument as a plain `int`, or the usual errors. Python code checks its integers with this.
#[pyfunction]
pub fn check_integer(
    name: &str,
    value: &Bound<'_, PyAny>,
    lowest: i128,
    highest: i128,
) -> PyResult<i128> {
    integer(name, value, lowest..=highest)
}

/// An optional argument that, unlike an `Option`, does not take `None` for its default.
pub struct Given<'py>(Option<Bound<'py, PyAny>>);

impl Given<'_> {
    pub const NOTHING: Self = Self(None);

    /// The integer given, or else the default.
    pub fn integer_or<T>(&self, default: T, name: &str, range: RangeInclusive<T>) -> PyResult<T>
    where
        T: Display + PartialOrd + TryFrom<i128>,
    {
        self.0.as_ref().map_or(Ok(default), |value| integer(name, value, range))
    }

    /// The value given, if any.
    pub fn extract<T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>>(
        &self,
    ) -> PyResult<Option<T>> {
        self.0.as_ref().map(|value| value.extract()).transpose()
    }

    /// The bool given, or else the default.
    pub fn flag_or(&self, default: bool, name: &str) -> PyResult<bool> {
        let flag = |value: &Bound<'_, PyAny>| {
            value.extract().map_err(|_| wrong_type(name, "True or False", value))
        };
        self.0.as_ref().map_or(Ok(default), flag)
    }
}

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(value.to_owned())))
    }
}

/// A string. Lone surrogates become U+FFFD, which no parser here accepts.
#[inline]
pub fn text<'a>(name: &str, value: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    Ok(value.cast::<PyString>().map_err(|_| wrong_type(name, "a str", value))?.to_string_lossy())
}

/// The option that a string names.
pub fn keyword<T: Copy>(
    name: &str,
    value: &Bound<'_, PyAny>,
    options: &[(&str, T)],
) -> PyResult<T> {
    let given = text(name, value)?;
    options.iter().find(|(word, _)| *word == given).map(|&(_, option)| option).ok_or_else(|| {
        let words: Vec<_> = options.iter().map(|(word, _)| format!("'{word}'")).collect();
        wrong_value(name, &format!("one of {}", words.join(", ")), value)
    })
}

/// The argument `max_moves`.
pub fn move_limit<E: Engine>(value: Option<&Bound<'_, PyAny>>) -> PyResult<u32> {
    value.map_or(Ok(E::DEFAULT_MAX_MOVES), |value| integer("max_moves", value, 0..=MAX_MOVES))
}

/// The items of an iterable, which may be endless: past `most` it is refused.
pub fn items<'py>(
    name: &str,
    value: &Bound<'py, PyAny>,
    most: usize,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let iterator =
        value.try_iter().map_err(|error| if_wrong_type(error, name, "a sequence", value))?;
    let mut items = Vec::new();
    for item in iterator {
        if items.len() == most {
            return Err(wrong_value(name, &format!("at most {most} items"), value));
        }
        items.push(item?);
    }
    Ok(items)
}

/// A step `(down, right)`.
pub fn step<T>(name: &str, value: &Bound<'_, PyAny>, range: RangeInclusive<T>) -> PyResult<(T, T)>
where
    T: Clone + Display + PartialOrd + TryFrom<i128>,
{
    let part = |part, value| integer(&format!("{part} in {name}"), value, range.clone());
    match &items(name, value, 2)?[..] {
        [down, right] => Ok((part("down", down)?, part("right", right)?)),
        _ => Err(wrong_value(name, "a pair (down, right)", value)),
    }
}
