//! `copy.deepcopy`, with a fast path for what games are made of: lists, tuples, sets and dicts of plain
//! values.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple,
};

use super::record::Record;
use crate::outcome::Outcome;

/// Deeper values are left to Python, which guards its stack.
pub const MAX_NESTING: u32 = 16;

/// A deep copy of an object that keeps all of its state in `__dict__`.
#[pyfunction]
pub fn copy_object<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, class) = (object.py(), object.get_type());
    let copy = py.get_type::<PyAny>().call_method1(intern!(py, "__new__"), (class,))?;
    let copier = Copier { memo: PyDict::new(py) };
    copier.remember(object, &copy)?;
    let [from, to] = [object, &copy].map(|object| object.getattr(intern!(py, "__dict__")));
    copier.fill(to?.cast()?, from?.cast()?, 0)?;
    Ok(copy)
}

struct Copier<'py> {
    /// The copy of each object so far, by its id, as `deepcopy` keeps them.
    memo: Bound<'py, PyDict>,
}

#[inline]
pub fn is_plain(value: &Bound<'_, PyAny>) -> bool {
    value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyString>()
        || value.is_none()
        || value.is_exact_instance_of::<PyBool>()
        || value.is_exact_instance_of::<PyFloat>()
}

/// Whether a copy may share `value`, as it may a card that is a tuple, an enum or a frozen dataclass.
pub fn never_changes(value: &Bound<'_, PyAny>, nesting: u32) -> bool {
    let holds = |item: Bound<'_, PyAny>| never_changes(&item, nesting + 1);
    if is_plain(value)
        || value.is_instance_of::<Outcome>()
        || value.is_exact_instance_of::<PyBytes>()
    {
        true
    } else if nesting >= MAX_NESTING || value.is_exact_instance_of::<PyList>() {
        false
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        let has_attributes = || value.hasattr(intern!(value.py(), "__dict__")).unwrap_or(true);
        (value.is_exact_instance_of::<PyTuple>() || !has_attributes()) && tuple.iter().all(holds)
    } else if let Ok(set) = value.cast_exact::<PyFrozenSet>() {
        set.iter().all(holds)
    } else {
        Record::of(&value.get_type()).ok().flatten().is_some_and(|record| {
            record.is_frozen && record.fields.iter().all(|it| value.getattr(it).is_ok_and(holds))
        })
    }
}

impl<'py> Copier<'py> {
    fn remember(&self, original: &Bound<'py, PyAny>, copy: &Bound<'py, PyAny>) -> PyResult<()> {
        self.memo.set_item(original.as_ptr() as usize, copy)
    }

    fn fill(
        &self,
        to: &Bound<'py, PyDict>,
        from: &Bound<'py, PyDict>,
        nesting: u32,
    ) -> PyResult<()> {
        for (key, value) in from.copy()? {
            to.set_item(self.copy(key, nesting + 1)?, self.copy(value, nesting + 1)?)?;
        }
        Ok(())
    }

    fn copy(&self, value: Bound<'py, PyAny>, nesting: u32) -> PyResult<Bound<'py, PyAny>> {
        static DEEPCOPY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if never_changes(&value, nesting) {
            return Ok(value);
        }
        if let Some(copy) = self.memo.get_item(value.as_ptr() as usize)? {
            return Ok(copy);
        }
        let (py, is_shallow) = (value.py(), nesting < MAX_NESTING);
        if is_shallow && let Ok(list) = value.cast_exact::<PyList>() {
            let copy = list.get_slice(0, list.len());
            self.remember(&value, &copy)?;
            for (place, item) in list.iter().enumerate().filter(|(_, item)| !is_plain(item)) {
                copy.set_item(place, self.copy(item, nesting + 1)?)?;
            }
            Ok(copy.into_any())
        } else if is_shallow && let Ok(dict) = value.cast_exact::<PyDict>() {
            let copy = PyDict::new(py);
            self.remember(&value, &copy)?;
            self.fill(&copy, dict, nesting)?;
            Ok(copy.into_any())
        } else if let Ok(set) = value.cast_exact::<PySet>()
            && set.iter().all(|item| never_changes(&item, nesting + 1))
        {
            let copy = set.call_method0(intern!(py, "copy"))?;
            self.remember(&value, &copy)?;
            Ok(copy)
        } else {
            DEEPCOPY.import(py, "copy", "deepcopy")?.call1((value, &self.memo))
        }
    }
}
