//! `solve --mate N`.

use std::time::Duration;

use anyply_io::layout;
use anyply_session::{Error, Monitor, NamedMates, State, json};
use serde::Serialize;

use super::{SolveOptions, SolverRun};
use crate::console::Console;

/// The first moves that win in time.
#[derive(Clone, Debug, Serialize)]
pub struct Mates {
    position: String,
    mate: u64,
    solutions: Vec<Solution>,
    /// Whether every other move is proven not to.
    complete: bool,
    nodes: u64,
    #[serde(rename = "seconds", serialize_with = "json::seconds")]
    elapsed: Duration,
}

#[derive(Clone, Debug, Serialize)]
struct Solution {
    best: String,
    pv: Vec<String>,
}

/// Lists every first move that wins within [`mate`](SolveOptions::mate) moves, by default one.
pub fn mates(state: &State, options: &SolveOptions, monitor: &dyn Monitor) -> Result<Mates, Error> {
    let others = [
        ("--weak", options.weak),
        ("--threads", options.threads.is_some()),
        ("--eval", options.eval.is_some()),
    ];
    if let Some((flag, _)) = others.into_iter().find(|&(_, is_given)| is_given) {
        return Err(Error::Input(format!("--mate cannot be used with {flag}")));
    }
    let (mut run, mate) =
        (SolverRun::new(state, options, monitor)?, options.mate.map_or(1, |it| it.0));
    monitor.status(None, &|| format!("looking for wins in {mate}"));
    let NamedMates { lines, is_complete: complete, nodes, elapsed } =
        state.two_sided()?.mates(&mut run.solver, 2 * mate as u32 - 1, &run.limits)?;
    let solutions = lines.into_iter().map(|pv| Solution { best: pv[0].clone(), pv }).collect();
    Ok(Mates { position: state.position(), mate, solutions, complete, nodes, elapsed })
}

impl Mates {
    pub(super) fn print(&self, console: &Console) -> Result<(), Error> {
        console.result(self, || {
            let count = match self.solutions.len() {
                0 => "No first move wins".to_owned(),
                1 => "1 first move wins".to_owned(),
                count => format!("{count} first moves win"),
            };
            let so_far = if self.complete { "" } else { ", so far" };
            let lines: String =
                self.solutions.iter().map(|it| format!("  {}\n", it.pv.join(" "))).collect();
            let work = layout::work(self.nodes, self.elapsed);
            format!("{count} in {}{so_far}\n{lines}{work}", self.mate)
        })?;
        let unfinished = || Error::Failed("stopped before every move was settled".to_owned());
        self.complete.then_some(()).ok_or_else(unfinished)
    }
}
