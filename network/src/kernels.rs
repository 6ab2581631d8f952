//! The network's two inner loops. Each is written once, in whole numbers, and compiled for every
//! instruction set, so all paths give the very same results.

use anyply_game_core::Side;
use fearless_simd::{Level, dispatch};

/// One AVX-512 register, two of AVX2 or four of NEON.
pub const LANES: usize = 32;
/// The whole number that stands for an activation of 1.
pub const ONE: i16 = 255;
/// The products of this many tiles always fit 32 bits.
const TILES_A_SUM: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Tile(pub [i16; LANES]);

/// A feature that comes or goes.
#[derive(Clone, Copy)]
pub struct Change {
    /// The input row from the first side's point of view. The second side's is its neighbour.
    row: u16,
    is_added: bool,
}

impl Change {
    #[inline(always)]
    pub fn new(side: Side, feature: usize, sign: i32) -> Self {
        Change { row: (2 * feature + side.index()) as u16, is_added: sign > 0 }
    }
}

/// The processor instructions that a network runs on.
#[derive(Clone, Copy, Debug)]
pub struct VectorPath {
    name: &'static str,
    level: Option<Level>,
}

impl VectorPath {
    /// Only what every processor of this family has.
    pub const PORTABLE: VectorPath = VectorPath { name: "portable", level: None };

    /// The fastest path that this machine has, which models take by default.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::PORTABLE)
    }

    /// Every path that this machine has, from the portable one up.
    pub fn available() -> Vec<Self> {
        let _best = Level::new();
        let levels: &[(&str, Option<Level>)] = &[
            #[cfg(target_arch = "x86_64")]
            ("AVX2", _best.as_avx2().map(Level::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("AVX-512", _best.as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "aarch64")]
            ("NEON", _best.as_neon().map(Level::Neon)),
        ];
        let present = levels.iter().filter(|(_, level)| level.is_some());
        [Self::PORTABLE]
            .into_iter()
            .chain(present.map(|&(name, level)| VectorPath { name, level }))
            .collect()
    }

    /// Such as `AVX2`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

/// Sets the pair of accumulators `after` to `before` with `changes` applied.
pub fn update(
    path: VectorPath,
    rows: &[Tile],
    before: &[Tile],
    changes: &[Change],
    after: &mut [Tile],
) {
    match path.level {
        Some(level) => dispatch!(level, _ => update_plainly(rows, before, changes, after)),
        None => update_plainly(rows, before, changes, after),
    }
}

/// The sum over both `views` of each unit, clamped and squared, times its weight.
pub fn output(path: VectorPath, views: [&[Tile]; 2], weights: &[Tile]) -> i64 {
    match path.level {
        Some(level) => dispatch!(level, _ => output_plainly(views, weights)),
        None => output_plainly(views, weights),
    }
}

#[inline(always)]
fn update_plainly(rows: &[Tile], before: &[Tile], changes: &[Change], after: &mut [Tile]) {
    let width = before.len() / 2;
    for tile in 0..width {
        let mut sums = [before[tile].0, before[width + tile].0];
        for change in changes {
            let row = |view: usize| &rows[(usize::from(change.row) ^ view) * width + tile].0;
            let sign = if change.is_added { 1 } else { -1 };
            for (sum, row) in sums.iter_mut().zip([row(0), row(1)]) {
                // The end result fits, whatever happens on the way.
                *sum = std::array::from_fn(|lane| {
                    sum[lane].wrapping_add(row[lane].wrapping_mul(sign))
                });
            }
        }
        [after[tile].0, after[width + tile].0] = sums;
    }
}

#[inline(always)]
fn output_plainly(views: [&[Tile]; 2], weights: &[Tile]) -> i64 {
    let mut total = 0;
    for (units, weights) in views.into_iter().zip(weights.chunks(weights.len() / 2)) {
        for (units, weights) in units.chunks(TILES_A_SUM).zip(weights.chunks(TILES_A_SUM)) {
            let mut sums = [0i32; LANES / 2];
            for (units, weights) in units.iter().zip(weights) {
                // Multiplying by the weight first keeps both factors in 16 bits, and adding
                // neighbours makes this one multiply-add instruction.
                let mut active = units.0;
                for unit in &mut active {
                    *unit = (*unit).clamp(0, ONE);
                }
                let weighted: [i16; LANES] =
                    std::array::from_fn(|lane| active[lane].wrapping_mul(weights.0[lane]));
                let product = |lane: usize| i32::from(weighted[lane]) * i32::from(active[lane]);
                sums = std::array::from_fn(|pair| {
                    sums[pair] + (product(2 * pair) + product(2 * pair + 1))
                });
            }
            total += i64::from(sums.iter().sum::<i32>());
        }
    }
    total
}
