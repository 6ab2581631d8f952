//! A game's evaluators, by name.

use std::any::Any;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyply_game_core::{AnyEvaluator, Blind, Evaluator, Game, InputError, Playouts};
use anyply_search::lock;

use super::Loader;
use super::any_engine::Inlined;
use crate::Level;
use crate::spec::{same_word, unknown};

const PLAYOUTS: &str = "playouts";
/// The weights that come with the game, or else those that `engine` has learned by itself.
const LEARNED: &str = "learned";
/// Asks for no evaluator. A search that needs one gets playouts.
const NONE: &str = "none";
/// The evaluators that every game has after its own.
const COMMON: [&str; 2] = [PLAYOUTS, "blind"];

/// An evaluator of some type, from which players are made.
pub(super) type Source<G> = Arc<dyn StoredEvaluator<G>>;

/// An evaluator may be costly to read, so it is not made until a player needs it.
pub(super) type MakeSource<G> = Arc<dyn Fn() -> Source<G> + Send + Sync>;

pub(super) fn ready_made<G: Game>(evaluator: impl Evaluator<G> + Clone + Sync) -> MakeSource<G> {
    let source: Source<G> = Arc::new(evaluator);
    Arc::new(move || source.clone())
}

pub(super) trait StoredEvaluator<G: Game>: Any + Send + Sync {
    fn erased(&self) -> AnyEvaluator<G>;
}

impl<G: Game, E: Evaluator<G> + Clone + Sync> StoredEvaluator<G> for E {
    fn erased(&self) -> AnyEvaluator<G> {
        AnyEvaluator::new(self.clone())
    }
}

/// An evaluator that threads cannot share, though each may have a clone.
struct Unshared<G: Game>(Mutex<AnyEvaluator<G>>);

impl<G: Game> StoredEvaluator<G> for Unshared<G> {
    fn erased(&self) -> AnyEvaluator<G> {
        lock(&self.0).clone()
    }
}

pub(super) type Found<G> = Result<Option<Learned<G>>, InputError>;
pub(super) type LearnedLoader<G> = Arc<dyn Fn(&Path) -> Found<G> + Send + Sync>;
pub(super) type Shipped<G> = Arc<dyn Fn() -> Found<G> + Send + Sync>;

/// The search that `engine` takes with a learned evaluator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnedSearch {
    /// Unbounded best-first minimax.
    BestFirst,
    /// Alpha-beta, or expectiminimax with dice.
    DepthFirst,
    /// The evaluator was no gain, so the engine plays as it does without.
    Untrained,
}

/// An evaluator from self-play, with the search that did best with it.
#[derive(Clone)]
pub struct Learned<G: Game> {
    pub(super) source: Source<G>,
    pub(super) search: LearnedSearch,
}

impl<G: Game> Learned<G> {
    /// `evaluator`, for this `search`.
    pub fn new(evaluator: impl Evaluator<G> + Clone, search: LearnedSearch) -> Self {
        Learned { source: Arc::new(Unshared(Mutex::new(AnyEvaluator::new(evaluator)))), search }
    }
}

/// What `engine` learns by itself, in a game that ships no weights.
pub trait FirstUseWeights<G: Game>: Send + Sync {
    /// The weights, if they are at hand and a gain. This is asked before each move until they are.
    fn ready(&self) -> Option<Learned<G>>;

    /// The weights for `eval=learned`, or why there are none.
    fn named(&self) -> Result<Learned<G>, InputError>;
}

#[derive(Clone)]
pub(super) struct Evaluators<G: Game> {
    /// The game's own. The first is the default.
    pub named: Vec<(&'static str, MakeSource<G>)>,
    /// The numbers that the author names for learning, each as a score.
    pub inputs: Vec<(String, Source<G>)>,
    /// The one that levels below full strength take, if not the default.
    pub for_levels: Option<&'static str>,
    pub loader: Option<Loader<Source<G>>>,
    pub learned_loader: Option<LearnedLoader<G>>,
    pub shipped: Option<Shipped<G>>,
    pub first_use: Option<Arc<dyn FirstUseWeights<G>>>,
    pub inlined: Vec<Inlined<G>>,
}

impl<G: Game> Evaluators<G> {
    pub fn new() -> Self {
        Evaluators {
            named: Vec::new(),
            inputs: Vec::new(),
            for_levels: None,
            loader: None,
            learned_loader: None,
            shipped: None,
            first_use: None,
            inlined: Vec::new(),
        }
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.named.iter().map(|&(name, _)| name).chain(COMMON).collect()
    }

    pub fn name_for(&self, level: Level) -> Option<&'static str> {
        self.for_levels.filter(|_| level < Level::FULL)
    }

    /// Whether `name`, or with `None` the default, leaves a player with only the rules.
    pub fn is_none(&self, name: Option<&str>) -> bool {
        name.map_or(self.named.is_empty(), |name| {
            position(&[NONE], name).is_some() && position(&self.names(), name).is_none()
        })
    }

    /// Whether `name` asks for the weights that the game ships or learns.
    pub fn is_learned(&self, name: &str) -> bool {
        (self.shipped.is_some() || self.first_use.is_some())
            && position(&[LEARNED], name).is_some()
            && position(&self.names(), name).is_none()
    }

    /// The learned evaluator with this name or in this file, if it is one. With `None`, the one
    /// that the game ships.
    pub fn find_learned(&self, name: Option<&str>) -> Found<G> {
        let name = match name {
            Some(name) if position(&self.names(), name).is_some() => return Ok(None),
            Some(name) if self.is_learned(name) => {
                let first_use = || self.first_use.as_ref().map(|weights| weights.named());
                return self.find_learned(None).transpose().or_else(first_use).transpose();
            }
            Some(name) => name,
            None => return self.shipped.as_ref().map_or(Ok(None), |load| load()),
        };
        let load = self.learned_loader.as_ref().filter(|_| !self.is_none(Some(name)));
        load.map_or(Ok(None), |load| load(Path::new(name)))
    }

    pub fn find(&self, name: Option<&str>) -> Result<Source<G>, InputError> {
        if let Some(learned) = name.map_or(Ok(None), |_| self.find_learned(name))? {
            return Ok(learned.source);
        }
        let name = if self.is_none(name) { Some(PLAYOUTS) } else { name };
        let names = self.names();
        let index = name.map_or(Some(0), |name| position(&names, name));
        let name = name.unwrap_or_default();
        match (index, &self.loader) {
            (Some(index), _) if index < self.named.len() => Ok(self.named[index].1()),
            (Some(index), _) if names[index] == PLAYOUTS => Ok(Arc::new(Playouts::default())),
            (Some(_), _) => Ok(Arc::new(Blind)),
            (None, Some(load)) if looks_like_path(name) || Path::new(name).is_file() => {
                load(Path::new(name))
            }
            (None, _) => {
                let learned = self.is_learned(LEARNED).then_some(LEARNED);
                Err(unknown("evaluator", name, &[&names[..], learned.as_slice()].concat()))
            }
        }
    }
}

fn position(names: &[&str], name: &str) -> Option<usize> {
    names.iter().position(|other| !looks_like_path(name) && same_word(other, name))
}

fn looks_like_path(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}
