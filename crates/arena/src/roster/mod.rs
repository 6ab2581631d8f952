//! Turns a [`PlayerSpec`] into a player for one game.

mod any_engine;
mod best_moves;
mod builder;
mod engine;
mod evaluators;
mod kinds;
mod tactics;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyply_game_core::conformance::Check;
use anyply_game_core::text::quote;
use anyply_game_core::{
    AnyEvaluator, Book, Evaluator, Game, InputError, Rng, Score, Side, Tablebase, Tactics,
};
use anyply_search::GameProfile;
use anyply_search::toolkit::Iteration;

use crate::players::{Modified, Style};
use crate::spec::{same_word, unknown};
use crate::{Keys, Player, PlayerSpec};
pub use any_engine::AnyEngine;
use any_engine::Inlined;
use best_moves::picking;
pub use builder::RosterBuilder;
use evaluators::{Evaluators, LearnedLoader, Shipped, Source};
pub use evaluators::{FirstUseWeights, Learned, LearnedSearch};
use tactics::AnyTactics;

/// Makes the player that a spec describes.
pub type Players<G> = Arc<dyn Fn(&PlayerSpec) -> Made<G> + Send + Sync>;

type Made<G> = Result<Box<dyn Player<G>>, InputError>;
type Maker<G> = Arc<dyn Fn(&Roster<G>, &mut Keys) -> Made<G> + Send + Sync>;
type EngineMaker<G> = fn(AnyEvaluator<G>) -> Box<dyn AnyEngine<G>>;
type TablebaseLoader<G> = Loader<Arc<dyn Tablebase<G>>>;
type Loader<T> = Arc<dyn Fn(&Path) -> Result<T, InputError> + Send + Sync>;

/// Every player that a game can have: the kinds, and the evaluators and knowledge for them.
///
/// ```
/// use anyply_arena::{Record, Request, Roster};
/// use anyply_game_core::NoTactics;
/// use anyply_tictactoe::{TicTacToe, open_lines};
///
/// let roster = Roster::builder(NoTactics).evaluator("basic", open_lines).build();
/// let mut player = roster.player(&"alphabeta:depth=4".parse()?)?;
/// let report = player.choose(&Record::new(TicTacToe::default()), &Request::new(), &mut |_| {})?;
/// assert_eq!(report.depth, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Roster<G: Game> {
    kinds: Vec<(&'static str, Maker<G>)>,
    evaluators: Evaluators<G>,
    /// The kinds that [`depth_first`](Roster::depth_first) added.
    iterations: Vec<(&'static str, Iteration<G, AnyEvaluator<G>>)>,
    tactics: Arc<dyn AnyTactics<G>>,
    book_loader: Option<Loader<Arc<dyn Book<G>>>>,
    default_book: Option<Arc<dyn Book<G>>>,
    tablebase_loader: Option<(&'static str, TablebaseLoader<G>)>,
    /// Sampled when it is first needed.
    profile: Option<Arc<dyn Fn() -> GameProfile + Send + Sync>>,
    /// Likewise. Only slow rules have one.
    pace: Option<Arc<dyn Fn() -> engine::Pace + Send + Sync>>,
    reducing_engine: Option<EngineMaker<G>>,
}

impl<G: Game> Roster<G> {
    /// Adds a kind of player, or replaces one. `make` asks for the keys that it can honour;
    /// `name`, `epsilon` and `book` are handled already.
    pub fn kind(
        self,
        name: &'static str,
        make: impl Fn(&mut Keys) -> Result<Box<dyn Player<G>>, InputError> + Send + Sync + 'static,
    ) -> Self {
        self.with_kind(name, Arc::new(move |_, keys| make(keys)))
    }

    fn with_kind(mut self, name: &'static str, make: Maker<G>) -> Self {
        self.kinds.retain(|(other, _)| !same_word(other, name));
        self.iterations.retain(|(other, _)| !same_word(other, name));
        self.kinds.push((name, make));
        self
    }

    /// What [`depth_first`](Roster::depth_first) added.
    pub fn iterations(&self) -> &[(&'static str, Iteration<G, AnyEvaluator<G>>)] {
        &self.iterations
    }

    /// Makes `evaluator` the default, under the name `basic`, and compiles the engine for it and
    /// `tactics`. With [`NoTactics`](anyply_game_core::NoTactics), the roster keeps its own.
    pub fn with_basic<T: Tactics<G>>(
        mut self,
        evaluator: impl Evaluator<G> + Clone + Sync,
        tactics: T,
    ) -> Self {
        self.evaluators.inlined.push(Inlined::of(&evaluator, tactics.clone()));
        self.evaluators.named.retain(|(name, _)| *name != "basic");
        self.evaluators.named.insert(0, ("basic", evaluators::ready_made(evaluator)));
        self.evaluators.for_levels = None;
        if T::IS_EMPTY { self } else { Roster { tactics: Arc::new(tactics), ..self } }
    }

    /// Says where the game begins, so that `engine` knows its search before the first move.
    pub fn starting_at(self, start: G) -> Self {
        let sampled = OnceLock::new();
        let profile = move || *sampled.get_or_init(|| engine::sample_profile(&start));
        Roster { profile: Some(Arc::new(profile)), ..self }
    }

    /// Says that the rules of the game that begins at `start` cost far more than a search does.
    /// `engine` then samples only a few moves of it, and fits its search to its limits.
    pub fn slow_from(self, start: G) -> Self {
        let sampled = OnceLock::new();
        let pace = move || *sampled.get_or_init(|| engine::Pace::sample(&start));
        Roster { pace: Some(Arc::new(pace)), ..self }
    }

    /// Lets `engine` reduce late moves when slow rules leave it few nodes. That is for a game
    /// without tactics, and compiles the engine once more.
    pub fn reducing_if_slow(self) -> Self {
        #[derive(Clone)]
        struct Reductions;
        impl<G: Game> Tactics<G> for Reductions {}
        Roster { reducing_engine: Some(|it| any_engine::boxed(it, Reductions)), ..self }
    }

    fn profile(&self) -> Option<GameProfile> {
        match self.pace {
            Some(_) => Some(GameProfile::default()),
            None => self.profile.as_ref().map(|profile| profile()),
        }
    }

    /// Takes the inputs of `earlier`, and its evaluators if this roster has none of its own.
    pub fn or_evaluators_of(mut self, earlier: Roster<G>) -> Self {
        let inputs = [&earlier.evaluators.inputs[..], &self.evaluators.inputs].concat();
        if self.evaluators.named.is_empty() {
            self.evaluators = Evaluators { loader: self.evaluators.loader, ..earlier.evaluators };
        }
        self.evaluators.inputs = inputs;
        self
    }

    /// The book in this file; with `None`, the default one, if there is any.
    pub fn open_book(&self, path: Option<&Path>) -> Result<Option<Arc<dyn Book<G>>>, InputError> {
        match path.zip(self.book_loader.as_ref()) {
            Some((path, load)) => load(path).map(Some),
            None => Ok(self.default_book.clone()),
        }
    }

    /// Says how to read `eval=FILE`.
    pub fn evaluator_loader<E: Evaluator<G> + Clone + Sync>(
        mut self,
        load: impl Fn(&Path) -> Result<E, InputError> + Send + Sync + 'static,
    ) -> Self {
        self.evaluators.loader = Some(Arc::new(move |path| Ok(Arc::new(load(path)?))));
        self
    }

    /// Whether [`evaluator_loader`](Roster::evaluator_loader) was called.
    pub fn has_evaluator_loader(&self) -> bool {
        self.evaluators.loader.is_some()
    }

    /// Says how to read `eval=FILE` before the usual loader is tried. `None` leaves it to that one.
    pub fn learned_loader(mut self, load: LearnedLoader<G>) -> Self {
        self.evaluators.learned_loader = Some(load);
        self
    }

    /// The evaluator that orders the solver's moves: the one of this name or in this file, or else
    /// the game's own weights. `none` is none.
    pub fn solver_guide(&self, name: Option<&str>) -> Result<Option<AnyEvaluator<G>>, InputError> {
        let source = match name {
            None => self.evaluators.find_learned(None)?.map(|learned| learned.source),
            Some(_) if self.evaluators.is_none(name) => None,
            Some(_) => Some(self.evaluators.find(name)?),
        };
        Ok(source.map(|source| source.erased()))
    }

    /// Gives the game the evaluator `learned`, which is that of `engine`.
    pub fn shipped(mut self, load: Shipped<G>) -> Self {
        self.evaluators.shipped = Some(load);
        self
    }

    /// Gives `engine` these `weights` once they are ready, unless the game ships some.
    pub fn first_use(mut self, weights: Arc<dyn FirstUseWeights<G>>) -> Self {
        self.evaluators.first_use = Some(weights);
        self
    }

    /// Whether the player that `spec` describes would take up the [`first_use`](Roster::first_use)
    /// weights.
    pub fn awaits_weights(&self, spec: &PlayerSpec) -> bool {
        let evaluators = &self.evaluators;
        match spec.get("eval") {
            _ if evaluators.first_use.is_none() => false,
            Some(name) => {
                evaluators.is_learned(name) && matches!(evaluators.find_learned(None), Ok(None))
            }
            None => spec.kind() == "engine" && engine::awaits_weights(self, &mut Keys::new(spec)),
        }
    }

    /// Names a number that each side has, such as its distance from the goal, for self-play to learn from.
    pub fn input(
        mut self,
        name: &str,
        number: impl Fn(&G, Side) -> i32 + Clone + Send + Sync + 'static,
    ) -> Self {
        for side in Side::BOTH {
            let (name, number) = (format!("{name} {}", side.index()), number.clone());
            let score =
                move |game: &G| Score::new(number(game, side).saturating_mul(game.turn().sign()));
            self.evaluators.inputs.retain(|(other, _)| *other != name);
            self.evaluators.inputs.push((name, Arc::new(score)));
        }
        self
    }

    /// What self-play learns from besides the picture, by name: the game's default evaluator, and
    /// each [`input`](Roster::input).
    pub fn inputs(&self) -> Vec<(String, AnyEvaluator<G>)> {
        let own = self.evaluators.named.first().map(|(name, source)| (name.to_string(), source()));
        let all = own.into_iter().chain(self.evaluators.inputs.iter().cloned());
        all.map(|(name, source)| (name, source.erased())).collect()
    }

    /// The tablebase that the keys of `spec` name, if any.
    pub fn tablebase_of(
        &self,
        spec: &PlayerSpec,
    ) -> Result<Option<Arc<dyn Tablebase<G>>>, InputError> {
        self.tablebase(&mut Keys::new(spec))
    }

    /// The names of the kinds.
    pub fn kinds(&self) -> Vec<&'static str> {
        self.kinds.iter().map(|&(name, _)| name).collect()
    }

    /// The names of the evaluators. The first is the default.
    pub fn evaluator_names(&self) -> Vec<&'static str> {
        self.evaluators.names()
    }

    /// The evaluator with this name or in this file; with `None`, the default.
    pub fn evaluator(&self, name: Option<&str>) -> Result<AnyEvaluator<G>, InputError> {
        Ok(self.evaluators.find(name)?.erased())
    }

    /// The alpha-beta search of `engine`, with the evaluator of this name or in this file, for a
    /// protocol that changes its settings between searches. The game must have no dice.
    pub fn engine(&self, evaluator: Option<&str>) -> Result<Box<dyn AnyEngine<G>>, InputError> {
        Ok(self.engine_for(&self.evaluators.find(evaluator)?, None))
    }

    /// The fastest engine that there is for this evaluator.
    fn engine_for(&self, source: &Source<G>, style: Option<Style>) -> Box<dyn AnyEngine<G>> {
        let fits =
            |inlined: &&Inlined<G>| style.is_none() && inlined.tactics == self.tactics.type_of();
        let mut fitting = self.evaluators.inlined.iter().filter(fits);
        let inlined = fitting.find_map(|inlined| (inlined.make)(&**source));
        inlined.unwrap_or_else(|| self.tactics.engine(self.with_style(source, style)))
    }

    /// Makes `check` cover the game's tactics and its own evaluators.
    pub fn add_to(&self, check: Check<G>) -> Check<G> {
        let mut check = self.tactics.add_to(check);
        for (name, source) in &self.evaluators.named {
            check = check.evaluator(name, source().erased());
        }
        check
    }

    /// Makes the player that `spec` describes.
    pub fn player(&self, spec: &PlayerSpec) -> Result<Box<dyn Player<G>>, InputError> {
        self.make(spec, None)
    }

    /// [`player`](Roster::player), as a function.
    pub fn players(&self) -> Players<G> {
        let roster = self.clone();
        Arc::new(move |spec| roster.player(spec))
    }

    /// Makes a player to face a person: an `engine` varies its openings from the default book.
    pub fn opponent(&self, spec: &PlayerSpec) -> Result<Box<dyn Player<G>>, InputError> {
        self.make(spec, self.default_book.clone().filter(|_| spec.kind() == "engine"))
    }

    fn make(&self, spec: &PlayerSpec, book: Option<Arc<dyn Book<G>>>) -> Made<G> {
        let Some((_, make)) = self.kinds.iter().find(|(name, _)| same_word(name, spec.kind()))
        else {
            return Err(unknown("kind of player", spec.kind(), &self.kinds()));
        };
        modified(spec, &|keys| {
            let book =
                self.book(keys, book.clone())?.map(|book| picking(book, keys)).transpose()?;
            Ok((make(self, keys)?, book))
        })
    }

    /// The key `book`: a file, or `on` or `off` for the default book.
    fn book(
        &self,
        keys: &mut Keys,
        otherwise: Option<Arc<dyn Book<G>>>,
    ) -> Result<Option<Arc<dyn Book<G>>>, InputError> {
        if self.book_loader.is_none() && self.default_book.is_none() {
            return Ok(None);
        }
        let Some(text) = keys.text("book")? else { return Ok(otherwise) };
        match (keys.switch("book"), &self.default_book, &self.book_loader) {
            (Ok(Some(false)), ..) => Ok(None),
            (Ok(_), Some(book), _) => Ok(Some(book.clone())),
            (_, _, Some(load)) => load(Path::new(text)).map(Some),
            (switch, ..) => switch.map(|_| None),
        }
    }

    fn tablebase(&self, keys: &mut Keys) -> Result<Option<Arc<dyn Tablebase<G>>>, InputError> {
        let Some((key, load)) = &self.tablebase_loader else { return Ok(None) };
        keys.text(key)?.map(|path| load(Path::new(path))).transpose()
    }

    /// The evaluator that the keys describe, with its type hidden.
    fn styled(&self, keys: &mut Keys) -> Result<AnyEvaluator<G>, InputError> {
        let source = self.evaluators.find(keys.text("eval")?)?;
        Ok(self.with_style(&source, Style::read(keys)?))
    }

    fn with_style(&self, source: &Source<G>, style: Option<Style>) -> AnyEvaluator<G> {
        match style {
            Some(style) => self.tactics.styled(source.erased(), style),
            None => source.erased(),
        }
    }
}

/// The player that `make` makes from the keys of `spec`, for a kind that is in no roster. `name` and
/// `epsilon` are handled, and a key that `make` does not ask for is an error.
pub fn make_player<G: Game>(spec: &PlayerSpec, make: &dyn Fn(&mut Keys) -> Made<G>) -> Made<G> {
    modified(spec, &|keys| Ok((make(keys)?, None)))
}

type WithBook<G> = Result<(Box<dyn Player<G>>, Option<Arc<dyn Book<G>>>), InputError>;

fn modified<G: Game>(spec: &PlayerSpec, make: &dyn Fn(&mut Keys) -> WithBook<G>) -> Made<G> {
    let make_modified = || -> Made<G> {
        let keys = &mut Keys::new(spec);
        keys.text("name")?;
        let epsilon = keys.real("epsilon", 1.0)?.unwrap_or(0.0);
        let (player, book) = make(keys)?;
        keys.refuse_others()?;
        let can_prove = spec.get("mate").is_none();
        if epsilon == 0.0 && book.is_none() && can_prove {
            return Ok(player);
        }
        Ok(Box::new(Modified { player, epsilon, book, can_prove, rng: Rng::new(0) }))
    };
    make_modified().map_err(|error| error.at(format!("player {}", quote(&spec.to_string()))))
}
