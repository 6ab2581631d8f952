mod answer;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyply_game_core::text::{self, Lines, quote};
use anyply_search::{Limits, MAX_THREADS, SearchError, Solver};

use super::limits::Effort;
use super::start::Start;
use crate::entry::Chosen;
use crate::{Console, Error, Playable, Session, format};
use answer::Answer;

/// How often a long solve reports to a terminal, and to a log.
const TERMINAL_PERIOD: Duration = Duration::from_millis(200);
const LOG_PERIOD: Duration = Duration::from_secs(10);

/// Finds the exact value of a position, and a best move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} solve {game}
  {program} solve {game} --file positions.txt --time 10s --json")]
pub(crate) struct Args {
    #[command(flatten)]
    start: Start,
    /// Solve each line of this file, from an empty table; - is standard input
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    file: Option<PathBuf>,
    /// The threads to search with
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// The size of the table
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_TABLE_MIB)]
    hash: usize,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run<G: Playable>(
    args: &Args,
    game: &Chosen<G>,
    console: &Console,
) -> Result<(), Error> {
    if G::HAS_CHANCE {
        return Err(SearchError::Dice("the solver").into());
    }
    let solver = Solver::new(args.hash)?.threads(args.threads.into());
    let mut job = Job { solver, limits: args.effort.limits(), console, tally: Tally::default() };
    if let Some(path) = &args.file {
        job.solve_file(path, game)?;
        return job.tally.verdict(console);
    }
    let session = args.start.sitting(game, console)?;
    let answer = job.solve(session.game(), "")?;
    match console.wants_json() {
        true => console.line(answer.to_json(&session.position()))?,
        false => console.line(answer.in_full(G::side_name(session.game().turn())))?,
    }
    match answer.score {
        Some(_) => Ok(()),
        None => Err(Error::Failed("stopped before the value was proven".to_owned())),
    }
}

struct Job<'a> {
    solver: Solver,
    limits: Limits,
    console: &'a Console,
    tally: Tally,
}

impl Job<'_> {
    fn solve<G: Playable>(&mut self, game: &G, place: &str) -> Result<Answer, Error> {
        let (console, mut last_told) = (self.console, Instant::now());
        let period = if console.is_watched() { TERMINAL_PERIOD } else { LOG_PERIOD };
        let limits = self.limits.clone().stop_on(&console.interrupt());
        let solution = self.solver.solve_with(game, &limits, &mut |so_far| {
            if last_told.elapsed() >= period {
                last_told = Instant::now();
                Answer::of(game, so_far).tell_progress(place, console);
            }
        })?;
        let answer = Answer::of(game, &solution);
        self.tally.add(&answer);
        Ok(answer)
    }

    fn solve_file<G: Playable>(&mut self, path: &Path, game: &Chosen<G>) -> Result<(), Error> {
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
            let (place, line) = (format!("{name}: line {number}"), &line[..]);
            let mut warnings = Vec::new();
            let start = game.read(line, &mut warnings);
            may_be_title &= start.is_err() && text::is_title(&game.start, line);
            match start {
                Ok(start) => {
                    // A whole file may need the same repair on every line.
                    if !warnings.is_empty() && warnings != last_warnings {
                        console.warn(format_args!(
                            "{place}, and lines like it: {}",
                            warnings.join("; ")
                        ));
                        last_warnings = warnings;
                    }
                    let answer = self.solve(&start, &format!("line {number}: "))?;
                    let position = start.write_position().unwrap_or_else(|| line.to_owned());
                    answer.print_row(&position, number, console)?;
                    if console.interrupt().is_raised() {
                        return Err(Error::Failed(format!("interrupted at line {number}")));
                    }
                }
                Err(_) if may_be_title => {
                    console.warn(format_args!("{place}: taking {} for a title", quote(line)));
                }
                Err(error) => {
                    self.tally.bad_lines += 1;
                    console.error(error.at(place));
                }
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Tally {
    solved: u64,
    unsolved: u64,
    bad_lines: u64,
    nodes: u64,
    elapsed: Duration,
}

impl Tally {
    fn add(&mut self, answer: &Answer) {
        *(if answer.score.is_some() { &mut self.solved } else { &mut self.unsolved }) += 1;
        self.nodes += answer.nodes;
        self.elapsed += answer.elapsed;
    }

    fn verdict(&self, console: &Console) -> Result<(), Error> {
        let all = self.solved + self.unsolved + self.bad_lines;
        if all == 0 {
            return Err(Error::Input("the file holds no positions".to_owned()));
        }
        if !console.wants_json() {
            let work = format::work(self.nodes, self.elapsed);
            console.note(format_args!("Solved {} of {all}: {work}", self.solved));
        }
        match (self.bad_lines, self.unsolved) {
            (0, 0) => Ok(()),
            (0, left) => Err(Error::Failed(format!("{left} of {all} were not proven"))),
            (bad, _) => Err(Error::Input(format!("{bad} of {all} lines could not be read"))),
        }
    }
}
