//! Enums and dataclasses, which cards often are. Reading their fields is far quicker than Python's
//! ways to copy them or to tell them apart.

use anyply_game_core::stable_key;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyType};

/// So many classes are remembered, and kept alive by that.
const REMEMBERED: usize = 1024;

/// A class whose objects are equal if some attributes are.
#[pyclass(frozen)]
pub struct Record {
    /// Of the class's name.
    pub digest: u64,
    pub fields: Vec<Py<PyString>>,
    /// Whether the fields are all that it holds, and cannot be set.
    pub is_frozen: bool,
}

pub struct RecordRef<'py>(Bound<'py, Record>);

impl std::ops::Deref for RecordRef<'_> {
    type Target = Record;

    fn deref(&self) -> &Record {
        self.0.get()
    }
}

impl Record {
    pub fn of<'py>(class: &Bound<'py, PyType>) -> PyResult<Option<RecordRef<'py>>> {
        static KNOWN: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let py = class.py();
        let known = KNOWN.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        if let Some(record) = known.get_item(class)? {
            return Ok(record.cast_into().ok().map(RecordRef));
        }
        let read = py.import("anyply._digest")?.call_method1("record_fields", (class,))?;
        let digest = stable_key(class.name()?.to_str()?);
        let record = |(fields, is_frozen)| Bound::new(py, Record { digest, fields, is_frozen });
        let record = read.extract::<Option<_>>()?.map(record).transpose()?;
        if known.len() == REMEMBERED {
            known.clear();
        }
        known.set_item(class, &record)?;
        Ok(record.map(RecordRef))
    }
}
