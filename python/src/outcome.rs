//! How a game ended, as Python sees it.

use std::hash::{Hash, Hasher};

use anyply_game_core::{self as core, MAX_SEATS, Payoffs, Seat, Side};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::job::value_error;

/// How a game ended: `win(seat)`, `DRAW`, `margin(lead)` or `payoffs([...])`.
#[pyclass(frozen, eq, hash, from_py_object, module = "anyply")]
#[derive(Clone, PartialEq, Hash)]
pub struct Outcome(pub Ending);

#[derive(Clone, PartialEq)]
pub enum Ending {
    Win(Seat),
    Draw,
    Margin(i32),
    /// Finite, and never -0.
    Payoffs(Payoffs),
}

impl Hash for Ending {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Ending::Win(seat) => seat.hash(hasher),
            Ending::Draw => {}
            Ending::Margin(lead) => lead.hash(hasher),
            Ending::Payoffs(payoffs) => payoffs.0.iter().for_each(|it| it.to_bits().hash(hasher)),
        }
    }
}

impl From<core::Outcome> for Outcome {
    fn from(outcome: core::Outcome) -> Self {
        Outcome(match outcome {
            core::Outcome::Win(side) => Ending::Win(side.into()),
            core::Outcome::Draw => Ending::Draw,
            core::Outcome::Margin(lead) => Ending::Margin(lead),
        })
    }
}

impl Outcome {
    /// What the game's `outcome` returns.
    pub fn ask(game: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let returned = game.call_method0(intern!(game.py(), "outcome"))?;
        returned.extract().map_err(|_| {
            let wanted =
                "None, anyply.win(side), anyply.DRAW, anyply.margin(lead) or anyply.payoffs([...])";
            PyTypeError::new_err(format!("`outcome` must return {wanted}, not {returned:?}"))
        })
    }

    /// The same in a game of two sides, unless it is a list of payoffs.
    pub fn of_two_sides(&self) -> PyResult<Option<core::Outcome>> {
        Ok(Some(match self.0 {
            Ending::Win(seat) => core::Outcome::Win(side_of(seat.0 as i64)?),
            Ending::Draw => core::Outcome::Draw,
            Ending::Margin(lead) => core::Outcome::Margin(lead),
            Ending::Payoffs(_) => return Ok(None),
        }))
    }

    /// What each of so many `seats` gets.
    pub fn for_seats(&self, seats: usize) -> PyResult<Payoffs> {
        Ok(match (&self.0, seats) {
            (Ending::Payoffs(payoffs), _) if payoffs.0.len() == seats => payoffs.clone(),
            (&Ending::Win(seat), 2) if seat.0 < 2 => core::Outcome::Win(seat.side()).into(),
            (&Ending::Win(seat), _) if seat.0 < seats => Payoffs::win(seat, seats),
            (Ending::Draw, 1 | 2) => Payoffs(vec![0.0; seats]),
            (Ending::Draw, _) => Payoffs(vec![1.0 / seats as f64; seats]),
            (&Ending::Margin(lead), 1) => [lead].into(),
            (&Ending::Margin(lead), 2) => core::Outcome::Margin(lead).into(),
            _ => {
                return Err(value_error(format_args!(
                    "{} does not fit a game with `players = {seats}`: anyply.payoffs([...]) takes \
                     a number for each seat",
                    self.__repr__()
                )));
            }
        })
    }
}

#[pymethods]
impl Outcome {
    /// The seat that won or that alone got the most, and else `None`.
    #[getter]
    fn winner(&self) -> Option<usize> {
        match &self.0 {
            Ending::Win(seat) => Some(seat.0),
            Ending::Draw => None,
            Ending::Margin(lead) => core::Outcome::Margin(*lead).winner().map(Side::index),
            Ending::Payoffs(Payoffs(all)) => {
                let most = all.iter().copied().fold(f64::MIN, f64::max);
                let mut best = (0..all.len()).filter(|&seat| all[seat] == most);
                best.next().filter(|_| best.next().is_none())
            }
        }
    }

    /// The first side's points minus the second's, or `None` unless `margin` made this.
    #[getter]
    fn margin(&self) -> Option<i32> {
        if let Ending::Margin(lead) = self.0 { Some(lead) } else { None }
    }

    /// What each seat gets, or `None` unless `payoffs` made this.
    #[getter]
    fn payoffs(&self) -> Option<Vec<f64>> {
        if let Ending::Payoffs(payoffs) = &self.0 { Some(payoffs.0.clone()) } else { None }
    }

    fn _for_seats(&self, seats: usize) -> PyResult<Vec<f64>> {
        Ok(self.for_seats(seats)?.0)
    }

    fn __repr__(&self) -> String {
        match &self.0 {
            Ending::Win(seat) => format!("anyply.win({})", seat.0),
            Ending::Draw => "anyply.DRAW".to_owned(),
            Ending::Margin(lead) => format!("anyply.margin({lead})"),
            Ending::Payoffs(payoffs) => format!("anyply.payoffs({:?})", payoffs.0),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (maker, arguments) = match &self.0 {
            Ending::Win(seat) => ("win", PyTuple::new(py, [seat.0])?),
            Ending::Margin(lead) => ("margin", PyTuple::new(py, [lead])?),
            Ending::Payoffs(payoffs) => ("payoffs", PyTuple::new(py, [&payoffs.0])?),
            Ending::Draw => return Ok("DRAW".into_pyobject(py)?.into_any()),
        };
        Ok((py.import("anyply")?.getattr(maker)?, arguments).into_pyobject(py)?.into_any())
    }
}

pub fn side_of(index: i64) -> PyResult<Side> {
    let side = usize::try_from(index).ok().and_then(|index| Side::BOTH.get(index).copied());
    side.ok_or_else(|| {
        value_error(format_args!("a side is 0 or 1, not {index}; for more, set `players`"))
    })
}

/// One of so many `seats`.
pub fn seat_of(index: i64, seats: usize) -> PyResult<Seat> {
    let seat = usize::try_from(index).ok().filter(|&index| index < seats).map(Seat);
    seat.ok_or_else(|| value_error(format_args!("a seat is from 0 to {}, not {index}", seats - 1)))
}

/// The outcome of a game that one `side`, or seat, has won.
#[pyfunction]
pub fn win(side: i64) -> PyResult<Outcome> {
    Ok(Outcome(Ending::Win(seat_of(side, MAX_SEATS)?)))
}

/// The outcome of a game of points: `lead` is the first side's minus the second's.
#[pyfunction]
pub fn margin(lead: i32) -> Outcome {
    Outcome(Ending::Margin(lead))
}

/// The outcome in which each seat gets its own number. More is better, and partners get the same.
#[pyfunction]
#[pyo3(signature = (numbers, /))]
pub fn payoffs(numbers: &Bound<'_, PyAny>) -> PyResult<Outcome> {
    let read = || -> PyResult<Vec<f64>> {
        numbers.try_iter()?.take(MAX_SEATS + 1).map(|number| number?.extract()).collect()
    };
    // A dict would give its keys.
    if numbers.is_instance_of::<PyDict>() || numbers.try_iter().is_err() {
        return Err(PyTypeError::new_err(format!(
            "payoffs are a list with a number for each seat, not {numbers:?}"
        )));
    }
    let all = read()?;
    if !(1..=MAX_SEATS).contains(&all.len()) || !all.iter().all(|it| it.is_finite()) {
        return Err(value_error(format_args!("payoffs are 1 to {MAX_SEATS} finite numbers")));
    }
    Ok(Outcome(Ending::Payoffs(all.into_iter().map(|it| it + 0.0).collect())))
}
