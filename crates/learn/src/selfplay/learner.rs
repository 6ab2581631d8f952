//! The n-tuple network in floating point, and one step of stochastic gradient descent.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use anyply_game_core::Rng;
use anyply_network::board::SideSwap;
use anyply_network::patterns::{
    Encoder, HEADS, HIDDEN, Head, MOVE_CODES, Pages, Patterns, Policy, ROW_ONE, Row, Sum, Table,
    WIDTH, load,
};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16};

use super::factors::Factors;
use super::gradient::{FloatRow, add_scaled, step_head};
use super::policy::FloatPolicies;
use super::samples::{Sample, Samples};

/// A game with more moves than this, on average, gets a policy.
const WIDE: f32 = 20.0;
/// Samples are fetched this many at a time, which overlaps the waits for memory.
const BATCH: usize = 64;
/// The largest weight of an untrained head.
const FIRST_WEIGHT: f32 = 0.4;
/// The learning rates of the rows, the factors and the heads.
const ROW_RATE: f32 = 0.4;
const FACTOR_RATE: f32 = 0.3;
const HEAD_RATE: f32 = 0.006;
/// A row that comes up less often than this learns no faster for it.
const RARE: f32 = 0.002;
/// Frequencies are taken over about this many samples.
const USAGE_WINDOW: f32 = 1e6;
/// The mean of the rows' sums is taken over this many.
const CENTRE_SAMPLES: usize = 1_000;

/// How often a row has come up lately, and so how fast it learns.
#[derive(Clone, Copy, Default)]
struct Usage {
    count: f32,
    rate: f32,
}

/// How to learn from a round's samples.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    /// Scales all learning rates.
    pub decay: f32,
    /// Also scales that of the rows.
    pub rows: f32,
    /// With this, half of the samples are learned for the other side.
    pub side_swap: Option<&'a SideSwap>,
}

pub struct Learner {
    encoder: Arc<Encoder>,
    rows: Pages<FloatRow>,
    usage: Vec<Usage>,
    factors: Factors,
    /// The rows of gauges, which learn only through their factors.
    gauge_rows: Vec<Range<usize>>,
    /// The samples that `usage` has counted.
    counted: f32,
    heads: [Head; HEADS],
    /// Each head's hidden weights again, unit by unit, which suits the backward pass.
    transposed: [[FloatRow; HIDDEN]; HEADS],
    policies: Option<FloatPolicies>,
    /// Each window's row in the current sample, and those of them that are not empty.
    current: Vec<u32>,
    active: Vec<u32>,
}

/// A network that knows nothing yet.
pub fn untrained(encoder: Encoder, rng: &mut Rng) -> Patterns {
    let mut around_zero = |size: f32| size * (2.0 * rng.fraction() as f32 - 1.0);
    let mut head = Head::default();
    head.input_biases.fill_with(|| 0.1 + around_zero(0.1));
    head.direct.fill_with(|| around_zero(FIRST_WEIGHT / 2.0));
    head.hidden.as_flattened_mut().fill_with(|| around_zero(FIRST_WEIGHT));
    head.output.fill_with(|| around_zero(FIRST_WEIGHT));
    let empty =
        dispatch!(Level::new(), simd => head.forward(simd, load(simd, &[0.0; WIDTH])).output);
    head.output_bias = -empty;
    let policy = || Policy { cells: Pages::zeroed(encoder.logits), moves: vec![0; MOVE_CODES] };
    let policies = (encoder.board.width > WIDE).then(|| [policy(), policy()]);
    let rows = Pages::zeroed(encoder.rows);
    Patterns { encoder: Arc::new(encoder), rows, heads: [head; HEADS], policies }
}

impl Learner {
    pub fn new(patterns: &Patterns) -> Self {
        let row = |row: &Row| FloatRow(row.0.map(|weight| f32::from(weight) / ROW_ONE));
        let (encoder, board) = (&patterns.encoder, &patterns.encoder.board);
        let gauge_rows = |table: &Table| {
            let (slot, first) =
                (usize::from(*encoder.cells(table).first()?), table.first_row as usize);
            (slot >= board.first_gauge()).then(|| first..first + board.states(slot))
        };
        Learner {
            encoder: patterns.encoder.clone(),
            rows: Pages::from_exact(patterns.rows.iter().map(row)),
            usage: vec![Usage::default(); patterns.rows.len()],
            factors: Factors::new(encoder),
            gauge_rows: encoder.tables.iter().filter_map(gauge_rows).collect(),
            counted: 0.0,
            heads: patterns.heads,
            transposed: [[FloatRow([0.0; WIDTH]); HIDDEN]; HEADS],
            policies: patterns.policies.as_ref().map(FloatPolicies::new),
            current: Vec::new(),
            active: Vec::new(),
        }
    }

    /// The network with its weights rounded, as searches use it.
    pub fn patterns(&self) -> Patterns {
        dispatch!(Level::new(), simd => quantise(simd, self))
    }

    /// About how many nanoseconds one step of training takes.
    pub fn step_work(&self) -> u64 {
        let policy = if self.policies.is_some() { 1_000 } else { 0 };
        (300 + policy + 12 * self.encoder.tables.len() + 10 * self.factors.len()) as u64
    }

    /// About how many nanoseconds [`patterns`](Self::patterns) takes.
    pub fn handover_work(&self) -> u64 {
        let logits = if self.policies.is_some() { self.encoder.logits } else { 0 };
        (100_000 + 20 * self.encoder.rows + 3 * logits) as u64
    }

    /// The summed squared error on `samples`.
    pub fn loss(&mut self, samples: &Samples, step: usize) -> f64 {
        let indices = (0..samples.len()).step_by(step);
        let (level, mut loss) = (Level::new(), 0.0);
        for sample in indices.map(|index| samples.get(index)) {
            loss += f64::from(dispatch!(level, simd => learn(simd, self, sample, 0, None)));
        }
        loss
    }

    /// How far the network is from giving each of `samples` the opposite utility after `swap`: 0 if it
    /// does, and about 1 if the two are unrelated.
    pub fn asymmetry(&mut self, samples: &Samples, swap: &SideSwap) -> f32 {
        let (mut swapped, mut scratch, level) = (samples.clone(), Vec::new(), Level::new());
        let (mut sum, mut squares, mut gaps) = (0.0, 0.0, 0.0);
        for index in 0..samples.len() {
            swapped.swap_sides(index, swap, &mut scratch);
            let [own, other] = [samples.get(index), swapped.get(index)].map(|(sample, states)| {
                let head = self.heads[usize::from(sample.head)];
                utility(
                    dispatch!(level, simd => head.forward(simd, self.sum(simd, states, 0)).output),
                )
            });
            (sum, squares, gaps) = (sum + own, squares + own * own, gaps + (own + other).powi(2));
        }
        gaps / (2.0 * (squares - sum * sum / samples.len() as f32))
    }

    /// Learns from `count` of `samples`, drawn at random, or fewer if the `deadline` passes.
    /// Returns the summed squared error, and the number learned from.
    pub fn train(
        &mut self,
        samples: &Samples,
        count: usize,
        pace: Pace,
        deadline: Instant,
        rng: &mut Rng,
    ) -> (f64, usize) {
        if self.counted == 0.0 {
            self.centre_on(samples);
        }
        self.set_rates();
        for (head, units) in self.heads.iter().zip(&mut self.transposed) {
            *units = std::array::from_fn(|unit| FloatRow(head.hidden.map(|input| input[unit])));
        }
        let (symmetries, level) = (self.encoder.board.symmetries.len(), Level::new());
        let (mut done, mut loss, mut scratch) = (0, 0.0, Vec::new());
        while done < count && (done == 0 || Instant::now() < deadline) {
            let mut batch = samples.drawn(BATCH.min(count - done), rng);
            done += batch.len();
            if let Some(swap) = pace.side_swap {
                (1..batch.len()).step_by(2).for_each(|it| batch.swap_sides(it, swap, &mut scratch));
            }
            for index in 0..batch.len() {
                let (sample, mirror) = (batch.get(index), rng.below(symmetries));
                let error = dispatch!(level, simd => learn(simd, self, sample, mirror, Some(pace)));
                loss += f64::from(error);
            }
        }
        self.counted += done as f32;
        (loss, done)
    }

    /// Trained rows have factors folded in, so their sums may be far from zero. The heads' steps
    /// grow with the sums, and would overshoot.
    fn centre_on(&mut self, samples: &Samples) {
        let indices = (0..samples.len()).step_by(samples.len().div_ceil(CENTRE_SAMPLES).max(1));
        let (level, share, mut mean) = (Level::new(), 1.0 / indices.len() as f32, [0.0; WIDTH]);
        for (_, states) in indices.map(|index| samples.get(index)) {
            dispatch!(level, simd => add_scaled(&mut mean, &self.sum(simd, states, 0), share));
        }
        self.heads.iter_mut().for_each(|head| head.make_up_for(&mean));
        self.factors.centre = mean;
    }

    /// Common rows learn slowly and rare ones fast, as with Adagrad. The rates are scaled so that
    /// one step moves the sum of a position's rows equally far in every game.
    fn set_rates(&mut self) {
        let lowered = self.factors.set_rates();
        self.heads.iter_mut().for_each(|head| head.make_up_for(&lowered));
        self.gauge_rows.iter().for_each(|rows| self.usage[rows.clone()].fill(Usage::default()));
        let (mut effect, counted) = (0.0, self.counted.max(1.0));
        for usage in &mut self.usage {
            let frequency = usage.count / counted;
            usage.rate = 1.0 / ((frequency + RARE).sqrt() + frequency);
            effect += usage.rate * frequency * frequency.max(1.0);
        }
        let scale = if effect > 0.0 { 1.0 / effect } else { 0.0 };
        let kept = (USAGE_WINDOW / counted).min(1.0);
        for usage in &mut self.usage {
            // The tiny offset keeps the counts of unused rows out of the slow subnormal range.
            *usage = Usage { count: usage.count * kept + 1e-9, rate: usage.rate * scale };
        }
        self.gauge_rows.iter().for_each(|rows| self.usage[rows.clone()].fill(Usage::default()));
        self.counted *= kept;
    }

    #[inline(always)]
    fn sum<S: Simd>(&mut self, simd: S, states: &[u8], symmetry: usize) -> Sum<S> {
        let images = &self.encoder.board.symmetries[symmetry];
        let moved = images.iter().map(|&image| usize::from(image)).zip(states.iter().copied());
        self.encoder.encode(moved, &mut self.current);
        self.active.resize(self.current.len(), 0);
        let mut count = 0;
        for (&row, table) in self.current.iter().zip(&self.encoder.tables) {
            self.active[count] = row;
            count += usize::from(row != table.first_row);
        }
        self.active.truncate(count);
        let mut sum = load(simd, &[0.0; WIDTH]);
        let rows = &self.rows[..];
        for &row in &self.active {
            let row = load(simd, &rows[row as usize].0);
            sum = [sum[0] + row[0], sum[1] + row[1]];
        }
        self.factors.add_to(simd, sum, &self.current)
    }
}

/// Returns the squared error on a sample, seen in the mirror of this `symmetry`. With a `pace`, it
/// also learns from it.
#[inline(always)]
fn learn<S: Simd>(
    simd: S,
    learner: &mut Learner,
    (sample, states): (&Sample, &[u8]),
    symmetry: usize,
    pace: Option<Pace>,
) -> f32 {
    let sum = learner.sum(simd, states, symmetry);
    let head = &mut learner.heads[usize::from(sample.head)];
    let activations = head.forward(simd, sum);
    // Leaving the utility's slope out of the gradient makes the loss convex.
    let error = utility(activations.output) - sample.target;
    let Some(Pace { decay, rows: row_share, .. }) = pace else { return error * error };
    let transposed = &mut learner.transposed[usize::from(sample.head)];
    let slopes = step_head(head, transposed, sum, &activations, -error * decay * HEAD_RATE);
    let size = (slopes[0] * slopes[0] + slopes[1] * slopes[1]).reduce_sum();
    let step = -error * decay / size.max(1.0);
    learner.factors.learn(&slopes, step * FACTOR_RATE);
    let step = step * ROW_RATE * row_share;
    let rows = &mut learner.rows[..];
    for &row in &learner.active {
        let usage = &mut learner.usage[row as usize];
        usage.count += 1.0;
        add_scaled(&mut rows[row as usize].0, &slopes, step * usage.rate);
    }
    let Learner { encoder, current, usage, policies, .. } = learner;
    if let Some(policies) = policies.as_mut().filter(|_| sample.candidates > 0) {
        policies.learn(encoder, current, (sample, symmetry), decay, |row| usage[row].rate);
    }
    error * error
}

/// As `Score::utility`.
#[inline(always)]
fn utility(output: f32) -> f32 {
    output / (1.0 + output * output).sqrt()
}

#[inline(always)]
fn quantise<S: Simd>(simd: S, learner: &Learner) -> Patterns {
    let mut rows = Pages::zeroed(learner.rows.len());
    for (index, (row, weights)) in rows.iter_mut().zip(learner.rows.iter()).enumerate() {
        let [mut low, mut high] = load(simd, &weights.0);
        if let Some(folded) = learner.factors.folded(index) {
            let folded = load(simd, &folded);
            (low, high) = (low + folded[0], high + folded[1]);
        }
        let low: i32x16<S> = (low * ROW_ONE).round_ties_even().to_int();
        *row = Row(low.saturating_narrow((high * ROW_ONE).round_ties_even().to_int()).to_array());
    }
    // A closure would not be compiled with the vector instructions.
    let mut policies = None;
    if let Some(both) = &learner.policies {
        policies = Some([both.rounded(0), both.rounded(1)]);
    }
    let (mut heads, lowered) = (learner.heads, learner.factors.offset().map(|raised| -raised));
    heads.iter_mut().for_each(|head| head.make_up_for(&lowered));
    Patterns { encoder: learner.encoder.clone(), rows, heads, policies }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use anyply_game_core::{AnyEvaluator, Game, Score};
    use anyply_network::board::Board;
    use anyply_network::patterns::WindowSize;
    use anyply_tictactoe::TicTacToe;

    use super::*;

    /// The loss after learning a gauge's number, from a network whose sums are all `raised`.
    fn loss_from(raised: f32) -> f64 {
        let moves = |game: &TicTacToe| Score::new(game.legal_moves().len() as i32);
        let inputs = vec![("moves".into(), AnyEvaluator::new(moves))];
        let board = Board::survey_all(&TicTacToe::default(), inputs, &|| false).unwrap();
        let (cells, states, mut rng) = (board.cells(), board.states(board.cells()), Rng::new(1));
        let mut samples = Samples::new(board.slots());
        for state in 1..states {
            let sample = Sample { target: state as f32 / states as f32 - 0.5, ..Sample::new(0) };
            samples.push(sample, vec![0; cells].into_iter().chain([state as u8]));
        }
        let mut patterns = untrained(Encoder::new(board, WindowSize::Tiny).unwrap(), &mut rng);
        let gauge = Learner::new(&patterns).gauge_rows[0].clone();
        patterns.rows[gauge.start + 1..gauge.end].fill(Row([(raised * ROW_ONE) as i16; WIDTH]));
        patterns.heads.iter_mut().for_each(|head| head.make_up_for(&[-raised; WIDTH]));

        let (mut learner, pace) =
            (Learner::new(&patterns), Pace { decay: 1.0, rows: 1.0, side_swap: None });
        let deadline = Instant::now() + Duration::from_secs(1 << 20);
        for _ in 0..5 {
            learner.train(&samples, 500, pace, deadline, &mut rng);
        }
        Learner::new(&learner.patterns()).loss(&samples, 1) / samples.len() as f64
    }

    #[test]
    fn sums_far_from_zero_do_not_hinder_learning() {
        let losses = [0.0, 6.0].map(loss_from);
        assert!(losses.iter().all(|&loss| loss < 0.002), "{losses:?}");
    }
}
