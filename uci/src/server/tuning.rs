//! The search's numbers as spin options, which is how OpenBench tunes an engine.

use anyply_search::{Params, Tunable};

/// The learning rate that OpenBench is to end on.
const LAST_RATE: f64 = 0.002;

/// The numbers that alpha-beta has.
pub fn numbers() -> impl Iterator<Item = Tunable> {
    Params::default().tunables().into_iter().filter(|number| !Params::is_for_trees(number.name))
}

/// Whether `uci` lists them. They can always be set, but would fill a GUI's dialog.
pub fn are_listed() -> bool {
    let at_run_time = std::env::var("ANYPLY_TUNE").ok();
    at_run_time
        .as_deref()
        .or(option_env!("ANYPLY_TUNE"))
        .is_some_and(|value| !["", "0"].contains(&value))
}

/// The input of an SPSA test in OpenBench, a line for each number that is worth tuning.
pub fn spsa_input() -> impl Iterator<Item = String> {
    numbers().filter(|number| number.step > 0).map(|Tunable { name, value, min, max, step }| {
        format!("{name}, int, {value}, {min}, {max}, {step}, {LAST_RATE}")
    })
}
