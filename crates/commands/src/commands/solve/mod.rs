//! The operation `solve`, and its command.

mod answer;
mod equilibrium;
mod exploitability;
mod file;
mod mates;
pub(super) mod proof;

use std::path::PathBuf;

use anyply_arena::PlayerSpec;
use anyply_general::cfr::GameTree;
use anyply_search::{Limits, MAX_THREADS, SearchError, Solver};
use anyply_session::values::{MoveTime, Nodes, Within, parsed};
use anyply_session::{Error, Monitor, State};
use serde::Deserialize;

use super::start::StartArgs;
use crate::console::Console;
pub use answer::Answer;
pub use equilibrium::{Equilibrium, Target, equilibrium, exploitability};
pub use mates::{Mates, mates};

/// Finds the exact value of a position and a best move, or an equilibrium of a game with secrets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} solve {game}
  {program} solve {game} --weak --proof my.proof
  {program} solve {game} --file positions.txt --time 10s --json

For an equilibrium:
  {program} solve GAME --exploitability 1e-4 --strategy my.strategy --plot cfr.svg
  {program} solve GAME --player ismcts:nodes=10k")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// Solve each position of this file, each with an empty transposition table; - is standard input
    #[arg(long, conflicts_with_all = ["position", "moves", "mate"])]
    file: Option<PathBuf>,
    /// Write a proof of the result to this file, for `verify`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "mate"])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    options: SolveOptions,
}

/// What [`solve`], [`mates`] and [`equilibrium`] are asked for.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct SolveOptions {
    /// Prove only who wins, and not how soon or by how much
    #[arg(long)]
    pub weak: bool,
    /// List every first move that wins within N moves of the side to move
    #[arg(long, value_name = "N")]
    pub mate: Option<Within<1, 500>>,
    /// Order moves by this evaluator or weights file, or by none [default: the game's own weights]
    #[arg(long, value_name = "NAME")]
    pub eval: Option<String>,
    /// Search on this many threads [default: 1]
    #[arg(long, value_name = "N")]
    pub threads: Option<Within<1, { MAX_THREADS as u64 }>>,
    /// The size of the transposition table, in MiB [default: 128]
    #[arg(long, value_name = "MIB")]
    pub hash: Option<usize>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N")]
    pub nodes: Option<Nodes>,
    /// Stop after this many milliseconds, or after a time such as 2.5s or 10m
    #[arg(long, value_name = "MS")]
    pub time: Option<MoveTime>,
    /// Let --proof or --strategy replace a file of another kind, or of another game
    #[arg(long)]
    pub force: bool,
    /// Stop at this exploitability [default: a ten-thousandth of the range of payoffs]
    #[arg(long, value_name = "X", help_heading = EQUILIBRIA)]
    pub exploitability: Option<Target>,
    /// Stop after this many iterations of CFR
    #[arg(long, value_name = "N", help_heading = EQUILIBRIA)]
    pub iterations: Option<Nodes>,
    /// Refuse a game of more histories than this [default: 20M]
    #[arg(long, value_name = "N", help_heading = EQUILIBRIA)]
    pub histories: Option<Within<1, { GameTree::MAX_HISTORIES }>>,
    /// Write the strategy as text, which engine:strategy=FILE plays
    #[arg(long, value_name = "FILE", help_heading = EQUILIBRIA)]
    pub strategy: Option<PathBuf>,
    /// Plot the exploitability against the iterations, as .svg or .png
    #[arg(long, value_name = "FILE", help_heading = EQUILIBRIA)]
    pub plot: Option<PathBuf>,
    /// Measure this player's exploitability instead; each search gets --nodes, or 10k if it has no limit
    #[arg(long, value_name = "PLAYER", help_heading = EQUILIBRIA)]
    #[serde(deserialize_with = "parsed")]
    pub player: Option<PlayerSpec>,
    /// Average the player's mix in each information state over this many seeds [default: 16]
    #[arg(long, value_name = "N", help_heading = EQUILIBRIA)]
    pub samples: Option<Within<1, 1_000_000>>,
}

const EQUILIBRIA: &str = "With secrets, or other than two seats";

/// Refuses the first of these flags that is given, for a `reason` that follows its name.
fn refuse(flags: &[(&str, bool)], reason: &str) -> Result<(), Error> {
    let given = flags.iter().find(|(_, is_given)| *is_given);
    given.map_or(Ok(()), |(flag, _)| Err(Error::Input(format!("{flag} {reason}"))))
}

/// A solver, which may serve several positions.
struct SolverRun<'a> {
    solver: Solver,
    limits: Limits,
    options: &'a SolveOptions,
    monitor: &'a dyn Monitor,
}

impl<'a> SolverRun<'a> {
    fn new(
        game: &State,
        options: &'a SolveOptions,
        monitor: &'a dyn Monitor,
    ) -> Result<Self, Error> {
        game.two_sided()?;
        let for_equilibria = [
            ("--exploitability", options.exploitability.is_some()),
            ("--iterations", options.iterations.is_some()),
            ("--histories", options.histories.is_some()),
            ("--strategy", options.strategy.is_some()),
            ("--plot", options.plot.is_some()),
            ("--player", options.player.is_some()),
            ("--samples", options.samples.is_some()),
        ];
        let name = game.name();
        refuse(
            &for_equilibria,
            &format!("is for equilibria, and {name} has two sides with nothing hidden"),
        )?;
        if game.info().has_dice {
            return Err(SearchError::Dice("the solver").into());
        }
        let solver = Solver::new(options.hash.unwrap_or(Solver::DEFAULT_TABLE_MIB))?;
        let solver =
            solver.threads(options.threads.map_or(1, usize::from)).weak(options.weak).line(true);
        let mut limits = Limits::new().stop_on(&monitor.stop_signal());
        (limits.nodes, limits.time) = (options.nodes.map(|it| it.0), options.time.map(|it| it.0));
        Ok(SolverRun { solver, limits, options, monitor })
    }

    /// `place` comes before each line of progress.
    fn solve(&mut self, state: &State, place: &str) -> Result<Answer, Error> {
        let SolverRun { solver, limits, options, monitor } = self;
        let answer = |solved| Answer::new(state, solved, options.weak);
        let solved =
            state.two_sided()?.solve(solver, options.eval.as_deref(), limits, &mut |so_far| {
                monitor
                    .status(None, &|| format!("{place}{}", answer(so_far.clone()).progress_line()));
            })?;
        Ok(answer(solved))
    }
}

/// Finds the exact value of a position, or as much of it as the limits allow.
pub fn solve(
    state: &State,
    options: &SolveOptions,
    monitor: &dyn Monitor,
) -> Result<Answer, Error> {
    SolverRun::new(state, options, monitor)?.solve(state, "")
}

pub(super) fn run(args: &Args, game: State, console: &Console) -> Result<(), Error> {
    let (state, options) = (args.start.set_up(game, console)?, &args.options);
    let writes = args.proof.is_some() || options.strategy.is_some();
    refuse(&[("--force", options.force && !writes)], "needs --proof or --strategy")?;
    if state.general().is_some() {
        let flags = [("--file", args.file.is_some()), ("--proof", args.proof.is_some())];
        equilibrium::refuse_two_sided(&state, &flags)?;
        return equilibrium(&state, options, console)?.print(&state, options, console);
    } else if options.mate.is_some() {
        return mates(&state, options, console)?.print(console);
    }
    let mut run = SolverRun::new(&state, options, console)?;
    if let Some(path) = &args.file {
        return file::solve_all(run, path, &state, console);
    }
    args.proof.iter().try_for_each(|path| proof::check_target(path, &state, options.force))?;
    let answer = run.solve(&state, "")?;
    console.result(&answer, || answer.to_text(state.seat_name(state.turn().seat())))?;
    let unproven = || Error::Failed("stopped before the value was proven".to_owned());
    let result = answer.ordering().ok_or_else(unproven)?;
    let Some(path) = &args.proof else { return Ok(()) };
    console.progress("writing the proof");
    let steps =
        state.two_sided()?.proof(&mut run.solver, options.eval.as_deref(), result, &run.limits);
    let steps = steps.map_err(|error| Error::Failed(format!("no proof was written: {error}")))?;
    proof::write(path, &state, result, &steps)
}
