//! The iterations of CFR, with the seats updated in turn.

use anyply_game_core::Rng;

use super::GameTree;
use super::treeplex::{Treeplex, dot};

/// The latest policy's share of the average. It decides only where the average has all but no weight.
const LATEST_SHARE: f64 = 1e-10;

/// How regrets are kept, and turned into a policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// Discounted CFR (Brown and Sandholm 2019), which is best in games like poker.
    Discounted,
    /// Predictive CFR+ (Farina, Kroer and Sandholm 2021), which expects the last regrets again.
    Predictive,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Rule::Discounted => "discounted CFR",
            Rule::Predictive => "predictive CFR+",
        }
    }
}

/// One run of CFR. Each list has, for each seat, a number for each sequence.
pub(super) struct Cfr<'a> {
    tree: &'a GameTree,
    pub rule: Rule,
    pub iterations: u64,
    regrets: Vec<Vec<f64>>,
    policies: Vec<Vec<f64>>,
    reaches: Vec<Vec<f64>>,
    reach_sums: Vec<Vec<f64>>,
    values: Vec<f64>,
}

impl<'a> Cfr<'a> {
    pub fn new(tree: &'a GameTree, rule: Rule) -> Self {
        let zeros: Vec<_> = tree.seats.iter().map(|seat| vec![0.0; seat.sequences()]).collect();
        // Between partners uniform play is often an equilibrium, in which no signal means anything.
        let (mut rng, noise) = (Rng::new(0), if tree.is_sure_to_converge() { 0.0 } else { 0.5 });
        let first_policy = |seat: &Treeplex| {
            seat.normalised((0..seat.sequences()).map(|_| 1.0 + noise * rng.fraction()).collect())
        };
        let policies: Vec<_> = tree.seats.iter().map(first_policy).collect();
        let (reaches, regrets, values) = (tree.reaches(&policies), zeros.clone(), Vec::new());
        Cfr { tree, rule, iterations: 0, regrets, policies, reaches, reach_sums: zeros, values }
    }

    pub fn iterate(&mut self) {
        self.iterations += 1;
        let time = self.iterations as f64;
        // Early iterations play badly, so their regrets fade, and they weigh less in the average.
        let growth = time * time.sqrt();
        let (kept, weight) = (growth / (growth + 1.0), time * time * time);
        for (seat, treeplex) in self.tree.seats.iter().enumerate() {
            self.values.clear();
            self.values.resize(treeplex.sequences(), 0.0);
            self.tree.matrices[seat].add_earnings(&self.reaches, &mut self.values);
            match self.rule {
                Rule::Discounted => self.update(seat, |sum, regret| {
                    let sum = sum + regret;
                    (sum * if sum > 0.0 { kept } else { 0.5 }, sum)
                }),
                Rule::Predictive => self.update(seat, |sum, regret| {
                    let sum = (sum + regret).max(0.0);
                    (sum, sum + regret)
                }),
            }
            treeplex.fill_reach(&self.policies[seat], &mut self.reaches[seat]);
            let sums = self.reach_sums[seat].iter_mut();
            sums.zip(&self.reaches[seat]).for_each(|(sum, reach)| *sum += weight * reach);
        }
    }

    /// Regret matching, from the last choices to the first. Given a move's sum of regrets and its
    /// new regret, `rule` returns the sum to keep and the move's weight in the next policy.
    #[inline]
    fn update(&mut self, seat: usize, rule: impl Fn(f64, f64) -> (f64, f64)) {
        let (regrets, policy) = (&mut self.regrets[seat][..], &mut self.policies[seat][..]);
        for choice in self.tree.seats[seat].choices.iter().rev() {
            let values = &mut self.values[choice.sequences()];
            // The others never come here, so there is nothing to learn.
            if values.iter().all(|&value| value == 0.0) {
                continue;
            }
            let mix = &mut policy[choice.sequences()];
            let (mean, mut total) = (dot(mix, values), 0.0);
            for (sum, value) in regrets[choice.sequences()].iter_mut().zip(&mut *values) {
                let (kept, weight) = rule(*sum, *value - mean);
                (*sum, *value) = (kept, weight.max(0.0));
                total += *value;
            }
            if total > f64::MIN_POSITIVE {
                mix.iter_mut().zip(values).for_each(|(it, weight)| *it = *weight / total);
            }
            self.values[choice.parent()] += mean;
        }
    }

    /// The average policies, which are what converges.
    pub fn average(&self) -> Vec<Vec<f64>> {
        let average = |(seat, treeplex): (usize, &Treeplex)| {
            let (sums, latest) = (&self.reach_sums[seat], &self.policies[seat]);
            let share = LATEST_SHARE * sums[0].max(1.0);
            treeplex.normalised(sums.iter().zip(latest).map(|(sum, it)| sum + share * it).collect())
        };
        self.tree.seats.iter().enumerate().map(average).collect()
    }
}
