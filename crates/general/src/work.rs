use std::time::Duration;

use anyply_game_core::{GeneralGame, Moves, Payoffs, Rng};
use anyply_search::Limits;
use anyply_search::toolkit::Budget;

use crate::{Decision, Sampler, World};

/// A playout that goes on this long is given up.
pub(crate) const MOST_PLIES: usize = 2_000;

/// Counts a search's moves, and tells when it must end.
pub(crate) struct Work {
    /// With a time or a number of nodes, and no clock.
    pub limits: Limits,
    budget: Budget,
    pub nodes: u64,
}

impl Work {
    /// Within `limits`, or within `usual` time if those would never end a search without a depth.
    pub fn new(limits: &Limits, usual: Duration) -> Self {
        let mut limits = limits.clone();
        // These searches can stop at any moment, so they take a clock's share as a fixed time.
        let share = limits.clock.take().map(|clock| clock.share());
        limits.time = limits.time.into_iter().chain(share).min();
        if limits.nodes.is_none() && limits.time.is_none() {
            limits.time = Some(usual);
        }
        Work { budget: Budget::new(&limits), limits, nodes: 0 }
    }

    #[inline]
    pub fn is_spent(&mut self) -> bool {
        self.budget.is_spent(self.nodes)
    }

    /// A world from `sampler`, unless the work is spent before it has one. A chain heeds `weigh`.
    #[inline]
    pub fn draw<'a, G: GeneralGame>(
        &mut self,
        sampler: &'a mut Sampler<G>,
        rng: &mut Rng,
        weigh: &mut dyn FnMut(&World<G>) -> f32,
    ) -> Option<&'a World<G>> {
        let others = self.nodes.wrapping_sub(sampler.nodes());
        let stop = &mut |nodes| self.budget.is_spent(others.wrapping_add(nodes));
        let (world, nodes) = sampler.draw_weighted(rng, stop, weigh);
        self.nodes = others.wrapping_add(nodes) + 1;
        world
    }

    /// Plays at random to the end, unless the game is too long or the work is spent.
    #[inline]
    pub fn playout<G: GeneralGame>(
        &mut self,
        game: &mut G,
        moves: &mut Moves<G::Move>,
        rng: &mut Rng,
    ) -> Option<Payoffs> {
        for _ in 0..MOST_PLIES {
            if let Some(payoffs) = game.payoffs() {
                return Some(payoffs);
            } else if self.is_spent() {
                return None;
            }
            moves.clear();
            game.moves(moves);
            game.apply(rng.pick_general(game, moves)?);
            self.nodes += 1;
        }
        game.evaluate()
    }

    /// `decision`, with this work.
    pub fn finish<M>(&self, decision: Decision<M>) -> Decision<M> {
        Decision { nodes: self.nodes, elapsed: self.budget.elapsed(), ..decision }
    }
}
