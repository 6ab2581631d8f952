use std::time::Duration;

use anyply_game_core::conformance::{Fault, FaultKind, Findings};
use serde_json::json;

use super::start::StartArgs;
use crate::{Console, Error, Session};

/// Looks for bugs in a game's rules, notation, hooks and evaluators
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} check {game} --seed 7")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// About how many positions to try
    #[arg(long, value_name = "N", default_value_t = 30_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    positions: u32,
    /// The time limit of the check
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// The seed of the random games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(args: &Args, session: &mut dyn Session, console: &Console) -> Result<(), Error> {
    args.start.set_up(session, console)?;
    console.progress(format_args!("checking {}", session.name()));
    let time = Duration::from_secs(args.seconds);
    let mut findings = session.check(args.positions as usize, time, args.seed);
    if args.start.position.is_some() || args.start.moves.is_some() {
        // Late in a game, one side may well make all the moves that are left.
        findings.faults.retain(|fault| fault.kind != FaultKind::OneSided);
    }
    print(session.name(), &findings, console)
}

fn print(game: &str, findings: &Findings, console: &Console) -> Result<(), Error> {
    let printed = if console.wants_json() {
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
        console.line(json!({
            "game": game,
            "sound": findings.is_sound(),
            "positions": findings.positions,
            "games": findings.games,
            "passed": findings.passed,
            "faults": findings.faults.iter().map(fault).collect::<Vec<_>>(),
            "notes": findings.notes,
            "undeclared_history": findings.undeclared_history.as_ref().map(fault),
        }))
    } else {
        console.text(findings)
    };
    // A closed pipe must not turn a failed check into success.
    if findings.is_sound() {
        printed
    } else {
        Err(Error::Failed(format!("{game} failed the check")))
    }
}
