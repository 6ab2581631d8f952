//! Weights that many rows share, so that what holds all over the board is learned from a few games:
//! how many tokens of a kind there are, how far they have come, and that 41 points are much like 42.
//!
//! A factor is a sum over the slots, of a term that depends on each slot's state. So its weights
//! can be folded into the rows, and cost a search nothing.

use std::collections::HashMap;

use anyply_network::patterns::{Encoder, Sum, WIDTH, load};
use fearless_simd::prelude::*;

use super::gradient::{FloatRow, add_scaled};

/// A cell with more kinds of token has no factors for each kind.
const MOST_KINDS: usize = 16;
/// A cell with fewer numbers has time to learn each by itself.
const FEWEST_NUMBERS: usize = 10;
/// A number is interpolated between about this many knots.
const KNOTS: usize = 12;
/// No more slots than this have knots of their own.
const MOST_KNOTTED: usize = 24;
/// Means and variances are taken over about this many samples.
const WINDOW: f32 = 50_000.0;
/// A factor that varies less than this learns no faster for it.
const LEAST_VARIANCE: f32 = 0.05;
/// No sample moves its own sum more than this many times as far as a usual one does.
const MOST_EFFECT: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    /// In the cells of a class, the tokens of one state: their number, and the sums of their
    /// columns, their rows and their distances from the centre.
    Tokens {
        class: u16,
        state: usize,
        moment: usize,
    },
    /// In the cells of a class, the sum of one owner's numbers.
    Total {
        class: u16,
        owner: u8,
    },
    /// The number in the slots of one table, and how near it is to one knot.
    Number {
        table: u32,
        owner: u8,
    },
    Knot {
        table: u32,
        owner: u8,
        knot: usize,
    },
}

impl Kind {
    /// Its part of the learning.
    fn share(self) -> f32 {
        match self {
            Kind::Tokens { moment: 0, .. } | Kind::Total { .. } | Kind::Number { .. } => 1.0,
            Kind::Tokens { .. } => 0.5,
            Kind::Knot { .. } => 0.1,
        }
    }
}

#[derive(Clone, Default)]
struct Factor {
    share: f32,
    rate: f32,
    mean: f32,
    variance: f32,
    /// Its distance from the mean, and the square of that, summed since the rates were last set.
    sums: [f32; 2],
}

pub(super) struct Factors {
    factors: Vec<Factor>,
    weights: Vec<FloatRow>,
    /// For each row, the factors that it adds to, and how much.
    terms: Vec<(u32, f32)>,
    first_terms: Vec<u32>,
    /// The windows of one slot.
    windows: Vec<usize>,
    /// Each factor in the current sample, less its mean.
    values: Vec<f32>,
    /// The samples in the sums, and those before them.
    counted: [f32; 2],
    /// Taken off every sum: the mean of the rows that the learner began with.
    pub centre: [f32; WIDTH],
}

impl Factors {
    pub fn new(encoder: &Encoder) -> Self {
        let (mut numbers, mut factors) = (HashMap::new(), Vec::new());
        let (mut by_row, mut windows) = (vec![Vec::new(); encoder.rows], Vec::new());
        for (window, table) in encoder.tables.iter().enumerate() {
            let &[slot] = encoder.cells(table) else { continue };
            windows.push(window);
            for (state, terms) in terms_of(encoder, slot.into(), table.first_row) {
                let numbered = terms.into_iter().map(|(kind, term)| {
                    let number = *numbers.entry(kind).or_insert_with(|| {
                        factors.push(Factor { share: kind.share(), ..Factor::default() });
                        factors.len() as u32 - 1
                    });
                    (number, term)
                });
                by_row[table.first_row as usize + state] = numbered.collect();
            }
        }
        let mut first_terms = vec![0];
        by_row.iter().for_each(|terms| {
            first_terms.push(first_terms[first_terms.len() - 1] + terms.len() as u32)
        });
        Factors {
            weights: vec![FloatRow([0.0; WIDTH]); factors.len()],
            values: vec![0.0; factors.len()],
            factors,
            terms: by_row.concat(),
            first_terms,
            windows,
            counted: [0.0; 2],
            centre: [0.0; WIDTH],
        }
    }

    pub fn len(&self) -> usize {
        self.factors.len()
    }

    #[inline(always)]
    fn terms(&self, row: usize) -> std::ops::Range<usize> {
        self.first_terms[row] as usize..self.first_terms[row + 1] as usize
    }

    /// `sum` and the factors of the position whose windows have these `rows`.
    #[inline(always)]
    pub fn add_to<S: Simd>(&mut self, simd: S, mut sum: Sum<S>, rows: &[u32]) -> Sum<S> {
        self.values.iter_mut().zip(&self.factors).for_each(|(value, it)| *value = -it.mean);
        for &window in &self.windows {
            for &(factor, term) in &self.terms[self.terms(rows[window] as usize)] {
                self.values[factor as usize] += term;
            }
        }
        let [low, high] = load(simd, &self.centre);
        sum = [sum[0] - low, sum[1] - high];
        for (&value, weights) in self.values.iter().zip(&self.weights) {
            let [low, high] = load(simd, &weights.0);
            sum = [low.mul_add(value, sum[0]), high.mul_add(value, sum[1])];
        }
        sum
    }

    /// Moves the current sample's sum by about `step` times `slopes`, and less if it is unusual.
    #[inline(always)]
    pub fn learn<S: Simd>(&mut self, slopes: &Sum<S>, step: f32) {
        let mut effect = 0.0;
        for (factor, value) in self.factors.iter_mut().zip(&self.values) {
            factor.sums = [factor.sums[0] + value, factor.sums[1] + value * value];
            effect += factor.rate * value * value;
        }
        self.counted[0] += 1.0;
        let step = step / (effect / MOST_EFFECT).max(1.0);
        for ((factor, value), weights) in
            self.factors.iter().zip(&self.values).zip(&mut self.weights)
        {
            add_scaled(&mut weights.0, slopes, step * factor.rate * value);
        }
    }

    /// Standardises each factor by the latest samples. Returns by how much that lowers every sum.
    pub fn set_rates(&mut self) -> [f32; WIDTH] {
        let ([new, old], before) = (self.counted, self.offset());
        if new == 0.0 {
            return [0.0; WIDTH];
        }
        let (all, shares) = (new + old, self.factors.iter().map(|it| it.share).sum::<f32>());
        for factor in &mut self.factors {
            let [sum, squares] = std::mem::take(&mut factor.sums);
            factor.mean += sum / all;
            factor.variance = (factor.variance * old + squares) / all - (sum / all).powi(2);
            factor.rate = factor.share / shares / factor.variance.max(LEAST_VARIANCE);
        }
        self.counted = [0.0, all.min(WINDOW)];
        let after = self.offset();
        std::array::from_fn(|lane| after[lane] - before[lane])
    }

    /// How much higher a sum of [folded](Self::folded) rows is than one that has the factors added.
    pub fn offset(&self) -> [f32; WIDTH] {
        let means = weighted_sum(self.factors.iter().map(|it| it.mean).zip(&self.weights));
        std::array::from_fn(|lane| means[lane] + self.centre[lane])
    }

    /// What the factors add to `row`, if anything.
    #[inline(always)]
    pub fn folded(&self, row: usize) -> Option<[f32; WIDTH]> {
        let terms = &self.terms[self.terms(row)];
        let weighted = terms.iter().map(|&(factor, term)| (term, &self.weights[factor as usize]));
        (!terms.is_empty()).then(|| weighted_sum(weighted))
    }
}

fn weighted_sum<'a>(rows: impl Iterator<Item = (f32, &'a FloatRow)>) -> [f32; WIDTH] {
    rows.fold([0.0; WIDTH], |sum, (weight, row)| {
        std::array::from_fn(|lane| sum[lane] + weight * row.0[lane])
    })
}

/// Each state of `slot` but the empty one, with its terms. `table` names the slot's table.
fn terms_of(encoder: &Encoder, slot: usize, table: u32) -> Vec<(usize, Vec<(Kind, f32)>)> {
    let (board, class) = (&*encoder.board, encoder.board.class(slot));
    let (numbers, is_cell) = (board.numbers(slot), slot < board.cells());
    let count = numbers.iter().flatten().count();
    let has_many = |slot: &usize| board.numbers(*slot).iter().flatten().count() >= FEWEST_NUMBERS;
    let has_knots =
        !is_cell || has_many(&slot) && (0..board.cells()).filter(has_many).count() <= MOST_KNOTTED;
    let centred = |place: usize, places: usize| (2 * place + 1) as f32 / places as f32 - 1.0;
    let (across, down) =
        (centred(slot % board.columns, board.columns), centred(slot / board.columns, board.rows));
    let moments = [1.0, across, down, across * across + down * down - 2.0 / 3.0];
    let terms = |state: usize| {
        let mut terms = Vec::new();
        if is_cell && numbers.len() <= MOST_KINDS + 1 {
            terms.extend(
                (0..)
                    .zip(moments)
                    .map(|(moment, term)| (Kind::Tokens { class, state, moment }, term)),
            );
        }
        let Some((owner, number)) = numbers[state] else { return terms };
        if is_cell {
            terms.push((Kind::Total { class, owner }, number as f32));
        }
        if has_knots {
            let rank = numbers[..state].iter().flatten().filter(|other| other.0 == owner).count();
            let spacing = count.div_ceil(KNOTS);
            let (knot, beyond) = (rank / spacing, (rank % spacing) as f32 / spacing as f32);
            terms.push((Kind::Number { table, owner }, rank as f32));
            terms.push((Kind::Knot { table, owner, knot }, 1.0 - beyond));
            terms.extend(
                (beyond > 0.0).then_some((Kind::Knot { table, owner, knot: knot + 1 }, beyond)),
            );
        }
        terms
    };
    (1..numbers.len()).map(|state| (state, terms(state))).collect()
}
