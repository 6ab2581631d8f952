//! Changes to a game's unseen moves. Each gives `next` the moves of `latest` with the change, and
//! returns the first fork that it touches.

use anyply_game_core::{GeneralGame, MAX_SEATS, Rng, Seat, Turn};

use super::replay::{Card, Replayer, Trial, Unseen};
use crate::words::split;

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
        let name = sight.mv.map_or("", |mv| replayer.view.name(mv));
        let fact = replayer.view.fact(ply).filter(|words| words.len() <= LONGEST_FACT);
        let is_card = |mv| repair.pack().iter().any(|card| card.mv == mv);
        match (fact, sight.mv.filter(|&mv| is_card(mv))) {
            (Some(words), _) if repair.rng.below(3) == 0 => repair.named_cards(words),
            (_, Some(card)) if fact.is_none() || repair.rng.below(2) == 0 => match sight.by {
                Turn::Chance(_) => repair.take_back(card, None),
                Turn::Seat(seat) => repair.played_card(card, seat),
            },
            _ => repair.related_card(&format!("{name} {}", fact.unwrap_or("")), sight.by.seat()),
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

impl<'a, G: GeneralGame> Repair<'a, G> {
    fn pack(&self) -> &'a [Card<G::Move>] {
        self.replayer.pack.get_or_init(|| {
            let game = &self.latest.forks[0];
            let card =
                |mv| Card { mv, name: game.write_move(mv), words: split(&game.write_move(mv)) };
            game.legal_moves().into_iter().map(card).collect()
        })
    }

    /// Moves a card that shares a word with `text`, such as a rank that was asked for: to `mover`, or away.
    fn related_card(&mut self, text: &str, mover: Seat) -> Option<usize> {
        let (words, Repair { replayer, horizon, .. }) = (split(text), &*self);
        let (replayer, horizon) = (*replayer, *horizon);
        let is_open = |mv| !replayer.was_seen_by(mv, horizon);
        let is_related =
            |card: &&Card<_>| is_open(card.mv) && card.words.iter().any(|it| words.contains(it));
        let cards = Vec::from_iter(self.pack().iter().filter(is_related));
        let card = cards.get(self.rng.below(cards.len()))?.mv;
        let seat = match self.rng.below(4) {
            0 => return self.take_back(card, Some(mover)),
            1 => Seat(self.rng.below(self.latest.world.position.seats())),
            _ => mover,
        };
        let fork = self.any(|mv, by| by == Turn::Chance(seat) && is_open(mv))?;
        self.put(card, fork)
    }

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
        let words =
            Vec::from_iter(words.split(|it: char| it.is_whitespace() || ",;()[]'".contains(it)));
        let named = self.pack().iter().filter(|card| words.contains(&&card.name[..]));
        let cards = Vec::from_iter(named.map(|card| card.mv));
        let seat = Seat(self.rng.below(self.latest.world.position.seats()));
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
