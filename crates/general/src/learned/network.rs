//! One hidden layer over sparse inputs, with a value for each seat and a vector for each move.

use aligned_vec::{AVec, CACHELINE_ALIGN};
use anyply_game_core::{KeyMap, MAX_SEATS, Rng};

/// The units of the hidden layer.
pub(crate) const WIDTH: usize = 32;
/// Facts that come up after this many get no weights.
pub(super) const MOST_ROWS: usize = 1 << 17;
/// A new row's weights are at most this large.
const FIRST_WEIGHT: f32 = 0.05;
/// The first units are not rectified. Each begins as one seat's value, since a linear model learns soonest.
pub(super) const LINEAR: usize = MAX_SEATS;
pub(super) const BIAS: usize = WIDTH - 1;
const LANES: usize = 8;

pub(crate) type Row = [f32; WIDTH];

/// The hidden layer is the rectified sum of the rows of a position's facts. A seat's value is its
/// product with that seat's row, and a move's logit its product with the sum of the rows of the move's facts.
#[derive(Clone)]
pub(crate) struct Network {
    /// The first rows are those of the values, for the seat whose facts are given and those after it.
    pub rows: AVec<Row>,
    /// The key of each row.
    pub keys: Vec<u64>,
    index: KeyMap<u32>,
}

impl Network {
    /// A network that knows no fact, and so gives 0 for everything.
    pub fn new() -> Self {
        let mut network = Network {
            rows: AVec::new(CACHELINE_ALIGN),
            keys: Vec::new(),
            index: KeyMap::default(),
        };
        for seat in 0..MAX_SEATS {
            network.insert(seat as u64, std::array::from_fn(|unit| f32::from(unit == seat)));
        }
        network
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<u32> {
        self.index.get(&key).copied()
    }

    /// The place of `key`, which gets `row` if it is new. `None` if there is no room.
    pub fn insert(&mut self, key: u64, row: Row) -> Option<u32> {
        self.find(key).or_else(|| {
            let place = (self.rows.len() < MOST_ROWS).then_some(self.rows.len() as u32)?;
            self.index.insert(key, place);
            self.keys.push(key);
            self.rows.push(row);
            Some(place)
        })
    }

    /// Gives a new fact small weights, which depend only on its key.
    pub fn learn_of(&mut self, key: u64) {
        let mut rng = Rng::new(key);
        let mut row = [0.0; WIDTH];
        row[LINEAR..].fill_with(|| (2.0 * rng.fraction() as f32 - 1.0) * FIRST_WEIGHT);
        self.insert(key, row);
    }

    #[inline(always)]
    pub fn sum(&self, rows: &[u32]) -> Row {
        let mut sum = [0.0; WIDTH];
        for &row in rows {
            add(&mut sum, 1.0, &self.rows[row as usize]);
        }
        sum
    }

    #[inline(always)]
    pub fn hidden(&self, rows: &[u32]) -> Row {
        let mut hidden = self.sum(rows);
        for unit in &mut hidden[LINEAR..] {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        // One unit is always on, so that a move has a bias that no dead unit can take away.
        hidden[BIAS] = 1.0;
        hidden
    }
}

#[inline(always)]
pub(crate) fn add(sum: &mut Row, scale: f32, row: &Row) {
    // The copy shows the compiler that the rows do not overlap.
    let row = *row;
    for unit in 0..WIDTH {
        sum[unit] += scale * row[unit];
    }
}

/// Summed in lanes, which the compiler may not arrange by itself.
#[inline(always)]
pub(crate) fn dot(a: &Row, b: &Row) -> f32 {
    let mut lanes = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.into_iter().sum()
}

/// Turns logits into probabilities.
#[inline(always)]
pub(crate) fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).max(-30.0).exp());
    let scale = logits.iter().sum::<f32>().recip();
    logits.iter_mut().for_each(|odds| *odds *= scale);
}
