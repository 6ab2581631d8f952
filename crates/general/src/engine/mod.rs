//! The strongest search that we have for each shape of game.

mod belief;
mod learned;
mod max_n;
mod outlook;
mod rollouts;
mod shared;
mod trial;

use std::sync::Arc;
use std::time::Duration;

use anyply_game_core::{GeneralGame, History, Rng, SeatView};
use anyply_search::{Limits, SearchError};

use crate::decision::candidates;
use crate::learned::GeneralWeights;
use crate::work::Work;
use crate::{Candidate, Decision, GeneralSearch, Ismcts, Sampler, Strategy};
pub use learned::Learned;
pub use outlook::expected_payoffs;
use rollouts::Mixing;
pub use shared::Shared;
pub use trial::trial;

/// The [`algorithm`](Decision::algorithm) of a move that needed neither a search nor weights.
pub const EQUILIBRIUM: &str = "equilibrium";

/// That of a move for which it could imagine no game to its end within its limits.
pub const UNSEARCHED: &str = "the policy alone";

const USUAL_TIME: Duration = Duration::from_secs(1);
/// For levels 1 to 9: the most nodes, and how often it plays at random.
const HANDICAPS: [(u64, f64); 9] = [
    (100, 0.5),
    (300, 0.35),
    (1_000, 0.24),
    (2_000, 0.15),
    (5_000, 0.09),
    (10_000, 0.05),
    (25_000, 0.02),
    (60_000, 0.0),
    (200_000, 0.0),
];

/// The player `engine`, for a [`GeneralGame`].
///
/// | The game | The search |
/// |---|---|
/// | Has secrets, and is small | None: it plays an equilibrium |
/// | Has secrets | Rollouts of a learned policy, in deals that are weighed by what the others did |
/// | Has none, but has weights or an evaluator | Best-first max^n |
/// | Otherwise | UCT with a payoff for each seat |
pub struct GeneralEngine<G: GeneralGame> {
    shared: Arc<Shared>,
    uses_shared_weights: bool,
    weights: Option<Arc<GeneralWeights>>,
    strategy: Option<Arc<Strategy>>,
    handicap: Option<(u64, f64)>,
    uct: Ismcts<G>,
    sampler: Option<Sampler<G>>,
    rng: Rng,
}

impl<G: GeneralGame> GeneralEngine<G> {
    /// An engine with no weights, for the game that begins at `start`.
    pub fn new(start: &G) -> Self {
        Self::sharing(Arc::new(Shared::new(start)))
    }

    /// An engine that plays by whatever `shared` has at each move.
    pub fn sharing(shared: Arc<Shared>) -> Self {
        GeneralEngine {
            shared,
            uses_shared_weights: true,
            weights: None,
            strategy: None,
            handicap: None,
            uct: Ismcts::new(),
            sampler: None,
            rng: Rng::new(0),
        }
    }

    /// From 1, a beginner, to 10, which holds nothing back.
    pub fn level(self, level: u8) -> Self {
        GeneralEngine { handicap: HANDICAPS.get(usize::from(level.max(1)) - 1).copied(), ..self }
    }

    /// Searches with these weights, even in a game that it could solve.
    pub fn weights(self, weights: Arc<GeneralWeights>) -> Self {
        GeneralEngine { weights: Some(weights), ..self }
    }

    /// Plays this strategy wherever it has a mix.
    pub fn strategy(self, strategy: Arc<Strategy>) -> Self {
        GeneralEngine { strategy: Some(strategy), ..self }
    }

    /// Leaves aside what has been learned.
    pub fn without_learning(self) -> Self {
        GeneralEngine { uses_shared_weights: false, ..self }
    }

    /// The mix of its strategy, or of an equilibrium that takes no more than half of its time to find.
    fn known_mix(&self, view: &SeatView<G>, limits: &Limits) -> Option<Vec<Candidate<G::Move>>> {
        let mut limits = limits.clone();
        limits.time = limits.time.map(|time| time / 2);
        let solved = || self.shared.equilibrium(view.start(), &limits);
        self.strategy.as_ref().or_else(|| self.weights.is_none().then(solved)?)?.mix(view)
    }

    /// Sets the probabilities of `candidates`, and returns the search's name.
    fn search(
        &mut self,
        view: &SeatView<G>,
        candidates: &mut Vec<Candidate<G::Move>>,
        work: &mut Work,
    ) -> Result<&'static str, SearchError> {
        if candidates.len() == 1 {
            return Ok("the only move");
        } else if let Some(mix) = self.known_mix(view, &work.limits) {
            *candidates = mix;
            return Ok(EQUILIBRIUM);
        }
        let profile = self.shared.profile();
        let learned =
            self.weights.as_ref().or(self.shared.weights().filter(|_| self.uses_shared_weights));
        let weights = learned.cloned().unwrap_or_else(|| GeneralWeights::untrained(profile).into());
        let line: Option<Vec<_>> = view.sights().iter().map(|sight| sight.mv).collect();
        Ok(match line.filter(|_| !profile.has_secrets) {
            None => {
                let sampler = Sampler::after(self.sampler.take(), view);
                let sampler = self.sampler.insert(sampler);
                rollouts::search(
                    (view, sampler),
                    candidates,
                    (&weights, Mixing::of(profile)),
                    work,
                    &mut self.rng,
                );
                if candidates.iter().any(|it| it.visits > 0) {
                    "policy rollouts"
                } else {
                    UNSEARCHED
                }
            }
            Some(line) if learned.is_some() || view.start().evaluate().is_some() => {
                max_n::search(
                    History::with_moves(view.start().clone(), line).position(),
                    candidates,
                    &weights,
                    work,
                );
                let best = candidates.iter().filter_map(|it| it.payoff).reduce(f64::max);
                candidates.iter_mut().for_each(|it| it.probability = f64::from(it.payoff == best));
                "best-first max^n"
            }
            Some(_) => {
                let decision = self.uct.choose(view, &work.limits)?;
                (*candidates, work.nodes) = (decision.candidates, decision.nodes);
                "UCT"
            }
        })
    }
}

impl<G: GeneralGame> GeneralSearch<G> for GeneralEngine<G> {
    fn choose(
        &mut self,
        view: &SeatView<G>,
        limits: &Limits,
    ) -> Result<Decision<G::Move>, SearchError> {
        let (mut candidates, mut limits) = (candidates(view)?, limits.clone());
        if let Some((nodes, _)) = self.handicap {
            limits.time = limits.time.or(limits.nodes.is_none().then_some(USUAL_TIME));
            limits.nodes = Some(limits.nodes.map_or(nodes, |own| own.min(nodes)));
        }
        let mut work = Work::new(&limits, USUAL_TIME);
        let algorithm = self.search(view, &mut candidates, &mut work)?;
        blur(&mut candidates, self.handicap.map_or(0.0, |it| it.1));
        Ok(work.finish(Decision::draw(candidates, algorithm, &mut self.rng)))
    }

    fn reset(&mut self, seed: u64) {
        (self.rng, self.sampler) = (Rng::new(seed), None);
        self.uct.reset(self.rng.bits());
    }
}

/// Spreads a `share` of the probability evenly.
fn blur<M>(candidates: &mut [Candidate<M>], share: f64) {
    let mean = candidates.iter().map(|it| it.probability).sum::<f64>() / candidates.len() as f64;
    candidates.iter_mut().for_each(|it| it.probability += share * (mean - it.probability));
}
