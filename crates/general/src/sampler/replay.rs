//! Plays a guess at the unseen moves, for as long as it fits the view.

use std::cell::OnceCell;

use anyply_game_core::{GeneralGame, KeyMap, Moves, Rng, Seat, SeatView, Sight, Turn, key_of};

use super::World;

/// What a replay does at a ply that was not seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unseen {
    /// Plays the guess, or ends if that does not fit.
    Keep,
    /// The same, but also finds what else was possible where the seat learned a fact.
    Measure,
    /// Plays the guess if it fits, and else a move that suits what was seen later.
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

pub(super) struct Card<M> {
    pub mv: M,
    pub name: String,
    pub words: Vec<String>,
}

pub(super) struct Replayer<G: GeneralGame> {
    pub view: SeatView<G>,
    /// The plies whose moves were not seen.
    pub unseen: Vec<usize>,
    /// For each of those that has been reached, the seat that chance showed it to, if that is another.
    pub recipients: Vec<Option<Seat>>,
    /// Whether the seat learned a fact at any of them.
    pub has_unseen_facts: bool,
    pub nodes: u64,
    /// For the key of each move that was seen, the ply from which that is certain.
    seen: KeyMap<usize>,
    moves: Moves<G::Move>,
    /// The moves of the first unseen ply, once they are needed.
    pub pack: OnceCell<Vec<Card<G::Move>>>,
}

impl<G: GeneralGame> Replayer<G> {
    pub fn new(view: &SeatView<G>) -> Self {
        let sights = view.sights();
        let plies = sights.iter().enumerate().rev();
        let seen =
            plies.filter_map(|(ply, it)| Some((it.mv?, if it.by.is_chance() { 0 } else { ply })));
        let seen = view.legal_moves().iter().map(|&mv| (mv, sights.len())).chain(seen);
        Replayer {
            view: view.clone(),
            unseen: (0..sights.len()).filter(|&ply| sights[ply].mv.is_none()).collect(),
            recipients: Vec::new(),
            has_unseen_facts: sights.iter().any(|sight| sight.mv.is_none() && sight.fact != 0),
            nodes: 0,
            seen: seen.map(|(mv, ply)| (key_of(&mv), ply)).collect(),
            moves: Moves::new(),
            pack: OnceCell::new(),
        }
    }

    /// Whether the seat saw `mv` made, or can make it now.
    pub fn was_seen(&self, mv: G::Move) -> bool {
        self.seen.contains_key(&key_of(&mv))
    }

    /// Whether the seat saw chance make `mv`, or saw it chosen no later than `ply`.
    pub fn was_seen_by(&self, mv: G::Move, ply: usize) -> bool {
        self.seen.get(&key_of(&mv)).is_some_and(|&first| first <= ply)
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
            let total = self.list_moves(position, &sight);
            if self.recipients.len() < forks.len() {
                self.recipients.push(total.and_then(|_| self.recipient(position, &sight)));
            }
            let Some(total) = total else { return };
            let guess = sight.mv.or(guesses.get(ply).copied().filter(|_| unseen != Unseen::Redraw));
            let kept =
                guess.filter(|mv| self.moves.contains(mv) && self.fits(position, &sight, *mv));
            // Asking what each move would show is costly, so it is done only where a fact narrows them.
            match kept {
                None if matches!(unseen, Unseen::Keep | Unseen::Measure) || sight.mv.is_some() => {
                    return;
                }
                _ if sight.fact == 0 => {}
                Some(kept) if unseen != Unseen::Measure => self.moves.retain(|&mv| mv == kept),
                _ => self.moves.retain(|&mv| Sight::of(position, mv, self.view.seat()) == sight),
            }
            let possible: f64 = self.moves.iter().map(|&mv| weight(position, &sight, mv)).sum();
            let mv = kept.or_else(|| {
                if unseen == Unseen::Mend {
                    self.prefer_likely(ply, self.recipients[forks.len() - 1]);
                }
                rng.pick_general(position, &self.moves)
                    .filter(|&mv| self.fits(position, &sight, mv))
            });
            let Some(mv) = mv else { return };
            let made = weight(position, &sight, mv);
            plies.push(Odds { made: made / total, possible: possible / total });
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

    /// The other seat that sees chance's move here, if one does.
    fn recipient(&self, position: &G, sight: &Sight<G::Move>) -> Option<Seat> {
        let mv = *self.moves.first().filter(|_| sight.by.is_chance())?;
        (0..position.seats()).map(Seat).find(|&seat| Sight::of(position, mv, seat).mv.is_some())
    }

    /// Narrows the moves at `ply` to a card that its `recipient` was later seen to play, or else to those
    /// that were never seen.
    fn prefer_likely(&mut self, ply: usize, recipient: Option<Seat>) {
        let later =
            self.view.sights()[ply..].iter().filter(|it| Some(it.by) == recipient.map(Turn::Seat));
        if let Some(played) = later.filter_map(|sight| sight.mv).find(|mv| self.moves.contains(mv))
        {
            self.moves.retain(|&mv| mv == played);
        } else if self.moves.iter().any(|&mv| !self.was_seen(mv)) {
            self.moves.retain(|mv| !self.seen.contains_key(&key_of(mv)));
        }
    }

    /// Lists the legal moves, or only the one that was seen, and returns the weight of them all.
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
