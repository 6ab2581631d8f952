//! A game as its author registers it.

use std::sync::Arc;

use anyply_arena::{PlayerSpec, Roster};
use anyply_game_core::{
    Evaluator, Features, InputError, NoTactics, Notation, Rng, Side, Tactics, View,
};
use anyply_network::Weights;

use crate::format::RecordFormat;
use crate::info::GameInfo;
use crate::inputs::{Inputs, OwnInputs};
use crate::options::{Declared, capitalised};
use crate::reader::MoveReader;
use crate::registered::{Flag, Registered};

/// A game with a notation and a picture, which is all that the commands need.
pub trait Playable: Notation + View {}

impl<G: Notation + View> Playable for G {}

type Constructor<G> = Box<dyn Fn(&[usize]) -> Result<G, InputError> + Send + Sync>;
type Replacement<G, P> = Box<dyn Fn(&str) -> Result<Entry<G, P>, InputError> + Send + Sync>;
type RandomStart<G> = Box<dyn Fn(&mut Rng) -> G + Send + Sync>;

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
/// let state = Registry::new().game(mnk).session("mnk:4,3,3")?;
/// assert_eq!(state.legal_moves().len(), 12);
/// # Ok::<(), InputError>(())
/// ```
///
/// [`Entry::general`] takes a game with secrets or any number of seats. `P` holds what only one of
/// the two kinds has.
pub struct Entry<G, P = TwoSidedParts<G>> {
    pub(crate) info: GameInfo,
    pub(crate) parts: P,
    pub(crate) flags: Vec<(Flag, Replacement<G, P>)>,
    pub(crate) weights: Vec<&'static [u8]>,
    pub(crate) hosted_weights: Vec<(&'static str, &'static [u8])>,
    pub(crate) is_trained: bool,
    pub(crate) options: Declared,
    start: G,
    constructor: Option<Constructor<G>>,
}

/// What only the [`Entry`] of a game of two sides has.
pub struct TwoSidedParts<G: Playable> {
    pub(crate) random_start: Option<RandomStart<G>>,
    pub(crate) roster: Roster<G>,
    pub(crate) format: Option<Box<dyn RecordFormat<G>>>,
    pub(crate) reader: Option<Box<dyn MoveReader<G>>>,
    pub(crate) own_inputs: Option<Arc<dyn Inputs<G>>>,
    /// See [`Entry::or_general`].
    pub(crate) general: Option<Registered>,
}

impl<G: Playable> Entry<G> {
    /// The game called `name`, which begins at `start`.
    pub fn new(name: impl Into<String>, start: G) -> Self {
        let parts = TwoSidedParts {
            random_start: None,
            roster: Roster::default(),
            format: None,
            reader: None,
            own_inputs: None,
            general: None,
        };
        let mut entry = Entry::of(name.into(), start, parts);
        entry.info.seat_names = Side::BOTH.map(G::side_name).into();
        entry.info.has_dice = G::HAS_CHANCE;
        entry
    }

    /// Gives the game its default evaluator, `basic`, which self-play also learns from. Without one,
    /// players evaluate by random playouts. The rest of an earlier [`roster`](Entry::roster) stays.
    pub fn evaluator(self, evaluator: impl Evaluator<G> + Clone + Sync) -> Self {
        self.evaluator_with_tactics(evaluator, NoTactics)
    }

    /// Like [`evaluator`](Entry::evaluator), with the `tactics` that tell the engine what it may prune.
    #[doc(alias = "tactics")]
    pub fn evaluator_with_tactics(
        mut self,
        evaluator: impl Evaluator<G> + Clone + Sync,
        tactics: impl Tactics<G>,
    ) -> Self {
        self.parts.roster = self.parts.roster.with_basic(evaluator, tactics);
        self
    }

    /// Names a number that each side has, such as its distance from the goal or its mobility.
    /// Self-play learns what it is worth, as it does for the [`evaluator`](Entry::evaluator).
    pub fn input(
        mut self,
        name: &str,
        number: impl Fn(&G, Side) -> i32 + Clone + Send + Sync + 'static,
    ) -> Self {
        self.parts.roster = self.parts.roster.input(name, number);
        self
    }

    /// Sets all the game's players, for one that has searches of its own, several evaluators or a book. If
    /// the roster has no evaluator, an earlier [`evaluator`](Entry::evaluator) stays.
    pub fn roster(mut self, roster: Roster<G>) -> Self {
        self.parts.roster = roster.or_evaluators_of(self.parts.roster);
        self
    }

    /// Makes `selfplay`, `label` and `train` use the game's [`Features`] for linear models and
    /// NNUE. Without this, those read its picture.
    pub fn learns(mut self) -> Self
    where
        G: Features,
    {
        self.parts.own_inputs = Some(Arc::new(OwnInputs));
        self
    }

    /// Reads typed moves, `--moves` and `--position` with `reader`.
    pub fn move_reader(mut self, reader: impl MoveReader<G>) -> Self {
        self.parts.reader = Some(Box::new(reader));
        self
    }

    /// Saves games in `format`, in place of the plain one that every game has. Every command reads it.
    pub fn record_format(mut self, format: impl RecordFormat<G>) -> Self {
        self.parts.format = Some(Box::new(format));
        self
    }

    /// Generates a random start for each `play` or `match` that is given no options and no
    /// position.
    pub fn random_start(mut self, draw: impl Fn(&mut Rng) -> G + Send + Sync + 'static) -> Self {
        self.parts.random_start = Some(Box::new(draw));
        self
    }

    /// Flips the board for a human who plays the second side.
    #[doc(alias = "flip")]
    pub fn turns_round(mut self) -> Self {
        self.info.turns_round = true;
        self
    }

    /// Shows people a forced win as "mate in 2", counting the winner's moves, and not in plies.
    pub fn counts_mates(mut self) -> Self {
        self.info.counts_mates = true;
        self
    }

    /// Lists `player` in the browser under its `name`, if it can be created on this machine.
    #[doc(alias = "external_engine")]
    pub fn guest(mut self, player: PlayerSpec) -> Self {
        self.info.guests.push(player);
        self
    }

    /// The name by which files of weights and data know the game that begins at `start`.
    pub(crate) fn name_in_files(&self, start: &G, options: &[usize]) -> String {
        let own = self.parts.own_inputs.as_ref().map(|inputs| inputs.feature_set(start).game);
        own.unwrap_or_else(|| self.info.name_with(&self.info.or_defaults(options)))
    }

    /// Adds to `info` what follows from the rest of the entry.
    pub(crate) fn finish_info(&mut self) {
        self.info.has_random_starts = self.parts.random_start.is_some();
        // In a static site the files are empty, and the code that names this game may not be there yet.
        let is_for_default = |file: &&[u8]| {
            file.is_empty() || Weights::may_be_for(file, &self.name_in_files(&self.start, &[]))
        };
        let learned = self.weights.iter().any(is_for_default).then_some("learned");
        let names = self.parts.roster.evaluator_names().into_iter().chain(learned);
        self.info.evaluators = names.map(String::from).collect();
    }
}

impl<G: Clone, P> Entry<G, P> {
    pub(crate) fn of(name: String, start: G, parts: P) -> Self {
        Entry {
            info: GameInfo { title: capitalised(&name), name, ..GameInfo::default() },
            parts,
            flags: Vec::new(),
            weights: Vec::new(),
            hosted_weights: Vec::new(),
            is_trained: false,
            options: Declared::default(),
            start,
            constructor: None,
        }
    }

    /// Has the page open with this game on a first visit, and not with the registry's first.
    pub fn opens_first(mut self) -> Self {
        self.info.opens_first = true;
        self
    }

    /// Gives the name that people know the game by, such as `Connect Four`.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.info.title = title.into();
        self
    }

    /// Tells how to play, in a few lines of plain text.
    pub fn rules(mut self, rules: impl Into<String>) -> Self {
        self.info.rules = rules.into();
        self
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

    /// Accepts options after the name, in this order as in `connect4:5,4`, or by name as in
    /// `connect4:rows=4,columns=5`. `new` builds the start from them.
    pub fn options<const N: usize>(
        mut self,
        names: [&str; N],
        new: impl Fn([usize; N]) -> Result<G, InputError> + Send + Sync + 'static,
    ) -> Self {
        let constructor = move |numbers: &[usize]| new(std::array::from_fn(|index| numbers[index]));
        self.options.names = names.map(String::from).into();
        self.constructor = Some(Box::new(constructor));
        self
    }

    /// Declares the [options](Entry::options) of the default start. Options that are given by
    /// name may then leave others out, and `connect4` and `connect4:7,6` open each other's files.
    pub fn default_options(mut self, numbers: impl IntoIterator<Item = usize>) -> Self {
        self.options.defaults = numbers.into_iter().collect();
        self
    }

    /// Lets the last `count` options be left out, in which case they take their
    /// [defaults](Entry::default_options).
    pub fn optional_options(mut self, count: usize) -> Self {
        self.options.optional = count;
        self
    }

    /// Labels the field of the [option](Entry::options) `name` in the browser. Otherwise `ROWS`
    /// is labelled `Rows`.
    pub fn option_label(mut self, name: &str, label: &str) -> Self {
        self.options.labels.push((name.into(), label.into(), false));
        self
    }

    /// Makes the [option](Entry::options) `name` a switch: `on` or `off`, which the game gets as 1
    /// or 0, and a checkbox with this label in the browser.
    pub fn option_switch(mut self, name: &str, label: &str) -> Self {
        self.options.labels.push((name.into(), label.into(), true));
        self
    }

    /// Ships a file that `train --selfplay` wrote, as in `.weights(include_bytes!("my.weights"))`.
    /// With the options that it was trained for, the game then has the evaluator `learned`, which
    /// `engine` takes in place of learning by itself. There may be files for several options.
    /// A static site leaves them out of its module, and fetches each when it is needed.
    #[inline(always)]
    pub fn weights(mut self, file: &'static [u8]) -> Self {
        self.weights.push(if cfg!(target_os = "unknown") { &[] } else { file });
        self
    }

    /// Says that the game's evaluator is a trained model, which a few seconds of self-play cannot
    /// better. `engine` then learns nothing by itself.
    pub fn already_trained(self) -> Self {
        Entry { is_trained: true, ..self }
    }

    /// Adds `flag` to every command. Given its value, `entry` builds a replacement for this entry,
    /// such as one whose readers know another language.
    pub fn flag(
        mut self,
        flag: Flag,
        entry: impl Fn(&str) -> Result<Self, InputError> + Send + Sync + 'static,
    ) -> Self {
        self.flags.push((flag, Box::new(entry)));
        self
    }

    /// Adds a file that a static site offers as `weights/NAME`.
    pub fn hosted_weights(mut self, name: &'static str, file: &'static [u8]) -> Self {
        self.hosted_weights.push((name, file));
        self
    }

    /// Says that the rules run in an interpreter, one call at a time. Nothing then takes several
    /// threads by default, and `engine` fits its search to its few nodes.
    pub fn slow_rules(mut self) -> Self {
        self.info.has_slow_rules = true;
        self
    }

    /// Makes `bench` search to this depth. Otherwise, and whenever options are given, it searches
    /// a fixed number of nodes.
    pub fn bench_depth(mut self, depth: u32) -> Self {
        self.info.bench_depth = Some(depth);
        self
    }

    /// Makes `bench` search these positions, in place of some from seeded random play.
    pub fn bench_positions(
        mut self,
        positions: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.info.bench_positions = positions.into_iter().map(Into::into).collect();
        self
    }

    /// A new game with these options, which are either empty or complete.
    pub(crate) fn start(&self, options: &[usize]) -> Result<G, InputError> {
        match &self.constructor {
            Some(constructor) if !options.is_empty() => constructor(options),
            _ => Ok(self.start.clone()),
        }
    }
}
