//! Which of the games that fit a view are likely, given what the other seats chose.

use anyply_game_core::{GeneralGame, Moves, Rng, SeatView, Turn};

use crate::decision::draw;
use crate::learned::{Judge, Network, softmax};
use crate::work::Work;
use crate::{Sampler, World};

/// A draw is one of at most and at least this many worlds.
const MOST_TRIED: usize = 32;
const FEWEST_TRIED: usize = 3;
/// The share of its moves that another seat is taken to make at random, since it is not our policy.
const TREMBLE: f32 = 0.25;

/// Draws worlds by how likely the policy makes the other seats' choices in them.
pub(super) struct Belief<'a, G: GeneralGame> {
    view: &'a SeatView<G>,
    sampler: &'a mut Sampler<G>,
    /// Whether any other seat has chosen, and the network has an opinion of it.
    infers: bool,
    /// The log-likelihood of each world, if the sampler has listed them, once it has been needed.
    known: Vec<Option<f32>>,
    moves: Moves<G::Move>,
    draws: usize,
}

impl<'a, G: GeneralGame> Belief<'a, G> {
    pub fn new(view: &'a SeatView<G>, sampler: &'a mut Sampler<G>, is_trained: bool) -> Self {
        let is_by_other = |by| matches!(by, Turn::Seat(seat) if seat != view.seat());
        let infers = is_trained && view.sights().iter().any(|sight| is_by_other(sight.by));
        Belief { view, sampler, infers, known: Vec::new(), moves: Moves::new(), draws: 0 }
    }

    /// The position of a world from the posterior. The judge is left in that world.
    ///
    /// A chain walks the posterior itself. Of other samplers it takes one of a few worlds, by their
    /// likelihoods; they become more as the search goes on.
    pub fn draw(
        &mut self,
        network: &Network,
        judge: &mut Judge,
        work: &mut Work,
        rng: &mut Rng,
    ) -> Option<G> {
        let Belief { view, sampler, infers, known, moves, draws } = self;
        *draws += 1;
        let mut replays = 0;
        let mut weigh = |world: &World<G>| {
            replays += u64::from(*infers);
            if *infers { log_likelihood(view, world, (network, judge), moves) } else { 0.0 }
        };
        let count = (FEWEST_TRIED + draws.isqrt() / 4).min(MOST_TRIED);
        let mut chosen: Option<(f32, World<G>)> = None;
        let mut left = if *infers && !sampler.walks() { count } else { 1 };
        for _ in 0..MOST_TRIED {
            let (likelihood, world) = if let Some(listed) = sampler.listed() {
                let index = draw(listed.iter().map(|it| it.1), rng);
                known.resize(listed.len(), None);
                // One that has been weighed before costs nothing.
                left += usize::from(*infers && known[index].is_some());
                let world = &listed[index].0;
                (*known[index].get_or_insert_with(|| weigh(world)), world)
            } else if sampler.walks() {
                (0.0, work.draw(sampler, rng, &mut weigh)?)
            } else {
                let world = work.draw(sampler, rng, &mut weigh)?;
                (weigh(world), world)
            };
            // The highest of these is a draw in proportion to the likelihoods (Gumbel's trick).
            let ticket = likelihood - (-(rng.fraction() as f32).max(f32::MIN_POSITIVE).ln()).ln();
            if chosen.as_ref().is_none_or(|best| ticket > best.0) {
                chosen = Some((ticket, world.clone()));
            }
            left -= 1;
            if left == 0 {
                break;
            }
        }
        work.nodes += replays * view.sights().len() as u64;
        let (_, world) = chosen?;
        if judge.inputs.has_memory() {
            let mut game = self.view.start().clone();
            judge.inputs.rewind(0);
            world.moves.iter().for_each(|&mv| judge.inputs.play(&mut game, mv));
            work.nodes += world.moves.len() as u64;
        }
        Some(world.position)
    }
}

fn log_likelihood<G: GeneralGame>(
    view: &SeatView<G>,
    world: &World<G>,
    (network, judge): (&Network, &mut Judge),
    moves: &mut Moves<G::Move>,
) -> f32 {
    let (mut game, mut sum) = (view.start().clone(), 0.0);
    judge.inputs.rewind(0);
    for (&mv, sight) in world.moves.iter().zip(view.sights()) {
        if matches!(sight.by, Turn::Seat(seat) if seat != view.seat()) {
            moves.clear();
            game.moves(moves);
            if let Some(index) =
                moves.iter().position(|&other| other == mv).filter(|_| moves.len() > 1)
            {
                judge.policy(network, &game, moves);
                softmax(&mut judge.logits);
                let even = (moves.len() as f32).recip();
                let odds = (1.0 - TREMBLE) * judge.logits[index] + TREMBLE * even;
                // The sampler has given an unseen choice even odds already.
                sum += if sight.mv.is_some() { odds } else { odds / even }.ln();
            }
        }
        judge.inputs.play(&mut game, mv);
    }
    sum
}
