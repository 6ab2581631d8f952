//! The command `match`.

mod operation;
mod payoffs;
mod report;
mod summary;

use anyply_session::{Error, State, fail_on_bad_records};

use super::start::StartArgs;
use crate::console::Console;
pub use operation::{ClockOrNone, MatchOptions, Workers, play_assignment, run_match, run_match_on};
pub(super) use operation::{MaxPlies, OpeningPlies, adopt_learned, match_error, new_match};
pub use report::MatchResult;

/// Plays a match or a round robin, and reports the Elo differences or the mean payoffs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} match {game} engine:depth=4 mcts:nodes=5000 --games 200
  {program} match {game} engine:search=alphabeta engine:search=alphabeta,killers=off --tc 2+0.02 --sprt 0,20 --out killers")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    options: MatchOptions,
}

pub(super) fn run(args: &Args, game: State, console: &Console) -> Result<(), Error> {
    let (state, options) = (args.start.set_up(game, console)?, &args.options);
    let result = run_match(&state, options, state.players(), console)?;
    console.result(&result, || report::text(&result))?;
    match &options.out {
        _ if result.standings.is_complete() => fail_on_bad_records(result.bad_openings),
        Some(folder) if !console.interrupt().is_raised() => Err(Error::Input(format!(
            "{} holds games of another build; choose another name, or add --force",
            folder.display()
        ))),
        _ => Err(Error::Failed(format!("the match was interrupted{}", options.how_to_resume()))),
    }
}
