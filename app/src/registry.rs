use std::sync::Arc;

use anyply_arena::PlayerSpec;
use anyply_game_core::InputError;
use anyply_game_core::text::{self, letters};

use crate::commands::{GameCommand, bench};
use crate::entry::Chosen;
use crate::program::OwnCommand;
#[cfg(feature = "serve")]
use crate::serve::{Exploration, Method};
use crate::session::Sitting;
use crate::{Console, Entry, Error, Playable, Session};

const MOST_WORDS_IN_A_NAME: usize = 8;

/// The games and the extra commands of a program.
#[derive(Default)]
pub struct Registry {
    games: Vec<Registered>,
    pub(crate) commands: Vec<OwnCommand>,
    piece_letters: Option<String>,
}

/// What a [`Registry`] tells about a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameInfo {
    /// Its name.
    pub name: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// A line about it; possibly empty.
    pub about: String,
    /// The names of the numbers that may follow its name.
    pub options: Vec<String>,
    /// The names of its evaluators, the default first.
    pub evaluators: Vec<String>,
    /// Whether it has dice.
    pub has_dice: bool,
    /// The players that its entry offers as [guests](Entry::guest).
    pub guests: Vec<PlayerSpec>,
    /// The defaults of the last options, which may be left out.
    optional: Vec<usize>,
}

/// A [`Chosen`] game of any type. This is where types are erased: once a command, never in a search.
pub(crate) trait AnyGame {
    fn session(&self) -> Box<dyn Session>;
    fn bench_plan(&self) -> bench::Plan;
    fn run(&self, command: &GameCommand, console: &Console) -> Result<(), Error>;
    #[cfg(feature = "serve")]
    fn explore(
        &self,
        session: &dyn Session,
        method: &Method,
        depth: u32,
        limits: &anyply_search::Limits,
        wants_tree: bool,
    ) -> Result<Exploration, Error>;
}

impl<G: Playable> AnyGame for Chosen<G> {
    fn session(&self) -> Box<dyn Session> {
        Box::new(Sitting::new(self.clone()))
    }

    fn bench_plan(&self) -> bench::Plan {
        if self.has_options() { bench::Plan::default() } else { self.entry.bench.clone() }
    }

    fn run(&self, command: &GameCommand, console: &Console) -> Result<(), Error> {
        command.run(self, console)
    }

    #[cfg(feature = "serve")]
    fn explore(
        &self,
        session: &dyn Session,
        method: &Method,
        depth: u32,
        limits: &anyply_search::Limits,
        wants_tree: bool,
    ) -> Result<Exploration, Error> {
        let sitting = Sitting::<G>::behind(session).expect("the session is of this game");
        crate::serve::explore(self, sitting.game(), method, depth, limits, wants_tree)
    }
}

type Choose = dyn Fn(String, &[usize]) -> Result<Box<dyn AnyGame>, InputError> + Send + Sync;
type WithLetters = dyn Fn(&str) -> Result<Registered, InputError> + Send + Sync;

#[derive(Clone)]
struct Registered {
    info: GameInfo,
    choose: Arc<Choose>,
    with_letters: Option<Arc<WithLetters>>,
}

impl Registered {
    fn new<G: Playable>(mut entry: Entry<G>) -> Self {
        let with_letters = entry.with_letters.take().map(|entry| -> Arc<WithLetters> {
            Arc::new(move |letters| entry(letters).map(Registered::new))
        });
        let (info, entry) = (GameInfo::of(&entry), Arc::new(entry));
        let choose = move |name, options: &[usize]| -> Result<Box<dyn AnyGame>, InputError> {
            Ok(Box::new(Chosen::new(entry.clone(), name, options)?))
        };
        Registered { info, choose: Arc::new(choose), with_letters }
    }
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
        Ok(self.choose(game)?.session())
    }

    /// The value of `--piece-letters`, for a [`Command`](crate::Command) that reads moves itself.
    pub fn piece_letters(&self) -> Option<&str> {
        self.piece_letters.as_deref()
    }

    pub(crate) fn takes_piece_letters(&self) -> bool {
        self.games.iter().any(|game| game.with_letters.is_some())
    }

    /// The same registry, in which each game that has piece letters reads these.
    pub(crate) fn with_piece_letters(&self, letters: &str) -> Result<Registry, InputError> {
        let translated = |game: &Registered| match &game.with_letters {
            Some(with_letters) => with_letters(letters),
            None => Ok(game.clone()),
        };
        Ok(Registry {
            games: self.games.iter().map(translated).collect::<Result<_, _>>()?,
            commands: self.commands.clone(),
            piece_letters: Some(letters.to_owned()),
        })
    }

    /// The same games, for another thread to keep.
    #[cfg(feature = "serve")]
    pub(crate) fn games_alone(&self) -> Registry {
        Registry { games: self.games.clone(), ..Registry::default() }
    }

    pub(crate) fn choose(&self, game: &str) -> Result<Box<dyn AnyGame>, InputError> {
        let (Registered { info, choose, .. }, options) = self.find(game)?;
        let numbers = info.read_options(options).map_err(|error| error.at(text::quote(game)))?;
        // Optional defaults are not spelled out, so `kalah:6,4,1` is known as `kalah:6,4`.
        let defaults = numbers.iter().rev().zip(info.optional.iter().rev());
        let spelled = numbers.len() - defaults.take_while(|(given, usual)| given == usual).count();
        let name = with_options(&info.name, numbers[..spelled].iter().map(usize::to_string));
        choose(name.clone(), &numbers).map_err(|error| error.at(name))
    }

    /// Whether `game` names one of the games, whatever its options.
    pub(crate) fn knows(&self, game: &str) -> bool {
        self.find(game).is_ok()
    }

    /// The game that `game` starts with, and the text of its options.
    fn find<'a>(&self, game: &'a str) -> Result<(&Registered, &'a str), InputError> {
        let game = text::trim(game);
        let (name, options) = game.split_once([':', '=', '(']).unwrap_or((game, ""));
        let named = |name: &str| self.games.iter().find(|game| game.info.is_called(name));
        let after_space = |(at, _)| Some((named(&game[..at])?, &game[at..]));
        let found = named(name).map(|found| (found, options));
        // A name has few words, and a long text must not be tried at each.
        let spaces = game.match_indices(' ').take(MOST_WORDS_IN_A_NAME);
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

impl GameInfo {
    pub(crate) fn of<G: Playable>(entry: &Entry<G>) -> Self {
        let required = entry.option_names.len().saturating_sub(entry.optional_options);
        GameInfo {
            name: entry.name.clone(),
            aliases: entry.aliases.clone(),
            about: entry.about.clone(),
            options: entry.option_names.clone(),
            evaluators: entry.roster.evaluator_names().into_iter().map(String::from).collect(),
            has_dice: G::HAS_CHANCE,
            guests: entry.guests.clone(),
            optional: match entry.default_options.len() == entry.option_names.len() {
                true => entry.default_options[required..].to_vec(),
                false => Vec::new(),
            },
        }
    }

    /// The name with those of the options, such as `connect4:COLUMNS,ROWS`.
    pub fn usage(&self) -> String {
        with_options(&self.name, self.options.iter().cloned())
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        let wanted = letters(name);
        self.names().any(|name| letters(name) == wanted)
    }

    /// Reads `7,6`, `7x6` and the like: no numbers, or one for each option.
    pub(crate) fn read_options(&self, options: &str) -> Result<Vec<usize>, InputError> {
        let words = text::words(options).flat_map(|word| {
            word.split(move |c| "xX×:)".contains(c) || (c == '-' && !word.starts_with('-')))
        });
        let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        // A square board may be given both ways, as in `8x8`.
        if self.options.len() == 1 && options.contains(['x', 'X', '×']) {
            words.dedup();
        }
        let required = self.options.len() - self.optional.len();
        if words.is_empty() {
            return Ok(Vec::new());
        } else if !(required..=self.options.len()).contains(&words.len()) {
            return Err(InputError::new(match self.options.len() {
                0 => format!("{} takes no options", self.name),
                _ => format!("expected {}", self.usage()),
            }));
        }
        let read = |(word, name): (&&str, &String)| {
            // Games multiply sizes, which then cannot overflow.
            word.parse::<u16>().map(usize::from).map_err(|_| {
                let word = text::quote(word);
                InputError::new(format!("{name} is a whole number up to {}, not {word}", u16::MAX))
            })
        };
        let left_out = self.optional[words.len() - required..].iter().copied().map(Ok);
        words.iter().zip(&self.options).map(read).chain(left_out).collect()
    }
}

fn with_options(name: &str, options: impl Iterator<Item = String>) -> String {
    match options.collect::<Vec<_>>().join(",") {
        options if options.is_empty() => name.to_owned(),
        options => format!("{name}:{options}"),
    }
}
