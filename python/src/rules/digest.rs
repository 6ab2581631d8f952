//! A 64-bit hash of a Python value. Python's own will not do as a key: -1 and -2 collide, and so do
//! the bitboards 1 and 2⁶¹.

use anyply_game_core::{mix, stable_key};
use pyo3::exceptions::PyRecursionError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyFloat, PyFrozenSet, PyInt, PyList, PyString, PyTuple};

use super::record::Record;

const MAX_NESTING: u32 = 100;
/// Below this, a float holds every whole number.
const EXACT_FLOATS: f64 = (1u64 << 53) as f64;

/// Keeps values of different types apart.
enum Kind {
    Int = 1,
    LongInt,
    Float,
    Text,
    Bytes,
    Sequence,
    Set,
    Other,
}

/// The hash by which keys and moves are told apart.
#[pyfunction]
pub fn digest_of(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    match value.cast_exact::<PyTuple>() {
        Ok(tuple) => digest_of_items(tuple, 0),
        Err(_) => digest_nested(value, 0),
    }
}

fn join(hash: u64, part: u64) -> u64 {
    mix(mix(hash).wrapping_add(part))
}

/// That of a whole number of up to 64 bits.
#[inline]
pub fn digest_of_int(number: i64) -> u64 {
    join(Kind::Int as u64, number as u64)
}

/// Keys and moves are mostly tuples of small numbers, so those take a shortcut.
fn digest_of_items(items: &Bound<'_, PyTuple>, nesting: u32) -> PyResult<u64> {
    let mut hash = Kind::Sequence as u64;
    for item in items.iter_borrowed() {
        let part = if item.is_exact_instance_of::<PyInt>()
            && let Ok(number) = item.extract()
        {
            digest_of_int(number)
        } else if item.is_none() {
            join(Kind::Other as u64, 0)
        } else {
            digest_nested(&item, nesting + 1)?
        };
        hash = join(hash, part);
    }
    Ok(hash)
}

fn digest_nested(value: &Bound<'_, PyAny>, nesting: u32) -> PyResult<u64> {
    let py = value.py();
    let append = |hash, item: Bound<'_, PyAny>| Ok(join(hash, digest_nested(&item, nesting + 1)?));
    if nesting > MAX_NESTING {
        return Err(PyRecursionError::new_err("a key or a move is nested too deeply"));
    }
    let (kind, hash) = if value.is_instance_of::<PyInt>() {
        match value.extract::<i64>() {
            Ok(number) => (Kind::Int, number as u64),
            Err(_) => {
                let hex = value.call_method1(intern!(py, "__format__"), (intern!(py, "x"),))?;
                (Kind::LongInt, stable_key(hex.extract::<&str>()?))
            }
        }
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        return digest_of_items(tuple, nesting);
    } else if let Ok(list) = value.cast::<PyList>() {
        return digest_of_items(&list.to_tuple(), nesting);
    } else if let Ok(text) = value.cast::<PyString>() {
        (Kind::Text, stable_key(text.to_str()?))
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        (Kind::Bytes, stable_key(bytes.as_bytes()))
    } else if value.is_none() {
        (Kind::Other, 0)
    } else if let Ok(number) = value.cast::<PyFloat>() {
        // 1.0 equals 1.
        match (number.value(), number.value() as i64) {
            (number, whole) if number.abs() < EXACT_FLOATS && number == whole as f64 => {
                (Kind::Int, whole as u64)
            }
            (number, _) => (Kind::Float, number.to_bits()),
        }
    } else if let Ok(set) = value.cast::<PyFrozenSet>() {
        let add = |sum: u64, item| append(0, item).map(|hash| sum.wrapping_add(hash));
        (Kind::Set, set.iter().try_fold(0, add)?)
    } else if let Some(record) = Record::of(&value.get_type())? {
        // Python's hash of these differs from one process to the next.
        let mut fields = record.fields.iter();
        return fields.try_fold(record.digest, |hash, name| append(hash, value.getattr(name)?));
    } else if let Ok(number) = value.extract::<i64>() {
        // Such as NumPy's integers.
        (Kind::Int, number as u64)
    } else if let Ok(bytes) = value.cast::<PyByteArray>() {
        (Kind::Bytes, stable_key(bytes.to_vec()))
    } else if let Some(to_list) = value.getattr_opt(intern!(py, "tolist"))? {
        // Such as NumPy's arrays, which have no hash.
        return digest_nested(&to_list.call0()?, nesting + 1);
    } else {
        (Kind::Other, join(value.hash()? as u64, digest_of_repr(value)?))
    };
    Ok(join(kind as u64, hash))
}

/// A dataclass shows its fields. The default `repr` shows an address, which equal values need not
/// share.
fn digest_of_repr(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    let repr = value.repr()?;
    let repr = repr.to_str()?;
    Ok(if repr.contains(" at 0x") { 0 } else { stable_key(repr) })
}
