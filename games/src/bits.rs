//! Sets of cells, a bit each.

/// The indices of the set bits, from the lowest.
#[inline(always)]
pub fn places(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        place
    })
}

/// The size of a set, signed for use in scores.
#[inline(always)]
pub fn count(set: u64) -> i32 {
    set.count_ones() as i32
}
