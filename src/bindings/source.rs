//! Whatever was passed as `rng=`: one of our generators, a seed, or someone else's generator.

use pyo3::prelude::*;
use pyo3::types::PyType;
use pyo3::{PyTraverseError, PyVisit, intern};

use super::arguments::integer;
use super::errors::wrong_type;
use super::generators::{PyChaCha, PyGenerator, chacha_seed, checked_draw, choose, is_plain};
use crate::random::{Draw, MAX_BOUND};

/// How often a refused draw is made again, for each thing that can be drawn. A fair generator needs
/// so many tries with a chance under 10⁻²⁰⁰; a stuck one would for ever.
pub const MOST_REDRAWS: usize = 1000;

/// A generator object, shared by reference with whoever passed it.
pub struct Source<'py>(pub Bound<'py, PyAny>);

impl<'py> Source<'py> {
    /// The argument `rng`: `None` and an integer become a new `ChaCha`.
    pub fn new(py: Python<'py>, rng: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        match rng {
            Some(rng) if is_plain(rng) => Ok(Self(rng.clone())),
            Some(rng) if !rng.hasattr(intern!(py, "__index__"))? => {
                drawing_method(rng)?;
                Ok(Self(rng.clone()))
            }
            seed => Ok(Self(PyChaCha::seeded(py, chacha_seed(seed)?)?.into_any())),
        }
    }

    /// The generator, if drawing from it runs no Python code.
    pub fn native(&self) -> Option<&Bound<'py, PyGenerator>> {
        self.0.cast().ok().filter(|_| is_plain(&self.0))
    }

    /// Lets `work` draw. It may call Python, so the caller must hold no borrow.
    pub fn draw<R>(&self, work: impl FnOnce(&mut Draws<'_, 'py>) -> R) -> PyResult<R> {
        let mut draws = Draws { source: self, failure: None };
        let result = work(&mut draws);
        draws.failure.map_or(Ok(result), Err)
    }

    fn below(&self, bound: u32) -> PyResult<u32> {
        match self.native() {
            Some(generator) => Ok(generator.try_borrow_mut()?.kind()?.below(bound)),
            None => checked_draw(&drawing_method(&self.0)?.call1((bound,))?, bound),
        }
    }

    /// What a player is handed: something with `next_int` and `choice`.
    pub fn for_players(&self) -> PyResult<Bound<'py, PyAny>> {
        if self.0.is_instance_of::<PyGenerator>() {
            return Ok(self.0.clone());
        }
        Ok(Bound::new(self.0.py(), Adapter(self.0.clone().unbind()))?.into_any())
    }
}

/// Ours, `random.Random`'s or `numpy.random.Generator`'s.
fn drawing_method<'py>(rng: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = rng.py();
    for name in [intern!(py, "next_int"), intern!(py, "randrange"), intern!(py, "integers")] {
        if let Some(method) = rng.getattr_opt(name)?
            && method.is_callable()
            && !rng.is_instance_of::<PyType>()
        {
            return Ok(method);
        }
    }
    let allowed = "a seed, a JavaRandom, a ChaCha, a random.Random, a numpy Generator \
                   or an object with next_int(bound)";
    Err(wrong_type("rng", allowed, rng))
}

/// The engines' draws cannot fail, so the first failure is kept here and later draws give 0.
pub struct Draws<'a, 'py> {
    source: &'a Source<'py>,
    failure: Option<PyErr>,
}

impl Draw for Draws<'_, '_> {
    fn below(&mut self, bound: u32) -> u32 {
        if self.failure.is_some() {
            return 0;
        }
        self.source.below(bound).unwrap_or_else(|error| {
            self.failure = Some(error);
            0
        })
    }
}

/// Someone else's generator, with the two methods that a player may count on.
#[pyclass(module = "boardwright._native", frozen)]
struct Adapter(Py<PyAny>);

#[pymethods]
impl Adapter {
    /// A number from 0 to `bound - 1`.
    fn next_int(&self, bound: &Bound<'_, PyAny>) -> PyResult<u32> {
        Source(self.0.bind(bound.py()).clone()).below(integer("bound", bound, 1..=MAX_BOUND)?)
    }

    /// `items[next_int(len(items))]`, with no draw if there is only one item.
    fn choice<'py>(&self, items: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        choose(items, |bound| Source(self.0.bind(items.py()).clone()).below(bound))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.0)
    }
}

/// The property `rng`, and `source`, for a class that keeps its generator in a field of that name.
macro_rules! rng_methods {
    ($Class:ty, $name:literal) => {
        impl $Class {
            fn source<'py>(slf: &Bound<'py, Self>) -> PyResult<Source<'py>> {
                Ok(Source(slf.try_borrow()?.rng(slf.py())?))
            }
        }

        #[pymethods]
        impl $Class {
            /// The generator, shared with whoever passed it. It can be set to anything that `rng=` takes.
            #[getter]
            fn rng<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                Ok(self.rng.as_ref().ok_or_else(|| not_initialised($name))?.bind(py).clone())
            }

            #[setter]
            fn set_rng(slf: &Bound<'_, Self>, rng: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
                let rng = Source::new(slf.py(), rng)?.0.unbind();
                let _old = slf.try_borrow_mut()?.rng.replace(rng);
                Ok(())
            }
        }
    };
}
pub(super) use rng_methods;
