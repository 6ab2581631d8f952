mod answer;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyply_game_core::Notation;
use anyply_game_core::text::{self, Lines, quote};
use anyply_io::layout;
use anyply_search::{Limits, MAX_THREADS, SearchError, Solver};
use anyply_session::Solved;

use super::limits::LimitArgs;
use super::start::StartArgs;
use crate::{Console, Error, Session};
use answer::Answer;

/// Finds the exact value of a position, and a best move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} solve {game}
  {program} solve {game} --file positions.txt --time 10s --json")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// Solve each line of this file, each with an empty transposition table; - is standard input
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    file: Option<PathBuf>,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// The size of the transposition table, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_TABLE_MIB)]
    hash: usize,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, session: &mut dyn Session, console: &Console) -> Result<(), Error> {
    if session.has_dice() {
        return Err(SearchError::Dice("the solver").into());
    }
    let solver = Solver::new(args.hash)?.threads(args.threads.into());
    let mut job = Job { solver, limits: args.limits.limits(), console, totals: Totals::default() };
    if let Some(path) = &args.file {
        job.solve_file(path, session)?;
        return job.totals.finish(console);
    }
    args.start.set_up(session, console)?;
    let solved = job.solve(session, "")?;
    match console.wants_json() {
        true => console.line(Answer(&solved).to_json(&session.position()))?,
        false => console.line(Answer(&solved).to_text(session.side_name(session.turn().side())))?,
    }
    match solved.score {
        Some(_) => Ok(()),
        None => Err(Error::Failed("stopped before the value was proven".to_owned())),
    }
}

struct Job<'a> {
    solver: Solver,
    limits: Limits,
    console: &'a Console,
    totals: Totals,
}

impl Job<'_> {
    fn solve(&mut self, session: &dyn Session, location: &str) -> Result<Solved, Error> {
        let console = self.console;
        let limits = self.limits.clone().stop_on(&console.interrupt());
        let solved = session.solve(&mut self.solver, &limits, &mut |so_far| {
            console.status(None, || format!("{location}{}", Answer(so_far).progress_line()));
        })?;
        self.totals.add(&solved);
        Ok(solved)
    }

    fn solve_file(&mut self, path: &Path, session: &mut dyn Session) -> Result<(), Error> {
        let new_game = session.setup().start;
        let (name, file): (_, Box<dyn Read>) = match path.to_str() {
            Some("-") => ("standard input".to_owned(), Box::new(self.console.input())),
            _ => (path.display().to_string(), Box::new(text::open_file(path)?)),
        };
        let (console, mut may_be_title, mut last_warnings) = (self.console, true, Vec::new());
        for line in Lines::new(file).records() {
            let (number, line) = line.map_err(|error| match console.interrupt().is_raised() {
                true => Error::Failed("interrupted".to_owned()),
                false => error.at(&name).into(),
            })?;
            let (location, line) = (format!("{name}: line {number}"), &line[..]);
            let start = session.set_position(line);
            may_be_title &= start.is_err() && text::is_title(&new_game, line);
            match start {
                Ok(warnings) => {
                    // A whole file may need the same repair on every line.
                    if !warnings.is_empty() && warnings != last_warnings {
                        console.warn(format_args!(
                            "{location}, and lines like it: {}",
                            warnings.join("; ")
                        ));
                        last_warnings = warnings;
                    }
                    let solved = self.solve(session, &format!("line {number}: "))?;
                    let position = session.setup().position.write_position();
                    Answer(&solved).print_row(
                        position.as_deref().unwrap_or(line),
                        number,
                        console,
                    )?;
                    if console.interrupt().is_raised() {
                        return Err(Error::Failed(format!("interrupted at line {number}")));
                    }
                }
                Err(_) if may_be_title => {
                    console.warn(format_args!("{location}: taking {} for a title", quote(line)));
                }
                Err(error) => {
                    self.totals.bad_lines += 1;
                    console.error(error.at(location));
                }
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Totals {
    solved: u64,
    unsolved: u64,
    bad_lines: u64,
    nodes: u64,
    elapsed: Duration,
}

impl Totals {
    fn add(&mut self, solved: &Solved) {
        *(if solved.score.is_some() { &mut self.solved } else { &mut self.unsolved }) += 1;
        self.nodes += solved.nodes;
        self.elapsed += solved.elapsed;
    }

    fn finish(&self, console: &Console) -> Result<(), Error> {
        let all = self.solved + self.unsolved + self.bad_lines;
        if all == 0 {
            return Err(Error::Input("the file holds no positions".to_owned()));
        }
        if !console.wants_json() {
            let work = layout::work(self.nodes, self.elapsed);
            console.note(format_args!("Solved {} of {all}: {work}", self.solved));
        }
        match (self.bad_lines, self.unsolved) {
            (0, 0) => Ok(()),
            (0, left) => Err(Error::Failed(format!("{left} of {all} were not proven"))),
            (bad, _) => Err(Error::Input(format!("{bad} of {all} lines could not be read"))),
        }
    }
}
