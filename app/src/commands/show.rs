use anyply_game_core::{Outcome, Side};
use serde_json::{Value, json};

use super::start::Start;
use crate::{Console, Error, Session, Turn, board, format};

/// Prints a position and its legal moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} show {game} --json")]
pub(crate) struct Args {
    #[command(flatten)]
    start: Start,
    /// Turn the board upside down
    #[arg(long)]
    flip: bool,
}

pub(super) fn run(args: &Args, session: &mut dyn Session, console: &Console) -> Result<(), Error> {
    args.start.set_up(session, console)?;
    let moves: Vec<String> = session.legal_moves().into_iter().map(|mv| mv.name).collect();
    if console.wants_json() {
        return console.line(json!({
            "game": session.name(),
            "position": session.position(),
            "turn": turn_json(session.turn()),
            "moves": moves,
            "outcome": session.outcome().map(outcome_json),
            "ending": session.ending(),
            "remarks": session.remarks(),
        }));
    }
    console.line(board::of(session, args.flip, console))?;
    match session.position() {
        position if position.is_empty() => console.line("Position: the start")?,
        position => console.line(format_args!("Position: {position}"))?,
    }
    console.line(board::status(session, console))?;
    session.remarks().iter().try_for_each(|remark| console.line(remark))?;
    if moves.is_empty() {
        return Ok(());
    }
    console.line(format::wrap(&format!("Moves ({}):", moves.len()), &moves))
}

pub(super) fn turn_json(turn: Turn) -> Value {
    json!(match turn {
        Turn::Side(Side::First) => "first",
        Turn::Side(Side::Second) => "second",
        Turn::Chance(_) => "chance",
    })
}

pub(super) fn outcome_json(outcome: Outcome) -> Value {
    outcome.winner().map_or(json!("draw"), |side| turn_json(Turn::Side(side)))
}
