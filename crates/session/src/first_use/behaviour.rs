//! Hashes of what a game's rules, picture and inputs do, so that an edit never meets stale weights.
//!
//! Moves and keys are not hashed: a game in Python numbers its moves as it meets them.

use std::hash::Hash;
use std::mem::discriminant;

use anyply_game_core::{Evaluator, Rng, Surface, View, key_of};
use anyply_network::board::Inputs;

/// Raise this when `train_quickly` changes, so that games are learned again.
const METHOD_VERSION: u32 = 1;
const RANDOM_GAMES: usize = 32;
/// No game is begun after this much work, in listed moves and drawn cells.
const WORK: usize = 100_000;
const SLOW_RULES_WORK: usize = 10_000;
/// A game that has begun may take the work to this many times that, since its end matters most.
const OVERRUN: usize = 4;
/// The work of a ply, besides its moves.
const PLY_WORK: usize = 8;
/// The picture and the inputs are costly, so they are asked at one in so many decisions.
const SAMPLE_PERIOD: usize = 5;

pub(super) struct Behaviour<G: View> {
    start: G,
    inputs: Inputs<G>,
    budget: usize,
    work: usize,
    hash: u64,
}

impl<G: View> Behaviour<G> {
    pub fn new(start: &G, inputs: Inputs<G>, has_slow_rules: bool) -> Self {
        let budget = if has_slow_rules { SLOW_RULES_WORK } else { WORK };
        Behaviour { start: start.clone(), inputs, budget, work: 0, hash: METHOD_VERSION.into() }
    }

    /// The hash along seeded random games.
    pub fn at_random(mut self) -> u64 {
        let mut rng = Rng::new(0);
        for _ in 0..RANDOM_GAMES {
            self.follow(&mut |game, moves| rng.pick_move(game, moves));
        }
        self.hash
    }

    /// The hash of the start alone, which costs next to nothing.
    pub fn at_a_glance(mut self) -> u64 {
        let start = self.start.clone();
        self.add((start.turn(), start.legal_moves().len()));
        self.add_picture(&start);
        self.hash
    }

    /// The hash along `games`, in which a move is its place among the legal ones.
    pub fn along(mut self, games: &[Vec<u32>]) -> u64 {
        for game in games {
            let mut places = game.iter();
            self.follow(&mut |_, moves| moves.get(*places.next()? as usize).copied());
        }
        self.hash
    }

    fn follow(&mut self, next: &mut impl FnMut(&G, &[G::Move]) -> Option<G::Move>) {
        if self.work >= self.budget {
            return;
        }
        let (mut game, mut decisions) = (self.start.clone(), 0);
        while game.outcome().is_none() && self.work < OVERRUN * self.budget {
            let moves = game.legal_moves();
            self.work += PLY_WORK + moves.len();
            self.add((game.turn(), moves.len()));
            let Some(mv) = next(&game, &moves) else { break };
            if G::HAS_CHANCE && game.is_chance() {
                self.add(Vec::from_iter(moves.iter().map(|&roll| game.weight(roll))));
            } else {
                if decisions % SAMPLE_PERIOD == 0 {
                    self.add_decision(&game, mv);
                }
                decisions += 1;
            }
            game.apply(mv);
        }
        self.add(game.outcome());
        self.add_picture(&game);
    }

    fn add_decision(&mut self, game: &G, mv: G::Move) {
        let values = Vec::from_iter(self.inputs.iter_mut().map(|(name, input)| {
            input.reset(game);
            key_of(&(name, input.evaluate(game)))
        }));
        self.add((values, game.settled_lead(), game.cells(mv)));
        self.add_picture(game);
    }

    fn add_picture(&mut self, game: &G) {
        let picture = game.picture();
        let (columns, rows) = picture.size();
        self.work += columns * rows;
        // Learning reads grooves as it reads the lines between dots.
        let surface =
            if picture.surface == Surface::Grooves { Surface::Dots } else { picture.surface };
        self.add((columns, rows, discriminant(&surface), picture.borders));
        picture
            .has_plan()
            .then(|| picture.to_plan().lines)
            .into_iter()
            .flatten()
            .for_each(|it| self.add(it));
        self.add((&picture.counters, &picture.markers, &picture.caption));
        (0..columns * rows)
            .for_each(|cell| self.add(picture.token((cell % columns, cell / columns))));
    }

    fn add(&mut self, fact: impl Hash) {
        self.hash = key_of(&(self.hash, fact));
    }
}
