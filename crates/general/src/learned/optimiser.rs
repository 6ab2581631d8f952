//! Gradient ascent on a few rows at a time.

use super::network::{BIAS, LINEAR, Network, Row, WIDTH, add, dot};

/// A row's squared gradients fade by this much at each of its steps.
const FADING: f32 = 0.999;
/// Keeps a row's first step small if its gradient is.
const FIRST_SQUARES: f32 = 0.1;

/// Adagrad with one fading sum for each row, so that rare facts learn fast and common ones steadily.
#[derive(Clone, Default)]
pub(super) struct Optimiser {
    squares: Vec<f32>,
    pub rate: f32,
}

impl Optimiser {
    /// Moves each of `rows` along `scale` times `gradient`, at this `rate`.
    #[inline(always)]
    fn step(
        &mut self,
        network: &mut Network,
        rows: &[u32],
        (scale, rate): (f32, f32),
        gradient: &Row,
    ) {
        if self.squares.len() < network.rows.len() {
            self.squares.resize(network.rows.len(), FIRST_SQUARES);
        }
        let square = scale * scale * dot(gradient, gradient);
        for row in rows.iter().map(|&row| row as usize) {
            let squares = FADING * (self.squares[row] - FIRST_SQUARES) + FIRST_SQUARES + square;
            self.squares[row] = squares;
            add(&mut network.rows[row], rate * scale / squares.sqrt(), gradient);
        }
    }

    /// Raises an output, which is the product of `hidden` and the sum of `rows`, by `slope`. Adds the
    /// hidden layer's share to `gradient`.
    #[inline(always)]
    pub fn output(
        &mut self,
        network: &mut Network,
        rows: &[u32],
        slope: f32,
        hidden: &Row,
        gradient: &mut Row,
    ) {
        add(gradient, slope, &network.sum(rows));
        self.step(network, rows, (slope, self.rate), hidden);
    }

    /// Passes the `gradient` of `hidden` on to the `rows` that it came from.
    #[inline(always)]
    pub fn input(&mut self, network: &mut Network, rows: &[u32], hidden: &Row, mut gradient: Row) {
        for unit in LINEAR..WIDTH {
            gradient[unit] = if hidden[unit] > 0.0 { gradient[unit] } else { 0.0 };
        }
        gradient[BIAS] = 0.0;
        // The steps of all the rows add up, so with many each is smaller.
        self.step(network, rows, (1.0, self.rate / (rows.len() as f32).sqrt()), &gradient);
    }
}
