//! The sum of a position's rows, which a move changes by only a few.

use std::sync::Arc;

use anyply_game_core::Side;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i16x32};

use super::{Patterns, ROW_ONE, Row};
use crate::board::{Change, for_each_difference};

/// The sum for one position, the *base*. Positions a move away are scored without changing it.
#[derive(Clone)]
pub(super) struct Accumulator {
    pub patterns: Arc<Patterns>,
    states: Vec<u8>,
    /// Each window's row in the base, and in the position that is being worked out.
    rows: Vec<[u32; 2]>,
    sum: Row,
    changes: Vec<Change>,
    level: Level,
}

impl Accumulator {
    /// The accumulator of an empty board.
    pub fn new(patterns: Arc<Patterns>) -> Self {
        let encoder = &patterns.encoder;
        let rows: Vec<_> = encoder.tables.iter().map(|table| [table.first_row; 2]).collect();
        let (states, level) = (vec![0; encoder.board.shown_slots()], Level::new());
        let sum = dispatch!(level, simd => Row(sum_of(simd, &patterns.rows, &rows).to_array()));
        Accumulator { patterns, states, rows, sum, changes: Vec::new(), level }
    }

    /// Makes `states` the base.
    pub fn move_to(&mut self, states: &[u8]) {
        dispatch!(self.level, simd => move_to(simd, self, states));
    }

    /// The output of this `head`, for the base with `changes` made.
    pub fn output(&mut self, changes: &[Change], head: usize) -> f32 {
        dispatch!(self.level, simd => output(simd, self, changes, head))
    }

    /// Sets `cell_logits` to each cell's logits in the base, as the end and as the start of a move.
    pub fn cell_logits(&self, side: Side, cell_logits: &mut Vec<[i16; 2]>) {
        let Some(policy) = self.patterns.policy(side) else { return };
        let (encoder, logits) = (&*self.patterns.encoder, &policy.cells[..]);
        cell_logits.clear();
        cell_logits.resize(encoder.board.slots(), [0; 2]);
        for (table, &[row, _]) in encoder.tables.iter().zip(&self.rows) {
            if row != table.first_row {
                for (&cell, logits) in encoder.cells(table).iter().zip(&logits[table.logits(row)]) {
                    let sums = &mut cell_logits[usize::from(cell)];
                    *sums = [sums[0].wrapping_add(logits[0]), sums[1].wrapping_add(logits[1])];
                }
            }
        }
    }
}

/// Works out the new row of each window that `changes` touch, and returns how many digits that took.
#[inline(always)]
fn shift_rows(patterns: &Patterns, rows: &mut [[u32; 2]], changes: &[Change]) -> usize {
    let mut count = 0;
    for change in changes {
        let step = u32::from(change.new).wrapping_sub(change.old.into());
        let digits = patterns.encoder.digits(change.cell.into());
        for digit in digits {
            let row = &mut rows[usize::from(digit.window)][1];
            *row = row.wrapping_add(step.wrapping_mul(digit.weight));
        }
        count += digits.len();
    }
    count
}

/// `sum` with the new rows in place of the old. Afterwards each window has the row at `kept` twice,
/// so one that several changes touch counts once.
#[inline(always)]
fn swap_rows<S: Simd>(
    patterns: &Patterns,
    rows: &mut [[u32; 2]],
    changes: &[Change],
    mut sum: i16x32<S>,
    kept: usize,
) -> i16x32<S> {
    let (simd, weights) = (sum.token(), &patterns.rows[..]);
    for change in changes {
        for digit in patterns.encoder.digits(change.cell.into()) {
            let pair = &mut rows[usize::from(digit.window)];
            sum += weights[pair[1] as usize].load(simd) - weights[pair[0] as usize].load(simd);
            *pair = [pair[kept]; 2];
        }
    }
    sum
}

#[inline(always)]
fn sum_of<S: Simd>(simd: S, weights: &[Row], rows: &[[u32; 2]]) -> i16x32<S> {
    let mut sum = i16x32::splat(simd, 0);
    for &[_, row] in rows {
        sum += weights[row as usize].load(simd);
    }
    sum
}

impl Row {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }
}

#[inline(always)]
fn move_to<S: Simd>(simd: S, accumulator: &mut Accumulator, target: &[u8]) {
    let Accumulator { patterns, states, rows, sum, changes, .. } = accumulator;
    changes.clear();
    for_each_difference(states, target, |change| changes.push(change));
    if 2 * shift_rows(patterns, rows, changes) < rows.len() {
        swap_rows(patterns, rows, changes, sum.load(simd), 1).store_array(&mut sum.0);
    } else {
        sum_of(simd, &patterns.rows, rows).store_array(&mut sum.0);
        rows.iter_mut().for_each(|pair| pair[0] = pair[1]);
    }
}

#[inline(always)]
fn output<S: Simd>(simd: S, accumulator: &mut Accumulator, changes: &[Change], head: usize) -> f32 {
    let Accumulator { patterns, rows, sum, .. } = accumulator;
    shift_rows(patterns, rows, changes);
    let (low, high) = swap_rows(patterns, rows, changes, sum.load(simd), 0).widen();
    let (low, high): (f32x16<S>, f32x16<S>) = (low.to_float(), high.to_float());
    patterns.heads[head].forward(simd, [low * (1.0 / ROW_ONE), high * (1.0 / ROW_ONE)]).output
}
