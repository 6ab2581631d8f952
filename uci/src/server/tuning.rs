//! The search's parameters as spin options, which is how OpenBench tunes an engine.

use anyply_search::{Params, Tunable};

use super::output::send;

/// The learning rate that OpenBench is to end on.
const LAST_RATE: f64 = 0.002;

/// The parameters that alpha-beta has.
pub fn tunables() -> impl Iterator<Item = Tunable> {
    Params::default().tunables().into_iter().filter(|it| !Params::is_for_trees(it.name))
}

/// Whether `uci` lists them, as it does in what `make` builds. They would fill a GUI's dialog.
pub fn are_listed() -> bool {
    let at_run_time = std::env::var("ANYPLY_TUNE").ok();
    at_run_time
        .as_deref()
        .or(option_env!("ANYPLY_TUNE"))
        .is_some_and(|value| !["", "0"].contains(&value))
}

/// Prints the input of an SPSA test in OpenBench, a line for each parameter that is worth tuning.
pub fn print_spsa_input() {
    for Tunable { name, value, min, max, step } in tunables().filter(|it| it.step > 0) {
        send(format_args!("{name}, int, {value}, {min}, {max}, {step}, {LAST_RATE}"));
    }
    if !are_listed() {
        eprintln!("note: this build does not list these options; the one that `make` builds does");
    }
}
