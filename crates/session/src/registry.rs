use std::sync::Arc;

use anyply_game_core::InputError;
use anyply_game_core::text::{self, letters};
use anyply_network::Weights;

use crate::configured::ConfiguredGame;
use crate::typed::TypedSession;
use crate::{Entry, GameInfo, Playable, Session};

const MAX_NAME_WORDS: usize = 8;

/// The games of a program, by name.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<Registered>,
    piece_letters: Option<String>,
}

type Open = dyn Fn(String, &[usize]) -> Result<Box<dyn Session>, InputError> + Send + Sync;
type WithLetters = dyn Fn(&str) -> Result<Registered, InputError> + Send + Sync;

#[derive(Clone)]
struct Registered {
    info: GameInfo,
    open: Arc<Open>,
    /// Each file, with the name of the game that it is for.
    weights: Vec<(&'static str, &'static [u8])>,
    with_letters: Option<Arc<WithLetters>>,
}

impl Registered {
    fn new<G: Playable>(mut entry: Entry<G>) -> Self {
        let with_letters = entry.with_letters.take().map(|entry| -> Arc<WithLetters> {
            Arc::new(move |letters| entry(letters).map(Registered::new))
        });
        entry.info.evaluators = owned(entry.roster.evaluator_names());
        let learned = entry.has_default_weights().then(|| "learned".to_owned());
        entry.info.evaluators.extend(learned);
        let learned =
            entry.weights.iter().filter_map(|&file| Some((Weights::game_of(file)?, file)));
        let weights = learned.chain(entry.hosted_weights.iter().copied()).collect();
        let (info, entry) = (entry.info.clone(), Arc::new(entry));
        let open = move |name, options: &[usize]| -> Result<Box<dyn Session>, InputError> {
            Ok(Box::new(TypedSession::new(ConfiguredGame::new(entry.clone(), name, options)?)))
        };
        Registered { info, open: Arc::new(open), weights, with_letters }
    }
}

fn owned(names: Vec<&str>) -> Vec<String> {
    names.into_iter().map(String::from).collect()
}

impl Registry {
    /// A registry with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game.
    pub fn game<G: Playable>(mut self, entry: Entry<G>) -> Self {
        self.games.push(Registered::new(entry));
        self
    }

    /// The games, in the order in which they were added.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &GameInfo> {
        self.games.iter().map(|game| &game.info)
    }

    /// A new game of `NAME` or `NAME:OPTIONS`.
    pub fn session(&self, game: &str) -> Result<Box<dyn Session>, InputError> {
        let (Registered { info, open, .. }, options) = self.find(game)?;
        let numbers = info.read_options(options).map_err(|error| error.at(text::quote(game)))?;
        let name = info.name_with(&numbers);
        open(name.clone(), &numbers).map_err(|error| error.at(name))
    }

    /// A new game like `game` on a board of another size, if its options `SIZE`, or `COLUMNS` and
    /// `ROWS`, can give it one.
    #[doc(hidden)]
    pub fn resized(&self, game: &str, columns: usize, rows: usize) -> Option<Box<dyn Session>> {
        let (Registered { info, .. }, options) = self.find(game).ok()?;
        let given = info.read_options(options).ok()?;
        let number = |(index, name): (usize, &String)| match &name.to_uppercase()[..] {
            "SIZE" | "COLUMNS" => Some(columns),
            "ROWS" => Some(rows),
            _ => given.get(index).or(info.default_options.get(index)).copied(),
        };
        let numbers: Vec<_> = info.options.iter().enumerate().map(number).collect::<Option<_>>()?;
        let session = self.session(&info.name_with(&numbers)).ok()?;
        (session.picture().size() == (columns, rows)).then_some(session)
    }

    /// What [`with_piece_letters`](Registry::with_piece_letters) was given.
    #[doc(hidden)]
    pub fn piece_letters(&self) -> Option<&str> {
        self.piece_letters.as_deref()
    }

    /// Whether any game has piece letters.
    #[doc(hidden)]
    pub fn takes_piece_letters(&self) -> bool {
        self.games.iter().any(|game| game.with_letters.is_some())
    }

    /// The same registry, in which each game that has piece letters reads these.
    #[doc(hidden)]
    pub fn with_piece_letters(&self, letters: &str) -> Result<Registry, InputError> {
        let translated = |game: &Registered| match &game.with_letters {
            Some(with_letters) => with_letters(letters),
            None => Ok(game.clone()),
        };
        Ok(Registry {
            games: self.games.iter().map(translated).collect::<Result<_, _>>()?,
            piece_letters: Some(letters.to_owned()),
        })
    }

    /// The files given to [`Entry::weights`], each with the name of the game that it is for.
    #[doc(hidden)]
    pub fn shipped_weights(&self) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        self.games.iter().flat_map(|game| game.weights.iter().copied())
    }

    /// Whether `game` names one of the games, whatever its options.
    #[doc(hidden)]
    pub fn knows(&self, game: &str) -> bool {
        self.find(game).is_ok()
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
