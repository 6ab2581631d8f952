//! One game in the terminal.

mod args;
mod clocks;
mod game_loop;
mod keyboard;
mod players;

use std::path::Path;
use std::sync::Arc;

use anyply_arena::{Player, PlayerSpec};
use anyply_game_core::{Outcome, Rng, Seat, text};
use anyply_io::files::{check_replaceable, check_writable};
use anyply_session::{Details, Error, LoadedGame, State};

use crate::console::Console;
use crate::host::Host;
pub(crate) use args::Args;
pub use args::PlayOptions;
use clocks::Clocks;
use game_loop::{Defeat, GameLoop, TIME_FORFEIT};
use players::Players;

/// What a saved game has besides its moves.
#[derive(Default)]
struct Resumed {
    details: Details,
    clocks: Option<Clocks>,
    /// Who has resigned or run out of time.
    loser: Option<(Seat, Defeat)>,
    /// What its file holds, if writing over that could lose something.
    unsaved: Option<&'static str>,
}

/// Makes the players of kinds that only the caller knows.
type OwnPlayers<'a> = &'a dyn Fn(&PlayerSpec) -> Option<Box<dyn Player<State>>>;

/// Plays a game from `state`, with `host` in the terminal's place. Returns it as it was left.
pub fn play(
    state: State,
    options: &PlayOptions,
    own: OwnPlayers,
    host: Arc<dyn Host>,
) -> Result<State, Error> {
    check_save(options, |_| Err("something else".to_owned()))?;
    play_on(state, None, options, own, &Console::with_host(host))
}

pub(super) fn run(args: &Args, game: State, console: &Console) -> Result<(), Error> {
    let (state, resumed) = match &args.resume {
        Some(path) => resume(path, &game, console).map(|(state, rest)| (state, Some(rest)))?,
        None => (game, None),
    };
    check_save(&args.options, |path| match args.resume.as_deref().zip(resumed.as_ref()) {
        Some((read, saved)) if read.canonicalize().ok() == path.canonicalize().ok() => {
            saved.unsaved.map_or(Ok(()), |held| Err(held.to_owned()))
        }
        _ => Err("something else, or a game that --resume goes on with".to_owned()),
    })?;
    play_on(args.start.set_up(state, console)?, resumed, &args.options, &|_| None, console)
        .map(drop)
}

fn play_on(
    mut state: State,
    resumed: Option<Resumed>,
    options: &PlayOptions,
    own: OwnPlayers,
    console: &Console,
) -> Result<State, Error> {
    let opening_plies = if resumed.is_some() { 0 } else { state.plies() };
    let Resumed { details, clocks, loser, .. } = resumed.unwrap_or_default();
    let seed = options.seed.or(details.seed).unwrap_or_else(|| fresh_seed(&state));
    if state.is_new_game() {
        state.deal(&mut Rng::new(seed));
    }
    let players = Players::new(options, &details, &state, own, console)?;
    let loser = loser.filter(|_| !state.is_over());
    let mut game = GameLoop::new(options, state, players, seed, console);
    (game.loser, game.opening_plies) = (loser, opening_plies);
    let clocks = clocks.filter(|saved| options.tc.is_none_or(|tc| tc.0 == Some(saved.control)));
    game.clocks = clocks.or(options.tc.and_then(|tc| tc.0).map(Clocks::new));
    game.play()
}

/// Short enough to type again. With secrets it is too long to be found from the cards in a hand, and
/// still exact in JSON.
fn fresh_seed(state: &State) -> u64 {
    anyply_io::fresh_seed()
        % if state.has_secrets() { 1 << f64::MANTISSA_DIGITS } else { 1_000_000 }
}

fn resume(path: &Path, game: &State, console: &Console) -> Result<(State, Resumed), Error> {
    let loaded =
        game.load(&mut text::open_file(path)?).map_err(|error| error.at(path.display()))?;
    let mut tree = loaded.whole_tree();
    let LoadedGame { state, details, mut warnings, is_in_saved_format, .. } = loaded;
    let clocks = Clocks::take_from(&mut tree, &state);
    let is_forfeit = |(name, value): &mut (String, String)| (&name[..], &value[..]) == TIME_FORFEIT;
    let loser = saved_loser(&state, &details, tree.tags.extract_if(.., is_forfeit).count() > 0);
    if !tree.is_bare() {
        warnings.push("its variations, comments, marks and other tags are not kept".to_owned());
    } else if !players::are_saved_as_they_are(&details, &state) {
        warnings.push("only its moves and players can be kept".to_owned());
    }
    if details.result == Some(Outcome::Draw) && state.outcome().is_none() && loser.is_none() {
        warnings.push("the game was given as drawn, but the rules let it go on".to_owned());
    }
    warnings.iter().for_each(|warning| console.warn(format_args!("{}: {warning}", path.display())));
    let unsaved = if !warnings.is_empty() {
        Some("more than would be saved again")
    } else if !is_in_saved_format {
        // The readers of other formats pass over comments, variations and times.
        Some("a game in another format, perhaps with more than would be saved again")
    } else {
        None
    };
    Ok((state, Resumed { details, clocks, loser, unsaved }))
}

/// The saved result stands, whatever the rules would say of the timeout today.
fn saved_loser(state: &State, details: &Details, is_on_time: bool) -> Option<(Seat, Defeat)> {
    if is_on_time && details.result == Some(Outcome::Draw) {
        return Some((state.turn().seat(), Defeat::Time { is_draw: true }));
    }
    let loser = details.result.and_then(Outcome::winner).map(|winner| (!winner).into());
    let defeat = if is_on_time { Defeat::Time { is_draw: false } } else { Defeat::Resignation };
    Some((details.forfeit.or(loser)?, defeat))
}

fn check_save(
    options: &PlayOptions,
    is_own: impl FnOnce(&Path) -> Result<(), String>,
) -> Result<(), Error> {
    let Some(path) = &options.save else { return Ok(()) };
    check_replaceable(path, options.force, || is_own(path))?;
    Ok(check_writable(path)?)
}
