//! Games whose right answers are known, and a way to play them.

use std::time::Duration;

use anyply_game_core::*;
use anyply_general::*;
use anyply_search::{Limits, Signal};

/// `G` with its rules alone.
#[derive(Clone)]
pub struct Bare<G>(pub G);

impl<G: GeneralGame> GeneralGame for Bare<G> {
    type Move = G::Move;

    fn seats(&self) -> usize {
        self.0.seats()
    }
    fn turn(&self) -> Turn {
        self.0.turn()
    }
    fn moves(&self, out: &mut Moves<G::Move>) {
        self.0.moves(out)
    }
    fn apply(&mut self, mv: G::Move) {
        self.0.apply(mv)
    }
    fn payoffs(&self) -> Option<Payoffs> {
        self.0.payoffs()
    }
    fn weight(&self, roll: G::Move) -> u32 {
        self.0.weight(roll)
    }
    fn sees(&self, mv: G::Move, seat: Seat) -> Seen {
        self.0.sees(mv, seat)
    }
    fn write_move(&self, mv: G::Move) -> String {
        self.0.write_move(mv)
    }
    fn picture(&self, viewer: Viewer) -> Picture {
        self.0.picture(viewer)
    }
}

/// A game that is its list of moves, with functions for rules.
#[derive(Clone)]
pub struct Scripted {
    pub seats: usize,
    /// Who makes each move, from how many.
    pub plies: Vec<(Turn, u8)>,
    pub sees: fn(&[u8], u8, Seat) -> Seen,
    pub payoffs: fn(&[u8]) -> Payoffs,
    pub past: Vec<u8>,
}

impl GeneralGame for Scripted {
    type Move = u8;

    fn seats(&self) -> usize {
        self.seats
    }
    fn turn(&self) -> Turn {
        self.plies[self.past.len()].0
    }
    fn moves(&self, out: &mut Moves<u8>) {
        out.extend(0..self.plies[self.past.len()].1)
    }
    fn apply(&mut self, mv: u8) {
        self.past.push(mv)
    }
    fn payoffs(&self) -> Option<Payoffs> {
        (self.past.len() == self.plies.len()).then(|| (self.payoffs)(&self.past))
    }
    /// Higher rolls are likelier.
    fn weight(&self, roll: u8) -> u32 {
        1 + u32::from(roll)
    }
    fn sees(&self, mv: u8, seat: Seat) -> Seen {
        (self.sees)(&self.past, mv, seat)
    }
}

pub fn train<G: GeneralGame>(game: &G, work: u64, actors: usize) -> GeneralWeights {
    let training = Training {
        work: Some(work),
        time: Duration::MAX,
        done: 0.0,
        actors,
        seed: 0,
        stop: Signal::new(),
    };
    training.run((game, &GeneralProfile::of(game)), None, &mut |_| {}).unwrap().weights
}

pub fn after_random_play<G: GeneralGame>(start: &G, plies: usize, seed: u64) -> History<G> {
    let (mut history, mut rng) = (History::new(start.clone()), Rng::new(seed));
    for _ in 0..plies {
        let game = history.position();
        history.play(rng.pick_general(game, &game.legal_moves()).unwrap());
    }
    history
}

/// The mean payoff of `search` in each seat in turn, against random play.
pub fn mean_payoff<G: GeneralGame>(
    start: &G,
    search: &mut dyn GeneralSearch<G>,
    nodes: u64,
    games: usize,
) -> f64 {
    let play = |number: usize| {
        let (seat, mut rng) = (Seat(number % start.seats()), Rng::new(number as u64));
        let mut history = History::new(start.clone());
        while history.position().payoffs().is_none() {
            let game = history.position();
            history.play(match game.turn() == Turn::Seat(seat) {
                true => {
                    search.choose(&history.view(seat), &Limits::new().nodes(nodes)).unwrap().best
                }
                false => rng.pick_general(game, &game.legal_moves()).unwrap(),
            });
        }
        history.position().payoffs().unwrap()[seat]
    };
    (0..games).map(play).sum::<f64>() / games as f64
}
