//! What a seat is paid for each combination of sequences.

/// The ends of the game, as the walk finds them.
#[derive(Default)]
pub(super) struct Leaves {
    /// For each leaf, each seat's sequence.
    pub sequences: Vec<u32>,
    /// For each leaf, each seat's payoff.
    pub payoffs: Vec<f64>,
    /// For each leaf, the probability of its chance moves.
    pub chances: Vec<f64>,
}

/// One seat's payoffs, as a sparse matrix with a row for each of its sequences and a column for each
/// combination of the others'. It is stored by column, so that what they never play is skipped.
#[derive(Debug, Default)]
pub(super) struct PayoffMatrix {
    seat: usize,
    /// For each column, the sequence of each other seat.
    others: Vec<u32>,
    /// Where each column's entries end.
    ends: Vec<u32>,
    rows: Vec<u32>,
    /// For each entry, the sum over its leaves of chance times payoff.
    payoffs: Vec<f64>,
    /// For each entry, the sum of its leaves' chances.
    chances: Vec<f64>,
}

impl PayoffMatrix {
    /// `sequences` has the number of each seat's.
    pub fn new(leaves: &Leaves, seat: usize, sequences: &[usize]) -> Self {
        let seats = sequences.len();
        let others = || (0..seats).filter(|&other| other != seat);
        let sequence = |leaf: u32, seat: usize| leaves.sequences[leaf as usize * seats + seat];
        let mut order: Vec<u32> = (0..leaves.chances.len() as u32).collect();
        for by in std::iter::once(seat).chain(others()) {
            order = counting_sort(&order, sequences[by], |leaf| sequence(leaf, by) as usize);
        }
        let mut matrix = PayoffMatrix { seat, ..Self::default() };
        let same_column =
            |&a: &u32, &b: &u32| others().all(|by| sequence(a, by) == sequence(b, by));
        for column in order.chunk_by(same_column) {
            matrix.others.extend(others().map(|other| sequence(column[0], other)));
            for entry in column.chunk_by(|&a, &b| sequence(a, seat) == sequence(b, seat)) {
                let (mut payoff, mut chance) = (0.0, 0.0);
                for leaf in entry.iter().map(|&leaf| leaf as usize) {
                    payoff += leaves.chances[leaf] * leaves.payoffs[leaf * seats + seat];
                    chance += leaves.chances[leaf];
                }
                matrix.rows.push(sequence(entry[0], seat));
                matrix.payoffs.push(payoff);
                matrix.chances.push(chance);
            }
            matrix.ends.push(matrix.rows.len() as u32);
        }
        matrix
    }

    pub fn entries(&self) -> usize {
        self.rows.len()
    }

    /// Adds to `out` what each sequence earns at once, when the other seats play to `reaches`.
    pub fn add_earnings(&self, reaches: &[Vec<f64>], out: &mut [f64]) {
        self.multiply(&self.payoffs, reaches, out);
    }

    /// What each sequence earns at once.
    pub fn earnings(&self, reaches: &[Vec<f64>]) -> Vec<f64> {
        let mut out = vec![0.0; reaches[self.seat].len()];
        self.add_earnings(reaches, &mut out);
        out
    }

    /// The same as if every payoff were 1. Backed up, this is how often chance and the other seats
    /// let each sequence be played.
    pub fn endings(&self, reaches: &[Vec<f64>]) -> Vec<f64> {
        let mut out = vec![0.0; reaches[self.seat].len()];
        self.multiply(&self.chances, reaches, &mut out);
        out
    }

    fn multiply(&self, entries: &[f64], reaches: &[Vec<f64>], out: &mut [f64]) {
        let others = reaches.len() - 1;
        if others == 1 {
            let reach = &reaches[1 - self.seat];
            return self.scatter(entries, self.others.iter().map(|&it| reach[it as usize]), out);
        }
        let weight = |column: usize| {
            let sequences = self.others[column * others..][..others].iter().enumerate();
            let reach = |index: usize| &reaches[index + usize::from(index >= self.seat)];
            sequences.map(|(index, &sequence)| reach(index)[sequence as usize]).product()
        };
        self.scatter(entries, (0..self.ends.len()).map(weight), out);
    }

    #[inline]
    fn scatter(&self, entries: &[f64], weights: impl Iterator<Item = f64>, out: &mut [f64]) {
        let mut start = 0;
        for (weight, &end) in weights.zip(&self.ends) {
            let column = std::mem::replace(&mut start, end as usize)..end as usize;
            if weight > 0.0 {
                for (&row, entry) in self.rows[column.clone()].iter().zip(&entries[column]) {
                    out[row as usize] += weight * entry;
                }
            }
        }
    }
}

/// A stable sort by a `key` that is less than `keys`.
fn counting_sort(items: &[u32], keys: usize, key: impl Fn(u32) -> usize) -> Vec<u32> {
    let mut places = vec![0u32; keys + 1];
    items.iter().for_each(|&item| places[key(item) + 1] += 1);
    (0..keys).for_each(|key| places[key + 1] += places[key]);
    let mut sorted = vec![0; items.len()];
    for &item in items {
        let place = &mut places[key(item)];
        sorted[*place as usize] = item;
        *place += 1;
    }
    sorted
}
