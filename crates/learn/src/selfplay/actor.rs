//! Plays a game against itself, and turns it into samples.

use std::sync::Arc;
use std::time::Instant;

use anyply_game_core::{
    Evaluator, Game, InputError, Moves, Notation, Outcome, Rng, Score, View, key_of,
};
use anyply_network::board::{Board, Inputs, SideSwap};
use anyply_network::patterns::{MOVE_CODES, PatternEvaluator, Patterns, head_of};
use anyply_search::{Choice, Search, Signal, UnboundedMinimax};

use super::samples::{Candidate, NEGATIVES, Sample, Samples};
use crate::data::{MoveTree, MoveTreeWriter};

/// A game that lasts this long is cut off, and judged by its last search.
const MAX_TURNS: usize = 600;
const MAX_PLIES: usize = 20_000;
/// With more rolls than this, only the one that falls is looked at.
const MOST_ROLLS: usize = 12;
/// About how many nanoseconds a move of a game takes, besides its evaluations and expansions.
const PLY_WORK: u64 = 600;
/// The chance of a random move.
const EPSILON: f32 = 0.015;
/// In each game, a side overrates each variant of the move type by up to this utility. Otherwise a
/// kind of move that is bad at first, such as a wall, is never played well, or never played against.
const STYLE: f32 = 0.2;
/// With a policy, about this many of the likeliest moves are searched.
const BREADTH: usize = 20;
/// The temperatures of the softmax that draws the move to play, and the one to teach the policy.
const TEMPERATURE: f32 = 0.005;
const POLICY_TEMPERATURE: f32 = 0.03;
/// For each change of turn: the share of a later TD error that a target takes, and the discount. A
/// discount teaches progress, but with dice it would distort the odds.
const LAMBDA: f32 = 0.7;
const DISCOUNT: f32 = 0.98;
/// At first the share is larger by this, as results then say more than the network does.
const EARLY_LAMBDA: f32 = 0.15;
/// The utility of the smallest winning margin.
const NARROWEST_WIN: f32 = 0.25;

/// How to play a game.
#[derive(Clone, Copy)]
pub struct GameSettings<'a> {
    /// For each move, beyond that of the position itself.
    pub expansions: u64,
    /// The point on the schedule, from 0 to 1.
    pub done: f32,
    /// The most random moves to open with.
    pub opening_plies: usize,
    /// If its moves are kept, the weight of its result in their scores.
    pub kept: Option<f32>,
    /// A game that is still going on then is cut off.
    pub deadline: Instant,
    /// Cuts it off too.
    pub stop: &'a Signal,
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

    /// The work of all its games, in about nanoseconds, and the positions that it evaluated for them.
    fn work(&mut self, patterns: &Patterns) -> (u64, u64);

    /// The ways in which its game may be the same for both sides.
    fn side_swaps(&self, board: &Board) -> Vec<SideSwap>;
}

/// Makes an actor that plays with these weights.
pub type Actors = dyn Fn(&Arc<Patterns>) -> Result<Box<dyn Actor>, InputError> + Send + Sync;

/// Keeps a game's moves from its start, with the scores of its last positions.
type Keep<G> = fn(&G, &[<G as Game>::Move], &[Score]) -> MoveTree;

/// The way to keep the games of [`new_actor`], which takes a notation.
pub fn move_tree<G: Notation>(start: &G, line: &[G::Move], scores: &[Score]) -> MoveTree {
    let mut writer = MoveTreeWriter::new(start.clone());
    for (ply, &score) in (line.len() - scores.len()..).zip(scores) {
        writer.add(&line[..ply], score);
    }
    writer.finish()
}

/// An actor for the game that begins at `start`.
pub fn new_actor<G: View>(
    start: &G,
    patterns: &Arc<Patterns>,
    inputs: &Inputs<G>,
    keep: Option<Keep<G>>,
) -> Result<Box<dyn Actor>, InputError> {
    let (evaluator, margin) =
        (PatternEvaluator::new(patterns.clone(), inputs)?, patterns.encoder.board.margin);
    let evaluator = MarginEvaluator {
        evaluator,
        margin,
        ply: 0,
        rng: Rng::new(0),
        evaluated: 0,
        expanded: (0, 0),
    };
    let (search, choices, steps) = (UnboundedMinimax::new(evaluator), Vec::new(), Vec::new());
    let (start, moves) = (start.clone(), Moves::new());
    Ok(Box::new(SelfPlayer {
        start,
        keep,
        search,
        choices,
        steps,
        moves,
        has_wide_dice: false,
        style: 0,
        plies: 0,
    }))
}

/// The patterns, with a large margin counting for more than a small one. That says much more about
/// a game than who won it.
#[derive(Clone)]
struct MarginEvaluator<G: Game> {
    evaluator: PatternEvaluator<G>,
    /// The usual size of a margin.
    margin: f32,
    /// The plies below the root, where noise lets the policy's unlikely moves be tried.
    ply: u32,
    rng: Rng,
    /// The positions evaluated, and those expanded with their moves.
    evaluated: u64,
    expanded: (u64, u64),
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
        self.evaluated += 1;
        self.evaluator.evaluate(game)
    }

    fn reset(&mut self, root: &G) {
        self.ply = 0;
        self.evaluator.reset(root);
    }

    #[inline]
    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        self.ply += 1;
        self.evaluator.push(before, mv);
    }

    #[inline]
    fn pop(&mut self) {
        self.ply -= 1;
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
        self.expanded = (self.expanded.0 + 1, self.expanded.1 + moves.len() as u64);
        let has_policy = self.evaluator.policy(game, moves, logits);
        if self.ply == 0 {
            logits.iter_mut().for_each(|logit| *logit += heavy_tailed(&mut self.rng));
        }
        has_policy
    }
}

/// What the search made of a position, and of the move played there, for the first side.
struct Step {
    value: f32,
    played: f32,
    /// Whether the target looks less far beyond it.
    decays: bool,
}

struct SelfPlayer<G: Game> {
    start: G,
    keep: Option<Keep<G>>,
    search: UnboundedMinimax<G, MarginEvaluator<G>>,
    choices: Vec<Choice<G::Move>>,
    steps: Vec<Step>,
    moves: Moves<G::Move>,
    /// Whether it has met dice with too many rolls to search.
    has_wide_dice: bool,
    /// Seeds what each side makes of each kind of move in this game.
    style: u64,
    plies: u64,
}

impl<G: View> Actor for SelfPlayer<G> {
    fn play(
        &mut self,
        patterns: &Arc<Patterns>,
        settings: GameSettings,
        rng: &mut Rng,
        samples: &mut Samples,
    ) -> Option<MoveTree> {
        let seed = rng.bits();
        self.style = rng.bits();
        for it in self.search.evaluators() {
            it.evaluator.set_patterns(patterns);
            it.rng = Rng::new(seed);
        }
        let first_sample = samples.len();
        let (mut game, mut line) = self.open(rng.below(settings.opening_plies + 1), rng);
        let mut turns = 0;
        self.search.reset(None);
        self.steps.clear();
        while game.outcome().is_none() && turns < MAX_TURNS && self.steps.len() < MAX_PLIES {
            let mover = game.turn();
            let Some((mv, mut step)) = self.step(&game, patterns, settings, rng, samples) else {
                break;
            };
            line.push(mv);
            game.apply(mv);
            turns += usize::from(game.turn() != mover);
            step.decays &= game.turn() != mover || self.has_wide_dice && game.is_chance();
            self.steps.push(step);
            if Instant::now() > settings.deadline || settings.stop.is_raised() {
                break;
            }
        }
        let result = game.outcome().map(|outcome| self.evaluator().utility(outcome));
        let samples = &mut samples.samples[first_sample..];
        set_targets(
            &self.steps,
            result,
            settings.done,
            if G::HAS_CHANCE { 1.0 } else { DISCOUNT },
            samples,
        );
        self.plies += line.len() as u64 + 1;
        let (result_weight, keep) = settings.kept.zip(self.keep)?;
        let score = |&Sample { target, head, .. }: &Sample| {
            let target = target + result_weight * (result.unwrap_or(target) - target);
            let score = Score::from_utility(target.into());
            if head.is_multiple_of(2) { score } else { -score }
        };
        Some(keep(&self.start, &line, &Vec::from_iter(samples.iter().map(score))))
    }

    fn work(&mut self, patterns: &Patterns) -> (u64, u64) {
        let (plies, it) = (self.plies, self.evaluator());
        let searching = patterns.work(it.evaluated, it.expanded, it.evaluator.cells_drawn());
        (searching + PLY_WORK * plies, it.evaluated)
    }

    fn side_swaps(&self, board: &Board) -> Vec<SideSwap> {
        board.side_swaps(&self.start.picture())
    }
}

impl<G: View> SelfPlayer<G> {
    /// The evaluator that has just searched.
    fn evaluator(&mut self) -> &mut MarginEvaluator<G> {
        self.search.evaluators().next().expect("a search has an evaluator")
    }

    /// A new game after up to so many random `plies`, and those.
    fn open(&mut self, plies: usize, rng: &mut Rng) -> (G, Vec<G::Move>) {
        let (mut game, mut line) = (self.start.clone(), Vec::new());
        while line.len() < plies
            && game.outcome().is_none()
            && let Some(mv) = rng.pick_move(&game, &game.legal_moves())
        {
            line.push(mv);
            game.apply(mv);
        }
        (game, line)
    }

    /// Searches `game`, adds it to `samples`, and chooses its move or roll.
    fn step(
        &mut self,
        game: &G,
        patterns: &Patterns,
        settings: GameSettings,
        rng: &mut Rng,
        samples: &mut Samples,
    ) -> Option<(G::Move, Step)> {
        let is_chance = G::HAS_CHANCE && game.is_chance();
        if is_chance {
            self.moves.clear();
            game.moves(&mut self.moves);
            if self.moves.len() > MOST_ROLLS {
                let roll = rng.pick_move(game, &self.moves)?;
                self.has_wide_dice = true;
                self.search.reset(None);
                self.evaluator().reset(game);
                self.record(game, false, rng, samples);
                // Its target is that of the position after the roll.
                return Some((roll, Step { value: 0.0, played: 0.0, decays: false }));
            }
        }
        let expansions = if self.has_wide_dice { 0 } else { settings.expansions };
        self.search.explore(game, BREADTH, expansions, &mut self.choices);
        self.choices.first()?;
        let (value, played) = match is_chance {
            true => roll(game, &self.choices, rng),
            false => self.choose(game, rng),
        };
        self.record(game, patterns.policies.is_some() && !is_chance, rng, samples);
        self.search.advance(&[played.mv]);
        let sign = game.turn().sign() as f32;
        Some((played.mv, Step { value: sign * value, played: sign * played.utility, decays: true }))
    }

    /// The utility of the best move, and the move to play.
    fn choose(&mut self, game: &G, rng: &mut Rng) -> (f32, Choice<G::Move>) {
        let best = self.choices.iter().map(|choice| choice.utility).fold(f32::MIN, f32::max);
        if (rng.fraction() as f32) < EPSILON {
            return (best, self.choices[rng.below(self.choices.len())]);
        }
        let liking = |mv: &G::Move| {
            let kind = key_of(&(self.style, game.turn(), std::mem::discriminant(mv)));
            STYLE * (kind >> 40) as f32 / (1 << 24) as f32
        };
        let utilities = self.choices.iter().map(|choice| choice.utility + liking(&choice.mv));
        (best, self.choices[sample_softmax(utilities, TEMPERATURE, rng)])
    }

    /// Adds the position to `samples`, with a good move and some others for the policy to tell apart.
    fn record(&mut self, game: &G, has_policy: bool, rng: &mut Rng, samples: &mut Samples) {
        let choices = &mut self.choices;
        let evaluator = &mut self.search.evaluators().next().expect("it has searched").evaluator;
        let mut sample = Sample::new(head_of(game));
        if has_policy && choices.len() > 1 {
            let good = sample_softmax(choices.iter().map(|it| it.utility), POLICY_TEMPERATURE, rng);
            choices.swap(0, good);
            sample.candidates = choices.len().min(NEGATIVES + 1) as u8;
            for place in 0..usize::from(sample.candidates) {
                let drawn = if place == 0 { 0 } else { place + rng.below(choices.len() - place) };
                choices.swap(place, drawn);
            }
            let moves = choices[..sample.candidates.into()].iter().map(|choice| choice.mv);
            for (candidate, (cells, code)) in
                sample.moves.iter_mut().zip(evaluator.describe(game, moves))
            {
                let code = (game.turn().index() * MOVE_CODES + code) as u16;
                *candidate = Candidate { cells, code };
            }
        }
        samples.push(sample, evaluator.states(game));
    }
}

/// About an exponential variate: the logarithm of a random fraction is read off its bits.
#[inline]
fn heavy_tailed(rng: &mut Rng) -> f32 {
    let below_one = 1f32.to_bits() - (rng.fraction() as f32).max(f32::EPSILON).to_bits();
    below_one as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// The expected utility of the rolls, and one drawn by the odds.
fn roll<G: Game>(game: &G, rolls: &[Choice<G::Move>], rng: &mut Rng) -> (f32, Choice<G::Move>) {
    let odds = |roll: &Choice<G::Move>| game.weight(roll.mv) as f32;
    let sum = rolls.iter().map(|roll| odds(roll) * roll.utility).sum::<f32>();
    let drawn = rng.weighted(rolls, |roll| game.weight(roll.mv)).unwrap_or(rolls[0]);
    (sum / rolls.iter().map(odds).sum::<f32>(), drawn)
}

/// The place of a choice, drawn by a softmax of the utilities at this `temperature`.
fn sample_softmax(
    utilities: impl Iterator<Item = f32> + Clone,
    temperature: f32,
    rng: &mut Rng,
) -> usize {
    /// A choice this many temperatures below the best is never drawn.
    const REACH: f32 = 8.0;
    let best = utilities.clone().fold(f32::MIN, f32::max);
    let (mut drawn, mut total) = (0, 0.0);
    for (place, utility) in utilities.enumerate() {
        let shortfall = (best - utility) / temperature;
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
fn set_targets(
    steps: &[Step],
    result: Option<f32>,
    done: f32,
    discount: f32,
    samples: &mut [Sample],
) {
    let mut next = result;
    for (step, sample) in steps.iter().zip(samples).rev() {
        let td_error = next.map_or(0.0, |next| next - step.played);
        let (lambda, discount) = if step.decays {
            (LAMBDA + EARLY_LAMBDA * (1.0 - done).powi(4), discount)
        } else {
            (1.0, 1.0)
        };
        sample.target = discount * (step.value + lambda * td_error).clamp(-1.0, 1.0);
        next = Some(sample.target);
    }
}
