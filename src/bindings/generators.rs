//! `JavaRandom` and `ChaCha`.

use pyo3::exceptions::{PyOSError, PyOverflowError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arguments::{Given, integer};
use super::errors::{if_wrong_type, not_initialised, refusal, type_name, wrong_type};
use super::state::{Stored, stored_methods};
use crate::random::{ChaCha, Draw, Generator, JavaRandom, MAX_BOUND};

#[expect(clippy::large_enum_variant, reason = "a box would cost every new generator")]
pub enum Kind {
    Java { rng: JavaRandom, seed: i128 },
    ChaCha(ChaCha),
}

impl Kind {
    fn generator(&mut self) -> &mut dyn Generator {
        match self {
            Self::Java { rng, .. } => rng,
            Self::ChaCha(rng) => rng,
        }
    }
}

impl Draw for Kind {
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        match self {
            Self::Java { rng, .. } => rng.below(bound),
            Self::ChaCha(rng) => rng.below(bound),
        }
    }
}

/// What `JavaRandom` and `ChaCha` have in common.
// The engines draw from these without looking up `next_int`, so a patch would go unseen. With no
// `__dict__` and immutable types it is refused instead; a subclass's override counts.
#[pyclass(name = "Generator", module = "boardwright._native", subclass, weakref, immutable_type)]
pub struct PyGenerator(Option<Kind>);

impl PyGenerator {
    pub fn kind(&mut self) -> PyResult<&mut Kind> {
        self.0.as_mut().ok_or_else(|| not_initialised("generator"))
    }

    fn blank() -> PyClassInitializer<Self> {
        Self(None).into()
    }
}

#[pymethods]
impl PyGenerator {
    /// The seed that it was made with.
    #[getter]
    fn seed(&mut self) -> PyResult<i128> {
        Ok(match self.kind()? {
            Kind::Java { seed, .. } => *seed,
            Kind::ChaCha(rng) => rng.seed().into(),
        })
    }

    /// A number from 0 to `bound - 1`, or with no bound any signed 32-bit integer.
    #[pyo3(signature = (bound=None))]
    fn next_int(slf: &Bound<'_, Self>, bound: Option<&Bound<'_, PyAny>>) -> PyResult<i32> {
        let bound = bound.map(|bound| integer("bound", bound, 1..=MAX_BOUND)).transpose()?;
        let mut this = slf.try_borrow_mut()?;
        let kind = this.kind()?;
        Ok(match bound {
            Some(bound) => kind.below(bound) as i32,
            None => kind.generator().next_int(),
        })
    }

    /// Any signed 64-bit integer.
    fn next_long(&mut self) -> PyResult<i64> {
        Ok(self.kind()?.generator().next_long())
    }

    /// A number from 0 up to, but not including, 1.
    fn next_double(&mut self) -> PyResult<f64> {
        Ok(self.kind()?.generator().next_double())
    }

    /// True or False, each half the time.
    fn next_boolean(&mut self) -> PyResult<bool> {
        Ok(self.kind()?.generator().next_boolean())
    }

    /// `items[next_int(len(items))]`, with no draw if there is only one item.
    fn choice<'py>(
        slf: &Bound<'py, Self>,
        items: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        choose(items, |bound| {
            if is_plain(slf) {
                return Ok(slf.try_borrow_mut()?.kind()?.below(bound));
            }
            checked_draw(&slf.call_method1("next_int", (bound,))?, bound)
        })
    }
}

/// Whether it is a `JavaRandom` or a `ChaCha` and no subclass, so that nothing can be overridden.
#[inline]
pub fn is_plain(object: &Bound<'_, PyAny>) -> bool {
    object.is_exact_instance_of::<PyChaCha>() || object.is_exact_instance_of::<PyJavaRandom>()
}

/// `choice`, for any way of drawing.
pub fn choose<'py>(
    items: &Bound<'py, PyAny>,
    draw: impl FnOnce(u32) -> PyResult<u32>,
) -> PyResult<Bound<'py, PyAny>> {
    let is_sequence = items.is_exact_instance_of::<pyo3::types::PyList>()
        || items.hasattr("__getitem__")? && items.hasattr("__len__")? && !items.hasattr("keys")?;
    if !is_sequence {
        return Err(wrong_type("items", "a sequence", items));
    }
    let count = match items.len() {
        Ok(count) => u32::try_from(count).ok(),
        Err(error) if error.is_instance_of::<PyOverflowError>(items.py()) => None,
        Err(error) => return Err(if_wrong_type(error, "items", "a sequence", items)),
    };
    match count.filter(|count| (1..=MAX_BOUND).contains(count)) {
        Some(1) => items.get_item(0),
        Some(count) => items.get_item(draw(count)?),
        None => Err(refusal(format!("choice needs from 1 to {MAX_BOUND} items to choose from"))),
    }
}

/// What someone else's generator gave for a draw below `bound`.
pub fn checked_draw(drawn: &Bound<'_, PyAny>, bound: u32) -> PyResult<u32> {
    integer("the generator's draw", drawn, 0..=bound - 1)
}

/// `java.util.Random`, bit for bit, for any 64-bit seed.
#[pyclass(name = "JavaRandom", module = "boardwright", extends = PyGenerator, subclass)]
#[pyo3(immutable_type)]
pub struct PyJavaRandom;

/// Signed as in Java, or the same 64 bits unsigned.
fn java_seed(seed: &Bound<'_, PyAny>) -> PyResult<i128> {
    integer("seed", seed, i64::MIN.into()..=u64::MAX.into())
}

impl PyJavaRandom {
    fn uninitialised() -> PyClassInitializer<Self> {
        PyGenerator::blank().add_subclass(Self)
    }
}

stored_methods!(PyJavaRandom, "(seed)");

#[pymethods]
impl PyJavaRandom {
    fn __init__(slf: &Bound<'_, Self>, seed: &Bound<'_, PyAny>) -> PyResult<()> {
        let seed = java_seed(seed)?;
        set_kind(slf.as_super(), Kind::Java { rng: JavaRandom::new(seed as i64), seed })
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("{}({})", type_name(slf), slf.as_super().try_borrow_mut()?.seed()?))
    }
}

impl Stored for PyJavaRandom {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let fields = match &object.as_super().try_borrow()?.0 {
            Some(Kind::Java { rng, seed }) => (*seed, rng.state()),
            _ => return Err(not_initialised("JavaRandom")),
        };
        fields.into_pyobject(object.py())
    }

    fn restore(object: &Bound<'_, Self>, fields: &Bound<'_, PyAny>) -> PyResult<()> {
        let (seed, state) = fields.extract()?;
        let rng = JavaRandom::from_state(integer("state", &state, 0..=JavaRandom::MAX_STATE)?);
        set_kind(object.as_super(), Kind::Java { rng, seed: java_seed(&seed)? })
    }
}

/// ChaCha8: one of 2**64 independent streams of a seed, the same on every platform.
///
/// With no seed it takes a fresh one from the operating system, readable as `seed`.
#[pyclass(name = "ChaCha", module = "boardwright", extends = PyGenerator, subclass)]
#[pyo3(immutable_type)]
pub struct PyChaCha;

/// The seed given, or a fresh one.
pub fn chacha_seed(seed: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    match seed {
        Some(seed) => integer("seed", seed, 0..=u64::MAX),
        None => ChaCha::fresh_seed().map_err(|error| PyOSError::new_err(error.to_string())),
    }
}

impl PyChaCha {
    fn uninitialised() -> PyClassInitializer<Self> {
        PyGenerator::blank().add_subclass(Self)
    }

    pub fn seeded(py: Python<'_>, seed: u64) -> PyResult<Bound<'_, Self>> {
        let generator = PyGenerator(Some(Kind::ChaCha(ChaCha::new(seed, 0))));
        Bound::new(py, PyClassInitializer::from(generator).add_subclass(Self))
    }

    /// Seed, stream and words used.
    fn parts(object: &Bound<'_, Self>) -> PyResult<(u64, u64, u64)> {
        match &object.as_super().try_borrow()?.0 {
            Some(Kind::ChaCha(rng)) => Ok((rng.seed(), rng.stream(), rng.words_used())),
            _ => Err(not_initialised("ChaCha")),
        }
    }
}

stored_methods!(PyChaCha, "(seed=None, stream=0)");

#[pymethods]
impl PyChaCha {
    #[pyo3(signature = (seed=None, stream=Given::NOTHING))]
    fn __init__(
        slf: &Bound<'_, Self>,
        seed: Option<&Bound<'_, PyAny>>,
        stream: Given<'_>,
    ) -> PyResult<()> {
        let rng = ChaCha::new(chacha_seed(seed)?, stream.integer_or(0, "stream", 0..=u64::MAX)?);
        set_kind(slf.as_super(), Kind::ChaCha(rng))
    }

    /// The stream that it was made with.
    #[getter]
    fn stream(slf: &Bound<'_, Self>) -> PyResult<u64> {
        Ok(Self::parts(slf)?.1)
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (seed, stream, _) = Self::parts(slf)?;
        Ok(format!("{}({seed}, stream={stream})", type_name(slf)))
    }
}

impl Stored for PyChaCha {
    fn fields<'py>(object: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        Self::parts(object)?.into_pyobject(object.py())
    }

    fn restore(object: &Bound<'_, Self>, fields: &Bound<'_, PyAny>) -> PyResult<()> {
        let (seed, stream, words) = fields.extract()?;
        set_kind(object.as_super(), Kind::ChaCha(ChaCha::resume(seed, stream, words)))
    }
}

fn set_kind(generator: &Bound<'_, PyGenerator>, kind: Kind) -> PyResult<()> {
    generator.try_borrow_mut()?.0 = Some(kind);
    Ok(())
}
