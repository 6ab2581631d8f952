//! A whole game in sequence form.

use std::sync::Arc;

use anyply_game_core::{GeneralGame, History, Seat};
use anyply_search::Limits;
use anyply_search::toolkit::Budget;

use super::error::TreeError;
use super::payoff_matrix::PayoffMatrix;
use super::size;
use super::treeplex::Treeplex;
use super::walk::{Step, Walk};

/// Estimates are rough, so a game is given the benefit of this factor.
const ESTIMATE_MARGIN: f64 = 2.0;

/// Every history of a [`GeneralGame`], ready to [`solve`](GameTree::solve), or to
/// [`measure`](GameTree::measure) a strategy in.
#[doc(alias("sequence form", "CFR"))]
#[derive(Debug)]
pub struct GameTree {
    pub(super) seats: Arc<[Treeplex]>,
    pub(super) matrices: Vec<PayoffMatrix>,
    trail: Vec<Step>,
    histories: u64,
    is_constant_sum: bool,
    pub(super) payoff_range: f64,
}

impl GameTree {
    /// No tree has more histories, since they would not fit in memory.
    pub const MAX_HISTORIES: u64 = 200_000_000;

    /// Walks the game from `start`, unless it has more than `max_histories`. Of the `limits`, only
    /// time and signals count.
    pub fn build<G: GeneralGame>(
        start: &G,
        max_histories: u64,
        limits: &Limits,
    ) -> Result<Self, TreeError> {
        Self::build_with_progress(start, max_histories, limits, &mut |_| {})
    }

    /// The same, and calls `progress` now and then with the number of histories so far.
    pub fn build_with_progress<G: GeneralGame>(
        start: &G,
        max_histories: u64,
        limits: &Limits,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Self, TreeError> {
        let (max_histories, mut budget) =
            (max_histories.min(Self::MAX_HISTORIES), time_budget(limits));
        let estimate = size::estimate(start, max_histories, &mut budget)?;
        if estimate > ESTIMATE_MARGIN * max_histories as f64 {
            return Err(TreeError::TooLarge { estimate: Some(estimate), limit: max_histories });
        }
        Self::from_walk(Walk::through(start, max_histories, &mut budget, progress)?, limits)
    }

    fn from_walk(walk: Walk, limits: &Limits) -> Result<Self, TreeError> {
        let Walk { seats, leaves, trail, histories } = walk;
        let sequences: Vec<_> = seats.iter().map(Treeplex::sequences).collect();
        let matrix = |seat| match limits.is_stopped() {
            true => Err(TreeError::Stopped),
            false => Ok(PayoffMatrix::new(&leaves, seat, &sequences)),
        };
        let matrices = (0..seats.len()).map(matrix).collect::<Result<_, _>>()?;
        let payoffs = || leaves.payoffs.chunks(seats.len());
        let ranges = (0..seats.len()).map(|seat| range(payoffs().map(|it| it[seat])));
        let payoff_range = ranges.fold(0.0, f64::max);
        let is_constant_sum = range(payoffs().map(|it| it.iter().sum())) <= 1e-9 * payoff_range;
        let seats = seats.into();
        Ok(GameTree { seats, matrices, trail, histories, is_constant_sum, payoff_range })
    }

    /// The number of nodes, with those of chance and the ends of the game.
    pub fn histories(&self) -> u64 {
        self.histories
    }

    /// The number of views in which a seat is to move.
    pub fn information_states(&self) -> usize {
        self.seats.iter().map(|seat| seat.states.len()).sum()
    }

    /// The number of those in which it has more than one move.
    pub fn choices(&self) -> usize {
        self.seats.iter().map(|seat| seat.choices.len()).sum()
    }

    /// The most that two payoffs of one seat differ by.
    pub fn payoff_range(&self) -> f64 {
        self.payoff_range
    }

    /// Whether CFR is sure to approach an equilibrium: with one seat, or with two of which one wins
    /// what the other loses.
    pub fn is_sure_to_converge(&self) -> bool {
        self.seats.len() == 1 || self.seats.len() == 2 && self.is_constant_sum
    }

    /// A history in each information state with more than one move, seat by seat, and the seat to
    /// move. `start` is the one that the tree was built from.
    pub fn choice_histories<G: GeneralGame>(
        &self,
        start: &G,
    ) -> impl Iterator<Item = (Seat, History<G>)> {
        self.seats.iter().enumerate().flat_map(move |(seat, treeplex)| {
            let choices = treeplex.states.iter().filter(|state| state.first.is_some());
            choices.map(move |state| (Seat(seat), Step::replay(&self.trail, state.history, start)))
        })
    }

    /// The size of the payoff matrices, which the work of an iteration follows.
    pub(super) fn entries(&self) -> usize {
        self.matrices.iter().map(PayoffMatrix::entries).sum()
    }

    pub(super) fn reaches(&self, policies: &[Vec<f64>]) -> Vec<Vec<f64>> {
        self.seats.iter().zip(policies).map(|(seat, policy)| seat.reach(policy)).collect()
    }

    /// The reaches when each choice is made at random with probability `tremble`.
    pub(super) fn trembling_reaches(&self, policies: &[Vec<f64>], tremble: f64) -> Vec<Vec<f64>> {
        let seats = self.seats.iter().zip(policies);
        seats.map(|(seat, policy)| seat.reach(&seat.trembling(policy, tremble))).collect()
    }
}

/// A budget that heeds only time and signals.
pub(super) fn time_budget(limits: &Limits) -> Budget {
    let mut limits = limits.clone();
    limits.nodes = None;
    Budget::new(&limits)
}

fn range(values: impl Iterator<Item = f64>) -> f64 {
    let widen = |(low, high): (f64, f64), it: f64| (low.min(it), high.max(it));
    let (low, high) = values.fold((f64::INFINITY, f64::NEG_INFINITY), widen);
    high - low
}
