//! The network's two inner loops, as scalar and as SIMD code. They use integers, so all paths give
//! identical results.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16};

/// One AVX-512 register, two of AVX2 or four of NEON.
pub const LANES: usize = 32;
/// The quantised value of an activation of 1.
pub const ONE: i16 = 255;
/// The products of this many tiles always fit 32 bits.
const TILES_PER_SUM: usize = 8;
/// This many tiles are updated at a time, in registers.
const TILES_PER_BLOCK: usize = 4;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Tile(pub [i16; LANES]);

impl Tile {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }
}

/// A row of weights to add or subtract.
#[derive(Clone, Copy)]
pub struct Row {
    /// Its first tile.
    pub start: usize,
    pub is_added: bool,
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

/// Sets the accumulator `after` to `before` with these `rows` of `weights` applied. The end result
/// fits 16 bits, even if intermediate sums wrap.
#[inline]
pub fn update(
    path: VectorPath,
    weights: &[Tile],
    before: &[Tile],
    rows: &[Row],
    after: &mut [Tile],
) {
    match path.level {
        Some(level) => dispatch!(level, simd => update_simd(simd, weights, before, rows, after)),
        None => update_scalar(weights, before, rows, after),
    }
}

/// The output layer: the sum over both `views` of each unit, clamped and squared (SCReLU), times
/// its weight.
pub fn output(path: VectorPath, views: [&[Tile]; 2], weights: &[Tile]) -> i64 {
    match path.level {
        Some(level) => dispatch!(level, simd => output_simd(simd, views, weights)),
        None => output_scalar(views, weights),
    }
}

fn update_scalar(weights: &[Tile], before: &[Tile], rows: &[Row], after: &mut [Tile]) {
    after.copy_from_slice(before);
    for row in rows {
        let sign = if row.is_added { 1 } else { -1 };
        for (sums, weights) in after.iter_mut().zip(&weights[row.start..]) {
            for (sum, weight) in sums.0.iter_mut().zip(weights.0) {
                *sum = sum.wrapping_add(weight.wrapping_mul(sign));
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
    weights: &[Tile],
    before: &[Tile],
    rows: &[Row],
    after: &mut [Tile],
) {
    let row = |row: &Row| &weights[row.start..][..before.len()];
    // Most moves are of these two shapes, and without branches the rows load side by side.
    match rows {
        [left @ Row { is_added: false, .. }, reached @ Row { is_added: true, .. }] => {
            return update_by(simd, before, row(reached), [row(left)], after);
        }
        [
            left @ Row { is_added: false, .. },
            taken @ Row { is_added: false, .. },
            reached @ Row { is_added: true, .. },
        ] => {
            return update_by(simd, before, row(reached), [row(left), row(taken)], after);
        }
        _ => {}
    }
    let whole = before.len() - before.len() % TILES_PER_BLOCK;
    update_blocks::<S, TILES_PER_BLOCK>(simd, weights, before, rows, after);
    update_blocks::<S, 1>(simd, &weights[whole..], &before[whole..], rows, &mut after[whole..]);
}

#[inline(always)]
fn update_by<S: Simd, const N: usize>(
    simd: S,
    before: &[Tile],
    added: &[Tile],
    removed: [&[Tile]; N],
    after: &mut [Tile],
) {
    let after = &mut after[..before.len()];
    for tile in 0..before.len() {
        let mut sum = before[tile].load(simd) + added[tile].load(simd);
        for row in removed {
            sum -= row[tile].load(simd);
        }
        sum.store_array(&mut after[tile].0);
    }
}

/// Updates as many blocks of `N` tiles as there are.
#[inline(always)]
fn update_blocks<S: Simd, const N: usize>(
    simd: S,
    weights: &[Tile],
    before: &[Tile],
    rows: &[Row],
    after: &mut [Tile],
) {
    let blocks = before.as_chunks::<N>().0.iter().zip(after.as_chunks_mut::<N>().0);
    for (block, (before, after)) in blocks.enumerate() {
        let mut sums = [i16x32::splat(simd, 0); N];
        for tile in 0..N {
            sums[tile] = before[tile].load(simd);
        }
        for row in rows {
            let weights = &weights[row.start + block * N..][..N];
            for tile in 0..N {
                match row.is_added {
                    true => sums[tile] += weights[tile].load(simd),
                    false => sums[tile] -= weights[tile].load(simd),
                }
            }
        }
        for tile in 0..N {
            sums[tile].store_array(&mut after[tile].0);
        }
    }
}

#[inline(always)]
fn output_simd<S: Simd>(simd: S, views: [&[Tile]; 2], weights: &[Tile]) -> i64 {
    let mut total = 0;
    for (units, weights) in views.into_iter().zip([weights, &weights[views[0].len()..]]) {
        let ((blocks, rest), (block_weights, rest_weights)) = (
            units.as_chunks::<TILES_PER_SUM>(),
            weights[..units.len()].as_chunks::<TILES_PER_SUM>(),
        );
        for (units, weights) in blocks.iter().zip(block_weights) {
            total += weighted_sum(simd, units, weights);
        }
        if !rest.is_empty() {
            total += weighted_sum(simd, rest, rest_weights);
        }
    }
    total
}

/// For at most [`TILES_PER_SUM`] tiles.
#[inline(always)]
fn weighted_sum<S: Simd>(simd: S, units: &[Tile], weights: &[Tile]) -> i64 {
    let mut sums = i32x16::splat(simd, 0);
    for (units, weights) in units.iter().zip(weights) {
        // Multiplying by the weight first keeps both factors in 16 bits.
        let active = units.load(simd).max(0).min(ONE);
        sums += (active * weights.load(simd)).pairwise_dot_product(active);
    }
    sums.reduce_sum().into()
}
