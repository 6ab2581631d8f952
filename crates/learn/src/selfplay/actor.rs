//! Plays a game against itself, and turns it into samples.

use std::sync::Arc;
use std::time::Instant;

use anyply_game_core::{Evaluator, Game, Notation, Outcome, Rng, Score, View};
use anyply_network::patterns::{MOVE_CODES, PatternEvaluator, Patterns, head_of};
use anyply_search::{Choice, Search, UnboundedMinimax};

use super::samples::{Candidate, NEGATIVES, Sample, Samples};
use crate::data::{MoveTree, MoveTreeWriter};

/// A game that lasts this long is cut off, and judged by its last search.
const MAX_TURNS: usize = 600;
const MAX_PLIES: usize = 20_000;
/// A game looks at the clock after this many plies.
const PLIES_PER_CLOCK_CHECK: usize = 16;
/// The chance of a random move.
const EPSILON: f64 = 0.04;
/// The temperatures of the softmax that draws the move to play, and the one to teach the policy.
const TEMPERATURE: f32 = 0.005;
const POLICY_TEMPERATURE: f32 = 0.03;
/// For each change of turn: the share of a later TD error that a target takes, and the discount. A
/// discount teaches progress, but with dice it would distort the odds.
const LAMBDA: f32 = 0.65;
const DISCOUNT: f32 = 0.99;
/// The utility of the smallest winning margin.
const NARROWEST_WIN: f32 = 0.25;

/// How to play a game.
#[derive(Clone, Copy)]
pub struct GameSettings {
    /// For each move, beyond that of the position itself.
    pub expansions: u64,
    /// The most random moves to open with.
    pub opening_plies: usize,
    /// If its moves are kept, the weight of its result in their scores.
    pub kept: Option<f32>,
    /// A game that is still going on then is cut off.
    pub deadline: Instant,
}

/// A maker of samples, with the type of its game erased.
pub trait Actor: Send {
    /// Plays one game and adds its positions to `samples`. Returns its moves, if they are to be kept.
    fn play(
        &mut self,
        patterns: &Arc<Patterns>,
        settings: GameSettings,
        rng: &mut Rng,
        samples: &mut Samples,
    ) -> Option<MoveTree>;
}

/// Makes an actor that plays with these weights.
pub type Actors = dyn Fn(&Arc<Patterns>) -> Box<dyn Actor> + Send + Sync;

/// An actor for the game that begins at `start`.
pub fn new_actor<G: View + Notation>(start: &G, patterns: &Arc<Patterns>) -> Box<dyn Actor> {
    let margin = patterns.encoder.board.margin;
    let evaluator = MarginEvaluator { evaluator: PatternEvaluator::new(patterns.clone()), margin };
    let (search, choices, steps) = (UnboundedMinimax::new(evaluator), Vec::new(), Vec::new());
    Box::new(SelfPlayer { start: start.clone(), search, choices, steps })
}

/// The patterns, with a large margin counting for more than a small one. That says much more about
/// a game than who won it.
#[derive(Clone)]
struct MarginEvaluator<G: Game> {
    evaluator: PatternEvaluator<G>,
    /// The usual size of a margin.
    margin: f32,
}

impl<G: Game> MarginEvaluator<G> {
    /// The first side's utility at the end.
    fn utility(&self, outcome: Outcome) -> f32 {
        match outcome {
            Outcome::Win(side) => side.sign() as f32,
            Outcome::Draw => 0.0,
            Outcome::Margin(lead) => {
                let lead = lead as f32;
                let size = lead / lead.hypot(self.margin.max(1.0));
                if lead == 0.0 {
                    0.0
                } else {
                    NARROWEST_WIN * lead.signum() + (1.0 - NARROWEST_WIN) * size
                }
            }
        }
    }
}

impl<G: View> Evaluator<G> for MarginEvaluator<G> {
    #[inline]
    fn evaluate(&mut self, game: &G) -> Score {
        self.evaluator.evaluate(game)
    }

    fn reset(&mut self, root: &G) {
        self.evaluator.reset(root);
    }

    #[inline]
    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        self.evaluator.push(before, mv);
    }

    #[inline]
    fn pop(&mut self) {
        self.evaluator.pop();
    }

    fn ending(&mut self, game: &G, exact: Score) -> Score {
        match game.outcome() {
            Some(outcome @ Outcome::Margin(_)) => {
                Score::from_utility(f64::from(self.utility(outcome) * game.turn().sign() as f32))
            }
            _ => exact,
        }
    }

    fn policy(&mut self, game: &G, moves: &[G::Move], logits: &mut Vec<f32>) -> bool {
        self.evaluator.policy(game, moves, logits)
    }
}

/// What the search made of a position, and of the move played there, for the first side.
struct Step {
    value: f32,
    played: f32,
    changes_turn: bool,
}

struct SelfPlayer<G: Game> {
    start: G,
    search: UnboundedMinimax<G, MarginEvaluator<G>>,
    choices: Vec<Choice<G::Move>>,
    steps: Vec<Step>,
}

impl<G: View + Notation> Actor for SelfPlayer<G> {
    fn play(
        &mut self,
        patterns: &Arc<Patterns>,
        settings: GameSettings,
        rng: &mut Rng,
        samples: &mut Samples,
    ) -> Option<MoveTree> {
        self.search.evaluators().for_each(|it| it.evaluator.set_patterns(patterns));
        self.search.reset(None);
        self.steps.clear();
        let (mut game, first_sample) = (self.start.clone(), samples.len());
        let random_plies = rng.below(settings.opening_plies + 1);
        let (mut line, mut result) = (Vec::new(), game.outcome().map(|_| 0.0));
        let mut turns = 0;
        while result.is_none() && turns < MAX_TURNS && self.steps.len() < MAX_PLIES {
            let is_chance = G::HAS_CHANCE && game.is_chance();
            self.search.explore(&game, settings.expansions, &mut self.choices);
            if self.choices.is_empty() {
                break;
            }
            let is_random = self.steps.len() < random_plies || rng.fraction() < EPSILON;
            let (value, played) = match is_chance {
                true => roll(&game, &self.choices, rng),
                false => choose(&self.choices, is_random, rng),
            };
            let (mover, sign) = (game.turn(), game.turn().sign() as f32);
            self.record(&game, patterns.policies.is_some() && !is_chance, rng, samples);
            self.search.advance(&[played.mv]);
            line.push(played.mv);
            game.apply(played.mv);
            let changes_turn = game.turn() != mover;
            turns += usize::from(changes_turn);
            self.steps.push(Step {
                value: sign * value,
                played: sign * played.utility,
                changes_turn,
            });
            result = game.outcome().map(|outcome| self.evaluator().utility(outcome));
            if line.len().is_multiple_of(PLIES_PER_CLOCK_CHECK)
                && Instant::now() > settings.deadline
            {
                break;
            }
        }
        let samples = &mut samples.samples[first_sample..];
        set_targets(&self.steps, result, if G::HAS_CHANCE { 1.0 } else { DISCOUNT }, samples);
        let result_weight = settings.kept?;
        let mut writer = MoveTreeWriter::new(self.start.clone());
        for (ply, &Sample { target, head, .. }) in samples.iter().enumerate() {
            let target = target + result_weight * (result.unwrap_or(target) - target);
            let score = Score::from_utility(target.into());
            writer.add(&line[..ply], if head.is_multiple_of(2) { score } else { -score });
        }
        Some(writer.finish())
    }
}

impl<G: View> SelfPlayer<G> {
    /// The evaluator that has just searched.
    fn evaluator(&mut self) -> &mut MarginEvaluator<G> {
        self.search.evaluators().next().expect("a search has an evaluator")
    }

    /// Adds the position to `samples`, with a good move and some others for the policy to tell apart.
    fn record(&mut self, game: &G, has_policy: bool, rng: &mut Rng, samples: &mut Samples) {
        let choices = &mut self.choices;
        let evaluator = &mut self.search.evaluators().next().expect("it has searched").evaluator;
        let mut sample = Sample::new(head_of(game));
        if has_policy && choices.len() > 1 {
            let good = sample_softmax(choices, POLICY_TEMPERATURE, rng);
            choices.swap(0, good);
            sample.candidates = choices.len().min(NEGATIVES + 1) as u8;
            for place in 0..usize::from(sample.candidates) {
                let drawn = if place == 0 { 0 } else { place + rng.below(choices.len() - place) };
                choices.swap(place, drawn);
                let mv = choices[place].mv;
                let code = game.move_code(mv) % MOVE_CODES as u16;
                sample.moves[place] = Candidate { cells: evaluator.footprint(game, mv), code };
            }
        }
        samples.push(sample, evaluator.states());
    }
}

/// The expected utility of the rolls, and one drawn by the odds.
fn roll<G: Game>(game: &G, rolls: &[Choice<G::Move>], rng: &mut Rng) -> (f32, Choice<G::Move>) {
    let odds = |roll: &Choice<G::Move>| game.weight(roll.mv) as f32;
    let sum = rolls.iter().map(|roll| odds(roll) * roll.utility).sum::<f32>();
    let drawn = rng.weighted(rolls, |roll| game.weight(roll.mv)).unwrap_or(rolls[0]);
    (sum / rolls.iter().map(odds).sum::<f32>(), drawn)
}

/// The utility of the best move, and the move to play.
fn choose<M: Copy>(choices: &[Choice<M>], is_random: bool, rng: &mut Rng) -> (f32, Choice<M>) {
    let best = choices.iter().map(|choice| choice.utility).fold(f32::MIN, f32::max);
    let place = match is_random {
        true => rng.below(choices.len()),
        false => sample_softmax(choices, TEMPERATURE, rng),
    };
    (best, choices[place])
}

/// The place of a choice, drawn by a softmax of the utilities at this `temperature`.
fn sample_softmax<M>(choices: &[Choice<M>], temperature: f32, rng: &mut Rng) -> usize {
    /// A choice this many temperatures below the best is never drawn.
    const REACH: f32 = 8.0;
    let best = choices.iter().map(|choice| choice.utility).fold(f32::MIN, f32::max);
    let (mut drawn, mut total) = (0, 0.0);
    for (place, choice) in choices.iter().enumerate() {
        let shortfall = (best - choice.utility) / temperature;
        if shortfall < REACH {
            let odds = f64::from((-shortfall).exp());
            total += odds;
            drawn = if rng.fraction() * total <= odds { place } else { drawn };
        }
    }
    drawn
}

/// TD(λ): a position's target is its value, plus a share of the TD error that followed the move
/// played. Measuring that from that move's own value keeps random moves and dice out of it.
fn set_targets(steps: &[Step], result: Option<f32>, discount: f32, samples: &mut [Sample]) {
    let mut next = result;
    for (step, sample) in steps.iter().zip(samples).rev() {
        let td_error = next.map_or(0.0, |next| next - step.played);
        let (lambda, discount) = if step.changes_turn { (LAMBDA, discount) } else { (1.0, 1.0) };
        sample.target = discount * (step.value + lambda * td_error).clamp(-1.0, 1.0);
        next = Some(sample.target);
    }
}
