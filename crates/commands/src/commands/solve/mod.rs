mod answer;
mod mates;
pub(super) mod proof;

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
  {program} solve {game} --weak --proof my.proof
  {program} solve {game} --file positions.txt --time 10s --json")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// Solve each line of this file, each with an empty transposition table; - is standard input
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    file: Option<PathBuf>,
    /// Prove only who wins, and not how soon or by how much
    #[arg(long)]
    weak: bool,
    /// List every first move that wins within N moves of the side to move
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "weak", "proof", "threads", "eval"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=500))]
    mate: Option<u32>,
    /// Write a proof of the result to this file, for `verify`
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    proof: Option<PathBuf>,
    /// Order moves by this evaluator or weights file, or by none [default: the game's own weights]
    #[arg(long, value_name = "NAME")]
    eval: Option<String>,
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
    let solver = solver.weak(args.weak).line(args.file.is_none());
    let limits = args.limits.limits().stop_on(&console.interrupt());
    let mut job = Job {
        solver,
        limits,
        args,
        console,
        counts_mates: session.counts_mates(),
        totals: Totals::default(),
    };
    if let Some(path) = &args.file {
        job.solve_file(path, session)?;
        return job.totals.finish(console);
    }
    args.start.set_up(session, console)?;
    if let Some(moves) = args.mate {
        return mates::run(moves, session, &mut job.solver, &job.limits, console);
    }
    args.proof.as_deref().map(proof::check_target).transpose()?;
    let solved = job.solve(session, "")?;
    let answer = job.answer(&solved);
    match console.wants_json() {
        true => console.line(answer.to_json(&session.position()))?,
        false => console.line(answer.to_text(session.side_name(session.turn().side())))?,
    }
    let unproven = || Error::Failed("stopped before the value was proven".to_owned());
    let result = answer.result().ok_or_else(unproven)?;
    let Some(path) = &args.proof else { return Ok(()) };
    console.progress("writing the proof");
    let steps = session.solving(args.eval.as_deref())?.proof(&mut job.solver, result, &job.limits);
    let steps = steps.map_err(|error| Error::Failed(format!("no proof was written: {error}")))?;
    proof::write(path, session, args.start.position.as_deref(), result, &steps)
}

struct Job<'a> {
    solver: Solver,
    limits: Limits,
    args: &'a Args,
    console: &'a Console,
    counts_mates: bool,
    totals: Totals,
}

impl Job<'_> {
    fn answer<'a>(&self, solved: &'a Solved) -> Answer<'a> {
        Answer { solved, is_weak: self.args.weak, counts_mates: self.counts_mates }
    }

    fn solve(&mut self, session: &dyn Session, location: &str) -> Result<Solved, Error> {
        let (console, is_weak, counts_mates) = (self.console, self.args.weak, self.counts_mates);
        let solving = session.solving(self.args.eval.as_deref())?;
        let solved = solving.solve(&mut self.solver, &self.limits, &mut |solved| {
            console.status(None, || {
                format!("{location}{}", Answer { solved, is_weak, counts_mates }.progress_line())
            });
        })?;
        self.totals.add(&self.answer(&solved));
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
                    self.answer(&solved).print_row(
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
    fn add(&mut self, answer @ Answer { solved, .. }: &Answer) {
        *(if answer.result().is_some() { &mut self.solved } else { &mut self.unsolved }) += 1;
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
