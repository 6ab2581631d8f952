//! Plays a guess at the unseen moves, for as long as it fits the view.

use anyply_game_core::{GeneralGame, Moves, Rng, SeatView, Sight};

use super::World;

/// What a replay does at a ply that was not seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unseen {
    /// Plays the guess, or ends if that does not fit.
    Keep,
    /// Plays the guess if it fits, and else draws a move.
    Mend,
    /// Draws a move.
    Redraw,
}

/// A game as far as it fits.
#[derive(Clone)]
pub(super) struct Trial<G: GeneralGame> {
    /// Its moves go on past `plies`, as guesses for later.
    pub world: World<G>,
    /// The odds of each ply that fits.
    pub plies: Vec<Odds>,
    /// The position before each unseen ply that was reached.
    pub forks: Vec<G>,
    pub is_whole: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Odds {
    /// That of the move that was made.
    pub made: f64,
    /// That of all the moves that [`Unseen::Redraw`] could have made.
    pub possible: f64,
}

pub(super) struct Replayer<G: GeneralGame> {
    pub view: SeatView<G>,
    /// The plies whose moves were not seen.
    pub unseen: Vec<usize>,
    pub nodes: u64,
    moves: Moves<G::Move>,
}

impl<G: GeneralGame> Replayer<G> {
    pub fn new(view: &SeatView<G>) -> Self {
        let unseen = (0..view.sights().len()).filter(|&ply| view.sights()[ply].mv.is_none());
        Replayer { view: view.clone(), unseen: unseen.collect(), nodes: 0, moves: Moves::new() }
    }

    /// Makes `world` the game with these `unseen` moves, which are trusted to fit.
    pub fn fill(&mut self, unseen: &[G::Move], world: &mut World<G>) {
        assert_eq!(unseen.len(), self.unseen.len(), "a resampler gives one move for each unseen");
        let mut unseen = unseen.iter().copied();
        world.moves.clear();
        world
            .moves
            .extend(self.view.sights().iter().filter_map(|it| it.mv.or_else(|| unseen.next())));
        world.position.clone_from(self.view.start());
        world.moves.iter().for_each(|&mv| world.position.apply(mv));
        self.nodes += world.moves.len() as u64;
    }

    /// Plays `trial` on from its position, which is that after its `plies`.
    pub fn replay(&mut self, trial: &mut Trial<G>, unseen: Unseen, rng: &mut Rng) {
        let Trial { world: World { moves: guesses, position }, plies, forks, is_whole } = trial;
        *is_whole = false;
        for ply in plies.len()..self.view.sights().len() {
            let sight = self.view.sights()[ply];
            if sight.mv.is_none() {
                forks.push(position.clone());
            }
            self.nodes += 1;
            let Some(total) = self.list_moves(position, &sight) else { return };
            let possible: f64 = self.moves.iter().map(|&mv| weight(position, &sight, mv)).sum();
            let guess = guesses.get(ply).copied().filter(|_| unseen != Unseen::Redraw);
            let kept = sight.mv.or(guess).filter(|mv| self.moves.contains(mv));
            let kept = kept.filter(|&mv| sight.fact != 0 || self.fits(position, &sight, mv));
            let mv = kept.or_else(|| {
                let drawn =
                    (unseen != Unseen::Keep).then(|| rng.pick_general(position, &self.moves));
                drawn?.filter(|&mv| self.fits(position, &sight, mv))
            });
            let Some(mv) = mv else { return };
            plies.push(Odds {
                made: weight(position, &sight, mv) / total,
                possible: possible / total,
            });
            if ply < guesses.len() {
                guesses[ply] = mv
            } else {
                guesses.push(mv)
            }
            position.apply(mv);
        }
        *is_whole = self.ends_alike(position);
    }

    /// Every world with its probability, unless there are over `most`, or it is stopped.
    pub fn list(
        &mut self,
        most: usize,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Vec<(World<G>, f64)>> {
        /// Dead ends count too.
        const STEPS_A_WORLD: u64 = 4;
        let plies = self.view.sights().len();
        let most_nodes = self.nodes + STEPS_A_WORLD * (most * plies.max(1)) as u64;
        let (mut worlds, mut moves) = (Vec::new(), Vec::new());
        let mut open = vec![(0, None, self.view.start().clone(), 0.0)];
        while let Some((ply, mv, mut position, log_odds)) = open.pop() {
            self.nodes += 1;
            if worlds.len() > most || self.nodes > most_nodes || stop(self.nodes) {
                return None;
            }
            moves.truncate(usize::saturating_sub(ply, 1));
            moves.extend(mv);
            mv.into_iter().for_each(|mv| position.apply(mv));
            let Some(&sight) = self.view.sights().get(ply) else {
                if self.ends_alike(&position) {
                    worlds.push((World { moves: moves.clone(), position }, log_odds));
                }
                continue;
            };
            let Some(total) = self.list_moves(&position, &sight) else { continue };
            for &mv in self.moves.iter().filter(|&&mv| self.fits(&position, &sight, mv)) {
                let odds = weight(&position, &sight, mv) / total;
                open.push((ply + 1, Some(mv), position.clone(), log_odds + odds.ln()));
            }
        }
        let highest = worlds.iter().map(|it| it.1).reduce(f64::max)?;
        let total: f64 = worlds.iter().map(|it| (it.1 - highest).exp()).sum();
        worlds.iter_mut().for_each(|it| it.1 = (it.1 - highest).exp() / total);
        Some(worlds)
    }

    /// Lists the moves that may give `sight`, and returns the weight of all the legal ones. Asking
    /// what each would show is costly, so that is done only if the sight has a fact.
    #[inline]
    fn list_moves(&mut self, position: &G, sight: &Sight<G::Move>) -> Option<f64> {
        if position.payoffs().is_some() || position.turn() != sight.by {
            return None;
        }
        self.moves.clear();
        position.moves(&mut self.moves);
        let total = match (sight.by.is_chance(), sight.mv) {
            (true, _) => {
                self.moves.iter().map(|&mv| u64::from(position.weight(mv))).sum::<u64>() as f64
            }
            (false, None) => self.moves.len() as f64,
            (false, Some(_)) => 1.0,
        };
        if let Some(seen) = sight.mv {
            let is_legal = self.moves.contains(&seen);
            self.moves.clear();
            self.moves.extend(is_legal.then_some(seen));
        }
        if sight.fact != 0 {
            self.moves.retain(|&mv| Sight::of(position, mv, self.view.seat()) == *sight);
        }
        Some(total)
    }

    #[inline]
    fn fits(&self, position: &G, sight: &Sight<G::Move>, mv: G::Move) -> bool {
        Sight::of(position, mv, self.view.seat()) == *sight
    }

    /// Whether `position` has the view's turn and its legal moves.
    fn ends_alike(&mut self, position: &G) -> bool {
        let legal = self.view.legal_moves();
        if position.payoffs().is_none().then(|| position.turn()) != self.view.turn() {
            return false;
        }
        legal.is_empty() || {
            self.moves.clear();
            position.moves(&mut self.moves);
            *self.moves == *legal
                || self.moves.len() == legal.len() && legal.iter().all(|it| self.moves.contains(it))
        }
    }
}

#[inline]
fn weight<G: GeneralGame>(position: &G, sight: &Sight<G::Move>, mv: G::Move) -> f64 {
    if sight.by.is_chance() { position.weight(mv).into() } else { 1.0 }
}
