//! The commands that every game gets: `play`, `analyse`, `solve`, `match` and the rest.
//!
//! [`Program`] runs them from a command line. Those that other front ends share are also
//! [operations], which print nothing.

#[cfg(not(target_arch = "wasm32"))]
mod analyst;
mod board;
mod commands;
mod console;
mod diagram;
#[cfg(not(target_arch = "wasm32"))]
mod game_file;
mod host;
mod images;
mod input;
mod interrupt;
mod program;
mod progress;

pub use clap;
pub use console::Console;
pub use host::Host;
pub use program::{Command, Invocation, Program, exit_status};

/// For a program's own commands that go through a file of games or positions.
#[cfg(not(target_arch = "wasm32"))]
pub mod tools {
    pub use crate::analyst::{Analyst, AnalystOptions};
    pub use crate::commands::review::{AnnotatedFormat, AnnotatedGame};
    pub use crate::game_file::{FileReport, Games, Open, Reader, check_not_input, printable};
}

/// Each takes a state, options that deserialise, and a monitor, and gives a result that serialises
/// to the keys of the command's `--json`. A verdict such as "unproven" is a field, not an error.
pub mod operations {
    pub use anyply_session::{AnalyseOptions, Analysis, analyse, analyse_again, analyse_by};

    pub use crate::commands::check::{CheckOptions, Checked, check};
    pub use crate::commands::compare::{CompareOptions, Comparison, Row, Subject, compare};
    pub use crate::commands::first_use::{LearnResult, learn};
    pub use crate::commands::learn::train::{Training, train};
    pub use crate::commands::learn::train_options::TrainOptions;
    pub use crate::commands::matches::{
        MatchOptions, MatchResult, Workers, play_assignment, run_match, run_match_on,
    };
    pub use crate::commands::play::{PlayOptions, play};
    pub use crate::commands::playtest::{
        Playtest, PlaytestOptions, RoundWorker, play_round, playtest, playtest_on, variants,
    };
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::commands::review::{Review, review};
    pub use crate::commands::serve::{ServeOptions, serve};
    pub use crate::commands::solve::{
        Answer, Equilibrium, Mates, SolveOptions, Target, equilibrium, exploitability, mates, solve,
    };
    pub use crate::commands::tree::{SearchTree, TreeOptions, exercise, tree};
    pub use crate::commands::tune::{TuneOptions, Tuning, tune};
}
