//! What the stable ABI has, and PyO3 does not offer. Each is done at every position.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

/// Calls a method with up to two `arguments`, and makes no bound method or tuple for that.
pub fn call_method<'py>(
    object: &Bound<'py, PyAny>,
    name: &Bound<'py, PyString>,
    arguments: &[&Py<PyAny>],
) -> PyResult<Bound<'py, PyAny>> {
    let [first, second, end] =
        [0, 1, usize::MAX].map(|place| arguments.get(place).map_or(null_mut(), |it| it.as_ptr()));
    // SAFETY: the thread is attached, each pointer is a live object, a null ends the list, and the
    // result is a new reference or null.
    unsafe {
        let returned =
            ffi::PyObject_CallMethodObjArgs(object.as_ptr(), name.as_ptr(), first, second, end);
        Bound::from_owned_ptr_or_err(object.py(), returned)
    }
}

/// The address of an item of a list, without the cost of a reference to it.
#[inline]
pub fn item_address(list: &Bound<'_, PyList>, place: usize) -> PyResult<usize> {
    // SAFETY: the thread is attached and the list is alive. Python checks the index, and the pointer
    // is never followed.
    let item = unsafe { ffi::PyList_GetItem(list.as_ptr(), place as isize) };
    if item.is_null() { Err(PyErr::fetch(list.py())) } else { Ok(item.addr()) }
}

/// Whether `object` refers to these objects and to no others, as the garbage collector sees it.
pub fn refers_only_to<'a>(
    object: &Bound<'_, PyAny>,
    expected: impl Iterator<Item = &'a Py<PyAny>>,
) -> bool {
    /// How many objects, and the sum of their addresses.
    type Tally = (usize, usize);

    fn add((count, sum): Tally, referent: *mut ffi::PyObject) -> Tally {
        (count + 1, sum.wrapping_add(referent.addr()))
    }

    unsafe extern "C" fn visit(referent: *mut ffi::PyObject, tally: *mut c_void) -> c_int {
        // SAFETY: it is the pointer to `found`, which nothing else uses during the traversal.
        unsafe { *tally.cast() = add(*tally.cast(), referent) };
        0
    }

    let mut found: Tally = (0, 0);
    // SAFETY: the thread is attached and the object is alive. The slot holds a `traverseproc` or
    // null, and `visit` changes no object.
    unsafe {
        let slot = ffi::PyType_GetSlot(ffi::Py_TYPE(object.as_ptr()), ffi::Py_tp_traverse);
        let traverse = std::mem::transmute::<*mut c_void, Option<ffi::traverseproc>>(slot);
        traverse.map(|traverse| traverse(object.as_ptr(), visit, (&raw mut found).cast()));
    }
    found == expected.map(Py::as_ptr).fold((0, 0), add)
}
