//! The linear model: for each feature, and last for the tempo, a weight at the start of the game and
//! one at the end.

use anyply_game_core::{FeatureSet, InputError};
use anyply_network::{Buckets, Model, OUTPUT_SCALE};

use super::adam::Adam;
use super::chains::{Batch, Link, Row};
use super::method::Method;

pub struct Linear<'a> {
    pub set: &'a FeatureSet,
    pub buckets: Buckets,
}

/// The feature of `row`, and what it adds to the first side's count of it.
fn term(row: &Row) -> (usize, f32) {
    let number = row.numbers[0] as usize;
    (number / 2, f32::from(row.sign) * [1.0, -1.0][number % 2])
}

/// How much the first weights count in a position, and how much the last.
fn taper(link: &Link) -> [f32; 2] {
    let late = f32::from(link.phase) / f32::from(u8::MAX);
    [1.0 - late, late]
}

fn add_times(sums: &mut [f32; 2], terms: [f32; 2], factor: f32) {
    *sums = [sums[0] + factor * terms[0], sums[1] + factor * terms[1]];
}

impl Method for Linear<'_> {
    fn buckets(&self) -> &Buckets {
        &self.buckets
    }

    fn initial_weights(&self) -> Vec<f32> {
        vec![0.0; 2 * self.set.count + 2]
    }

    fn forward(&mut self, weights: &[f32], batch: &Batch, outputs: &mut Vec<f32>) {
        let (weights, mut rows) = (weights.as_chunks().0, batch.rows.iter());
        for chain in batch.chains() {
            let mut lead = [0.0; 2];
            for link in &batch.links[chain] {
                for (feature, count) in rows.by_ref().take(link.changes as usize).map(term) {
                    add_times(&mut lead, weights[feature], count);
                }
                let (mut sums, [early, late]) = (weights[self.set.count], taper(link));
                add_times(&mut sums, lead, link.mover.sign() as f32);
                outputs.push(early * sums[0] + late * sums[1]);
            }
        }
    }

    fn descend(&mut self, adam: &mut Adam, batch: &Batch, slopes: &[f32], rate: f32) {
        let mut gradient = vec![[0.0; 2]; self.set.count + 1];
        let mut rows = batch.rows.iter().rev();
        // A row counts for its own position and for all later ones of the chain.
        for chain in Vec::from_iter(batch.chains()).into_iter().rev() {
            let mut by_lead = [0.0; 2];
            for (link, &slope) in batch.links[chain.clone()].iter().zip(&slopes[chain]).rev() {
                add_times(&mut gradient[self.set.count], taper(link), slope);
                add_times(&mut by_lead, taper(link), slope * link.mover.sign() as f32);
                for (feature, count) in rows.by_ref().take(link.changes as usize).map(term) {
                    add_times(&mut gradient[feature], by_lead, count);
                }
            }
        }
        let (step, weights, averages) = adam.step(slopes.len(), rate, 0.0);
        step.apply(weights, averages, gradient.as_flattened());
    }

    fn model(&self, weights: &[f32], scale: f32, offset: f32) -> Result<Model, InputError> {
        let points = |pair: [f32; 2], offset: f32| {
            pair.map(|weight| ((weight * scale + offset) * OUTPUT_SCALE as f32).round() as i16)
        };
        let (table, tempo) = weights.as_chunks().0.split_at(self.set.count);
        let table = table.iter().map(|&pair| points(pair, 0.0)).collect();
        Model::linear(self.set, table, points(tempo[0], offset))
    }
}
