//! What every seat plays in every information state.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use anyply_game_core::{GeneralGame, History, Seat, SeatView, key_of};

use super::treeplex::Treeplex;
use super::{GameTree, Quality};
use crate::Candidate;

/// Payoffs are expected against opponents who move at random this often, so that there is one even
/// where they never go.
const TREMBLE: f64 = 1e-6;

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
