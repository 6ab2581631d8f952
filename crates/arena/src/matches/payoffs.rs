//! The mean payoffs of a match, with the deal as the sample.

use std::collections::BTreeMap;

use anyply_game_core::Seat;

use super::schedule::Slot;
use crate::stats::{Estimate, GroupedMean};

/// The mean payoffs of a match's players and seats. Players are known by their places in
/// [`Standings::players`](crate::Standings::players).
///
/// The games of a deal, or of an opening, are not independent, so each deal is one sample.
#[derive(Clone, Debug)]
pub struct MeanPayoffs {
    players: usize,
    seats: usize,
    games_per_deal: u64,
    /// Of the deals whose games are all played.
    finished: BTreeMap<Quantity, GroupedMean>,
    finished_deals: u64,
    unfinished: BTreeMap<u64, Deal>,
    /// The lowest payoff so far, and the highest.
    range: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Quantity {
    Player(usize),
    Seat(usize),
    Lead(usize),
    /// The earlier player's payoff less the later one's.
    Difference(usize, usize),
}

/// The sums of one deal.
#[derive(Clone, Debug)]
struct Deal {
    games: u64,
    /// Each player's payoffs, and the seats that it has held.
    players: Vec<(f64, f64)>,
    seats: Vec<f64>,
}

impl Deal {
    /// The quantity's value in this deal, and the games behind it, if there are any.
    fn sample(&self, quantity: Quantity) -> Option<(f64, f64)> {
        let mean = |(sum, count): (f64, f64)| (count > 0.0).then(|| (sum / count, count));
        let less = |own: usize, other| {
            let (own, other) = mean(self.players[own]).zip(mean(other))?;
            Some((own.0 - other.0, own.1.min(other.1)))
        };
        match quantity {
            Quantity::Player(player) => mean(self.players[player]),
            Quantity::Seat(seat) => mean((self.seats[seat], self.games as f64)),
            Quantity::Difference(a, b) => less(a, self.players[b]),
            Quantity::Lead(player) => {
                let others = self.players.iter().enumerate().filter(|it| it.0 != player);
                less(player, others.fold((0.0, 0.0), |all, (_, it)| (all.0 + it.0, all.1 + it.1)))
            }
        }
    }
}

impl MeanPayoffs {
    pub(super) fn new(players: usize, seats: usize, games_per_deal: u64) -> Self {
        let (finished, unfinished) = (BTreeMap::new(), BTreeMap::new());
        let (finished_deals, range) = (0, None);
        MeanPayoffs { players, seats, games_per_deal, finished, finished_deals, unfinished, range }
    }

    /// The number of seats.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The number of deals with a finished game.
    pub fn deals(&self) -> u64 {
        self.finished_deals + self.unfinished.len() as u64
    }

    /// What a player got in each seat that it held.
    pub fn of_player(&self, player: usize) -> Estimate {
        self.estimate(Quantity::Player(player))
    }

    /// What a seat got, whoever held it.
    pub fn of_seat(&self, seat: Seat) -> Estimate {
        self.estimate(Quantity::Seat(seat.0))
    }

    /// How much more a player got than the mean of the others, on the same deals.
    pub fn lead(&self, player: usize) -> Estimate {
        self.estimate(Quantity::Lead(player))
    }

    /// How much more player `a` got than player `b`, on the same deals.
    pub fn difference(&self, a: usize, b: usize) -> Estimate {
        let Estimate { mean, low, high } = self.estimate(Quantity::Difference(a.min(b), a.max(b)));
        if a <= b {
            Estimate { mean, low, high }
        } else {
            Estimate { mean: -mean, low: -high, high: -low }
        }
    }

    fn estimate(&self, quantity: Quantity) -> Estimate {
        let mut mean = self.finished.get(&quantity).copied().unwrap_or_default();
        let samples = self.unfinished.values().filter_map(|deal| deal.sample(quantity));
        samples.for_each(|(value, games)| mean.add(value, games));
        let (least, most) = self.range.unwrap_or_default();
        mean.estimate(match quantity {
            Quantity::Player(_) | Quantity::Seat(_) => (least, most),
            Quantity::Lead(_) | Quantity::Difference(..) => (least - most, most - least),
        })
    }

    pub(super) fn add(&mut self, slot: &Slot, payoffs: &[f64]) {
        let (players, seats) = (self.players, self.seats);
        let empty =
            || Deal { games: 0, players: vec![(0.0, 0.0); players], seats: vec![0.0; seats] };
        let deal = self.unfinished.entry(slot.round).or_insert_with(empty);
        deal.games += 1;
        for (seat, (&player, &payoff)) in slot.players.iter().zip(payoffs).enumerate() {
            let (sum, count) = deal.players[player];
            deal.players[player] = (sum + payoff, count + 1.0);
            deal.seats[seat] += payoff;
            let (least, most) = self.range.unwrap_or((payoff, payoff));
            self.range = Some((least.min(payoff), most.max(payoff)));
        }
        if deal.games < self.games_per_deal {
            return;
        }
        let own = (0..players).flat_map(|it| [Quantity::Player(it), Quantity::Lead(it)]);
        let pairs = Slot::pairings(players).map(|[a, b]| Quantity::Difference(a, b));
        for quantity in own.chain(pairs).chain((0..seats).map(Quantity::Seat)) {
            if let Some((value, games)) = deal.sample(quantity) {
                self.finished.entry(quantity).or_default().add(value, games);
            }
        }
        self.unfinished.remove(&slot.round);
        self.finished_deals += 1;
    }
}
