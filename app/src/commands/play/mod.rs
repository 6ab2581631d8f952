//! One game in the terminal.

mod keyboard;
mod narration;
mod seats;
mod table;

use std::path::{Path, PathBuf};

use anyply_arena::PlayerSpec;
use anyply_game_core::{InputError, Outcome, Rng, text};
use anyply_io::files::check_writable;

use super::start::Start;
use crate::{Console, Details, Error, Session};
use seats::Seats;
use table::Table;

/// Seeds below this are short enough to type again.
const TYPABLE_SEEDS: u64 = 1_000_000;

/// Plays one game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} play {game} --level 3
  {program} play {game} --first engine --second human --save mine.game
  {program} play {game} --first mcts --second engine:time=200

Type a move, or one of: undo, reset, hint, resign, moves, board, flip, save FILE, help, quit.")]
pub(crate) struct Args {
    #[command(flatten)]
    start: Start,
    /// Who moves first: human, or KIND[:key=value,...] [default: human]
    #[arg(long, visible_alias = "white", value_name = "PLAYER")]
    first: Option<PlayerSpec>,
    /// Who moves second [default: engine]
    #[arg(long, visible_alias = "black", value_name = "PLAYER")]
    second: Option<PlayerSpec>,
    /// The strength of each engine that plays, from 1 to 10
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=10))]
    level: Option<u8>,
    /// The seed of the dice and of every other random choice [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the game here after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and with its players unless others are named
    #[arg(long, value_name = "FILE", visible_alias = "load", conflicts_with = "position")]
    resume: Option<PathBuf>,
    /// Let --save replace a file that holds something else
    #[arg(long, requires = "save")]
    force: bool,
    /// Turn the board upside down
    #[arg(long)]
    flip: bool,
}

pub(super) fn run(args: &Args, session: &mut dyn Session, console: &Console) -> Result<(), Error> {
    let (saved, mut warnings) = match &args.resume {
        Some(path) => load(path, session)?,
        None => Default::default(),
    };
    if let Some(path) = args.resume.as_ref().filter(|_| !seats::would_keep(&saved, session)) {
        warnings.push(format!("{}: only its moves and players can be kept", path.display()));
    }
    if saved.result == Some(Outcome::Draw) && session.outcome().is_none() {
        warnings.push("the game was given as drawn, but the rules let it go on".to_owned());
    }
    warnings.iter().for_each(|warning| console.warn(warning));
    if let Some(path) = args.save.as_deref().filter(|path| !args.force && holds_something(path)) {
        check_replaceable(path, args.resume.as_deref(), warnings.is_empty())?;
    }
    args.save
        .as_deref()
        .map(check_writable)
        .transpose()
        .map_err(|e| Error::Failed(e.to_string()))?;
    let seed = args.seed.or(saved.seed).unwrap_or_else(|| anyply_io::fresh_seed() % TYPABLE_SEEDS);
    if args.resume.is_none() && args.start.moves.as_deref().is_none_or(str::is_empty) {
        session.deal(&mut Rng::new(seed));
    }
    args.start.set_up(session, console)?;
    let seats = Seats::new(args, &saved, session, console)?;
    let winner = saved.result.filter(|_| session.outcome().is_none()).and_then(Outcome::winner);
    Table::new(args, session, seats, seed, winner.map(|side| !side), console).play()
}

fn load(path: &Path, session: &mut dyn Session) -> Result<(Details, Vec<String>), InputError> {
    let mut warnings = Vec::new();
    let details = session.load(&mut text::open_file(path)?, &mut warnings);
    let in_file = |warning| format!("{}: {warning}", path.display());
    Ok((details.map_err(|error| error.at(path.display()))?, warnings.iter().map(in_file).collect()))
}

fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// A file may be saved over if all that it holds has just been loaded.
fn check_replaceable(path: &Path, resumed: Option<&Path>, is_whole: bool) -> Result<(), Error> {
    let is_resumed =
        resumed.is_some_and(|other| other.canonicalize().ok() == path.canonicalize().ok());
    let cause = match (is_resumed, is_whole) {
        (true, true) => return Ok(()),
        (true, false) => "would not be saved as it is; save to another file",
        (false, _) => "exists already; --resume goes on with it",
    };
    Err(Error::Input(format!("{} {cause}, or --force replaces it", path.display())))
}
