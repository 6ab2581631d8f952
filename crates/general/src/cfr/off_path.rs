//! Sound play after a move that no equilibrium makes.
//!
//! CFR stops learning where play stops going, so its strategy there may fold the best hand. Here each
//! move that is all but never played gives its probability to the best reply to opponents who
//! tremble. That alone could make it pay to leave the path, say for a bluff that is never called. So
//! the switches that a best response exploits are barred, and the rest tried again. A switch away
//! from a dominated move cannot be exploited, and so stays.

use super::GameTree;
use super::treeplex::{Treeplex, dot};

/// The repair may multiply the exploitability by this much.
pub(super) const SLACK: f64 = 1.01;
/// How often the opponents are imagined to move at random. A sequence that the seat itself plays
/// less often than this is off the path too.
const TREMBLE: f64 = 0.01;
/// After this many rounds, every switch that a best response meets is barred, whatever it does.
const PATIENT_ROUNDS: usize = 48;
/// Once the time is up, those rounds times the entries of the payoff matrices are at most this.
const LATE_WORK: usize = 2_000_000;
/// Values that differ by less than this share are equal.
const ROUNDING: f64 = 1e-9;

/// One seat's part. Each list has an entry for each sequence.
struct Repair<'a> {
    treeplex: &'a Treeplex,
    original: &'a [f64],
    reach: &'a [f64],
    /// What it earns at once against opponents who tremble.
    earnings: Vec<f64>,
    /// A bit for each move, counted modulo 64, that it may give its probability to.
    allowed: Vec<u64>,
    /// The sequences that gave theirs in this round: the choice's place, the giver and the taker.
    switches: Vec<[u32; 3]>,
}

/// Improves `policies` off the path of play.
pub(super) fn repair(tree: &GameTree, policies: Vec<Vec<f64>>, is_late: bool) -> Vec<Vec<f64>> {
    let reaches = tree.reaches(&policies);
    let trembling = tree.trembling_reaches(&policies, TREMBLE);
    let seats = 0..policies.len();
    let new = |seat| Repair::new(tree, seat, &policies[seat], &reaches, &trembling);
    let mut repairs: Vec<_> = seats.clone().map(new).collect();
    let most = SLACK * tree.quality(&policies).nash_conv() + f64::EPSILON * tree.payoff_range;
    let affordable = if is_late { LATE_WORK / tree.entries() } else { usize::MAX };
    let patient_rounds = PATIENT_ROUNDS.min(affordable);
    for round in 0..patient_rounds + patient_rounds / 2 + 2 {
        let repaired: Vec<_> = repairs.iter_mut().map(Repair::switch).collect();
        let (quality, responses) = tree.best_responses(&repaired);
        let excess = quality.nash_conv() - most;
        if excess <= 0.0 {
            return repaired;
        }
        let mut met = tree.reaches(&repaired);
        let switches: usize = repairs.iter().map(|it| it.switches.len()).sum();
        let least_harm = excess / (2 * switches * seats.len()) as f64;
        for deviator in seats.clone() {
            let response = tree.seats[deviator].reach(&responses[deviator]);
            let own = std::mem::replace(&mut met[deviator], response);
            for seat in seats.clone().filter(|&seat| seat != deviator) {
                let earnings = tree.matrices[seat].earnings(&met);
                let values = tree.seats[seat].back_up(&repaired[seat], earnings);
                repairs[seat].bar(&values, least_harm, round >= patient_rounds);
            }
            met[deviator] = own;
        }
    }
    policies
}

impl<'a> Repair<'a> {
    fn new(
        tree: &'a GameTree,
        seat: usize,
        original: &'a [f64],
        reaches: &'a [Vec<f64>],
        trembling: &[Vec<f64>],
    ) -> Self {
        let (treeplex, matrix, reach) = (&tree.seats[seat], &tree.matrices[seat], &reaches[seat]);
        let usual = treeplex.back_up(original, matrix.endings(reaches));
        let with_trembles = treeplex.back_up(original, matrix.endings(trembling));
        let allowed = |it: usize| {
            let is_off_path = reach[it] < TREMBLE || usual[it] < with_trembles[it] / 2.0;
            if is_off_path && original[it] > 0.0 { u64::MAX } else { 0 }
        };
        let (earnings, allowed) =
            (matrix.earnings(trembling), (0..reach.len()).map(allowed).collect());
        Repair { treeplex, original, reach, earnings, allowed, switches: Vec::new() }
    }

    /// The policy after every switch that is allowed and gains against opponents who tremble.
    fn switch(&mut self) -> Vec<f64> {
        let (mut policy, mut values) = (self.original.to_vec(), self.earnings.clone());
        self.switches.clear();
        for (place, choice) in self.treeplex.choices.iter().enumerate().rev() {
            for from in choice.sequences().filter(|&from| self.allowed[from] != 0) {
                let (mut to, mut best) = (from, values[from] + ROUNDING * values[from].abs());
                for other in choice.sequences() {
                    if values[other] > best && self.allowed[from] & bit(other) != 0 {
                        (to, best) = (other, values[other]);
                    }
                }
                if to != from {
                    policy[from] = (policy[from] - self.original[from]).max(0.0);
                    policy[to] += self.original[from];
                    self.switches.push([place, from, to].map(|it| it as u32));
                }
            }
            values[choice.parent()] +=
                dot(&policy[choice.sequences()], &values[choice.sequences()]);
        }
        policy
    }

    /// Bars the switches that lose `least_harm` or more by these `values`, which are against a best
    /// response, and any other that would lose in their place. `is_strict` bars those that gain too.
    fn bar(&mut self, values: &[f64], least_harm: f64, is_strict: bool) {
        for switch in &self.switches {
            let [place, from, to] = switch.map(|it| it as usize);
            let harm = self.reach[from] * (values[from] - values[to]);
            if is_strict && harm.abs() >= least_harm {
                self.allowed[from] = 0;
            } else if harm >= least_harm {
                let others = self.treeplex.choices[place].sequences();
                let worse = others.filter(|&other| values[other] < values[from]);
                worse.for_each(|other| self.allowed[from] &= !bit(other));
            }
        }
    }
}

fn bit(sequence: usize) -> u64 {
    1 << (sequence % 64)
}
