//! Runs CFR until it is close enough to an equilibrium.

use anyply_search::Limits;

use super::regret::{Cfr, Rule};
use super::tree::time_budget;
use super::{GameTree, Quality, Strategy, off_path};

/// No rule is the best in every game, so each runs for this many iterations. Then the better goes on.
const RACE_ITERATIONS: u64 = 48;
/// The other is kept within this factor of its iterations, since some rules come from behind.
const MOST_LEAD: u64 = 10;
/// Exploitability is measured when the iterations have grown by this many, or by a tenth.
const MIN_CHECK_GAP: u64 = 8;
/// Budgets look at the clock once in at most so many nodes.
const NODES_OF_A_POLL: u64 = 1 << 10;
/// Where convergence is not sure, it has failed once the iterations have grown by this factor since
/// the exploitability last fell by a tenth.
const PATIENCE: u64 = 8;
const MIN_ITERATIONS_TO_FAIL: u64 = 4_000;
/// An exploitability of this share of the range of payoffs is lost in rounding.
const PRECISION: f64 = 1e-13;

/// When [`GameTree::solve`] is done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The exploitability that is good enough.
    pub exploitability: f64,
    /// The most iterations.
    pub iterations: u64,
}

impl Goal {
    /// This exploitability, however many iterations it takes.
    pub fn exploitability(exploitability: f64) -> Self {
        Goal { exploitability, iterations: u64::MAX }
    }
}

/// The least exploitability that had been reached after so many iterations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checkpoint {
    /// The iterations.
    pub iterations: u64,
    /// The exploitability.
    pub exploitability: f64,
}

/// What [`GameTree::solve`] found. If it was stopped, this may be far from an equilibrium.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Equilibrium {
    /// What each seat plays.
    pub strategy: Strategy,
    /// Its exact values and exploitability.
    pub quality: Quality,
    /// The member of the CFR family that found it.
    pub algorithm: &'static str,
    /// The iterations that were run, by all the rules together.
    pub iterations: u64,
    /// How it converged.
    pub checkpoints: Vec<Checkpoint>,
}

/// A rule in the race.
struct Run<'a> {
    cfr: Cfr<'a>,
    /// Its exploitability at each check. Every run is checked after the same iterations.
    scores: Vec<f64>,
}

/// The best policies so far.
struct Best {
    policies: Vec<Vec<f64>>,
    exploitability: f64,
    algorithm: &'static str,
}

impl GameTree {
    /// Looks for an equilibrium, until the `goal`, the time or a signal of `limits` ends it. Unless
    /// it [is sure to converge](GameTree::is_sure_to_converge), it also ends when it gets no closer.
    /// The same goal always gives the same strategy.
    pub fn solve(
        &self,
        goal: Goal,
        limits: &Limits,
        progress: &mut dyn FnMut(Checkpoint),
    ) -> Equilibrium {
        let mut budget = time_budget(limits);
        let target = (goal.exploitability / off_path::SLACK).max(PRECISION * self.payoff_range);
        let mut runs = [Rule::Discounted, Rule::Predictive]
            .map(|rule| Run { cfr: Cfr::new(self, rule), scores: Vec::new() });
        let mut best = Best { policies: Vec::new(), exploitability: f64::INFINITY, algorithm: "" };
        if self.seats.len() == 1 {
            let policies = self.best_responses(&runs[0].cfr.average()).1;
            best = Best { policies, exploitability: 0.0, algorithm: "best response" };
        }
        let (mut iterations, mut checkpoints, mut is_spent) = (0, Vec::new(), false);
        while best.policies.is_empty()
            || best.exploitability > target && !is_spent && !self.has_stalled(&checkpoints)
        {
            let Run { cfr, scores } = next_to_run(&mut runs);
            let next_check = cfr.iterations + MIN_CHECK_GAP.max(cfr.iterations / 10);
            while cfr.iterations < next_check && !is_spent {
                cfr.iterate();
                iterations += 1;
                is_spent =
                    iterations >= goal.iterations || budget.is_spent(iterations * NODES_OF_A_POLL);
            }
            scores.push(best.consider(self, cfr));
            checkpoints.push(Checkpoint { iterations, exploitability: best.exploitability });
            progress(checkpoints[checkpoints.len() - 1]);
        }
        drop(runs);
        let is_late = budget.is_spent((iterations + 1) * NODES_OF_A_POLL);
        let policies = off_path::repair(self, best.policies, is_late);
        let quality = self.quality(&policies);
        let (strategy, algorithm) = (Strategy::new(self, policies), best.algorithm);
        Equilibrium { strategy, quality, algorithm, iterations, checkpoints }
    }

    fn has_stalled(&self, checkpoints: &[Checkpoint]) -> bool {
        let Some(last) = checkpoints.last() else { return false };
        let mut long_ago =
            checkpoints.iter().filter(|it| it.iterations > last.iterations / PATIENCE);
        !self.is_sure_to_converge()
            && last.iterations >= MIN_ITERATIONS_TO_FAIL
            && long_ago.next().is_some_and(|it| last.exploitability > 0.9 * it.exploitability)
    }
}

/// The run that was better at the last check that both have had, unless the other is too far behind.
fn next_to_run<'r, 'a>([a, b]: &'r mut [Run<'a>; 2]) -> &'r mut Run<'a> {
    let latest = a.scores.iter().zip(&b.scores).next_back();
    let (leader, other) = if latest.is_some_and(|(a, b)| b < a) { (b, a) } else { (a, b) };
    let lead = leader.cfr.iterations;
    let least = lead.min(RACE_ITERATIONS).max(lead / MOST_LEAD);
    if other.cfr.iterations < least { other } else { leader }
}

impl Best {
    /// Keeps the average of `run` if it is better, and returns its exploitability.
    fn consider(&mut self, tree: &GameTree, run: &Cfr) -> f64 {
        let policies = run.average();
        let exploitability = tree.quality(&policies).exploitability();
        if exploitability < self.exploitability || self.policies.is_empty() {
            *self = Best { policies, exploitability, algorithm: run.rule.name() };
        }
        exploitability
    }
}
