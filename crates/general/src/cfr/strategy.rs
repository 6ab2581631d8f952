//! What every seat plays in every information state.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use anyply_game_core::{GeneralGame, History, Seat, SeatView, key_of};
use anyply_search::Limits;
use anyply_search::time::Instant;

use super::tree::time_budget;
use super::treeplex::Treeplex;
use super::{GameTree, Goal, Quality};
use crate::Candidate;

/// Payoffs are expected against opponents who move at random this often, so that there is one even
/// where they never go.
const TREMBLE: f64 = 1e-6;
/// The exploitability that `engine` aims for, as a share of the range of payoffs.
const ENGINE_TARGET: f64 = 2e-5;
/// With more than this share, it would rather search.
const ENGINE_TOLERANCE: f64 = 5e-3;
/// The same when the time ran out, since with more time it would do better.
const HURRIED_TOLERANCE: f64 = 3e-4;
/// Its iterations times the entries of the payoff matrices are at most this.
const ENGINE_WORK: u64 = 300_000_000;
const ENGINE_MAX_ITERATIONS: u64 = 10_000;

/// A mix of moves for each information state of one game.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Strategy {
    seats: Arc<[Treeplex]>,
    policies: Vec<Vec<f64>>,
    /// For each sequence, the seat's expected payoff once it is played.
    payoffs: Vec<Vec<f64>>,
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("seats", &self.seats.len()).finish_non_exhaustive()
    }
}

impl Strategy {
    pub(super) fn new(tree: &GameTree, policies: Vec<Vec<f64>>) -> Self {
        let reaches = tree.trembling_reaches(&policies, TREMBLE);
        let payoffs = |(seat, policy): (usize, &Vec<f64>)| {
            let (treeplex, matrix) = (&tree.seats[seat], &tree.matrices[seat]);
            let values = treeplex.back_up(policy, matrix.earnings(&reaches));
            let weights = treeplex.back_up(policy, matrix.endings(&reaches));
            values.into_iter().zip(weights).map(|(value, weight)| value / weight).collect()
        };
        let payoffs = policies.iter().enumerate().map(payoffs).collect();
        Strategy { seats: tree.seats.clone(), policies, payoffs }
    }

    /// The mix of each of the tree's [`choice_histories`](GameTree::choice_histories).
    pub(super) fn mixes(&self) -> impl Iterator<Item = &[f64]> {
        let seats = self.seats.iter().zip(&self.policies);
        seats.flat_map(|(seat, policy)| seat.choices.iter().map(|it| &policy[it.sequences()]))
    }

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

    /// Each legal move of `view`, with its probability and, unless it is forced, the seat's expected
    /// payoff. `None` if the seat is not to move, or the view is not of this game.
    pub fn mix<G: GeneralGame>(&self, view: &SeatView<G>) -> Option<Vec<Candidate<G::Move>>> {
        self.mix_at(view.seat(), view.key(), view.legal_moves())
    }

    /// The same for a seat whose view has this `key` and these legal `moves`.
    pub(crate) fn mix_at<M: Copy + Hash>(
        &self,
        Seat(seat): Seat,
        key: u64,
        moves: &[M],
    ) -> Option<Vec<Candidate<M>>> {
        let treeplex = self.seats.get(seat)?;
        let state = treeplex.find(key)?;
        let keys = treeplex.move_keys(state);
        let candidate = |&mv: &M| {
            let key = key_of(&mv);
            let place = keys.iter().position(|&it| it == key)?;
            let sequence = state.first.map(|first| first as usize + place);
            let probability = sequence.map_or(1.0, |it| self.policies[seat][it]);
            let payoff = sequence.map(|it| self.payoffs[seat][it]).filter(|it| it.is_finite());
            Some(Candidate { probability, payoff, ..Candidate::new(mv) })
        };
        (moves.len() == keys.len()).then(|| moves.iter().map(candidate).collect())?
    }
}

impl GameTree {
    /// The strategy of any player. `ask` is given each of the
    /// [`choice_histories`](GameTree::choice_histories), and returns a weight for each legal move
    /// there, in order. It must show the player no more than the seat's view.
    ///
    /// # Panics
    ///
    /// If the number of weights is wrong.
    pub fn strategy_of<G: GeneralGame, E>(
        &self,
        start: &G,
        mut ask: impl FnMut(Seat, &History<G>) -> Result<Vec<f64>, E>,
    ) -> Result<Strategy, E> {
        let mut weights = vec![vec![1.0]; self.seats.len()];
        let choices = self.seats.iter().flat_map(|seat| &seat.choices);
        for ((seat, history), choice) in self.choice_histories(start).zip(choices) {
            let mix = ask(seat, &history)?;
            assert_eq!(mix.len(), choice.sequences().len(), "each legal move needs a weight");
            weights[seat.0].extend(mix);
        }
        let policies = self.seats.iter().zip(weights).map(|(seat, it)| seat.normalised(it));
        Ok(Strategy::new(self, policies.collect()))
    }

    /// The exact values and exploitability of `strategy`.
    ///
    /// # Panics
    ///
    /// If the strategy came from another tree.
    pub fn measure(&self, strategy: &Strategy) -> Quality {
        assert!(Arc::ptr_eq(&self.seats, &strategy.seats), "the strategy is of another tree");
        self.quality(&strategy.policies)
    }
}
