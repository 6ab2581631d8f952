//! How far `engine` solves a small game before it plays.

use anyply_game_core::GeneralGame;
use anyply_search::Limits;
use anyply_search::time::Instant;

use super::tree::time_budget;
use super::{GameTree, Goal, Strategy};

/// The exploitability that `engine` aims for, as a share of the range of payoffs.
const ENGINE_TARGET: f64 = 2e-5;
/// With more than this share, it would rather search.
const ENGINE_TOLERANCE: f64 = 5e-3;
/// The same when the time ran out, since with more time it would do better.
const HURRIED_TOLERANCE: f64 = 3e-4;
/// Its iterations times the entries of the payoff matrices are at most this.
const ENGINE_WORK: u64 = 300_000_000;
const ENGINE_MAX_ITERATIONS: u64 = 10_000;

impl Strategy {
    /// An equilibrium that is good enough to play, for a fixed amount of work. There is none if the
    /// game has more than `max_histories`, if its rules are faulty, or if CFR does not come close
    /// before that work is done or the time or a signal of `limits` ends it.
    pub fn for_engine<G: GeneralGame>(
        start: &G,
        max_histories: u64,
        limits: &Limits,
    ) -> Option<Self> {
        let limits = limits.clone().started_at(Instant::now());
        let tree = GameTree::build(start, max_histories, &limits).ok()?;
        let iterations = (ENGINE_WORK / tree.entries() as u64).min(ENGINE_MAX_ITERATIONS);
        let goal = Goal { exploitability: ENGINE_TARGET * tree.payoff_range, iterations };
        let found = tree.solve(goal, &limits, &mut |_| {});
        let is_hurried = found.iterations < iterations && time_budget(&limits).is_spent(0);
        let share = if is_hurried { HURRIED_TOLERANCE } else { ENGINE_TOLERANCE };
        let tolerance = share * tree.payoff_range;
        (tree.payoff_range > 0.0 && found.quality.exploitability() <= tolerance)
            .then_some(found.strategy)
    }
}
