//! Matches and learning for a game of any type.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyply_arena::{Entrant, Match, MatchFormat, OpeningFile, Player, PlayerSpec, Players};
use anyply_game_core::{InputError, Rng};
use anyply_learn::Trainer;
use anyply_learn::selfplay::{Actors, Goal, SelfPlay};
use anyply_network::board::Board;
use anyply_search::Signal;

use crate::recorded::GameReader;
use crate::{AnyGame, RecordedGames};

pub(crate) type RandomStart<G> = Arc<dyn Fn(&mut Rng) -> G + Send + Sync>;

/// The depth and positions that `bench` uses for a game.
#[derive(Clone, Debug, Default)]
pub struct BenchPlan {
    /// `None` for a fixed number of nodes.
    pub depth: Option<u32>,
    /// Empty for positions from random play.
    pub positions: Vec<String>,
}

/// A session's game and players, with their type erased.
pub struct Setup {
    pub(crate) name: String,
    /// The start of a new game.
    pub start: AnyGame,
    /// The session's position.
    pub position: AnyGame,
    /// What `bench` searches.
    pub bench: BenchPlan,
    /// Makes the game's players.
    pub players: Players<AnyGame>,
    pub(crate) random_start: Option<RandomStart<AnyGame>>,
    pub(crate) match_format: Option<Arc<dyn MatchFormat<AnyGame>>>,
    pub(crate) read_games: GameReader,
    /// Called only if the game is to learn, since it may play games.
    pub(crate) learning: Box<dyn Fn() -> Result<Learning, InputError> + Send + Sync>,
}

/// What learning needs of a game's own type.
pub(crate) struct Learning {
    pub name_in_files: String,
    pub trainer: Trainer,
    pub has_own_features: bool,
    pub board: Box<dyn Fn() -> Result<Arc<Board>, InputError> + Send + Sync>,
    pub actors: Arc<Actors>,
}

impl Setup {
    /// A match from the position or, with `random_starts`, from random starts if the game has them.
    pub fn new_match(&self, players: &[PlayerSpec], random_starts: bool) -> Match<AnyGame> {
        let mut game_match = Match::new(&self.name, self.position.clone());
        for spec in players {
            game_match = game_match.entrant(Entrant::from_players(self.players.clone(), spec));
        }
        if let Some(draw) = self.random_start.clone().filter(|_| random_starts) {
            game_match = game_match.random_start(move |rng| draw(rng));
        }
        self.match_format.clone().into_iter().fold(game_match, Match::format)
    }

    /// The same, with players that `make` has. It is asked before the game's roster.
    pub fn with_players(
        self,
        make: impl Fn(&PlayerSpec) -> Option<Box<dyn Player<AnyGame>>> + Send + Sync + 'static,
    ) -> Self {
        let roster = self.players;
        let players =
            Arc::new(move |spec: &PlayerSpec| make(spec).map_or_else(|| roster(spec), Ok));
        Setup { players, ..self }
    }

    /// The openings in a file, cut to `plies` moves if that is given.
    pub fn read_openings(
        &self,
        path: &Path,
        plies: Option<usize>,
    ) -> Result<OpeningFile<AnyGame>, InputError> {
        match &self.match_format {
            Some(format) => format.read_openings(path, &self.start, plies),
            None => OpeningFile::read_lines(path, &self.start, plies),
        }
    }

    /// The game's [`Learner`].
    pub fn learner(self) -> Result<Learner, InputError> {
        let started = Instant::now();
        Ok(Learner { started, learning: (self.learning)()?, setup: self })
    }
}

/// Data generation and training, set up for one game.
pub struct Learner {
    /// The game and its players.
    pub setup: Setup,
    /// When setting it up began. That may take a survey of the board, which counts as training.
    pub started: Instant,
    learning: Learning,
}

impl Learner {
    /// A trainer with the default settings.
    pub fn trainer(&self) -> Trainer {
        self.learning.trainer.clone()
    }

    /// The name by which files of weights and data know the game.
    pub fn name(&self) -> &str {
        &self.learning.name_in_files
    }

    /// What random games show of the game's board.
    pub fn board(&self) -> Result<Arc<Board>, InputError> {
        (self.learning.board)()
    }

    /// Learns patterns by self-play, in `folder`, with the default settings.
    pub fn self_play(&self, folder: PathBuf) -> Result<SelfPlay<AnyGame>, InputError> {
        let Learning { name_in_files, has_own_features, board, actors, .. } = &self.learning;
        Ok(SelfPlay {
            name: name_in_files.clone(),
            start: self.setup.start.clone(),
            players: self.setup.players.clone(),
            board: board()?,
            actors: actors.clone(),
            goal: match has_own_features {
                true => Goal::PatternsAndFeatures(self.trainer()),
                false => Goal::Patterns,
            },
            folder,
            from: None,
            seed: 0,
            jobs: anyply_search::available_cores(),
            opening_plies: 0,
            stop: Signal::new(),
        })
    }

    /// The games in a file, in the game's own format.
    pub fn read_games(&self, path: &Path) -> Result<RecordedGames<AnyGame>, InputError> {
        (self.setup.read_games)(&self.setup.start, path)
    }
}
