//! Takes a plain object back to an earlier position in place, which is several times as quick as a
//! deep copy.
//!
//! Python reads attributes faster until an object's `__dict__` has been asked for, so that is done
//! only when the object may have gained or lost one.

use std::sync::Arc;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList, PySet, PyString, PyTuple};

use super::collections::MAX_ITEMS;
use super::copy::{MAX_NESTING, is_plain, never_changes};
use super::raw::refers_only_to;

/// The names of an object's attributes.
pub type Attributes = Arc<[Py<PyString>]>;

/// What a Python object in some position can be made from.
pub enum Snapshot {
    Checkpoint(Checkpoint),
    /// It is only ever copied.
    Copy(Py<PyAny>),
}

pub struct Checkpoint {
    names: Attributes,
    /// The value of each, and then the class.
    values: Vec<Py<PyAny>>,
    /// Each container that they lead to, with what it held.
    contents: Vec<Contents>,
}

enum Contents {
    List(Py<PyList>, Py<PyTuple>),
    /// A dict or a set.
    Unordered(Py<PyAny>, Py<PyAny>),
    /// A `bytearray`, or NumPy's array of numbers.
    Array(Py<PyAny>, Py<PyAny>),
}

impl Checkpoint {
    /// `None` if the object holds what cannot be put back. `names` are those that it had last.
    pub fn take(game: &Bound<'_, PyAny>, names: &mut Attributes) -> PyResult<Option<Self>> {
        let (py, class) = (game.py(), game.get_type());
        let mut values = Vec::with_capacity(names.len() + 1);
        values.extend(names.iter().map_while(|name| game.getattr(name).ok().map(Bound::unbind)));
        values.push(class.clone().into_any().unbind());
        if values.len() <= names.len() || !refers_only_to(game, values.iter()) {
            let attributes = game.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
            let Ok(found) = attributes.keys().extract::<Vec<Py<PyString>>>() else {
                return Ok(None);
            };
            // A descriptor, such as a property, would run code when its attribute is read or set.
            for name in &found {
                if let Some(default) = class.getattr_opt(name)?
                    && default.hasattr(intern!(py, "__get__"))?
                {
                    return Ok(None);
                }
            }
            *names = found.into();
            values.splice(..values.len() - 1, attributes.values().iter().map(Bound::unbind));
        }
        let mut contents = Vec::new();
        for value in &values[..names.len()] {
            if !save(value.bind(py), &mut contents, 0)? {
                return Ok(None);
            }
        }
        Ok(Some(Checkpoint { names: names.clone(), values, contents }))
    }

    /// Returns `game`, or else a new object, in the position. Either takes over the containers.
    pub fn restore<'py>(&self, game: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = game.py();
        self.contents.iter().try_for_each(|contents| contents.restore(py))?;
        self.set_attributes(&game)?;
        if refers_only_to(&game, self.values.iter()) {
            return Ok(game);
        }
        let class = &self.values[self.names.len()];
        let game = py.get_type::<PyAny>().call_method1(intern!(py, "__new__"), (class,))?;
        self.set_attributes(&game).map(|()| game)
    }

    fn set_attributes(&self, game: &Bound<'_, PyAny>) -> PyResult<()> {
        self.names.iter().zip(&self.values).try_for_each(|(name, value)| game.setattr(name, value))
    }
}

impl Contents {
    fn restore(&self, py: Python<'_>) -> PyResult<()> {
        match self {
            Contents::List(list, items) => list.bind(py).set_slice(0, usize::MAX, items.bind(py)),
            Contents::Unordered(container, items) => {
                container.call_method0(py, intern!(py, "clear"))?;
                container.call_method1(py, intern!(py, "update"), (items,)).map(drop)
            }
            Contents::Array(array, items) => {
                array.bind(py).set_item(pyo3::types::PySlice::full(py), items)
            }
        }
    }
}

/// Adds the containers that `value` is or holds. Returns whether nothing else in it can change.
#[inline]
fn save(value: &Bound<'_, PyAny>, saved: &mut Vec<Contents>, nesting: u32) -> PyResult<bool> {
    if is_plain(value) { Ok(true) } else { save_container(value, saved, nesting) }
}

fn save_container(
    value: &Bound<'_, PyAny>,
    saved: &mut Vec<Contents>,
    nesting: u32,
) -> PyResult<bool> {
    let save_all = |items: &Bound<'_, PyTuple>, saved: &mut Vec<Contents>| {
        for item in items.iter_borrowed() {
            if !save(&item, saved, nesting + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let copied = |kind: fn(Py<PyAny>, Py<PyAny>) -> Contents| {
        let copy = value.call_method0(intern!(value.py(), "copy"));
        copy.map(|copy| kind(value.clone().unbind(), copy.unbind()))
    };
    if nesting >= MAX_NESTING || saved.len() >= MAX_ITEMS {
        Ok(false)
    } else if let Ok(list) = value.cast_exact::<PyList>() {
        let items = list.to_tuple();
        let is_saved = save_all(&items, saved);
        saved.push(Contents::List(list.clone().unbind(), items.unbind()));
        is_saved
    } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
        save_all(tuple, saved)
    } else if let Ok(dict) = value.cast_exact::<PyDict>() {
        saved.push(copied(Contents::Unordered)?);
        Ok(save_all(&dict.keys().to_tuple(), saved)? && save_all(&dict.values().to_tuple(), saved)?)
    } else if let Ok(set) = value.cast_exact::<PySet>() {
        saved.push(copied(Contents::Unordered)?);
        Ok(set.iter().all(|item| never_changes(&item, nesting + 1)))
    } else if value.is_exact_instance_of::<PyByteArray>() || is_array_of_numbers(value)? {
        saved.push(copied(Contents::Array)?);
        Ok(true)
    } else {
        Ok(never_changes(value, nesting))
    }
}

fn is_array_of_numbers(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    let (py, class) = (value.py(), value.get_type());
    let is_set = |part, flag| value.getattr(part)?.getattr(flag)?.is_truthy();
    Ok(class.name()? == "ndarray"
        && class.module()? == "numpy"
        && value.getattr(intern!(py, "ndim"))?.is_truthy()?
        && is_set(intern!(py, "flags"), intern!(py, "writeable"))?
        && !is_set(intern!(py, "dtype"), intern!(py, "hasobject"))?)
}
