//! The network's two inner loops, as scalar and as SIMD code. They use integers, so all paths give
//! identical results.

use anyply_game_core::Side;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16};

/// One AVX-512 register, two of AVX2 or four of NEON.
pub const LANES: usize = 32;
/// The quantised value of an activation of 1.
pub const ONE: i16 = 255;
/// The products of this many tiles always fit 32 bits.
const TILES_PER_SUM: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Tile(pub [i16; LANES]);

impl Tile {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }
}

/// A feature that is added or removed.
#[derive(Clone, Copy)]
pub struct Change {
    /// The input row from the first side's point of view. The second side's is its neighbour.
    row: u16,
    /// 1 or -1.
    sign: i16,
}

impl Change {
    #[inline(always)]
    pub fn new(side: Side, feature: usize, sign: i32) -> Self {
        Change { row: (2 * feature + side.index()) as u16, sign: if sign > 0 { 1 } else { -1 } }
    }
}

/// The instruction set that a network runs on.
#[doc(alias = "SIMD")]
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
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("SIMD128", _best.as_wasm_simd128().map(Level::WasmSimd128)),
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

/// Sets the pair of accumulators `after` to `before` with `changes` applied. The end result fits 16
/// bits, even if intermediate sums wrap.
pub fn update(
    path: VectorPath,
    rows: &[Tile],
    before: &[Tile],
    changes: &[Change],
    after: &mut [Tile],
) {
    let Some(level) = path.level else { return update_scalar(rows, before, changes, after) };
    // The usual numbers of changes get loops of their own, which the compiler unrolls.
    dispatch!(level, simd => match *changes {
        [a, b] => update_simd(simd, rows, before, &[a, b], after),
        [a, b, c] => update_simd(simd, rows, before, &[a, b, c], after),
        _ => update_simd(simd, rows, before, changes, after),
    })
}

/// The output layer: the sum over both `views` of each unit, clamped and squared (SCReLU), times
/// its weight.
pub fn output(path: VectorPath, views: [&[Tile]; 2], weights: &[Tile]) -> i64 {
    match path.level {
        Some(level) => dispatch!(level, simd => output_simd(simd, views, weights)),
        None => output_scalar(views, weights),
    }
}

fn update_scalar(rows: &[Tile], before: &[Tile], changes: &[Change], after: &mut [Tile]) {
    let width = before.len() / 2;
    after.copy_from_slice(before);
    for (view, sums) in after.chunks_mut(width).enumerate() {
        for change in changes {
            let row = &rows[(usize::from(change.row) ^ view) * width..];
            for (sums, row) in sums.iter_mut().zip(row) {
                for (sum, weight) in sums.0.iter_mut().zip(row.0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(change.sign));
                }
            }
        }
    }
}

fn output_scalar(views: [&[Tile]; 2], weights: &[Tile]) -> i64 {
    let tile_sum = |(units, weights): (&Tile, &Tile)| -> i32 {
        let active = units.0.iter().map(|&unit| unit.clamp(0, ONE));
        active.zip(weights.0).map(|(unit, weight)| i32::from(unit * weight) * i32::from(unit)).sum()
    };
    views.into_iter().flatten().zip(weights).map(tile_sum).map(i64::from).sum()
}

#[inline(always)]
fn update_simd<S: Simd>(
    simd: S,
    rows: &[Tile],
    before: &[Tile],
    changes: &[Change],
    after: &mut [Tile],
) {
    let width = before.len() / 2;
    let (before, after) = (before.split_at(width), after.split_at_mut(width));
    let pairs = before.0.iter().zip(before.1).zip(after.0.iter_mut().zip(after.1));
    for (tile, (before, after)) in pairs.enumerate() {
        let (mut first, mut second) = (before.0.load(simd), before.1.load(simd));
        for change in changes {
            let row = usize::from(change.row);
            first += rows[row * width + tile].load(simd) * change.sign;
            second += rows[(row ^ 1) * width + tile].load(simd) * change.sign;
        }
        first.store_array(&mut after.0.0);
        second.store_array(&mut after.1.0);
    }
}

#[inline(always)]
fn output_simd<S: Simd>(simd: S, views: [&[Tile]; 2], weights: &[Tile]) -> i64 {
    let (width, mut total) = (weights.len() / 2, 0);
    let mut start = 0;
    while start < width {
        let (end, mut sums) = (width.min(start + TILES_PER_SUM / 2), i32x16::splat(simd, 0));
        for tile in start..end {
            for (units, weights) in [(views[0], &weights[tile]), (views[1], &weights[width + tile])]
            {
                // Multiplying by the weight first keeps both factors in 16 bits.
                let active = units[tile].load(simd).max(0).min(ONE);
                sums += (active * weights.load(simd)).pairwise_dot_product(active);
            }
        }
        total += i64::from(sums.reduce_sum());
        start = end;
    }
    total
}
