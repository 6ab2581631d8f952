//! Asks the network about the positions of a game.

use anyply_game_core::{GeneralGame, MAX_SEATS, Payoffs, Seat, SeatView, with_best_instructions};

use super::GeneralWeights;
use super::inputs::{Inputs, begin};
use super::network::{Network, Row, WIDTH, dot};

/// For each seat, a payoff less the mean, in standard deviations.
pub(crate) type Values = [f32; MAX_SEATS];

/// The mean and the standard deviation of a game's payoffs.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Scale {
    pub mean: f64,
    pub spread: f64,
}

impl Scale {
    #[inline(always)]
    pub fn values(self, payoffs: &Payoffs) -> Values {
        let mut values = Values::default();
        let scaled = payoffs.0.iter().map(|payoff| ((payoff - self.mean) / self.spread) as f32);
        values.iter_mut().zip(scaled).for_each(|(value, scaled)| *value = scaled);
        values
    }

    pub fn payoff(self, value: f32) -> f64 {
        self.mean + self.spread * f64::from(value)
    }
}

/// Follows a game, and keeps what the network was last given and gave, for learning.
pub(crate) struct Judge {
    pub inputs: Inputs,
    pub scale: Scale,
    /// The rows of the position's facts, and then those of each move's.
    pub rows: Vec<u32>,
    /// Where each of those lists ends.
    pub ends: Vec<usize>,
    pub hidden: Row,
    /// The game's own estimate, in the position whose values were last asked for.
    pub estimate: Values,
    pub logits: Vec<f32>,
    /// The facts that the network lacked, if they are wanted.
    pub unknown: Option<Vec<u64>>,
    /// The facts that have been looked up.
    pub lookups: u64,
}

impl Judge {
    pub fn new(weights: &GeneralWeights, seats: usize) -> Self {
        Judge {
            inputs: Inputs::new(&weights.source, seats),
            scale: weights.scale,
            rows: Vec::new(),
            ends: Vec::new(),
            hidden: [0.0; WIDTH],
            estimate: Values::default(),
            logits: Vec::new(),
            unknown: None,
            lookups: 0,
        }
    }

    /// Sets `logits` for the `legal` moves of the seat to move, from what it knows.
    pub fn policy<G: GeneralGame>(&mut self, network: &Network, game: &G, legal: &[G::Move]) {
        with_best_instructions! {
            fn fast<G: GeneralGame>(judge: &mut Judge, network: &Network, game: &G, legal: &[G::Move]) {
                judge.set_logits(network, game, legal);
            }
        }
        fast(self, network, game, legal);
    }

    #[inline(always)]
    fn set_logits<G: GeneralGame>(&mut self, network: &Network, game: &G, legal: &[G::Move]) {
        self.logits.clear();
        if network.rows.len() == MAX_SEATS && self.unknown.is_none() {
            return self.logits.resize(legal.len(), 0.0);
        }
        self.look(network, game, game.turn().seat(), legal);
        for index in 0..legal.len() {
            self.inputs.of_move(game, legal, index);
            let start = self.rows.len();
            self.add_rows(network, MOVE_SALT);
            self.logits.push(dot(&self.hidden, &network.sum(&self.rows[start..])));
        }
    }

    /// Sets `logits` as [`policy`](Judge::policy) does, with no game to look at. Only facts that come
    /// from sights allow that; otherwise all moves are alike.
    pub fn policy_of_view<G: GeneralGame>(&mut self, network: &Network, view: &SeatView<G>) {
        let legal = view.legal_moves();
        self.logits = vec![0.0; legal.len()];
        let Some(mut memory) = self.inputs.memory.take() else { return };
        memory.recall(view);
        self.rows.clear();
        begin(&mut self.inputs.facts, false);
        memory.add_position(view.seat(), legal, &mut self.inputs.facts);
        self.add_rows(network, 0);
        self.hidden = network.hidden(&self.rows);
        for (index, &mv) in legal.iter().enumerate() {
            self.rows.clear();
            self.inputs.facts.clear();
            memory.add_move(legal, index, || view.name(mv).to_owned(), &mut self.inputs.facts);
            self.add_rows(network, MOVE_SALT);
            self.logits[index] = dot(&self.hidden, &network.sum(&self.rows));
        }
        self.inputs.memory = Some(memory);
    }

    /// After [`policy`](Judge::policy), what the mover expects.
    #[inline(always)]
    pub fn own_value(&self, network: &Network) -> f32 {
        dot(&self.hidden, &network.rows[0])
    }

    /// What each seat expects in an unfinished game with no secrets. The network corrects the game's
    /// own estimate, if it has one.
    pub fn values<G: GeneralGame>(&mut self, network: &Network, game: &G) -> Values {
        with_best_instructions! {
            fn fast<G: GeneralGame>(judge: &mut Judge, network: &Network, game: &G) -> Values {
                judge.find_values(network, game)
            }
        }
        fast(self, network, game)
    }

    #[inline(always)]
    fn find_values<G: GeneralGame>(&mut self, network: &Network, game: &G) -> Values {
        let mut values = game.evaluate().map_or(Values::default(), |it| self.scale.values(&it));
        self.estimate = values;
        if network.rows.len() > MAX_SEATS || self.unknown.is_some() {
            let (mover, seats) = (game.turn().seat(), game.seats());
            self.look(network, game, mover, &[]);
            for (seat, value) in values.iter_mut().enumerate().take(seats) {
                *value += dot(&self.hidden, &network.rows[Seat(seat).places_after(mover, seats)]);
            }
        }
        values
    }

    #[inline(always)]
    fn look<G: GeneralGame>(&mut self, network: &Network, game: &G, seat: Seat, legal: &[G::Move]) {
        self.rows.clear();
        self.ends.clear();
        self.inputs.of_position(game, seat, legal);
        self.add_rows(network, 0);
        self.hidden = network.hidden(&self.rows);
    }

    #[inline(always)]
    fn add_rows(&mut self, network: &Network, salt: u64) {
        let keys = self.inputs.facts.keys();
        for key in keys.iter().map(|key| key ^ salt) {
            match (network.find(key), &mut self.unknown) {
                (Some(row), _) => self.rows.push(row),
                (None, Some(unknown)) => unknown.push(key),
                (None, None) => {}
            }
        }
        self.lookups += keys.len() as u64;
        self.ends.push(self.rows.len());
    }
}

/// Keeps a move's fact apart from an equal fact of the position.
const MOVE_SALT: u64 = 0x5555_5555_5555_5555;
