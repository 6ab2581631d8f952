//! Calls the functions of compiled rules by their addresses.
//!
//! Each takes a *frame*: the state, and then one word that it sets if it has raised an exception.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::mem::transmute;

use pyo3::prelude::*;

use crate::job::value_error;
use crate::rules::collections::MAX_ITEMS;

thread_local! {
    /// A frame, and the array `out`.
    static SCRATCH: Cell<Vec<i32>> = const { Cell::new(Vec::new()) };
    /// Whether a foreign function is running, and the exception that it could not pass on.
    static IS_CALLING: Cell<bool> = const { Cell::new(false) };
    static CLAIMED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Turn,
    Moves,
    Apply,
    Outcome,
    Margin,
    Chance,
    Weight,
    Evaluate,
    Priority,
    Picture,
}

impl Function {
    const ALL: [(Function, &str); 10] = [
        (Self::Turn, "turn"),
        (Self::Moves, "moves"),
        (Self::Apply, "apply"),
        (Self::Outcome, "outcome"),
        (Self::Margin, "margin"),
        (Self::Chance, "chance"),
        (Self::Weight, "weight"),
        (Self::Evaluate, "evaluate"),
        (Self::Priority, "priority"),
        (Self::Picture, "picture"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    #[inline(always)]
    fn allows(self, returned: i32) -> bool {
        match self {
            Self::Turn => matches!(returned, 0 | 1),
            Self::Moves => (0..=MAX_ITEMS as i32).contains(&returned),
            Self::Outcome => matches!(returned, -1..=2),
            Self::Weight => returned > 0,
            _ => true,
        }
    }

    fn wanted(self) -> String {
        match self {
            Self::Turn => "0 or 1".into(),
            Self::Moves => format!("the number of moves, from 0 to {MAX_ITEMS}"),
            Self::Outcome => "-1 while the game goes on, the winning side, or 2 for a draw".into(),
            _ => "at least 1".into(),
        }
    }
}

/// A call that went wrong.
#[derive(Clone, Copy)]
pub struct Fault {
    pub function: Function,
    mv: i32,
    /// What it should not have returned, unless it raised an exception.
    returned: Option<i32>,
}

/// An `anyply._compiled.Rules`.
#[derive(FromPyObject)]
pub struct Description {
    /// The numbers in a state.
    pub size: usize,
    /// The rows and columns of the board.
    pub shape: Option<(usize, usize)>,
    /// The numbers that stand for the sides on it.
    pub marks: (i32, i32),
    /// Whether some function was compiled by others, and so cannot set the word after the state.
    has_foreign: bool,
}

#[pyclass(frozen)]
pub struct Functions {
    /// 0 for one that the game lacks.
    addresses: [usize; Function::ALL.len()],
    pub about: Description,
    /// Keeps the machine code alive, and explains an exception.
    owner: Py<PyAny>,
}

#[pymethods]
impl Functions {
    /// Only `anyply.compiled` calls this. Its caller vouches for any pointer of their own.
    #[new]
    fn new(rules: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (known, mut addresses) = (rules.getattr("addresses")?, [0; Function::ALL.len()]);
        for (function, name) in Function::ALL {
            addresses[function as usize] = known.call_method1("get", (name, 0))?.extract()?;
        }
        let about: Description = rules.extract()?;
        if about.shape.is_some_and(|(rows, columns)| rows.saturating_mul(columns) > MAX_ITEMS) {
            return Err(value_error(format_args!("a picture has over {MAX_ITEMS} cells")));
        }
        Ok(Functions { addresses, about, owner: rules.clone().unbind() })
    }

    /// Calls a function by its name. Gives its result, the state after it, and what it put in `out`.
    fn run(&self, name: &str, state: Vec<i32>, mv: i32) -> PyResult<(i32, Vec<i32>, Vec<i32>)> {
        let found = Function::ALL.into_iter().find(|it| it.1 == name && self.has(it.0));
        let (function, _) = found.ok_or_else(|| value_error(format!("there is no `{name}`")))?;
        if state.len() != self.about.size {
            let (wanted, given) = (self.about.size, state.len());
            return Err(value_error(format!("the state has {wanted} numbers, not {given}")));
        }
        let copied = |returned, state: &[i32], out: &[i32]| (returned, state.into(), out.into());
        self.query(function, &state, mv, copied).map_err(|fault| self.error(fault, &state))
    }
}

impl Functions {
    #[inline(always)]
    pub fn has(&self, function: Function) -> bool {
        self.addresses[function as usize] != 0
    }

    /// Calls a function that takes no `out`.
    #[inline(always)]
    pub fn call(&self, function: Function, frame: &mut [i32], mv: i32) -> Result<i32, Fault> {
        self.call_with(function, frame, mv, &mut [])
    }

    /// Calls a function on a copy of `state`, which other threads may be reading. `read` is given
    /// its result, that copy, and what it put in `out`.
    #[inline(always)]
    pub fn query<T>(
        &self,
        function: Function,
        state: &[i32],
        mv: i32,
        read: impl FnOnce(i32, &[i32], &[i32]) -> T,
    ) -> Result<T, Fault> {
        SCRATCH.with(|kept| {
            let (mut scratch, size) = (kept.take(), state.len());
            if scratch.len() <= size + MAX_ITEMS {
                scratch = vec![0; size + 1 + MAX_ITEMS];
            }
            let (frame, out) = scratch.split_at_mut(size + 1);
            frame[..size].copy_from_slice(state);
            frame[size] = 0;
            let cells = self.about.shape.filter(|_| function == Function::Picture);
            let cells = cells.map_or(0, |(rows, columns)| rows * columns);
            out[..cells].fill(0);
            let returned = self.call_with(function, frame, mv, out)?;
            let filled = if function == Function::Moves { returned as usize } else { cells };
            let answer = read(returned, &frame[..size], &out[..filled]);
            kept.set(scratch);
            Ok(answer)
        })
    }

    #[inline(always)]
    fn call_with(
        &self,
        function: Function,
        frame: &mut [i32],
        mv: i32,
        out: &mut [i32],
    ) -> Result<i32, Fault> {
        use Function::{Apply, Moves, Picture, Priority, Weight};
        let (address, size) = (self.addresses[function as usize] as *const (), self.about.size);
        assert!(!address.is_null() && frame.len() > size);
        assert!(!matches!(function, Moves | Picture) || out.len() >= MAX_ITEMS);
        let (state, out) = (frame.as_mut_ptr(), out.as_mut_ptr());
        if self.about.has_foreign {
            IS_CALLING.set(true);
        }
        type Array = *mut i32;
        // SAFETY: `owner` keeps the function alive, and it has this signature: `anyply.compiled`
        // either made it so, with every index checked, or was promised so. The arrays are as long as
        // it expects, and nothing else uses them.
        let returned = unsafe {
            match function {
                Moves => {
                    transmute::<*const (), extern "C" fn(Array, Array) -> i32>(address)(state, out)
                }
                Weight | Priority => {
                    transmute::<*const (), extern "C" fn(Array, i32) -> i32>(address)(state, mv)
                }
                Apply => {
                    transmute::<*const (), extern "C" fn(Array, i32)>(address)(state, mv);
                    0
                }
                Picture => {
                    transmute::<*const (), extern "C" fn(Array, Array)>(address)(state, out);
                    0
                }
                _ => transmute::<*const (), extern "C" fn(Array) -> i32>(address)(state),
            }
        };
        // A claimed exception has cleared the flag.
        let has_raised = self.about.has_foreign && !IS_CALLING.replace(false) || frame[size] != 0;
        if has_raised || !function.allows(returned) {
            return Err(Fault { function, mv, returned: (!has_raised).then_some(returned) });
        }
        Ok(returned)
    }

    /// The exception for a `fault` that this thread has just met in `state`.
    #[cold]
    pub fn error(&self, Fault { function, mv, returned }: Fault, state: &[i32]) -> PyErr {
        let name = function.name();
        if let Some(returned) = returned {
            return value_error(format!(
                "`{name}` must return {}, not {returned}",
                function.wanted()
            ));
        }
        CLAIMED.take().unwrap_or_else(|| {
            Python::attach(|py| {
                let error = self.owner.bind(py).call_method1("explain", (name, state.to_vec(), mv));
                error.map_or_else(|error| error, PyErr::from_value)
            })
        })
    }
}

/// Takes an exception that a pointer's function could only print, if this thread is calling one.
#[pyfunction]
pub fn claim_exception(error: Bound<'_, PyAny>) -> bool {
    let is_calling = IS_CALLING.replace(false);
    if is_calling {
        CLAIMED.set(Some(PyErr::from_value(error)));
    }
    is_calling
}
