//! `solve --file`.

use std::path::Path;
use std::time::Duration;

use anyply_io::layout;
use anyply_session::{Error, LoadedGame, Records, State};

use super::SolverRun;
use crate::console::Console;

pub(super) fn solve_all(
    run: SolverRun<'_>,
    path: &Path,
    game: &State,
    console: &Console,
) -> Result<(), Error> {
    let mut run = SolverRun { solver: run.solver.line(false), ..run };
    let mut records = match path.to_str() {
        Some("-") => {
            Records::new(game, "standard input".to_owned(), Box::new(console.input()), console)
        }
        _ => Records::open(game, path, console)?,
    };
    let (mut read, mut solved, mut nodes, mut elapsed) = (0, 0, 0, Duration::ZERO);
    for LoadedGame { state, line, .. } in &mut records {
        let mut answer = run.solve(&state, &format!("line {line}: "))?;
        answer.line = Some(line);
        console.result(&answer, || answer.to_row())?;
        (read, solved) = (read + 1, solved + usize::from(answer.result.is_some()));
        (nodes, elapsed) = (nodes + answer.nodes, elapsed + answer.elapsed);
        if console.interrupt().is_raised() {
            return Err(Error::Failed(format!("interrupted at line {line}")));
        }
    }
    let all = read + records.bad;
    if console.interrupt().is_raised() {
        return Err(Error::Failed("interrupted".to_owned()));
    } else if all == 0 {
        return Err(Error::Input("the file holds no positions".to_owned()));
    } else if !console.wants_json() {
        console.note(format_args!("Solved {solved} of {all}: {}", layout::work(nodes, elapsed)));
    }
    match (records.bad, read - solved) {
        (0, 0) => Ok(()),
        (0, left) => Err(Error::Failed(format!("{left} of {all} were not proven"))),
        (bad, _) => Err(Error::Input(format!("{bad} of {all} positions could not be read"))),
    }
}
