//! `solve --mate N`.

use anyply_io::layout;
use anyply_search::{Limits, Solver};
use anyply_session::NamedMates;
use serde_json::json;

use crate::{Console, Error, Session};

pub(super) fn run(
    moves: u32,
    session: &dyn Session,
    solver: &mut Solver,
    limits: &Limits,
    console: &Console,
) -> Result<(), Error> {
    console.progress(format_args!("looking for wins in {moves}"));
    let found = session.solving(None)?.mates(solver, 2 * moves - 1, limits)?;
    let NamedMates { lines, is_complete, nodes, elapsed } = &found;
    if console.wants_json() {
        let solution = |line: &Vec<String>| json!({ "best": line[0], "pv": line });
        console.line(json!({
            "position": session.position(),
            "mate": moves,
            "solutions": lines.iter().map(solution).collect::<Vec<_>>(),
            "complete": is_complete,
            "nodes": nodes,
            "seconds": elapsed.as_secs_f64(),
        }))?;
    } else {
        let count = match lines.len() {
            0 => "No first move wins".to_owned(),
            1 => "1 first move wins".to_owned(),
            count => format!("{count} first moves win"),
        };
        console.line(format_args!(
            "{count} in {moves}{}",
            if *is_complete { "" } else { ", so far" }
        ))?;
        lines.iter().try_for_each(|line| console.line(format_args!("  {}", line.join(" "))))?;
        console.line(layout::work(*nodes, *elapsed))?;
    }
    let unfinished = || Error::Failed("stopped before every move was settled".to_owned());
    is_complete.then_some(()).ok_or_else(unfinished)
}
