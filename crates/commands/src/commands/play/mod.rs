//! One game in the terminal.

mod args;
mod clocks;
mod files;
mod game_loop;
mod keyboard;
mod messages;
mod players;

use anyply_game_core::{Outcome, Rng};
use anyply_io::files::check_writable;

use crate::{Console, Error, Session};
pub(crate) use args::Args;
use files::{check_replaceable, is_nonempty_file, load};
use game_loop::GameLoop;
use players::Players;

/// A fresh seed is below this, so that it is short enough to type again.
const FRESH_SEED_LIMIT: u64 = 1_000_000;

pub(super) fn run(args: &Args, session: &mut dyn Session, console: &Console) -> Result<(), Error> {
    let (saved, mut warnings) = match &args.resume {
        Some(path) => load(path, session)?,
        None => Default::default(),
    };
    if let Some(path) = args.resume.as_ref().filter(|_| !players::saves_losslessly(&saved, session))
    {
        warnings.push(format!("{}: only its moves and players can be kept", path.display()));
    }
    if saved.result == Some(Outcome::Draw) && session.outcome().is_none() {
        warnings.push("the game was given as drawn, but the rules let it go on".to_owned());
    }
    warnings.iter().for_each(|warning| console.warn(warning));
    if let Some(path) = args.save.as_deref().filter(|path| !args.force && is_nonempty_file(path)) {
        check_replaceable(path, args.resume.as_deref(), warnings.is_empty())?;
    }
    args.save
        .as_deref()
        .map(check_writable)
        .transpose()
        .map_err(|e| Error::Failed(e.to_string()))?;
    let seed =
        args.seed.or(saved.seed).unwrap_or_else(|| anyply_io::fresh_seed() % FRESH_SEED_LIMIT);
    if args.resume.is_none() && args.start.moves.as_deref().is_none_or(str::is_empty) {
        session.deal(&mut Rng::new(seed));
    }
    args.start.set_up(session, console)?;
    let players = Players::new(args, &saved, session, console)?;
    let winner = saved.result.filter(|_| session.outcome().is_none()).and_then(Outcome::winner);
    GameLoop::new(args, session, players, seed, winner.map(|side| !side), console).play()
}
