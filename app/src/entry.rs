use std::path::Path;
use std::sync::Arc;

use anyply_arena::{MatchFormat, PlayerSpec, Roster};
use anyply_game_core::{Evaluator, Features, InputError, NoTactics, Notation, Rng, View, text};

use crate::commands::bench;
use crate::commands::learn::{GameReader, Learning, RecordedGames, read_move_lists};
use crate::reader::OwnNotation;
use crate::{GameInfo, MoveReader, RecordFormat};

/// A game that has all that the commands need.
pub trait Playable: Notation + View {}

impl<G: Notation + View> Playable for G {}

type Draw<G> = Arc<dyn Fn(&mut Rng) -> G + Send + Sync>;
type Constructor<G> = Box<dyn Fn(&[usize]) -> Result<G, InputError> + Send + Sync>;
type Translator<G> = Box<dyn Fn(&str) -> Result<Entry<G>, InputError> + Send + Sync>;

/// A game as a [`Registry`](crate::Registry) lists it. Only its name and start are required.
///
/// ```
/// use anyply_app::prelude::*;
/// use anyply_tictactoe::{TicTacToe, open_lines};
///
/// let mnk = Entry::new("mnk", TicTacToe::new(5, 5, 4)?)
///     .about("K in a row")
///     .evaluator(open_lines)
///     .options(["COLUMNS", "ROWS", "K"], |[columns, rows, k]| TicTacToe::new(columns, rows, k));
/// let session = Registry::new().game(mnk).session("mnk:4,3,3")?;
/// assert_eq!(session.legal_moves().len(), 12);
/// # Ok::<(), InputError>(())
/// ```
pub struct Entry<G: Playable> {
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) about: String,
    pub(crate) option_names: Vec<String>,
    /// The options of `start`, if they have been stated.
    pub(crate) default_options: Vec<usize>,
    /// How many of the last options may be left out.
    pub(crate) optional_options: usize,
    pub(crate) random_start: Option<Draw<G>>,
    pub(crate) roster: Roster<G>,
    /// `None` stands for the plain format.
    pub(crate) format: Option<Box<dyn RecordFormat<G>>>,
    pub(crate) reader: Box<dyn MoveReader<G>>,
    pub(crate) with_letters: Option<Translator<G>>,
    pub(crate) match_format: Option<Arc<dyn MatchFormat<G>>>,
    pub(crate) learning: Option<Learning<G>>,
    pub(crate) read_games: GameReader<G>,
    pub(crate) turns_round: bool,
    pub(crate) guests: Vec<PlayerSpec>,
    pub(crate) bench: bench::Plan,
    start: G,
    constructor: Option<Constructor<G>>,
}

impl<G: Playable> Entry<G> {
    /// The game called `name`, which begins at `start`.
    pub fn new(name: impl Into<String>, start: G) -> Self {
        Entry {
            name: name.into(),
            aliases: Vec::new(),
            about: String::new(),
            option_names: Vec::new(),
            default_options: Vec::new(),
            optional_options: 0,
            random_start: None,
            roster: Roster::default(),
            format: None,
            reader: Box::new(OwnNotation),
            with_letters: None,
            match_format: None,
            learning: None,
            read_games: Box::new(read_move_lists),
            turns_round: false,
            guests: Vec::new(),
            bench: bench::Plan::default(),
            start,
            constructor: None,
        }
    }

    /// Describes the game in a line.
    pub fn about(self, about: impl Into<String>) -> Self {
        Entry { about: about.into(), ..self }
    }

    /// Adds another name. Letter case, spaces and hyphens never matter in one.
    pub fn alias(mut self, alias: impl Into<String>) -> Self {
        self.aliases.push(alias.into());
        self
    }

    /// Lets numbers follow the name, as in `connect4:5,4`, and makes the start from them.
    pub fn options<const N: usize>(
        self,
        names: [&str; N],
        new: impl Fn([usize; N]) -> Result<G, InputError> + Send + Sync + 'static,
    ) -> Self {
        let constructor = move |numbers: &[usize]| new(std::array::from_fn(|index| numbers[index]));
        let option_names = names.map(String::from).into();
        Entry { option_names, constructor: Some(Box::new(constructor)), ..self }
    }

    /// States the [options](Entry::options) that the start has, so that `connect4` and
    /// `connect4:7,6` open each other's saved games.
    pub fn default_options(self, numbers: impl IntoIterator<Item = usize>) -> Self {
        Entry { default_options: numbers.into_iter().collect(), ..self }
    }

    /// Lets the last `count` options be left out, for their [defaults](Entry::default_options).
    pub fn optional_options(self, count: usize) -> Self {
        Entry { optional_options: count, ..self }
    }

    /// Gives the game its one evaluator, `basic`. Without any, players judge by random playouts.
    /// This is short for [`roster`](Entry::roster), and replaces an earlier one.
    pub fn evaluator(self, evaluator: impl Evaluator<G> + Clone + Sync) -> Self {
        self.roster(Roster::builder(NoTactics).evaluator("basic", evaluator).build())
    }

    /// Sets all the game's players, for one that has tactics, several evaluators or a book.
    pub fn roster(self, roster: Roster<G>) -> Self {
        Entry { roster, ..self }
    }

    /// Gives the game `selfplay`, `label`, `train` and `eval=FILE`.
    pub fn learns(self) -> Self
    where
        G: Features,
    {
        Entry { learning: Some(Learning::default()), ..self }
    }

    /// Reads the files of games for `label` and `train` with `read`, which is given a new game too.
    /// Otherwise they have the moves of one game on each line.
    pub fn game_reader(self, read: fn(&G, &Path) -> Result<RecordedGames<G>, InputError>) -> Self {
        self.game_reader_with(read)
    }

    /// Like [`game_reader`](Entry::game_reader), for a closure that has settings of its own.
    pub fn game_reader_with(
        self,
        read: impl Fn(&G, &Path) -> Result<RecordedGames<G>, InputError> + Send + Sync + 'static,
    ) -> Self {
        Entry { read_games: Box::new(read), ..self }
    }

    /// Reads typed moves, `--moves` and `--position` with `reader`.
    pub fn move_reader(self, reader: impl MoveReader<G>) -> Self {
        Entry { reader: Box::new(reader), ..self }
    }

    /// Gives the program `--piece-letters`. From that flag's value, `entry` makes the entry to use
    /// in this one's place: the same game, with readers that know the letters.
    pub fn piece_letters(
        self,
        entry: impl Fn(&str) -> Result<Entry<G>, InputError> + Send + Sync + 'static,
    ) -> Self {
        Entry { with_letters: Some(Box::new(entry)), ..self }
    }

    /// Saves games in `format`, in place of the plain one that every game has.
    pub fn record_format(self, format: impl RecordFormat<G>) -> Self {
        Entry { format: Some(Box::new(format)), ..self }
    }

    /// Makes `match` read its openings and keep its games in `format`.
    pub fn match_format(self, format: impl MatchFormat<G> + 'static) -> Self {
        Entry { match_format: Some(Arc::new(format)), ..self }
    }

    /// Draws the start of each `play` or `match` that names no options and no position.
    pub fn random_start(self, draw: impl Fn(&mut Rng) -> G + Send + Sync + 'static) -> Self {
        Entry { random_start: Some(Arc::new(draw)), ..self }
    }

    /// Shows the board upside down to a person who plays the second side.
    pub fn turns_round(self) -> Self {
        Entry { turns_round: true, ..self }
    }

    /// Offers `player` in the browser, under its `name`, on machines where it can be made.
    pub fn guest(mut self, player: PlayerSpec) -> Self {
        self.guests.push(player);
        self
    }

    /// Makes `bench` search to this depth. Otherwise, and whenever options are given, it searches
    /// a fixed number of nodes.
    pub fn bench_depth(mut self, depth: u32) -> Self {
        self.bench.depth = Some(depth);
        self
    }

    /// Makes `bench` search these positions, in place of some from seeded random play.
    pub fn bench_positions(
        mut self,
        positions: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.bench.positions = positions.into_iter().map(Into::into).collect();
        self
    }

    /// A new game with these options, which are either none or as many as it takes.
    fn start(&self, options: &[usize]) -> Result<G, InputError> {
        match &self.constructor {
            Some(constructor) if !options.is_empty() => constructor(options),
            _ => Ok(self.start.clone()),
        }
    }
}

/// A game with its options, as `NAME:OPTIONS` chose it.
#[derive(Clone)]
pub(crate) struct Chosen<G: Playable> {
    pub entry: Arc<Entry<G>>,
    /// The name and the options, spelled in the standard way.
    pub name: String,
    /// The numbers of those options, with the defaults for any that were left out.
    options: Vec<usize>,
    /// The start of a new game.
    pub start: G,
    /// The entry's players, which can read weights for these options.
    pub roster: Roster<G>,
}

impl<G: Playable> Chosen<G> {
    pub fn new(entry: Arc<Entry<G>>, name: String, options: &[usize]) -> Result<Self, InputError> {
        let start = entry.start(options)?;
        let options = if options.is_empty() { &entry.default_options } else { options }.to_vec();
        let roster = match &entry.learning {
            Some(learning) => (learning.admit_weights)(entry.roster.clone(), &start),
            None => entry.roster.clone(),
        };
        Ok(Chosen { entry, name, options, start, roster })
    }

    /// Whether `game`, as `NAME` or `NAME:OPTIONS`, is this game with these options.
    pub fn is_named(&self, game: &str) -> bool {
        let (name, options) = game.split_once(':').unwrap_or((game, ""));
        let info = GameInfo::of(&self.entry);
        let are_same = |numbers: Vec<usize>| match numbers.is_empty() {
            true => self.options == self.entry.default_options,
            false => self.options == numbers,
        };
        let is_known = text::trim(game).eq_ignore_ascii_case(&self.name);
        is_known || (info.is_called(name) && info.read_options(options).is_ok_and(are_same))
    }

    /// Whether options followed the name.
    pub fn has_options(&self) -> bool {
        self.name != self.entry.name
    }

    /// The position that `position` describes, or the start if it is blank.
    pub fn read(&self, position: &str, warnings: &mut Vec<String>) -> Result<G, InputError> {
        match text::trim(position) {
            "" => Ok(self.start.clone()),
            _ => self.entry.reader.read_position(&self.start, position, warnings),
        }
    }
}
