//! The move policy in floating point, and how it learns.

use anyply_network::board::Footprint;
use anyply_network::patterns::{Encoder, LOGIT_ONE, MOVE_CODES, Pages, Policy};

use super::samples::{NEGATIVES, Sample};

/// The learning rate of the moves' own logits.
const MOVE_RATE: f32 = 0.003;
/// A move whose probability is off by less is not worth a step.
const LEAST_POLICY_ERROR: f32 = 0.003;

pub(super) struct FloatPolicies {
    cells: [Pages<[f32; 2]>; 2],
    /// The first side's, and then the second's.
    moves: Vec<f32>,
}

impl FloatPolicies {
    pub fn new(both: &[Policy; 2]) -> Self {
        let logit = |logit: i16| f32::from(logit) / LOGIT_ONE;
        let cells = |it: &Policy| Pages::from_exact(it.cells.iter().map(|pair| pair.map(logit)));
        FloatPolicies {
            cells: both.each_ref().map(cells),
            moves: both.iter().flat_map(|it| &it.moves).copied().map(logit).collect(),
        }
    }

    /// A step of softmax regression, towards the first of the sample's moves. `current` has each
    /// window's row, and `rate_of` a row's learning rate.
    #[inline(always)]
    pub fn learn(
        &mut self,
        encoder: &Encoder,
        current: &[u32],
        (sample, symmetry): (&Sample, usize),
        decay: f32,
        rate_of: impl Fn(usize) -> f32,
    ) {
        let images = &encoder.board.symmetries[symmetry];
        let FloatPolicies { cells, moves: own_logits } = self;
        let cells = &mut cells[usize::from(sample.head) % 2][..];
        let moves = &sample.moves[..sample.candidates.into()];
        let mut odds = [0.0; NEGATIVES + 1];
        for (candidate, odds) in moves.iter().zip(&mut odds) {
            *odds = own_logits[usize::from(candidate.code)];
            visit_logits(encoder, current, images, candidate.cells, |_, logit, role| {
                *odds += cells[logit][role];
            });
        }
        let highest = odds[..moves.len()].iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|odds| *odds = (*odds - highest).exp());
        let all: f32 = odds[..moves.len()].iter().sum();
        for (place, (candidate, odds)) in moves.iter().zip(odds).enumerate() {
            let step = decay * (f32::from(place == 0) - odds / all);
            if step.abs() > decay * LEAST_POLICY_ERROR {
                own_logits[usize::from(candidate.code)] += step * MOVE_RATE;
                visit_logits(encoder, current, images, candidate.cells, |row, logit, role| {
                    cells[logit][role] += step * rate_of(row);
                });
            }
        }
    }

    #[inline(always)]
    pub fn rounded(&self, side: usize) -> Policy {
        let (mut cells, mut moves) = (Pages::zeroed(self.cells[side].len()), vec![0; MOVE_CODES]);
        round_logits(self.cells[side].as_flattened(), cells.as_flattened_mut());
        round_logits(&self.moves[side * MOVE_CODES..], &mut moves);
        Policy { cells, moves }
    }
}

/// Calls `visit` with the row, the index and the role of each logit of a move's cells.
#[inline(always)]
fn visit_logits(
    encoder: &Encoder,
    rows: &[u32],
    images: &[u16],
    Footprint(cells): Footprint,
    mut visit: impl FnMut(usize, usize, usize),
) {
    for (cell, role) in cells.into_iter().zip([0, 1, 0]) {
        let Some(&image) = images.get(usize::from(cell)) else { continue };
        for digit in encoder.digits(image.into()) {
            let (table, row) =
                (&encoder.tables[usize::from(digit.window)], rows[usize::from(digit.window)]);
            if row != table.first_row {
                visit(row as usize, table.logits(row).start + usize::from(digit.slot), role);
            }
        }
    }
}

#[inline(always)]
fn round_logits(logits: &[f32], rounded: &mut [i16]) {
    /// Adding this pushes the fraction out of a float, and leaves the nearest whole number in its
    /// low bits. A cast would do the same, but is not compiled to vector instructions.
    const SHIFT: f32 = (3 << 22) as f32;
    for (rounded, logit) in rounded.iter_mut().zip(logits) {
        *rounded = (logit * LOGIT_ONE + SHIFT).to_bits() as i16;
    }
}
