//! A match and its settings. `run` plays it.

mod clock;
mod entrant;
mod openings;
mod payoffs;
mod player_cache;
#[cfg_attr(target_arch = "wasm32", path = "no_plot.rs")]
mod plot;
mod referee;
mod run;
mod saver;
mod schedule;
mod seats;
mod standings;
mod workers;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyply_game_core::{Game, InputError, Notation, Rng};
use anyply_search::{Limits, Signal};

pub use crate::folder::{Ending, GameResult, PlayedGame, Ply};
use crate::folder::{NamedKeys, set_library};
use crate::{Record, Sprt};
pub use clock::TimeControl;
pub use entrant::Entrant;
use openings::Openings;
pub use payoffs::MeanPayoffs;
use referee::Referee;
pub use seats::Seats;
pub use standings::{Pairing, PlayerTotals, Standings};
pub use workers::{Assignment, Workers};

/// The most games that a match plays at the same time.
pub const MAX_JOBS: usize = 256;

/// Writes a game in the game's own file format, so that other games may follow it directly.
type Export<G> = Box<dyn Fn(&Record<G>, &PlayedGame, Option<TimeControl>) -> String + Send + Sync>;

/// Why a match could not start or go on. Its finished games are kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// A setting, a player or the folder is wrong, or an outside program cannot be told the game.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A system failure: no memory, thread or file was available, or the disk is full.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Games between two players, or between each two of several, in pairs with the sides swapped.
/// With other [`seats`](Match::seats), the players take them in every rotation of each deal.
///
/// With limits on depth or nodes and one thread a player, a seed gives the same games every time.
///
/// ```
/// use anyply_arena::{Entrant, Match, RandomPlayer, Roster};
/// use anyply_tictactoe::TicTacToe;
///
/// let standings = Match::new("tictactoe", TicTacToe::default())
///     .entrant(Entrant::from_spec(&Roster::default(), &"alphabeta:depth=9".parse()?))
///     .entrant(Entrant::new("random", RandomPlayer::default))
///     .games(20)
///     .opening_plies(0)
///     .run(|_game, _standings| {})?;
/// let tally = &standings.pairings[0].tally;
/// assert_eq!((tally.games(), tally.losses), (20, 0));
/// assert!(tally.elo().low > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("tournament", "round robin"))]
pub struct Match<G: Game> {
    game_name: String,
    entrants: Vec<Entrant<G>>,
    openings: Openings<G>,
    referee: Referee<G>,
    games: u64,
    jobs: usize,
    sprt: Option<Sprt>,
    folder: Option<PathBuf>,
    is_forced: bool,
    keeps_games: bool,
    dependencies: NamedKeys,
    lead_in: Option<Record<G>>,
    export: Option<(&'static str, Export<G>)>,
}

impl<G: Notation> Match<G> {
    const DEFAULT_GAMES: u64 = 100;
    const DEFAULT_MAX_PLIES: usize = 10_000;
    const DEFAULT_TIME_MARGIN: Duration = Duration::from_millis(50);

    /// A match of the game called `game_name`, which begins at `start`: 100 games a pairing from
    /// distinct random openings, one at a time, with no clock.
    pub fn new(game_name: impl Into<String>, start: G) -> Self {
        Match {
            game_name: game_name.into(),
            entrants: Vec::new(),
            openings: Openings {
                start: start.clone(),
                first_moves: Vec::new(),
                draw_start: None,
                listed: Vec::new(),
                plies: None,
            },
            referee: Referee {
                seats: Seats::two_sides(),
                is_for_payoffs: false,
                start,
                stakes: OnceLock::new(),
                seed: 0,
                time_control: None,
                time_margin: Self::DEFAULT_TIME_MARGIN,
                max_plies: Self::DEFAULT_MAX_PLIES,
                adjudicates: false,
                stops: Limits::new(),
            },
            games: Self::DEFAULT_GAMES,
            jobs: 1,
            sprt: None,
            folder: None,
            is_forced: false,
            keeps_games: false,
            dependencies: NamedKeys::new(),
            lead_in: None,
            export: None,
        }
    }

    /// Adds a player.
    pub fn entrant(mut self, entrant: Entrant<G>) -> Self {
        self.entrants.push(entrant);
        self
    }

    /// Plays for payoffs, at these `seats` and not at the two sides of [`Game`].
    ///
    /// With one seat, each player plays the same deals, and with two, each two players meet. More
    /// are filled by the players in order, again and again if there are fewer, and the players move
    /// round the table for each deal. Random moves are made for a seat that forfeits, and it gets
    /// the lowest payoff of that game or of a sample of random games.
    pub fn seats(mut self, seats: Seats<G>) -> Self {
        self.openings.plies = self.openings.plies.or(seats.has_uncertainty.then_some(0));
        (self.referee.seats, self.referee.is_for_payoffs) = (seats, true);
        self
    }

    /// Plays this many games between each two players, or by each in a game of one seat. With more
    /// than two seats it is the number of all the games, and is rounded up to whole deals.
    pub fn games(self, games: u64) -> Self {
        Match { games: games.min(u32::MAX.into()), ..self }
    }

    /// Plays this many games at the same time, up to [`MAX_JOBS`].
    pub fn jobs(self, jobs: usize) -> Self {
        Match { jobs: jobs.clamp(1, MAX_JOBS), ..self }
    }

    /// Draws the openings, the dice and the players' random choices from `seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.referee.seed = seed;
        self
    }

    /// Plays on a clock. A player that exceeds it loses.
    pub fn time_control(mut self, control: TimeControl) -> Self {
        self.referee.time_control = Some(control);
        self
    }

    /// Lets a player exceed its clock by this much. The default is 50 ms.
    pub fn time_margin(mut self, margin: Duration) -> Self {
        self.referee.time_margin = margin;
        self
    }

    /// Calls a game a draw after this many moves and rolls. The default is 10,000. In a game for
    /// payoffs, every seat then gets the mean payoff of random games.
    pub fn max_plies(mut self, plies: usize) -> Self {
        self.referee.max_plies = plies;
        self
    }

    /// Ends a game early when both players' scores have long agreed on its result.
    pub fn adjudicate(mut self) -> Self {
        self.referee.adjudicates = true;
        self
    }

    /// Plays these openings in a seeded order, and again if they run out.
    pub fn openings(mut self, openings: Vec<Record<G>>) -> Self {
        self.openings.listed = openings;
        self
    }

    /// Makes every random opening this long. Otherwise they are as short as keeps them distinct.
    pub fn opening_plies(mut self, plies: usize) -> Self {
        self.openings.plies = Some(plies);
        self
    }

    /// Begins every game with these legal moves, before any random ones. Unlike the start, they may
    /// hold secrets.
    pub fn first_moves(mut self, moves: impl IntoIterator<Item = G::Move>) -> Self {
        self.openings.first_moves = moves.into_iter().collect();
        self
    }

    /// Draws the position that each random opening starts from.
    pub fn random_start(mut self, draw: impl Fn(&mut Rng) -> G + Send + Sync + 'static) -> Self {
        self.openings.draw_start = Some(Box::new(draw));
        self
    }

    /// Ends a match of two players as soon as this test has a verdict.
    pub fn sprt(self, sprt: Sprt) -> Self {
        Match { sprt: Some(sprt), ..self }
    }

    /// Saves every finished game in this folder, and resumes from those that are there already.
    /// If another build of the program played any, they are counted with a warning, and no more are
    /// played without [`force`](Match::force).
    pub fn folder(self, path: impl Into<PathBuf>) -> Self {
        Match { folder: Some(path.into()), ..self }
    }

    /// Plays on in a folder that holds another build's games. In a folder of another match, or of
    /// other files, starts anew, and moves what is in the way to a subfolder.
    pub fn force(self) -> Self {
        Match { is_forced: true, ..self }
    }

    /// Keeps every game in [`Standings::games`], those of a resumed folder too.
    pub fn keep_games(self) -> Self {
        Match { keeps_games: true, ..self }
    }

    /// Records something else that decides the games, such as a hash of a model that a player loads.
    /// A folder with another `key` for `name` holds another match.
    pub fn depends_on(mut self, name: impl Into<String>, key: impl Into<String>) -> Self {
        self.dependencies.insert(name.into(), key.into());
        self
    }

    /// Names the shared library that holds this code, as soon as it is loaded. Folders then tell
    /// builds apart by that file, and not by the program that loaded it.
    pub fn set_library(path: &Path) {
        set_library(path);
    }

    /// Shows the players the moves that led from a new game to the start, since an outside program
    /// may have no other way to be told of it.
    pub fn lead_in(self, moves: Record<G>) -> Self {
        Match { lead_in: Some(moves), ..self }
    }

    /// Also saves the games in `games.EXTENSION`, each as `write` gives it.
    pub fn export(
        self,
        extension: &'static str,
        write: impl Fn(&Record<G>, &PlayedGame, Option<TimeControl>) -> String + Send + Sync + 'static,
    ) -> Self {
        Match { export: Some((extension, Box::new(write))), ..self }
    }

    /// Stops when `signal` is raised. Unfinished games are dropped.
    pub fn stop_on(mut self, signal: &Signal) -> Self {
        self.referee.stops = self.referee.stops.stop_on(signal);
        self
    }
}
