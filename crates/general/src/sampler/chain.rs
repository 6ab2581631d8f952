//! Finds one game that fits a view by local search, and walks from there by Metropolis-Hastings.

use anyply_game_core::{GeneralGame, MAX_SEATS, Rng};

use super::World;
use super::replay::{Replayer, Trial, Unseen};

/// The steps between two draws.
const THINNING: usize = 4;
/// The steps before the first draw, for each unseen move.
const BURN_IN: usize = 4;
/// The search goes back after this many tries without progress for each unseen move, and each time
/// waits longer.
const PATIENCE: usize = 10;
/// A step swaps at most two to this power of pairs.
const MOST_SWAP_DOUBLINGS: usize = 4;

pub(super) struct Chain<G: GeneralGame> {
    first_guess: Vec<G::Move>,
    /// The latest game, and room for the next.
    trials: Option<[Trial<G>; 2]>,
    tries: usize,
    restarts: usize,
    steps: usize,
}

impl<G: GeneralGame> Chain<G> {
    pub fn new(first_guess: Vec<G::Move>) -> Self {
        Chain { first_guess, trials: None, tries: 0, restarts: 0, steps: 0 }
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
                false => (guess_at_cause(latest, next, replayer, rng), Unseen::Mend),
            };
            branch(latest, next, fork, replayer, unseen, rng);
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
    ) -> &World<G> {
        let [latest, next] = self.trials.as_mut().expect("a game has been found");
        let unseen = latest.forks.len();
        let steps = THINNING.max((BURN_IN * unseen).saturating_sub(self.steps));
        for _ in 0..steps {
            if unseen == 0 || stop(replayer.nodes) {
                break;
            }
            self.steps += 1;
            let (fork, unseen) = propose(latest, next, &replayer.unseen, rng);
            if unseen == Unseen::Keep && next.world.moves == latest.world.moves {
                replayer.nodes += 1;
                continue;
            }
            branch(latest, next, fork, replayer, unseen, rng);
            // A redraw follows the odds itself. The other proposals are symmetric.
            let ratio = next.plies.iter().zip(&latest.plies).skip(replayer.unseen[fork]).map(
                |(new, old)| match unseen {
                    Unseen::Redraw => new.possible / old.possible,
                    _ => new.made / old.made,
                },
            );
            if next.is_whole && rng.fraction() < ratio.product() {
                std::mem::swap(latest, next);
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
    if unseen == Unseen::Redraw {
        next.world.moves.clone_from(&latest.world.moves);
    }
    next.world.position.clone_from(&latest.forks[fork]);
    next.forks.clear();
    next.forks.extend_from_slice(&latest.forks[..fork]);
    next.plies.clear();
    next.plies.extend_from_slice(&latest.plies[..replayer.unseen[fork]]);
    replayer.replay(next, unseen, rng);
}

/// Gives `next` the moves of `latest` with a random change. Returns the first fork that it touches,
/// and how to go on from there.
fn propose<G: GeneralGame>(
    latest: &Trial<G>,
    next: &mut Trial<G>,
    unseen: &[usize],
    rng: &mut Rng,
) -> (usize, Unseen) {
    let moves = &mut next.world.moves;
    moves.clone_from(&latest.world.moves);
    // The last fork may be where the game stopped fitting, and have no move.
    let forks = unseen[..latest.forks.len()].partition_point(|&ply| ply < moves.len());
    // Recent secrets matter most, and are the cheapest to replay.
    let recent = forks.saturating_sub(1 + rng.bits().trailing_ones() as usize);
    let mut fork = if rng.below(4) == 0 { recent } else { rng.below(forks) };
    match rng.below(8) {
        kind if kind == 0 || forks == 0 => return (fork, Unseen::Redraw),
        kind @ 1..4 => {
            let legal = latest.forks[fork].legal_moves();
            let Some(&other) = legal.get(rng.below(legal.len())) else {
                return (fork, Unseen::Keep);
            };
            // A card that is dealt elsewhere may later be passed or discarded unseen.
            let plies = if kind == 1 { &unseen[fork..=fork] } else { &unseen[fork..forks] };
            exchange(moves, plies, other);
        }
        _ => {
            fork = forks - 1;
            for _ in 0..1 << rng.below(MOST_SWAP_DOUBLINGS + 1) {
                let (a, b) = (rng.below(forks), rng.below(forks));
                moves.swap(unseen[a], unseen[b]);
                fork = fork.min(a).min(b);
            }
        }
    }
    (fork, Unseen::Keep)
}

/// Like [`propose`], for a game that stops fitting. If it stops at a move that was seen, such as a
/// card, that move is often what an unseen ply should have been, or should not.
fn guess_at_cause<G: GeneralGame>(
    latest: &Trial<G>,
    next: &mut Trial<G>,
    replayer: &Replayer<G>,
    rng: &mut Rng,
) -> usize {
    let sight = replayer.view.sights().get(latest.plies.len()).filter(|_| rng.below(2) == 0);
    let Some((by, Some(seen))) = sight.map(|sight| (sight.by, sight.mv)) else {
        let (fork, unseen) = propose(latest, next, &replayer.unseen, rng);
        if unseen == Unseen::Redraw {
            next.world.moves.truncate(replayer.unseen[fork]);
        }
        return fork;
    };
    let (moves, unseen) = (&mut next.world.moves, &replayer.unseen[..latest.forks.len()]);
    moves.clone_from(&latest.world.moves);
    let equal = Vec::from_iter((0..unseen.len()).filter(|&fork| moves[unseen[fork]] == seen));
    let holder = equal.get(rng.below(equal.len())).copied();
    if let Some(fork) = holder.filter(|_| by.is_chance()) {
        let legal = latest.forks[fork].legal_moves();
        exchange(moves, &unseen[fork..], legal[rng.below(legal.len())]);
        return fork;
    }
    let is_for_mover = |&fork: &usize| replayer.view.sights()[unseen[fork]].by.seat() == by.seat();
    let mut forks = std::iter::repeat_with(|| rng.below(unseen.len()));
    let fork = forks.by_ref().take(MAX_SEATS).find(is_for_mover).or_else(|| forks.next());
    let fork = fork.expect("the draws never end");
    match holder {
        Some(holder) => moves.swap(unseen[holder], unseen[fork]),
        None => moves[unseen[fork]] = seen,
    }
    fork.min(holder.unwrap_or(fork))
}

/// Puts `other` in the first of `plies`, and swaps it with the move that was there in the rest.
fn exchange<M: Copy + Eq>(moves: &mut [M], plies: &[usize], other: M) {
    let first = moves[plies[0]];
    for &ply in plies {
        if moves[ply] == first {
            moves[ply] = other;
        } else if moves[ply] == other {
            moves[ply] = first;
        }
    }
}
