//! Finds one game that fits a view by local search, and walks from there by Metropolis-Hastings.

use anyply_game_core::{GeneralGame, Rng};

use super::replay::{Replayer, Trial, Unseen};
use super::{World, proposals};

/// The steps between two draws.
const THINNING: usize = 3;
/// The search goes back after this many tries without progress for each unseen move, and each time
/// waits longer.
const PATIENCE: usize = 5;

/// Gives the logarithm of a further weight for a world.
pub(crate) type Weigh<'a, G> = &'a mut dyn FnMut(&World<G>) -> f32;

pub(super) struct Chain<G: GeneralGame> {
    first_guess: Vec<G::Move>,
    /// The latest game, and room for the next.
    trials: Option<[Trial<G>; 2]>,
    /// What a [`Weigh`] gave the latest game.
    log_weight: Option<f32>,
    tries: usize,
    restarts: usize,
}

impl<G: GeneralGame> Chain<G> {
    pub fn new(first_guess: Vec<G::Move>) -> Self {
        Chain { first_guess, trials: None, log_weight: None, tries: 0, restarts: 0 }
    }

    pub fn into_moves(self) -> Vec<G::Move> {
        self.trials.map_or(self.first_guess, |[latest, _]| latest.world.moves)
    }

    /// About how many games would have to be tried, to list all that fit.
    pub fn branches(&self) -> f64 {
        let plies = self.trials.iter().flat_map(|[latest, _]| &latest.plies);
        plies.map(|odds| odds.possible / odds.made).product()
    }

    /// Looks for a game that fits, unless it has one. Returns false if it is stopped first.
    pub fn find(
        &mut self,
        replayer: &mut Replayer<G>,
        rng: &mut Rng,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> bool {
        let [latest, next] = self.trials.get_or_insert_with(|| {
            let moves = std::mem::take(&mut self.first_guess);
            let world = World { moves, position: replayer.view.start().clone() };
            let mut trial = Trial { world, plies: Vec::new(), forks: Vec::new(), is_whole: false };
            replayer.replay(&mut trial, Unseen::Mend, rng);
            [trial.clone(), trial]
        });
        while !latest.is_whole {
            // With no unseen move to change, the rules do not repeat themselves.
            if latest.forks.is_empty() || stop(replayer.nodes) {
                return false;
            }
            self.tries += 1;
            let is_stuck = self.tries > PATIENCE * latest.forks.len() * (self.restarts + 1);
            let (fork, unseen) = match is_stuck {
                true => (rng.below(latest.forks.len()), Unseen::Redraw),
                false => (proposals::towards_fit(latest, next, replayer, rng), Unseen::Mend),
            };
            branch(latest, next, fork, replayer, unseen, rng);
            if is_stuck && !next.is_whole {
                next.world.moves.truncate(next.plies.len());
            }
            if is_stuck || next.plies.len() > latest.plies.len() {
                (self.tries, self.restarts) = (0, self.restarts + usize::from(is_stuck));
            }
            if is_stuck || next.plies.len() >= latest.plies.len() {
                std::mem::swap(latest, next);
            }
        }
        true
    }

    /// The next draw, once a game has been found.
    pub fn walk(
        &mut self,
        replayer: &mut Replayer<G>,
        rng: &mut Rng,
        stop: &mut dyn FnMut(u64) -> bool,
        weigh: Weigh<G>,
    ) -> &World<G> {
        let [latest, next] = self.trials.as_mut().expect("a game has been found");
        for _ in 0..THINNING {
            if latest.forks.is_empty() || stop(replayer.nodes) {
                break;
            }
            let (fork, unseen) = proposals::at_random(latest, next, replayer, rng);
            if unseen == Unseen::Keep && next.world.moves == latest.world.moves {
                replayer.nodes += 1;
                continue;
            } else if unseen == Unseen::Redraw && replayer.has_unseen_facts {
                branch(latest, next, fork, replayer, Unseen::Measure, rng);
                std::mem::swap(latest, next);
            }
            branch(latest, next, fork, replayer, unseen, rng);
            // A redraw follows the odds itself. The other proposals are symmetric.
            let plies = next.plies.iter().zip(&latest.plies).skip(replayer.unseen[fork]);
            let ratio = plies.map(|(new, old)| match unseen {
                Unseen::Redraw => new.possible / old.possible,
                _ => new.made / old.made,
            });
            if next.is_whole && rng.fraction() < ratio.product() {
                // The further weight is costly, so it gets a test of its own (delayed acceptance).
                let old = *self.log_weight.get_or_insert_with(|| weigh(&latest.world));
                let new = weigh(&next.world);
                if rng.fraction() < f64::from(new - old).exp() {
                    self.log_weight = Some(new);
                    std::mem::swap(latest, next);
                }
            }
        }
        &latest.world
    }
}

/// Plays the moves of `next`, which are those of `latest` before the unseen ply `fork`.
fn branch<G: GeneralGame>(
    latest: &Trial<G>,
    next: &mut Trial<G>,
    fork: usize,
    replayer: &mut Replayer<G>,
    unseen: Unseen,
    rng: &mut Rng,
) {
    if matches!(unseen, Unseen::Redraw | Unseen::Measure) {
        next.world.moves.clone_from(&latest.world.moves);
    }
    next.world.position.clone_from(&latest.forks[fork]);
    next.forks.clear();
    next.forks.extend_from_slice(&latest.forks[..fork]);
    next.plies.clear();
    next.plies.extend_from_slice(&latest.plies[..replayer.unseen[fork]]);
    replayer.replay(next, unseen, rng);
}
