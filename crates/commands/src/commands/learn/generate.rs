use std::path::{Path, PathBuf};
use std::time::Instant;

use anyply_arena::PlayerSpec;
use anyply_game_core::InputError;
use anyply_io::files::check_replaceable;
use anyply_io::layout;
use anyply_learn::{Generator, RecordedGame, Totals, check_data_folder};
use anyply_session::{Error, Monitor, Records, State, TrainingSetup, fail_on_bad_records};
use serde_json::json;

use super::options::SharedOptions;
use crate::console::Console;

/// Makes training data from a player's games against itself
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} selfplay {game} --games 1000 --out data")]
pub(crate) struct SelfplayArgs {
    game: String,
    /// The folder for the data. An earlier run there is resumed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The number of games, rounded up to hundreds
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The player that plays the games and scores each position
    #[arg(long, default_value = "engine:nodes=5000")]
    player: PlayerSpec,
    #[command(flatten)]
    shared: SharedOptions,
}

/// Makes training data by scoring the positions of recorded games
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  {program} label {game} games.txt --player engine:depth=6 --out data"
)]
pub(crate) struct LabelArgs {
    game: String,
    /// The games: in the game's own format, such as PGN, or else one game's moves per line
    file: PathBuf,
    /// The folder for the data. An earlier run there is resumed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Take only the first N games
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The player that scores each position
    #[arg(long, default_value = "engine:nodes=5000")]
    player: PlayerSpec,
    #[command(flatten)]
    shared: SharedOptions,
}

pub(crate) fn selfplay(args: &SelfplayArgs, game: &State, console: &Console) -> Result<(), Error> {
    let (setup, started) = (&TrainingSetup::new(game)?, Instant::now());
    let generator = generator(setup, &args.out, &args.player, &args.shared, console)?;
    let totals = generator.self_play(args.games, &mut |totals| {
        console.progress_bar(totals.games as f64 / args.games as f64, describe(totals));
    })?;
    print_result(totals, started, &args.out, console)
}

pub(crate) fn label(args: &LabelArgs, game: &State, console: &Console) -> Result<(), Error> {
    let (setup, started) = (&TrainingSetup::new(game)?, Instant::now());
    let generator = generator(setup, &args.out, &args.player, &args.shared, console)?;
    let (totals, bad_games) = label_file(&generator, setup, &args.file, args.games, console)?;
    print_result(totals, started, &args.out, console)?;
    fail_on_bad_records(bad_games)
}

fn generator(
    setup: &TrainingSetup,
    out: &Path,
    player: &PlayerSpec,
    shared: &SharedOptions,
    console: &Console,
) -> Result<Generator<State>, Error> {
    check_replaceable(out, shared.force, || check_data_folder(out, setup.name()))?;
    setup.start.learn_for(std::slice::from_ref(player), console)?;
    Ok(shared.generator(setup, out, Some(player), console))
}

/// Turns the first `max_games` games of `file` into data. Also returns how many could not be read.
pub(super) fn label_file(
    generator: &Generator<State>,
    setup: &TrainingSetup,
    file: &Path,
    max_games: Option<usize>,
    monitor: &dyn Monitor,
) -> Result<(Totals, usize), Error> {
    let mut records = Records::open(&setup.start, file, monitor)?;
    let games = records.by_ref().take(max_games.unwrap_or(usize::MAX)).map(RecordedGame::from);
    let totals =
        generator.label(games, &mut |totals| monitor.status(None, &|| describe(totals)))?;
    if totals.games == 0 {
        return Err(InputError::new("the file has no games").at(file.display()).into());
    }
    Ok((totals, records.bad))
}

fn describe(totals: Totals) -> String {
    let games = layout::counted(totals.games, "game");
    format!("{games}, {}", layout::counted(totals.positions, "new position"))
}

fn print_result(
    totals: Totals,
    started: Instant,
    folder: &Path,
    console: &Console,
) -> Result<(), Error> {
    let (Totals { games, positions, .. }, elapsed) = (totals, started.elapsed());
    let object =
        json!({ "games": games, "positions": positions, "seconds": elapsed.as_secs_f64() });
    let (made, time) = (describe(totals), layout::time(elapsed));
    console.result(&object, || format!("{made} in {time}, in {}", folder.display()))
}
