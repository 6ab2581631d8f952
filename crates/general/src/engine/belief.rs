//! Which of the games that fit a view are likely, given what the other seats chose.

use anyply_game_core::{GeneralGame, Moves, Rng, SeatView, Turn};

use crate::decision::draw;
use crate::knob;
use crate::learned::{Judge, Network, softmax};
use crate::work::Work;
use crate::{Sampler, World};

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

    /// One of a few worlds from the sampler, by their likelihoods. They become more as the search goes on,
    /// so that it tends to the posterior. The judge is left in that world.
    pub fn draw(
        &mut self,
        network: &Network,
        judge: &mut Judge,
        work: &mut Work,
        rng: &mut Rng,
    ) -> Option<G> {
        self.draws += 1;
        let count = if self.infers {
            (knob!("K", 2.0) as usize + self.draws.isqrt() / knob!("KD", 4.0) as usize).min(32)
        } else {
            1
        };
        let mut chosen: Option<(f32, World<G>)> = None;
        for _ in 0..count {
            let (likelihood, world) = if let Some(listed) =
                self.sampler.listed().filter(|_| self.infers)
            {
                let index = draw(listed.iter().map(|it| it.1), rng);
                self.known.resize(listed.len(), None);
                let world = &listed[index].0;
                let weigh =
                    || log_likelihood(self.view, world, (network, judge), &mut self.moves, work);
                (*self.known[index].get_or_insert_with(weigh), world)
            } else {
                let world = work.draw(self.sampler, rng)?;
                let mut weigh =
                    || log_likelihood(self.view, world, (network, judge), &mut self.moves, work);
                (if count > 1 { weigh() } else { 0.0 }, world)
            };
            // The highest of these is a draw in proportion to the likelihoods (Gumbel's trick).
            let ticket = likelihood - (-(rng.fraction() as f32).max(f32::MIN_POSITIVE).ln()).ln();
            if chosen.as_ref().is_none_or(|best| ticket > best.0) {
                chosen = Some((ticket, world.clone()));
            }
            if work.is_spent() {
                break;
            }
        }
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

/// Other players are not our policy, so any move keeps a share of its odds.
fn log_likelihood<G: GeneralGame>(
    view: &SeatView<G>,
    world: &World<G>,
    (network, judge): (&Network, &mut Judge),
    moves: &mut Moves<G::Move>,
    work: &mut Work,
) -> f32 {
    let (mut game, mut sum) = (view.start().clone(), 0.0);
    let tremble = knob!("TREMBLE", 0.25);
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
                let odds = (1.0 - tremble) * judge.logits[index] + tremble * even;
                // The sampler has given an unseen choice even odds already.
                sum += if sight.mv.is_some() { odds } else { odds / even }.ln();
            }
        }
        judge.inputs.play(&mut game, mv);
    }
    work.nodes += world.moves.len() as u64;
    sum
}
