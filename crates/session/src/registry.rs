//! The games of a program.

use std::any::Any;
use std::sync::Arc;

use anyply_game_core::text::{self, letters};
use anyply_game_core::{InputError, View};

use crate::info::GameInfo;
use crate::registered::{Flag, Registered};
use crate::state::State;

const MAX_NAME_WORDS: usize = 8;
/// A board's size is looked for among no more options than this.
const MAX_SIZE_OPTIONS: usize = 4;

/// The games of a program, by name.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<Registered>,
    /// The flags that were given, with their values.
    flags: Vec<(&'static str, String)>,
    extensions: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Registry {
    /// A registry with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game: an [`Entry::new`](crate::Entry::new) or an [`Entry::general`](crate::Entry::general).
    pub fn game(mut self, entry: impl Into<Registered>) -> Self {
        self.games.push(entry.into());
        self
    }

    /// Adds a game before all others, so that its name means no other.
    pub fn first_game(mut self, entry: impl Into<Registered>) -> Self {
        self.games.insert(0, entry.into());
        self
    }

    /// Keeps only the games of these `names`, which take no options.
    pub fn only(self, names: &[String]) -> Result<Self, InputError> {
        let find = |name: &String| match self.find(name)? {
            (found, "") => Ok(found.clone()),
            _ => Err(InputError::new("name the game without its options").at(text::quote(name))),
        };
        let games = names.iter().map(find).collect::<Result<_, _>>()?;
        Ok(Registry { games, ..self })
    }

    /// Those of [`games`](Registry::games) that have two sides and nothing hidden, each without the
    /// options that would make it a general game.
    pub fn two_sided_games(&self) -> impl Iterator<Item = &GameInfo> {
        let games = self.games.iter().map(|game| game.two_sided.as_deref().unwrap_or(game));
        games.map(|game| &*game.info).filter(|info| !info.is_general)
    }

    /// Like [`session`](Registry::session), but refuses a general game with the reason.
    pub fn two_sided_session(&self, game: &str) -> Result<State, InputError> {
        let state = self.session(game)?;
        state.two_sided()?;
        Ok(state)
    }

    /// The games, in the order in which they were added.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &GameInfo> {
        self.games.iter().map(|game| &*game.info)
    }

    /// The game that the page opens with: the one that [asks to](crate::Entry::opens_first), or the first.
    pub fn first_on_page(&self) -> Option<&GameInfo> {
        self.games().find(|info| info.opens_first).or_else(|| self.games().next())
    }

    /// A new game of `NAME` or `NAME:OPTIONS`.
    #[doc(alias("state", "new_game"))]
    pub fn session(&self, game: &str) -> Result<State, InputError> {
        let (found, options) = self.find(game)?;
        found.open(found.info.read_options(options).map_err(|error| error.at(text::quote(game)))?)
    }

    /// Whether `game` names one of the games, whatever its options.
    pub fn knows(&self, game: &str) -> bool {
        self.find(game).is_ok()
    }

    /// A new game like `game` whose picture has another size, if its options can give it one. As few
    /// as possible of them are changed, each to `columns` or `rows`.
    pub fn resized(&self, game: &State, columns: usize, rows: usize) -> Option<State> {
        let (found, _) = self.find(game.name()).ok().filter(|_| game.general().is_none())?;
        let found = found.two_sided.as_deref().unwrap_or(found);
        let now = found.info.or_defaults(&game.variant().options);
        let mut candidates = vec![Vec::new()];
        for index in 0..found.info.options.len() {
            let sizes = if index < MAX_SIZE_OPTIONS { &[columns, rows][..] } else { &[] };
            let values = || now.get(index).into_iter().chain(sizes);
            let longer =
                |start: &Vec<_>| Vec::from_iter(values().map(|&it| [start, &[it][..]].concat()));
            candidates = candidates.iter().flat_map(longer).collect();
        }
        candidates.sort_by_key(|values| values.iter().zip(&now).filter(|(a, b)| a != b).count());
        let mut games = candidates.into_iter().flat_map(|values| found.open(values));
        games.find(|game| game.picture().size() == (columns, rows))
    }

    /// The [flags](crate::Entry::flag) of the games.
    pub fn flags(&self) -> Vec<Flag> {
        let mut flags = Vec::from_iter(self.games.iter().flat_map(|it| &it.flags).map(|it| it.0));
        flags.sort_by_key(|flag| flag.name);
        flags.dedup_by_key(|flag| flag.name);
        flags
    }

    /// The value that the [flag](crate::Entry::flag) `name` was given.
    pub fn flag(&self, name: &str) -> Option<&str> {
        self.flags.iter().find(|(given, _)| *given == name).map(|(_, value)| &value[..])
    }

    /// The same registry, in which each game that has the [flag](crate::Entry::flag) `name` has this value.
    pub fn with_flag(mut self, name: &'static str, value: &str) -> Result<Registry, InputError> {
        for game in &mut self.games {
            if let Some((_, replace)) = game.flags.iter().find(|(flag, _)| flag.name == name) {
                *game = replace(value)?;
            }
        }
        self.flags.push((name, value.to_owned()));
        Ok(self)
    }

    /// The files given to [`Entry::weights`](crate::Entry::weights), each with the name of the game that it is for.
    pub fn shipped_weights(&self) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        self.games.iter().flat_map(|game| game.weights.iter().copied())
    }

    /// Keeps a value for a front end, as the command line does its extra commands.
    pub fn with_extension(mut self, value: impl Any + Send + Sync) -> Self {
        self.extensions.push(Arc::new(value));
        self
    }

    /// The values of one type that [`with_extension`](Registry::with_extension) was given.
    pub fn extensions<T: Any>(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.extensions.iter().filter_map(|value| value.downcast_ref())
    }

    /// The game that `game` starts with, and the text of its options.
    fn find<'a>(&self, game: &'a str) -> Result<(&Registered, &'a str), InputError> {
        let game = text::trim(game);
        let (name, options) = game.split_once([':', '=', '(']).unwrap_or((game, ""));
        let named = |name: &str| self.games.iter().find(|game| game.info.is_called(name));
        let after_space = |(at, _)| Some((named(&game[..at])?, &game[at..]));
        let found = named(name).map(|found| (found, options));
        // A name has few words, so a long text is not split at every space.
        let spaces = game.match_indices(' ').take(MAX_NAME_WORDS);
        let spaces =
            spaces.filter(|&(at, _)| game[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
        if let Some(found) = found.or_else(|| spaces.filter_map(after_space).last()) {
            return Ok(found);
        }
        let names: Vec<&str> = self.games().map(|info| &info.name[..]).collect();
        let advice = match text::nearest(&letters(name), self.games().flat_map(GameInfo::names)) {
            Some(name) => format!("the nearest is {name}"),
            None => format!("choose from {}", names.join(", ")),
        };
        Err(InputError::new(format!("there is no game {}; {advice}", text::quote(name))))
    }
}
