//! Games on disk, a file for each user in each channel. A file has the line
//! `anyply discord 1 GAME`, and then the game as `anyply play` saves it.

use std::io;
use std::path::{Path, PathBuf};

use anyply_app::Error;
use anyply_arena::{Level, PlayerSpec, write_atomically};
use anyply_session::prelude::*;
use anyply_session::{Details, Session};

const SIGNATURE: &str = "anyply discord 1 ";
const HUMAN: &str = "human";

/// Whose game it is, and where.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Owner {
    pub channel: u64,
    pub user: u64,
}

/// A person's game against the bot.
pub struct Contest {
    pub session: Box<dyn Session>,
    pub person: Side,
    pub level: Level,
    /// Of the dice, so that taking a move back does not change them.
    pub seed: u64,
    pub has_resigned: bool,
}

impl Contest {
    pub fn is_over(&self) -> bool {
        self.has_resigned || self.session.outcome().is_some()
    }

    pub fn opponent(&self) -> PlayerSpec {
        PlayerSpec::new("engine").with("level", self.level.number())
    }
}

pub struct Shelf(PathBuf);

impl Shelf {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let failed = |error| Error::Input(format!("cannot make {}: {error}", folder.display()));
        std::fs::create_dir_all(folder).map_err(failed)?;
        Ok(Shelf(folder.to_owned()))
    }

    pub fn load(&self, owner: Owner, registry: &Registry) -> Result<Option<Contest>, InputError> {
        let path = self.path(owner);
        let contest = match std::fs::read_to_string(&path) {
            Ok(text) => read(&text, registry).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(InputError::new(error.to_string())),
        };
        contest.map_err(|error| error.at(path.display()))
    }

    pub fn save(&self, owner: Owner, contest: &Contest) -> io::Result<()> {
        let Contest { session, person, seed, has_resigned, .. } = contest;
        let mut details = Details::default();
        details.players[person.index()] = HUMAN.to_owned();
        details.players[(!*person).index()] = contest.opponent().to_string();
        (details.seed, details.result) =
            (Some(*seed), has_resigned.then_some(Outcome::Win(!*person)));
        let text = format!("{SIGNATURE}{}\n{}", session.name(), session.save(&details));
        write_atomically(self.path(owner), |file| file.write_all(text.as_bytes()))
    }

    /// Makes room for a new game, and keeps a file that could not be read.
    pub fn set_aside(&self, owner: Owner) -> io::Result<()> {
        let names =
            (1u64..).map(|number| self.path(owner).with_extension(format!("unread-{number}")));
        std::fs::rename(
            self.path(owner),
            names.into_iter().find(|name| !name.exists()).unwrap_or_default(),
        )
    }

    fn path(&self, Owner { channel, user }: Owner) -> PathBuf {
        self.0.join(format!("{channel}-{user}.game"))
    }
}

fn read(text: &str, registry: &Registry) -> Result<Contest, InputError> {
    let unsigned = || InputError::new(format!("it does not start with '{}'", SIGNATURE.trim()));
    let parts = text.strip_prefix(SIGNATURE).and_then(|rest| rest.split_once('\n'));
    let (game, saved) = parts.ok_or_else(unsigned)?;
    let mut session = registry.session(game)?;
    let details = session.load(&mut saved.as_bytes(), &mut Vec::new())?;
    let person = if details.players[0] == HUMAN { Side::First } else { Side::Second };
    let opponent: PlayerSpec = details.players[(!person).index()].parse()?;
    let level = opponent.get("level").and_then(|level| Level::new(level.parse().ok()?));
    Ok(Contest {
        session,
        person,
        level: level.ok_or_else(|| InputError::new("the bot's level is missing"))?,
        seed: details.seed.unwrap_or_default(),
        has_resigned: details.result.is_some(),
    })
}
