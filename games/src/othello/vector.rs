//! A position in vector registers, for endings. Each lane takes one of the four kinds of line.
//!
//! An ending is a chain of short steps that each wait for the last, so the discs stay in vectors
//! from one move to the next.

use fearless_simd::prelude::*;
use fearless_simd::{i64x4, u64x4};

use super::board::{BETWEEN, RAYS, STEPS};

/// A set of squares, the same in every lane.
pub type Set<S> = u64x4<S>;

/// The discs of the side to move, and of the other side.
#[derive(Clone, Copy)]
pub struct Discs<S: Simd> {
    pub own: Set<S>,
    pub other: Set<S>,
}

impl<S: Simd> Discs<S> {
    #[inline(always)]
    pub fn passed(self) -> Self {
        Discs { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub fn after(self, square: u64, flips: Set<S>) -> Self {
        Discs { own: self.other ^ flips, other: (self.own | square) | flips }
    }

    /// The discs that turn over when the mover takes the square at `place`.
    #[inline(always)]
    pub fn flips(self, place: u8) -> Set<S> {
        let (Discs { own, other }, simd) = (self, self.own.token());
        let (rays, steps) = (&RAYS[usize::from(place % 64)], Set::load_array(simd, STEPS));
        let (up, down) = (Set::from_slice(simd, &rays[..4]), Set::from_slice(simd, &rays[4..]));
        // A borrow runs through the other side's discs to the first square that is not theirs.
        let borrowed = (up & !other) - 1;
        let is_open = (up & own & !borrowed).simd_eq(0);
        let upwards = is_open.select(Set::splat(simd, 0), borrowed & (up & other));
        // Downwards, that square is the highest. AVX2 compares only signed numbers, and the top bit
        // is on no such ray.
        let mut beyond = down & !other;
        let [owned, empty]: [i64x4<S>; 2] = [(down & own).bitcast(), (beyond & !own).bitcast()];
        beyond |= beyond >> steps;
        beyond |= beyond >> (steps + steps);
        beyond |= beyond >> (steps << 2);
        let closed = owned.simd_gt(empty).select(down, Set::splat(simd, 0));
        union(upwards | (closed & !beyond))
    }

    /// The squares, empty or not, from which the mover would outflank some discs.
    #[inline(always)]
    pub fn outflanking(self) -> u64 {
        let simd = self.own.token();
        let (up, down) = runs(self.own, self.other & Set::load_array(simd, BETWEEN));
        let steps = Set::load_array(simd, STEPS);
        union(up << steps | down >> steps)[0]
    }

    /// Those of the other side's discs that can never turn over: on each of their four lines, they
    /// lie beside the rim or another such disc, or the line is full.
    #[inline(always)]
    pub fn stable(self, empty: u64) -> u64 {
        let simd = self.own.token();
        let (steps, squares) = (Set::load_array(simd, STEPS), self.own | self.other | empty);
        let inner = squares & Set::load_array(simd, BETWEEN);
        let (up, down) = runs(Set::splat(simd, empty), inner);
        let exposed = inner & squares << steps & squares >> steps & (up | down);
        let mut stable = self.other & !union(exposed);
        loop {
            let grown = self.other & !union(exposed & !(stable << steps | stable >> steps));
            if grown[0] == stable[0] {
                return stable[0];
            }
            stable = grown;
        }
    }
}

/// The squares of all lanes.
#[inline(always)]
fn union<S: Simd>(lanes: u64x4<S>) -> Set<S> {
    let pairs = lanes | lanes.slide_within_blocks::<1>(lanes);
    pairs | pairs.slide::<2>(pairs)
}

/// The unbroken runs of `through` that start next to one of `from`, upwards and downwards.
#[inline(always)]
fn runs<S: Simd>(from: Set<S>, through: u64x4<S>) -> (u64x4<S>, u64x4<S>) {
    let steps = Set::load_array(from.token(), STEPS);
    let (mut up, mut down) = (through & from << steps, through & from >> steps);
    up |= through & up << steps;
    down |= through & down >> steps;
    let pairs = through & through << steps;
    for _ in 0..2 {
        up |= pairs & up << (steps + steps);
        down |= pairs >> steps & down >> (steps + steps);
    }
    (up, down)
}
