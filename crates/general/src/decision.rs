use std::time::Duration;

use anyply_game_core::{GeneralGame, Rng, SeatView, Turn};
use anyply_search::{Limits, SearchError};

/// An algorithm that chooses a move from what one seat has seen.
pub trait GeneralSearch<G: GeneralGame>: Send {
    /// Chooses a move for the seat of `view`. However soon it is stopped, the move is legal.
    fn choose(
        &mut self,
        view: &SeatView<G>,
        limits: &Limits,
    ) -> Result<Decision<G::Move>, SearchError>;

    /// Forgets earlier searches. Every random choice from now on comes from `seed`.
    fn reset(&mut self, seed: u64);
}

/// What a [`GeneralSearch`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<M> {
    /// The move to play, drawn from the mix.
    pub best: M,
    /// Every legal move, the most likely first, and then by payoff.
    pub candidates: Vec<Candidate<M>>,
    /// The plies that it looked ahead, in a search that has a depth; else 0.
    pub depth: u32,
    /// The moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// Which search this is, in a few words.
    pub algorithm: &'static str,
}

/// A legal move in a [`Decision`].
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// How often it is played here.
    pub probability: f64,
    /// The seat's expected payoff after it, if that was estimated.
    pub payoff: Option<f64>,
    /// The simulations that began with it.
    pub visits: u64,
}

impl<M: Copy> Candidate<M> {
    /// A move of which nothing is known, and which is never played.
    pub fn new(mv: M) -> Self {
        Candidate { mv, probability: 0.0, payoff: None, visits: 0 }
    }
}

impl<M: Copy> Decision<M> {
    /// Draws one of `candidates`, in proportion to their probabilities; evenly if all are 0.
    pub fn draw(mut candidates: Vec<Candidate<M>>, algorithm: &'static str, rng: &mut Rng) -> Self {
        let total: f64 = candidates.iter().map(|it| it.probability).sum();
        let even = 1.0 / candidates.len() as f64;
        for candidate in &mut candidates {
            candidate.probability = if total > 0.0 { candidate.probability / total } else { even };
        }
        let best = candidates[draw(candidates.iter().map(|it| it.probability), rng)].mv;
        let payoff = |it: &Candidate<M>| it.payoff.unwrap_or(f64::NEG_INFINITY);
        candidates.sort_by(|a, b| {
            b.probability.total_cmp(&a.probability).then(payoff(b).total_cmp(&payoff(a)))
        });
        Decision { best, candidates, depth: 0, nodes: 0, elapsed: Duration::ZERO, algorithm }
    }
}

/// The index of one of `probabilities`, which add up to 1.
#[inline]
pub(crate) fn draw(probabilities: impl Iterator<Item = f64>, rng: &mut Rng) -> usize {
    let (mut ticket, mut last_possible) = (rng.fraction(), 0);
    for (index, probability) in probabilities.enumerate().filter(|it| it.1 > 0.0) {
        (ticket, last_possible) = (ticket - probability, index);
        if ticket < 0.0 {
            break;
        }
    }
    last_possible
}

/// A candidate for each move that the seat of `view` may choose. Never empty.
pub(crate) fn candidates<G: GeneralGame>(
    view: &SeatView<G>,
) -> Result<Vec<Candidate<G::Move>>, SearchError> {
    match (view.turn(), view.legal_moves()) {
        (Some(Turn::Chance(_)), _) => Err(SearchError::ChanceToMove),
        (Some(Turn::Seat(seat)), _) if seat != view.seat() => Err(SearchError::OutOfTurn),
        (_, []) => Err(SearchError::GameOver),
        (_, moves) => Ok(moves.iter().copied().map(Candidate::new).collect()),
    }
}
