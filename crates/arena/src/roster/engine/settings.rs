//! The keys of `engine`.

use std::path::Path;
use std::sync::Arc;

use anyply_game_core::text::quote;
use anyply_game_core::{Game, InputError, Tablebase};
use anyply_search::{Limits, Params};

use crate::players::Style;
use crate::roster::evaluators::Source;
use crate::{Keys, Learned, LearnedSearch, Level, Roster, read_params};
use SearchKind::{BestFirst, DepthFirst, MonteCarlo};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchKind {
    /// Alpha-beta, or expectiminimax with dice.
    DepthFirst,
    BestFirst,
    MonteCarlo,
}

impl SearchKind {
    const ALL: [SearchKind; 3] = [DepthFirst, BestFirst, MonteCarlo];

    /// Its value of the key `search`.
    fn name(self, has_dice: bool) -> &'static str {
        match self {
            DepthFirst if has_dice => "expectiminimax",
            DepthFirst => "alphabeta",
            BestFirst => "bestfirst",
            MonteCarlo => "mcts",
        }
    }

    /// The searches that have a use for `key`.
    fn using(key: &str, has_dice: bool) -> &'static [SearchKind] {
        match key {
            "eval" => &[DepthFirst, BestFirst],
            "threads" if !has_dice => &Self::ALL,
            "threads" | "tree_exploration" => &[BestFirst, MonteCarlo],
            "tree_widening" => &[BestFirst],
            "tree_rave_equivalence" => &[MonteCarlo],
            _ => &[DepthFirst],
        }
    }
}

pub(super) struct Settings<G: Game> {
    pub search: Option<SearchKind>,
    pub has_depth_or_style: bool,
    pub level: Level,
    pub limits: Limits,
    /// Whether `eval` names an evaluator or a file.
    pub names_evaluator: bool,
    /// What self-play has learned: the file that `eval` names, or else the game's own.
    pub weights: Option<Learned<G>>,
    /// Whether `weights` are to be those that the game learns on first use.
    pub awaits_weights: bool,
    /// The evaluator that `eval` names, or else the game's usual one.
    pub evaluator: Option<Source<G>>,
    pub style: Option<Style>,
    pub threads: usize,
    pub hash: Option<usize>,
    pub params: Params,
    pub tablebase: Option<Arc<dyn Tablebase<G>>>,
    /// The key `tactics`, or with dice `star1`.
    pub prunes: bool,
    /// The given keys that not every search can use.
    specific_keys: Vec<&'static str>,
}

impl<G: Game> Settings<G> {
    pub fn read(roster: &Roster<G>, keys: &mut Keys) -> Result<Self, InputError> {
        let eval = keys.text("eval")?;
        let names = SearchKind::ALL.map(|search| (search.name(G::HAS_CHANCE), search));
        let (search, level) = (keys.choice("search", &names)?, Level::read(keys)?);
        let (limits, style) = (keys.limits()?, Style::read(keys)?);
        let pruning = if G::HAS_CHANCE { "star1" } else { "tactics" };
        let mut settings = Settings {
            search,
            has_depth_or_style: limits.depth.is_some() || style.is_some(),
            level,
            limits,
            names_evaluator: eval.is_some() && !roster.evaluators.is_none(eval),
            weights: None,
            awaits_weights: false,
            evaluator: None,
            style,
            threads: keys.threads()?.unwrap_or(1),
            hash: keys.hash()?,
            params: Params::default(),
            tablebase: if G::HAS_CHANCE { None } else { roster.tablebase(keys)? },
            prunes: keys.switch(pruning)?.unwrap_or(true),
            specific_keys: Vec::new(),
        };
        let tablebase_key = roster.tablebase_loader.as_ref().map(|&(key, _)| key);
        let specific = ["style", "threads", pruning].into_iter().chain(tablebase_key);
        settings.specific_keys.extend(specific.filter(|key| keys.has(key)));
        settings.specific_keys.extend(search.filter(|_| settings.names_evaluator).map(|_| "eval"));
        settings.read_params(keys)?;
        settings.load_evaluators(roster, eval)?;
        Ok(settings)
    }

    /// Those of the file `params`, and then those that are keys of their own.
    fn read_params(&mut self, keys: &mut Keys) -> Result<(), InputError> {
        if let Some(path) = keys.text("params")? {
            self.params = read_params(Path::new(path))?;
        }
        let names = Params::NAMES.iter().map(|&name| (name, name)).chain(Params::RENAMED);
        for (key, name) in names.filter(|(_, name)| !G::HAS_CHANCE || Params::is_for_trees(name)) {
            if let Some(value) = keys.unlisted(key) {
                self.params.set(name, value)?;
                self.specific_keys.push(name);
            }
        }
        Ok(())
    }

    /// Weights are costly to read, so the game's own are left alone unless they can be chosen.
    fn load_evaluators(
        &mut self,
        roster: &Roster<G>,
        eval: Option<&str>,
    ) -> Result<(), InputError> {
        let evaluators = &roster.evaluators;
        let wants_own_weights = match self.search {
            Some(BestFirst) => true,
            Some(MonteCarlo) => false,
            _ => !self.has_depth_or_style && evaluators.name_for(self.level).is_none(),
        };
        if eval.is_some() || wants_own_weights {
            self.weights = evaluators.find_learned(eval)?;
        }
        self.awaits_weights = wants_own_weights
            && (eval.is_none() && !self.has_depth_or_style)
            && (self.weights.is_none() && evaluators.first_use.is_some());
        let name = eval.filter(|_| self.weights.is_none());
        // Weights that were no gain in training are left out, unless a search is asked for too.
        let insists = eval.is_some() && (self.has_depth_or_style || self.search.is_some());
        self.weights.take_if(|weights| weights.search == LearnedSearch::Untrained && !insists);
        let has_named_weights = eval.is_some() && self.weights.is_some();
        if !has_named_weights && !evaluators.is_none(name) {
            self.evaluator = Some(evaluators.find(name.or(evaluators.name_for(self.level)))?);
        }
        Ok(())
    }

    /// Keys that were given for the `untrained` search keep it when weights arrive, so that what
    /// they mean does not depend on the cache. Threads are not worth a weaker search.
    pub fn hold_to(&mut self, untrained: SearchKind) {
        if self.awaits_weights && self.specific_keys.iter().any(|&key| key != "threads") {
            match untrained {
                MonteCarlo => self.awaits_weights = false,
                _ => self.search = Some(untrained),
            }
        }
    }

    /// Takes the awaited weights if they are ready now, and says whether it did.
    pub fn take_up_weights(&mut self, roster: &Roster<G>) -> bool {
        if !self.awaits_weights || self.weights.is_some() {
            return false;
        }
        self.weights = roster.evaluators.first_use.as_ref().and_then(|weights| weights.ready());
        self.weights.is_some()
    }

    /// A key never changes the search, so one that `search` would ignore is an error.
    pub fn refuse_keys_unused_by(&self, search: SearchKind) -> Result<(), InputError> {
        let users = |key| SearchKind::using(key, G::HAS_CHANCE);
        let mut keys = self.specific_keys.iter().copied();
        let Some(key) = keys.find(|&key| !users(key).contains(&search)) else {
            return Ok(());
        };
        let choices = users(key).iter().map(|user| format!("search={}", user.name(G::HAS_CHANCE)));
        Err(InputError::new(format!(
            "engine's search here is {}, which cannot take {}; choose {}",
            search.name(G::HAS_CHANCE),
            quote(key),
            Vec::from_iter(choices).join(" or ")
        )))
    }
}
