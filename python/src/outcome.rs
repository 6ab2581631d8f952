//! How a game ended, as Python sees it.

use anyply_game_core::{self as core, Side};
use pyo3::prelude::*;

use crate::job::value_error;

/// How a game ended: `win(side)`, `DRAW` or `margin(lead)`.
#[pyclass(frozen, eq, hash, from_py_object, module = "anyply")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome(pub core::Outcome);

#[pymethods]
impl Outcome {
    /// The side that won, 0 or 1, or `None` in a draw.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner().map(Side::index)
    }

    /// The first side's points minus the second's, or `None` in a game without points.
    #[getter]
    fn margin(&self) -> Option<i32> {
        if let core::Outcome::Margin(lead) = self.0 { Some(lead) } else { None }
    }

    fn __repr__(&self) -> String {
        match self.0 {
            core::Outcome::Win(side) => format!("anyply.win({})", side.index()),
            core::Outcome::Draw => "anyply.DRAW".to_owned(),
            core::Outcome::Margin(lead) => format!("anyply.margin({lead})"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (maker, number) = match self.0 {
            core::Outcome::Win(side) => ("win", side.index() as i32),
            core::Outcome::Margin(lead) => ("margin", lead),
            core::Outcome::Draw => return Ok("DRAW".into_pyobject(py)?.into_any()),
        };
        Ok((py.import("anyply")?.getattr(maker)?, (number,)).into_pyobject(py)?.into_any())
    }
}

pub fn side_of(index: i64) -> PyResult<Side> {
    let side = usize::try_from(index).ok().and_then(|index| Side::BOTH.get(index).copied());
    side.ok_or_else(|| value_error(format_args!("a side is 0 or 1, not {index}")))
}

/// The outcome of a game that `side`, 0 or 1, has won.
#[pyfunction]
pub fn win(side: i64) -> PyResult<Outcome> {
    Ok(Outcome(core::Outcome::Win(side_of(side)?)))
}

/// The outcome of a game of points: `lead` is the first side's minus the second's.
#[pyfunction]
pub fn margin(lead: i32) -> Outcome {
    Outcome(core::Outcome::Margin(lead))
}
