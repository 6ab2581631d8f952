use std::path::Path;
use std::sync::Arc;

use anyply_arena::{MatchFormat, PlayerSpec, Roster};
use anyply_game_core::{Evaluator, Features, InputError, Notation, Rng, View};
use anyply_network::Weights;

use crate::any_game::{AnyGame, MaybeInputs};
use crate::any_player::{any_match_format, any_recorded_games};
use crate::inputs::OwnInputs;
use crate::reader::OwnNotation;
use crate::recorded::{GameReader, read_move_lists};
use crate::setup::{BenchPlan, RandomStart};
use crate::{GameInfo, MoveReader, RecordFormat, RecordedGames};

/// A game with a notation and a picture, which is all that the commands need.
pub trait Playable: Notation + View {}

impl<G: Notation + View> Playable for G {}

type Constructor<G> = Box<dyn Fn(&[usize]) -> Result<G, InputError> + Send + Sync>;
type WithLetters<G> = Box<dyn Fn(&str) -> Result<Entry<G>, InputError> + Send + Sync>;

/// A game as a [`Registry`](crate::Registry) lists it. Only its name and start are required.
///
/// ```
/// use anyply_session::prelude::*;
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
    pub(crate) info: GameInfo,
    pub(crate) random_start: Option<RandomStart<G>>,
    pub(crate) roster: Roster<G>,
    /// `None` means the plain format.
    pub(crate) format: Option<Box<dyn RecordFormat<G>>>,
    pub(crate) reader: Box<dyn MoveReader<G>>,
    pub(crate) with_letters: Option<WithLetters<G>>,
    pub(crate) match_format: Option<Arc<dyn MatchFormat<AnyGame>>>,
    pub(crate) own_inputs: MaybeInputs<G>,
    pub(crate) weights: Vec<&'static [u8]>,
    pub(crate) read_games: GameReader,
    pub(crate) turns_round: bool,
    pub(crate) counts_mates: bool,
    pub(crate) hosted_weights: Vec<(&'static str, &'static [u8])>,
    pub(crate) has_slow_rules: bool,
    pub(crate) bench: BenchPlan,
    start: G,
    constructor: Option<Constructor<G>>,
}

impl<G: Playable> Entry<G> {
    /// The game called `name`, which begins at `start`.
    pub fn new(name: impl Into<String>, start: G) -> Self {
        Entry {
            info: GameInfo::new(name.into(), G::HAS_CHANCE),
            random_start: None,
            roster: Roster::default(),
            format: None,
            reader: Box::new(OwnNotation),
            with_letters: None,
            match_format: None,
            own_inputs: None,
            weights: Vec::new(),
            read_games: Arc::new(read_move_lists),
            turns_round: false,
            counts_mates: false,
            hosted_weights: Vec::new(),
            has_slow_rules: false,
            bench: BenchPlan::default(),
            start,
            constructor: None,
        }
    }

    /// Describes the game in a line.
    pub fn about(mut self, about: impl Into<String>) -> Self {
        self.info.about = about.into();
        self
    }

    /// Adds another name. Letter case, spaces and hyphens never matter in one.
    pub fn alias(mut self, alias: impl Into<String>) -> Self {
        self.info.aliases.push(alias.into());
        self
    }

    /// Accepts numeric options after the name, as in `connect4:5,4`. `new` builds the start from
    /// them.
    pub fn options<const N: usize>(
        mut self,
        names: [&str; N],
        new: impl Fn([usize; N]) -> Result<G, InputError> + Send + Sync + 'static,
    ) -> Self {
        let constructor = move |numbers: &[usize]| new(std::array::from_fn(|index| numbers[index]));
        self.info.options = names.map(String::from).into();
        self.constructor = Some(Box::new(constructor));
        self
    }

    /// Declares the [options](Entry::options) of the default start, so that `connect4` and
    /// `connect4:7,6` open each other's saved games.
    pub fn default_options(mut self, numbers: impl IntoIterator<Item = usize>) -> Self {
        self.info.default_options = numbers.into_iter().collect();
        self
    }

    /// Lets the last `count` options be left out, in which case they take their
    /// [defaults](Entry::default_options).
    pub fn optional_options(mut self, count: usize) -> Self {
        self.info.optional_options = count;
        self
    }

    /// Gives the game its default evaluator, `basic`. Without one, players evaluate by random
    /// playouts. The rest of an earlier [`roster`](Entry::roster) stays.
    pub fn evaluator(self, evaluator: impl Evaluator<G> + Clone + Sync) -> Self {
        Entry { roster: self.roster.with_basic(evaluator), ..self }
    }

    /// Sets all the game's players, for one that has tactics, several evaluators or a book. If
    /// the roster has no evaluator, an earlier [`evaluator`](Entry::evaluator) stays.
    pub fn roster(self, roster: Roster<G>) -> Self {
        Entry { roster: roster.or_evaluators_of(self.roster), ..self }
    }

    /// Ships a file that `train --selfplay` wrote, as in `.weights(include_bytes!("my.weights"))`.
    /// With the options that it was trained for, the game then has the evaluator `learned`, which
    /// `engine` takes at full strength. There may be files for several options.
    /// A static site leaves them out of its module, and fetches each when it is needed.
    #[inline(always)]
    pub fn weights(mut self, file: &'static [u8]) -> Self {
        self.weights.push(if cfg!(target_os = "unknown") { &[] } else { file });
        self
    }

    /// Makes `selfplay`, `label` and `train` use the game's [`Features`] for linear models and
    /// NNUE. Without this, those read its picture.
    pub fn learns(self) -> Self
    where
        G: Features,
    {
        Entry { own_inputs: Some(Arc::new(OwnInputs)), ..self }
    }

    /// Sets how `label` and `train` read a file of games. `read` also receives the starting
    /// position. By default, a file has the moves of one game on each line.
    pub fn game_reader(self, read: fn(&G, &Path) -> Result<RecordedGames<G>, InputError>) -> Self {
        self.game_reader_with(read)
    }

    /// Like [`game_reader`](Entry::game_reader), for a closure that has settings of its own.
    pub fn game_reader_with(
        self,
        read: impl Fn(&G, &Path) -> Result<RecordedGames<G>, InputError> + Send + Sync + 'static,
    ) -> Self {
        let read = move |start: &AnyGame, path: &Path| {
            assert_has_system!();
            Ok(any_recorded_games(read(start.typed().0.position(), path)?, start))
        };
        Entry { read_games: Arc::new(read), ..self }
    }

    /// Reads typed moves, `--moves` and `--position` with `reader`.
    pub fn move_reader(self, reader: impl MoveReader<G>) -> Self {
        Entry { reader: Box::new(reader), ..self }
    }

    /// Enables `--piece-letters`. Given the flag's value, `entry` builds a replacement for this
    /// entry: the same game, with readers that know those letters.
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
        let has_matches = cfg!(not(target_os = "unknown"));
        Entry { match_format: has_matches.then(|| any_match_format(format)), ..self }
    }

    /// Generates a random start for each `play` or `match` that is given no options and no
    /// position.
    pub fn random_start(self, draw: impl Fn(&mut Rng) -> G + Send + Sync + 'static) -> Self {
        Entry { random_start: Some(Arc::new(draw)), ..self }
    }

    /// Flips the board for a human who plays the second side.
    #[doc(alias = "flip")]
    pub fn turns_round(self) -> Self {
        Entry { turns_round: true, ..self }
    }

    /// Shows people a forced win as "mate in 2", counting the winner's moves, and not in plies.
    pub fn counts_mates(self) -> Self {
        Entry { counts_mates: true, ..self }
    }

    /// Adds a file that a static site offers as `weights/NAME`.
    #[doc(hidden)]
    pub fn hosted_weights(mut self, name: &'static str, file: &'static [u8]) -> Self {
        self.hosted_weights.push((name, file));
        self
    }

    /// Makes `check` leave out the survey of the board, which takes longer than its time limit.
    #[doc(hidden)]
    pub fn slow_rules(self) -> Self {
        Entry { has_slow_rules: true, ..self }
    }

    /// Lists `player` in the browser under its `name`, if it can be created on this machine.
    #[doc(alias = "external_engine")]
    pub fn guest(mut self, player: PlayerSpec) -> Self {
        self.info.guests.push(player);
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

    /// The name by which files of weights and data know the game that begins at `start`.
    pub(crate) fn name_in_files(&self, start: &G, options: &[usize]) -> String {
        let options = if options.is_empty() { &self.info.default_options } else { options };
        let own = self.own_inputs.as_ref().map(|inputs| inputs.feature_set(start).game);
        own.unwrap_or_else(|| self.info.name_with(options))
    }

    /// Whether any shipped weights are for the game without options.
    pub(crate) fn has_default_weights(&self) -> bool {
        let is_for_default =
            |file: &&[u8]| Weights::may_be_for(file, &self.name_in_files(&self.start, &[]));
        self.weights.iter().any(is_for_default)
    }

    /// A new game with these options, which are either empty or complete.
    pub(crate) fn start(&self, options: &[usize]) -> Result<G, InputError> {
        match &self.constructor {
            Some(constructor) if !options.is_empty() => constructor(options),
            _ => Ok(self.start.clone()),
        }
    }
}
