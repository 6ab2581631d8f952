//! The search for games with secrets: each move is played out in the same imagined deals, with every
//! seat following the policy on what that seat knows.

use anyply_game_core::{GeneralGame, KeyMap, MAX_SEATS, Moves, Rng, Seat, SeatView, Sight, Turn};

use super::belief::Belief;
use crate::decision::draw;
use crate::learned::{GeneralWeights, Judge, Network, softmax};
use crate::work::{MOST_PLIES, Work};
use crate::{Candidate, GeneralProfile, Sampler};

/// A rollout ends in the network's value at the searcher's next choice after this many.
const HORIZON: usize = 16;
/// Moves are first compared after this many deals, and then after each half as many more.
const FIRST_CULL: usize = 6;
/// The search ends once it could hold this many values.
const MOST_VALUES: usize = 1 << 24;
const MOST_STATES: usize = 1 << 18;
/// How far off a learned policy is taken to be, in standard deviations of the payoff.
const PRIOR_ERROR: f32 = 0.15;
/// A move is dropped once it trails the leader by this many standard errors.
const CULL_DEVIATIONS: f32 = 2.0;
/// That is unless its logit may be above this, beside the leader's.
const LOWEST_LOGIT: f32 = -3.0;
/// The learning rate of an [`OwnState`], and the visits that its mean value remembers.
const OWN_STEP: f32 = 0.5;
const OWN_MEMORY: f32 = 50.0;

/// How far the search keeps the policy's mix. A best response to the policy would be easy to exploit, so
/// the search only moves the policy a step towards it.
#[derive(Clone, Copy)]
pub(super) struct Mixing {
    /// Multiplies the policy's logits.
    sharpness: f32,
    /// A move that proves this much better than the policy took it to be is played e times as often.
    inertia: f32,
}

impl Mixing {
    pub fn of(profile: &GeneralProfile) -> Self {
        /// Mixing costs a little at each choice, so a seat with more than this in a game mixes less.
        const FULLY_MIXED_CHOICES: f64 = 4.0;
        let share =
            (FULLY_MIXED_CHOICES * profile.seats as f64 / profile.choices).min(1.0).powi(2) as f32;
        match profile.has_mostly_hidden_choices {
            true => Mixing { sharpness: 1.0, inertia: 0.3 },
            false => Mixing { sharpness: share.recip(), inertia: 0.03 * share },
        }
    }
}

/// A legal move at the root.
struct Arm {
    /// What the policy takes it to be worth, less a constant.
    prior: f32,
    /// Its value in each deal so far.
    values: Vec<f32>,
    is_live: bool,
}

/// How an arm compares with the leader.
#[derive(Clone, Copy)]
struct Lead {
    observed: f32,
    /// With the prior, too.
    mean: f32,
    deviation: f32,
}

/// One of the searcher's own later information states. Its policy is improved by gradient ascent as
/// the search goes on.
#[derive(Default)]
struct OwnState {
    /// Added to the logits.
    offsets: Vec<f32>,
    mean: f32,
    visits: f32,
}

struct Rollouts<'a, G: GeneralGame> {
    seat: Seat,
    sharpness: f32,
    network: &'a Network,
    judge: Judge,
    moves: Moves<G::Move>,
    states: KeyMap<OwnState>,
    /// The searcher's choices in this rollout: the key, the move's index, and where its odds lie in `odds`.
    path: Vec<(u64, usize, usize)>,
    odds: Vec<f32>,
}

/// Gives each of `candidates` its payoff and its probability.
pub(super) fn search<G: GeneralGame>(
    (view, sampler): (&SeatView<G>, &mut Sampler<G>),
    candidates: &mut [Candidate<G::Move>],
    (weights, mixing): (&GeneralWeights, Mixing),
    work: &mut Work,
    rng: &mut Rng,
) {
    let (network, judge) = (&weights.network, Judge::new(weights, view.start().seats()));
    let is_trained = network.rows.len() > MAX_SEATS;
    let mut belief = Belief::new(view, sampler, is_trained);
    let (moves, states, path, odds) = Default::default();
    // Less mixing leaves less noise in the rollouts.
    let sharpness = mixing.sharpness.min(1.5);
    // The logit of a move, less that of the leader.
    let logit = |arm: &Arm, leader: &Arm, lead: f32| {
        let expected = arm.prior - leader.prior;
        mixing.sharpness * expected / weights.temperature + (lead - expected) / mixing.inertia
    };
    let mut rollouts =
        Rollouts { seat: view.seat(), sharpness, network, judge, moves, states, path, odds };
    let prior_error = if is_trained { PRIOR_ERROR } else { 1.0 };
    let (mut arms, mut next_cull, mut leader) = (Vec::<Arm>::new(), FIRST_CULL, 0);
    let new_arm =
        |logit: &f32| Arm { prior: weights.temperature * logit, values: Vec::new(), is_live: true };
    'deals: for deals in 1..MOST_VALUES / candidates.len() + 2 {
        let Some(position) = belief.draw(network, &mut rollouts.judge, work, rng) else { break };
        if arms.is_empty() {
            rollouts.judge.policy(network, &position, view.legal_moves());
            arms = rollouts.judge.logits.iter().map(new_arm).collect();
        }
        let luck = rng.bits();
        for (arm, candidate) in arms.iter_mut().zip(&*candidates).filter(|it| it.0.is_live) {
            rollouts.judge.inputs.rewind(view.sights().len());
            let Some(value) = rollouts.value(&position, candidate.mv, luck, work) else {
                break 'deals;
            };
            arm.values.push(value);
        }
        if deals == next_cull {
            next_cull += deals / 2;
            leader = find_leader(&arms, leader, prior_error);
            let may_be_played = |arm: &Arm| {
                let Lead { mean, deviation, .. } = arm.lead(&arms[leader], prior_error);
                let highest = mean + CULL_DEVIATIONS * deviation;
                highest >= 0.0 || logit(arm, &arms[leader], highest) > LOWEST_LOGIT
            };
            let verdicts = Vec::from_iter(arms.iter().map(may_be_played));
            arms.iter_mut().zip(verdicts).for_each(|(arm, verdict)| arm.is_live &= verdict);
            if arms.iter().filter(|arm| arm.is_live).count() == 1 {
                break;
            }
        }
    }
    if arms.is_empty() {
        rollouts.judge.policy_of_view(network, view);
        arms = rollouts.judge.logits.iter().map(new_arm).collect();
    }
    let leader = &arms[find_leader(&arms, leader, prior_error)];
    let value = leader.values.iter().sum::<f32>() / leader.values.len() as f32;
    let leads = Vec::from_iter(arms.iter().map(|arm| arm.lead(leader, prior_error)));
    let logits = arms
        .iter()
        .zip(&leads)
        .map(|(arm, lead)| if arm.is_live { logit(arm, leader, lead.mean) } else { f32::MIN });
    let logits = Vec::from_iter(logits);
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    for (((candidate, arm), lead), logit) in candidates.iter_mut().zip(&arms).zip(leads).zip(logits)
    {
        candidate.visits = arm.values.len() as u64;
        candidate.payoff = Some(weights.scale.payoff(value + lead.observed))
            .filter(|it| it.is_finite() && candidate.visits > 0);
        candidate.probability = (logit - highest).exp().into();
    }
}

/// The live arm that does best against the `earlier` leader.
fn find_leader(arms: &[Arm], earlier: usize, prior_error: f32) -> usize {
    let live = arms.iter().enumerate().filter(|it| it.1.is_live);
    let leads = live.map(|(index, arm)| (index, arm.lead(&arms[earlier], prior_error).mean));
    leads.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(earlier, |it| it.0)
}

impl Arm {
    /// By the differences deal by deal, which vary far less than the values do.
    fn lead(&self, leader: &Arm, prior_error: f32) -> Lead {
        /// The variance of a difference is taken to be this, with the weight of one deal.
        const USUAL_VARIANCE: f64 = 1.0;
        let differences = self.values.iter().zip(&leader.values).map(|(a, b)| f64::from(a - b));
        let (count, sum, squares) = differences
            .fold((0.0, 0.0, 0.0), |(count, sum, squares), it| {
                (count + 1.0, sum + it, squares + it * it)
            });
        let observed = sum / f64::max(count, 1.0);
        let variance = (squares - observed * sum + USUAL_VARIANCE) / f64::max(count, 1.0);
        let (precision, prior_precision) = ((count / variance) as f32, prior_error.powi(-2));
        let (observed, total) = (observed as f32, precision + prior_precision);
        let mean = (precision * observed + prior_precision * (self.prior - leader.prior)) / total;
        Lead { observed, mean, deviation: total.sqrt().recip() }
    }
}

impl<G: GeneralGame> Rollouts<'_, G> {
    /// The searcher's value in one game after `first`. Rollouts with the same `luck` draw the same
    /// numbers for each seat. `None` if the work is spent first.
    fn value(&mut self, position: &G, first: G::Move, luck: u64, work: &mut Work) -> Option<f32> {
        let (mut game, mut mv, mut key, mut choices) = (position.clone(), first, Some(0), 0);
        let mut rngs: [Rng; MAX_SEATS + 1] = std::array::from_fn(|it| Rng::new(luck ^ it as u64));
        self.path.clear();
        self.odds.clear();
        let mut value = 0.0;
        for _ in 0..MOST_PLIES {
            if work.is_spent() {
                return None;
            }
            key = key.map(|key| Sight::of(&game, mv, self.seat).after(key));
            self.judge.inputs.play(&mut game, mv);
            work.nodes += 1;
            if let Some(payoffs) = game.payoffs() {
                value = self.judge.scale.values(&payoffs)[self.seat.0];
                break;
            }
            self.moves.clear();
            game.moves(&mut self.moves);
            let (Turn::Seat(seat), 2..) = (game.turn(), self.moves.len()) else {
                let Some(only) = rngs[MAX_SEATS].pick_general(&game, &self.moves) else { break };
                mv = only;
                continue;
            };
            self.judge.policy(self.network, &game, &self.moves);
            choices += usize::from(seat == self.seat);
            if choices > HORIZON && self.network.rows.len() > MAX_SEATS {
                value = self.judge.own_value(self.network);
                break;
            }
            let own_key = key.filter(|_| seat == self.seat);
            let logits = &mut self.judge.logits;
            logits.iter_mut().for_each(|logit| *logit *= self.sharpness);
            if let Some(own_key) = own_key {
                match self.states.get(&own_key) {
                    Some(state) => logits.iter_mut().zip(&state.offsets).for_each(|(a, b)| *a += b),
                    None => key = None,
                }
            }
            softmax(logits);
            let index = draw(logits.iter().map(|&it| it.into()), &mut rngs[seat.0]);
            if let Some(own_key) = own_key {
                self.path.push((own_key, index, self.odds.len()));
                self.odds.extend(&*logits);
            }
            mv = self.moves[index];
        }
        self.improve(value);
        Some(value)
    }

    fn improve(&mut self, value: f32) {
        for &(key, chosen, first) in self.path.iter().rev() {
            let odds = self.odds.drain(first..);
            if self.states.len() == MOST_STATES && !self.states.contains_key(&key) {
                continue;
            }
            let state = self.states.entry(key).or_default();
            if state.visits > 0.0 {
                state.offsets.resize(odds.len(), 0.0);
                let step = OWN_STEP * (value - state.mean);
                for ((index, offset), odds) in state.offsets.iter_mut().enumerate().zip(odds) {
                    *offset += step * (f32::from(index == chosen) - odds);
                }
            }
            state.visits += 1.0;
            state.mean += (value - state.mean) / state.visits.min(OWN_MEMORY);
        }
    }
}
