//! Plays one game against itself, and learns from it.
//!
//! With secrets it learns a policy by actor-critic. A bonus for entropy keeps the policy mixed where
//! that matters, and draws self-play towards an equilibrium. Without secrets it
//! learns each seat's value by TD(λ), and moves by looking one ply ahead.

use std::ops::Range;

use anyply_game_core::{GeneralGame, MAX_SEATS, Moves, Rng, Seat, Turn, with_best_instructions};

use super::network::{Row, WIDTH, softmax};
use super::optimiser::Optimiser;
use super::replay::Replay;
use super::{GeneralWeights, Judge, Values};
use crate::decision::draw;
use crate::work::MOST_PLIES;

/// The work of a ply, in lookups of a fact, besides its moves.
const PLY_WORK: u64 = 6;
/// The first learning rates. They fall in a line to almost nothing.
const POLICY_RATE: f32 = 0.4;
const VALUE_RATE: f32 = 0.04;
/// How far a return looks past the network's next estimate.
const LAMBDA: f32 = 0.9;
/// The weight of the critic's loss beside the actor's.
const VALUE_WEIGHT: f32 = 0.5;
/// The temperature starts this many times itself above its last value.
const EARLY_HEAT: f32 = 3.0;
/// Without secrets: how often a move is random at first, the noise that breaks ties, and how often a
/// position is learned from.
const FIRST_EXPLORATION: f32 = 0.3;
const TIE_NOISE: f32 = 0.01;
const REUSE: usize = 3;

/// A position that the network was asked about.
struct Step {
    mover: Seat,
    /// The places in `rows` of the position's facts, and in `choices` of its moves.
    facts: Range<usize>,
    choices: Range<usize>,
    chosen: usize,
    hidden: Row,
    /// What the network expected: for the mover alone, if there are secrets.
    values: Values,
    /// The part of that which is the game's own estimate.
    estimate: Values,
}

pub(super) struct Actor<G: GeneralGame> {
    pub weights: GeneralWeights,
    start: G,
    has_secrets: bool,
    judge: Judge,
    optimiser: Optimiser,
    replay: Replay,
    rng: Rng,
    moves: Moves<G::Move>,
    steps: Vec<Step>,
    rows: Vec<u32>,
    /// Each move's places in `rows`, and its probability.
    choices: Vec<(Range<usize>, f32)>,
    rules_work: u64,
    /// The positions that it has learned from lately, and the sum of their values' squared errors.
    pub errors: (u64, f64),
}

impl<G: GeneralGame> Actor<G> {
    pub fn new(start: &G, weights: GeneralWeights, has_secrets: bool, rng: Rng) -> Self {
        Actor {
            judge: Judge { unknown: Some(Vec::new()), ..Judge::new(&weights, start.seats()) },
            weights,
            start: start.clone(),
            has_secrets,
            optimiser: Optimiser::default(),
            replay: Replay::default(),
            rng,
            moves: Moves::new(),
            steps: Vec::new(),
            rows: Vec::new(),
            choices: Vec::new(),
            rules_work: 0,
            errors: (0, 0.0),
        }
    }

    /// The work so far, in about the time that it takes to look up a fact.
    pub fn work(&self) -> u64 {
        let lookups = self.judge.lookups * if self.has_secrets { 2 } else { 1 };
        self.rules_work + lookups + self.judge.inputs.cells
    }

    /// `done` is the share of the whole training that is behind it. A game that `stop` ends is dropped.
    pub fn play_and_learn(&mut self, done: f32, stop: &mut dyn FnMut(u64) -> bool) {
        self.optimiser.rate =
            if self.has_secrets { POLICY_RATE } else { VALUE_RATE } * (1.02 - done);
        self.steps.clear();
        self.rows.clear();
        self.choices.clear();
        self.judge.inputs.rewind(0);
        let mut game = self.start.clone();
        let mut payoffs = None;
        for _ in 0..MOST_PLIES {
            payoffs = game.payoffs();
            if payoffs.is_some() {
                break;
            } else if stop(self.work()) {
                return;
            }
            let mut moves = std::mem::take(&mut self.moves);
            moves.clear();
            game.moves(&mut moves);
            self.rules_work += PLY_WORK + moves.len() as u64 / 4;
            let chosen = match game.turn() {
                _ if moves.is_empty() => return,
                _ if !self.has_secrets => self.look_ahead(&game, &moves, done),
                Turn::Seat(_) if moves.len() > 1 => Some(self.follow_policy(&game, &moves)),
                _ => None,
            };
            let mv = chosen.or_else(|| self.rng.pick_general(&game, &moves)).unwrap_or(moves[0]);
            self.judge.inputs.play(&mut game, mv);
            self.moves = moves;
        }
        // A game that is too long counts as an average one.
        let returns =
            payoffs.map_or(Values::default(), |payoffs| self.judge.scale.values(&payoffs));
        with_best_instructions! {
            fn learn<G: GeneralGame>(actor: &mut Actor<G>, returns: Values, done: f32) {
                match actor.has_secrets {
                    true => actor.learn_policy(returns, done),
                    false => actor.learn_values(returns),
                }
            }
        }
        learn(self, returns, done);
        self.errors.0 += self.steps.len() as u64;
        for key in self.judge.unknown.iter_mut().flat_map(|keys| keys.drain(..)) {
            self.weights.network.learn_of(key);
        }
    }

    /// Keeps what the judge was last asked.
    fn record(&mut self, mover: Seat, values: Values, probabilities: usize) {
        let (judge, first, choices) = (&self.judge, self.rows.len(), self.choices.len());
        self.rows.extend(&judge.rows);
        let places = judge.ends.windows(2).map(|ends| first + ends[0]..first + ends[1]);
        self.choices.extend(places.zip(judge.logits[..probabilities].iter().copied()));
        let (facts, choices) = (first..first + judge.ends[0], choices..self.choices.len());
        self.steps.push(Step {
            mover,
            facts,
            choices,
            chosen: 0,
            hidden: judge.hidden,
            values,
            estimate: judge.estimate,
        });
    }

    fn follow_policy(&mut self, game: &G, moves: &[G::Move]) -> G::Move {
        let (network, mover) = (&self.weights.network, game.turn().seat());
        self.judge.policy(network, game, moves);
        softmax(&mut self.judge.logits);
        let chosen = draw(self.judge.logits.iter().map(|&it| it.into()), &mut self.rng);
        self.record(mover, [self.judge.own_value(network); MAX_SEATS], moves.len());
        self.steps.last_mut().into_iter().for_each(|step| step.chosen = chosen);
        moves[chosen]
    }

    #[inline(always)]
    fn learn_policy(&mut self, mut returns: Values, done: f32) {
        let (network, optimiser) = (&mut self.weights.network, &mut self.optimiser);
        let temperature = self.weights.temperature * (1.0 + EARLY_HEAT * (1.0 - done).powi(2));
        for step in self.steps.iter().rev() {
            let (later, choices) =
                (&mut returns[step.mover.0], &self.choices[step.choices.clone()]);
            let advantage = *later - step.values[0];
            self.errors.1 += f64::from(advantage * advantage);
            *later -= (1.0 - LAMBDA) * advantage;
            let mut gradient = [0.0; WIDTH];
            optimiser.output(network, &[0], VALUE_WEIGHT * advantage, &step.hidden, &mut gradient);
            let entropy: f32 = choices.iter().map(|(_, odds)| -odds * odds.ln()).sum();
            for (index, (facts, odds)) in choices.iter().enumerate() {
                let slope = advantage * (f32::from(index == step.chosen) - odds)
                    - temperature * odds * (odds.ln() + entropy);
                optimiser.output(
                    network,
                    &self.rows[facts.clone()],
                    slope,
                    &step.hidden,
                    &mut gradient,
                );
            }
            optimiser.input(network, &self.rows[step.facts.clone()], &step.hidden, gradient);
        }
    }

    /// `None` where there is nothing to choose.
    fn look_ahead(&mut self, game: &G, moves: &[G::Move], done: f32) -> Option<G::Move> {
        let (mover, values) = (game.turn().seat(), self.judge.values(&self.weights.network, game));
        self.record(mover, values, 0);
        if game.turn().is_chance() || moves.len() == 1 {
            return None;
        }
        // A fact gets weights only once it has come up in a game.
        let known = self.judge.unknown.as_ref().map_or(0, Vec::len);
        let mut best = (f32::MIN, moves[0]);
        for &mv in moves {
            let mut child = game.clone();
            child.apply(mv);
            let values = match child.payoffs() {
                Some(payoffs) => self.judge.scale.values(&payoffs),
                None => self.judge.values(&self.weights.network, &child),
            };
            let noisy = values[mover.0] + TIE_NOISE * self.rng.fraction() as f32;
            best = if noisy > best.0 { (noisy, mv) } else { best };
        }
        self.rules_work += PLY_WORK * moves.len() as u64;
        self.judge.unknown.iter_mut().for_each(|keys| keys.truncate(known));
        let explores = (self.rng.fraction() as f32) < FIRST_EXPLORATION * (1.0 - done).powi(2);
        (!explores).then_some(best.1)
    }

    fn learn_values(&mut self, mut returns: Values) {
        let seats = self.start.seats();
        for step in self.steps.iter().rev() {
            let mut targets = Values::default();
            for (seat, later) in returns.iter_mut().enumerate().take(seats) {
                targets[Seat(seat).places_after(step.mover, seats)] = *later - step.estimate[seat];
                let error = *later - step.values[seat];
                self.errors.1 += f64::from(error * error) / seats as f64;
                *later -= (1.0 - LAMBDA) * error;
            }
            self.replay.add(&self.rows[step.facts.clone()], targets);
        }
        let count = REUSE * self.steps.len();
        self.rules_work += self.replay.train(
            (count, seats),
            &mut self.weights.network,
            &mut self.optimiser,
            &mut self.rng,
        );
    }
}
