//! Games on disk, a file for each user in each channel. A file has the line
//! `anyply discord 1 GAME`, and then the game as `anyply play` saves it.

use std::io;
use std::path::{Path, PathBuf};

use anyply_arena::{Level, PlayerSpec};
use anyply_io::files::write_atomically;
use anyply_session::prelude::*;
use anyply_session::{Details, Error, LoadedGame, Observation, State, Viewer};

const SIGNATURE: &str = "anyply discord 1 ";
const HUMAN: &str = "human";

/// Identifies a game: each user has one per channel.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GameId {
    pub channel: u64,
    pub user: u64,
}

/// A human's game against the bot.
pub struct BotGame {
    pub state: State,
    pub human: Side,
    pub level: Level,
    /// The seed of the dice, so that taking a move back does not change them.
    pub seed: u64,
    pub has_resigned: bool,
}

impl BotGame {
    pub fn is_over(&self) -> bool {
        self.has_resigned || self.state.outcome().is_some()
    }

    /// What the human may be shown.
    pub fn view(&self) -> Observation {
        self.state.view(Viewer::Seat(self.human.into()))
    }

    pub fn opponent(&self) -> PlayerSpec {
        PlayerSpec::new("engine").with("level", self.level.number())
    }
}

pub struct GameStore(PathBuf);

impl GameStore {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let failed = |error| Error::Input(format!("cannot make {}: {error}", folder.display()));
        std::fs::create_dir_all(folder).map_err(failed)?;
        Ok(GameStore(folder.to_owned()))
    }

    pub fn load(&self, id: GameId, registry: &Registry) -> Result<Option<BotGame>, InputError> {
        let path = self.path(id);
        let bot_game = match std::fs::read_to_string(&path) {
            Ok(text) => read(&text, registry).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(InputError::new(error.to_string())),
        };
        bot_game.map_err(|error| error.at(path.display()))
    }

    pub fn save(&self, id: GameId, bot_game: &BotGame) -> io::Result<()> {
        let BotGame { state, human, seed, has_resigned, .. } = bot_game;
        let mut details = Details::default();
        details.players[human.index()] = HUMAN.to_owned();
        details.players[(!*human).index()] = bot_game.opponent().to_string();
        (details.seed, details.result) =
            (Some(*seed), has_resigned.then_some(Outcome::Win(!*human)));
        let text = format!("{SIGNATURE}{}\n{}", state.name(), state.save(&details));
        write_atomically(self.path(id), |file| file.write_all(text.as_bytes()))
    }

    /// Renames a file that could not be read, so that a new game does not overwrite it.
    pub fn rename_unreadable(&self, id: GameId) -> io::Result<()> {
        let names = (1u64..).map(|number| self.path(id).with_extension(format!("unread-{number}")));
        std::fs::rename(
            self.path(id),
            names.into_iter().find(|name| !name.exists()).unwrap_or_default(),
        )
    }

    fn path(&self, GameId { channel, user }: GameId) -> PathBuf {
        self.0.join(format!("{channel}-{user}.game"))
    }
}

fn read(text: &str, registry: &Registry) -> Result<BotGame, InputError> {
    let no_signature = || InputError::new(format!("it does not start with '{}'", SIGNATURE.trim()));
    let parts = text.strip_prefix(SIGNATURE).and_then(|rest| rest.split_once('\n'));
    let (game, saved) = parts.ok_or_else(no_signature)?;
    let LoadedGame { state, details, .. } =
        registry.two_sided_session(game)?.load(&mut saved.as_bytes())?;
    let human = if details.players[0] == HUMAN { Side::First } else { Side::Second };
    let opponent: PlayerSpec = details.players[(!human).index()].parse()?;
    let level = opponent.get("level").and_then(|level| Level::new(level.parse().ok()?));
    Ok(BotGame {
        state,
        human,
        level: level.ok_or_else(|| InputError::new("the bot's level is missing"))?,
        seed: details.seed.unwrap_or_default(),
        has_resigned: details.result.is_some(),
    })
}
