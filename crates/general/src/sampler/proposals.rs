//! Changes to a game's unseen moves. Each gives `next` the moves of `latest` with the change, and
//! returns the first fork that it touches.

use anyply_game_core::{GeneralGame, MAX_SEATS, Rng, Seat, Turn};

use super::replay::{Replayer, Trial, Unseen};

/// A longer fact is not searched for the names of cards.
const LONGEST_FACT: usize = 80;

/// A random change, which is as likely as the one that undoes it. Also returns how to go on from it.
pub(super) fn at_random<G: GeneralGame>(
    latest: &Trial<G>,
    next: &mut Trial<G>,
    replayer: &Replayer<G>,
    rng: &mut Rng,
) -> (usize, Unseen) {
    let (moves, unseen) = (&mut next.world.moves, &replayer.unseen[..]);
    moves.clone_from(&latest.world.moves);
    // The last fork may be where the game stopped fitting, and have no move.
    let forks = unseen[..latest.forks.len()].partition_point(|&ply| ply < moves.len());
    // Recent secrets matter most, and are the cheapest to replay.
    let recent = forks.saturating_sub(1 + rng.bits().trailing_ones() as usize);
    let mut fork = if rng.below(3) == 0 { recent } else { rng.below(forks) };
    match rng.below(10) {
        kind if kind == 0 || forks == 0 => return (fork, Unseen::Redraw),
        kind @ 1..5 => {
            let legal = latest.forks[fork].legal_moves();
            let Some(&other) = legal.get(rng.below(legal.len())) else {
                return (fork, Unseen::Keep);
            };
            // A card that is dealt elsewhere may later be passed or discarded unseen.
            let plies = if kind < 3 { &unseen[fork..=fork] } else { &unseen[fork..forks] };
            exchange(moves, plies, other);
        }
        kind => {
            // A card that was later seen can seldom have been anywhere else.
            let is_open = |&fork: &usize| kind == 5 || !replayer.was_seen(moves[unseen[fork]]);
            let open = Vec::from_iter((0..forks).filter(is_open));
            fork = forks - 1;
            for _ in 0..open.len().min(1 << rng.below(4)) {
                let [a, b] = [(); 2].map(|()| open[rng.below(open.len())]);
                moves.swap(unseen[a], unseen[b]);
                fork = fork.min(a).min(b);
            }
        }
    }
    (fork, Unseen::Keep)
}

/// A change that may let a game fit further, where it stops at something that was seen.
pub(super) fn towards_fit<G: GeneralGame>(
    latest: &Trial<G>,
    next: &mut Trial<G>,
    replayer: &Replayer<G>,
    rng: &mut Rng,
) -> usize {
    let (ply, moves) = (latest.plies.len(), &mut next.world.moves);
    moves.clone_from(&latest.world.moves);
    let unseen = &replayer.unseen[..replayer.unseen.partition_point(|&unseen| unseen < ply)];
    let is_guided = rng.below(4) > 0;
    // At times it also moves cards that were seen only later.
    let horizon = if rng.below(2) == 0 { ply } else { usize::MAX };
    let mut repair = Repair { latest, replayer, horizon, unseen, moves, rng };
    let guided = replayer.view.sights().get(ply).filter(|_| is_guided).and_then(|sight| {
        match (replayer.view.fact(ply), sight.mv) {
            (Some(words), card) if card.is_none() || repair.rng.below(2) == 0 => {
                repair.named_cards(words)
            }
            (_, Some(card)) if sight.by.is_chance() => repair.take_back(card, None),
            (_, Some(card)) => repair.played_card(card, sight.by.seat()),
            (_, None) => None,
        }
    });
    guided.unwrap_or_else(|| {
        let (fork, unseen) = at_random(latest, next, replayer, rng);
        if unseen == Unseen::Redraw {
            next.world.moves.truncate(replayer.unseen[fork]);
        }
        fork
    })
}

/// Guesses that hold where the move that deals a card is the one that plays it.
struct Repair<'a, G: GeneralGame> {
    latest: &'a Trial<G>,
    replayer: &'a Replayer<G>,
    /// Cards that were seen by this ply stay where they are.
    horizon: usize,
    /// The unseen plies that fit.
    unseen: &'a [usize],
    moves: &'a mut [G::Move],
    rng: &'a mut Rng,
}

impl<G: GeneralGame> Repair<'_, G> {
    /// A random fork of those that are such, by their move and by who made it or was dealt it.
    fn any(&mut self, is_such: impl Fn(G::Move, Turn) -> bool) -> Option<usize> {
        let by = |fork: usize| match self.replayer.recipients[fork] {
            Some(seat) => Turn::Chance(seat),
            None => match self.replayer.view.sights()[self.unseen[fork]].by {
                Turn::Chance(_) => Turn::Chance(Seat(MAX_SEATS)),
                choice => choice,
            },
        };
        let forks =
            (0..self.unseen.len()).filter(|&it| is_such(self.moves[self.unseen[it]], by(it)));
        let forks = Vec::from_iter(forks);
        forks.get(self.rng.below(forks.len())).copied()
    }

    /// Makes `card` and the move at `fork` change places, wherever they were unseen.
    fn put(&mut self, card: G::Move, fork: usize) -> Option<usize> {
        let plies = Vec::from_iter(
            std::iter::once(self.unseen[fork])
                .chain(self.unseen.iter().copied().filter(|&ply| ply != self.unseen[fork])),
        );
        exchange(self.moves, &plies, card);
        self.unseen.iter().position(|&ply| self.moves[ply] != self.latest.world.moves[ply])
    }

    /// `seat` lacks `card`, has passed it on, or holds others that the rules would have made it play.
    fn played_card(&mut self, card: G::Move, seat: Seat) -> Option<usize> {
        let Repair { replayer, horizon, .. } = *self;
        let is_open = |mv| !replayer.was_seen_by(mv, horizon);
        if let Some(fork) = self.any(|mv, by| mv == card && by == Turn::Seat(seat)) {
            let mut hand = self.latest.forks[fork].legal_moves();
            hand.retain(|&mv| is_open(mv) || self.rng.below(4) == 0);
            self.moves[self.unseen[fork]] = *hand.get(self.rng.below(hand.len()))?;
            return Some(fork);
        }
        let is_held = self.any(|mv, by| mv == card && by == Turn::Chance(seat)).is_some();
        let is_passed = self.any(|mv, by| mv == card && !by.is_chance()).is_some();
        if is_held || is_passed && self.rng.below(2) == 0 {
            let legal = self.latest.world.position.legal_moves();
            let fork = self.any(|mv, _| legal.contains(&mv) && is_open(mv))?;
            return self.take_back(self.moves[self.unseen[fork]], Some(seat));
        }
        let fork =
            self.any(|mv, by| is_open(mv) && (by == Turn::Chance(seat) || !by.is_chance()))?;
        self.put(card, fork)
    }

    /// Changes `card` for one that another than its `holder` has, or that was never dealt.
    fn take_back(&mut self, card: G::Move, holder: Option<Seat>) -> Option<usize> {
        let Repair { replayer, horizon, .. } = *self;
        let fork = self.any(|mv, by| mv == card && by.is_chance())?;
        let is_elsewhere = |mv, by| {
            holder.is_some_and(|it| by != Turn::Chance(it)) && !replayer.was_seen_by(mv, horizon)
        };
        let other = self.any(is_elsewhere).filter(|_| self.rng.below(4) > 0);
        let other = other.map(|fork| self.moves[self.unseen[fork]]).or_else(|| {
            let mut cards = self.latest.forks[fork].legal_moves();
            cards.retain(|&mv| {
                !replayer.was_seen_by(mv, horizon) || holder.is_none() && self.rng.below(4) == 0
            });
            cards.get(self.rng.below(cards.len())).copied()
        })?;
        self.put(other, fork)
    }

    /// The cards that a fact names were all dealt to one seat, or passed by one.
    fn named_cards(&mut self, words: &str) -> Option<usize> {
        let pack = self.latest.forks.first().filter(|_| words.len() <= LONGEST_FACT)?;
        let is_named = |mv: &G::Move| {
            let name = pack.write_move(*mv);
            words
                .split(|it: char| it.is_whitespace() || ",;()[]'".contains(it))
                .any(|word| word == name)
        };
        let cards = Vec::from_iter(pack.legal_moves().into_iter().filter(is_named));
        let seat = Seat(self.rng.below(pack.seats()));
        let owner = if self.rng.below(2) == 0 { Turn::Seat(seat) } else { Turn::Chance(seat) };
        let mut first = None;
        for &card in &cards {
            if self.any(|mv, by| mv == card && by == owner).is_none()
                && let Some(fork) = self.any(|mv, by| by == owner && !cards.contains(&mv))
            {
                first = self.put(card, fork);
            }
        }
        first
    }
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
