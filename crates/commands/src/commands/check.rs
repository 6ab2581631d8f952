//! The operation `check`, and its command.

use std::time::Duration;

use anyply_game_core::conformance::{Fault, FaultKind, Findings};
use anyply_session::values::Within;
use anyply_session::{Error, Monitor, State};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::start::StartArgs;
use crate::console::Console;

/// Looks for bugs in a game's rules, notation, hooks and evaluators
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} check {game} --seed 7")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    options: CheckOptions,
}

/// How long [`check`] looks.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct CheckOptions {
    /// About how many positions to try [default: 30000]
    #[arg(long, value_name = "N")]
    pub positions: Option<Within<1, 10_000_000>>,
    /// The time limit of the check [default: 20]
    #[arg(long, value_name = "N")]
    pub seconds: Option<Within<1, 86_400>>,
    /// The seed of the random games
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

/// What [`check`] found.
pub struct Checked {
    game: String,
    findings: Findings,
}

/// Runs the conformance kit from this position.
pub fn check(
    state: &State,
    options: &CheckOptions,
    monitor: &dyn Monitor,
) -> Result<Checked, Error> {
    monitor.status(None, &|| format!("checking {}", state.name()));
    let time = Duration::from_secs(options.seconds.map_or(20, |it| it.0));
    let mut findings =
        state.check(options.positions.map_or(30_000, usize::from), time, options.seed)?;
    if !state.is_new_game() {
        // Late in a game, one side may well make all the moves that are left.
        findings.faults.retain(|fault| fault.kind != FaultKind::OneSided);
    }
    Ok(Checked { game: state.name().to_owned(), findings })
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Checked { game, findings } = self;
        let fault = |fault: &Fault| {
            json!({
                "kind": fault.kind.name(),
                "part": fault.part,
                "problem": fault.problem,
                "moves": fault.moves,
                "other_moves": fault.other_moves,
                "fix": fault.kind.fix(),
            })
        };
        let object = json!({
            "game": game,
            "sound": findings.is_sound(),
            "positions": findings.positions,
            "games": findings.games,
            "passed": findings.passed,
            "faults": findings.faults.iter().map(fault).collect::<Vec<_>>(),
            "warnings": findings.warnings.iter().map(fault).collect::<Vec<_>>(),
            "notes": findings.notes,
            "undeclared_history": findings.undeclared_history.as_ref().map(fault),
        });
        object.serialize(out)
    }
}

pub(super) fn run(args: &Args, game: State, console: &Console) -> Result<(), Error> {
    let checked = check(&args.start.set_up(game, console)?, &args.options, console)?;
    let printed = console.result(&checked, || checked.findings.to_string().trim_end().to_owned());
    // A closed pipe must not turn a failed check into success.
    match checked.findings.is_sound() {
        true => printed,
        false => Err(Error::Failed(format!("{} failed the check", checked.game))),
    }
}
