//! Reads the lists and mappings that a game's methods return.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping};

use crate::job::value_error;

/// Keeps a `moves` or `picture` that never ends from filling the memory.
pub const MAX_ITEMS: usize = 100_000;

/// The items that `method` has `returned`, which for a mapping are pairs.
pub fn pairs<'py>(returned: &Bound<'py, PyAny>, method: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match as_mapping(returned) {
        Some(mapping) => items(mapping.items()?.as_any(), method),
        None => items(returned, method),
    }
}

pub fn as_mapping<'a, 'py>(value: &'a Bound<'py, PyAny>) -> Option<&'a Bound<'py, PyMapping>> {
    // Asking whether a list is a mapping is slow.
    (!value.is_exact_instance_of::<PyList>()).then(|| value.cast().ok())?
}

/// The items that `method` has `returned`.
pub fn items<'py>(returned: &Bound<'py, PyAny>, method: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let items = returned.try_iter().map_err(|_| {
        PyTypeError::new_err(format!("`{method}` must return an iterable, not {returned:?}"))
    })?;
    let items = items.take(MAX_ITEMS + 1).collect::<PyResult<Vec<_>>>()?;
    let too_many = || value_error(format_args!("`{method}` gave more than {MAX_ITEMS} items"));
    (items.len() <= MAX_ITEMS).then_some(items).ok_or_else(too_many)
}
