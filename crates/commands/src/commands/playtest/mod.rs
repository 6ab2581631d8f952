//! The command `playtest`: whether a game is fair, whether it ends, and whether skill matters.
//!
//! `operation` spends the time on `round`s of games, which `journal` keeps. `findings` makes figures
//! of them, and `conclusions` and `page` put those into words and plots.

mod conclusions;
mod estimate;
mod exact;
mod findings;
mod journal;
mod observation;
mod operation;
mod page;
mod round;
mod variants;
mod varied;

use anyply_game_core::text::quote;
use anyply_session::{Error, Registry};

use crate::console::Console;
pub use operation::{Playtest, PlaytestOptions, RoundWorker, play_round, playtest, playtest_on};
pub use variants::variants;

/// Measures whether a game is fair, whether it ends and whether skill matters, and writes a page
#[derive(clap::Args)]
#[command(after_help = "An option may be a range, as in hex:size=5..7,swap=off.

Examples:
  {program} playtest {game}
  {program} playtest {game} --minutes 30 --out report.html")]
pub(crate) struct Args {
    game: String,
    /// More games or variants, to set side by side
    #[arg(value_name = "GAME")]
    more_games: Vec<String>,
    #[command(flatten)]
    options: PlaytestOptions,
}

pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<(), Error> {
    let mut options = args.options.clone();
    for game in std::iter::once(&args.game).chain(&args.more_games) {
        options.names.extend(variants(game).map_err(|error| error.at(quote(game)))?);
        variants::check_count(options.names.len())?;
    }
    let games = options.names.iter().map(|name| registry.session(name));
    let games = games.collect::<Result<Vec<_>, _>>()?;
    let words = options.names[0].split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
    let usual_out = format!("playtest-{}.html", Vec::from_iter(words).join("-"));
    let out = options.out.get_or_insert(usual_out.into()).display().to_string();
    let result = playtest(&games, &options, console)?;
    console.result(&result, || format!("{}The page is {out}", result.text()))
}
