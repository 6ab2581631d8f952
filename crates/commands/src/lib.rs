//! The commands that every game gets: `play`, `analyse`, `solve`, `match` and the rest.
//!
//! [`Program`] runs them from a command line. Those that other front ends share are also
//! [operations], which print nothing.

mod board;
mod commands;
mod console;
mod diagram;
mod host;
mod images;
mod input;
mod interrupt;
mod program;
mod progress;

pub use clap;
pub use console::Console;
pub use host::Host;
pub use program::{Command, Program};

/// Each takes a state, options that deserialise, and a monitor, and gives a result that serialises
/// to the keys of the command's `--json`. A verdict such as "unproven" is a field, not an error.
pub mod operations {
    pub use anyply_session::{AnalyseOptions, Analysis, analyse, analyse_again, analyse_by};

    pub use crate::commands::check::{CheckOptions, Checked, check};
    pub use crate::commands::compare::{CompareOptions, Comparison, Row, Subject, compare};
    pub use crate::commands::first_use::{LearnResult, learn};
    pub use crate::commands::learn::train::{TrainOptions, Training, train};
    pub use crate::commands::matches::{
        MatchOptions, MatchResult, Workers, play_assignment, run_match, run_match_on,
    };
    pub use crate::commands::play::{PlayOptions, play};
    pub use crate::commands::solve::{
        Answer, Equilibrium, Mates, SolveOptions, Target, equilibrium, exploitability, mates, solve,
    };
    pub use crate::commands::tune::{TuneOptions, Tuning, tune};
}
