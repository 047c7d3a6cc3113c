//! Lets a subclass keep an attribute of its own under the name of one of our getters.
//!
//! A getter refuses assignment. So one that is added to a released class would break every subclass
//! that already uses its name.

use pyo3::prelude::*;
use pyo3::types::PyType;

/// A getter that gives way to the instance's own attribute, since it has no `__set__`.
#[pyclass(module = "boardwright._native", frozen)]
struct Shadowable(Py<PyAny>);

#[pymethods]
impl Shadowable {
    fn __get__<'py>(
        &self,
        instance: &Bound<'py, PyAny>,
        class: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = instance.py();
        self.0.bind(py).call_method1(pyo3::intern!(py, "__get__"), (instance, class))
    }
}

/// Makes these getters of the class give way.
pub fn let_shadow(class: &Bound<'_, PyType>, getters: &[&str]) -> PyResult<()> {
    getters
        .iter()
        .try_for_each(|&name| class.setattr(name, Shadowable(class.getattr(name)?.unbind())))
}
