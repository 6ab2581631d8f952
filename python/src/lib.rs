//! The module `anyply._native`. The package beside it, in `anyply`, is what users call.
//!
//! | File | Holds |
//! |---|---|
//! | `job.rs` | Work on another thread, while the caller's runs Python and watches for Ctrl-C |
//! | `operations.rs` | `analyse`, `solve`, `match` and the rest |
//! | `program.rs` | The `anyply` command, and the page's server |
//! | `console.rs` | Their progress and warnings |
//! | `players` | Players in Python, the engine object, and the workers of a match |
//! | `position.rs` | A bundled game |
//! | `rules` | A game that is written in Python |
//! | `model` | Search and self-play with a model that is written in Python |

#![cfg(feature = "extension")]

mod console;
mod job;
mod model;
mod operations;
mod outcome;
mod players;
mod position;
mod program;
mod rules;
mod source;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::model::{Encoding, self_play};
    #[pymodule_export]
    use crate::operations::{
        InputError, count, draw, exercise, run, seconds, set_library, variants, view,
    };
    #[pymodule_export]
    use crate::outcome::{Outcome, margin, payoffs, win};
    #[pymodule_export]
    use crate::players::Thinker;
    #[pymodule_export]
    use crate::position::{Position, games};
    #[pymodule_export]
    use crate::program::{command_line, invocation, serve};
    #[pymodule_export]
    use crate::rules::{
        Functions, HasPayoffs, Reopen, Survey, claim_exception, copy_object, digest_of,
    };
    #[pymodule_export]
    use crate::source::Kept;

    /// Once glibc has freed a block this large, it keeps as much free memory. Otherwise it gives the
    /// tables of each search back, and the page faults for the next take a millisecond.
    #[pymodule_init]
    fn keep_freed_memory(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
        Ok(())
    }

    #[pymodule_export]
    const DRAW: Outcome = Outcome(crate::outcome::Ending::Draw);
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
