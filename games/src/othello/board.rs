//! Bitboards: eight bits to a row, from a1 at the top left. A smaller board uses that corner.

pub const WIDTH: u8 = 8;
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;
const INNER_COLUMNS: u64 = !(FIRST_COLUMN | LAST_COLUMN);
/// How far apart the bits of a line are: across, down, and along the two diagonals.
const STEPS: [u64; 4] = [1, 8, 7, 9];
/// Where a disc can lie between two others on each of those lines.
const BETWEEN: [u64; 4] = [INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS];

/// The unbroken runs of `through` that start next to one of `from`, towards higher and towards
/// lower bits. A run has at most six discs: two single steps and two double ones cover it.
#[inline(always)]
fn runs(from: u64, through: u64, step: u64) -> (u64, u64) {
    let (mut up, mut down) = (through & (from << step), through & (from >> step));
    up |= through & (up << step);
    down |= through & (down >> step);
    let pairs = through & (through << step);
    for _ in 0..2 {
        up |= pairs & (up << (2 * step));
        down |= (pairs >> step) & (down >> (2 * step));
    }
    (up, down)
}

/// The squares, empty or not, from which `own` would outflank some of `other`.
#[inline(always)]
pub fn outflanking(own: u64, other: u64) -> u64 {
    let mut squares = 0;
    for line in 0..STEPS.len() {
        let (up, down) = runs(own, other & BETWEEN[line], STEPS[line]);
        squares |= (up << STEPS[line]) | (down >> STEPS[line]);
    }
    squares
}

/// For each square, the squares in line with it: four rays towards higher bits, and then four
/// towards lower ones. A pass has none.
static RAYS: [[u64; 8]; 65] = {
    let ways: [(i32, i32); 8] =
        [(1, 0), (0, 1), (-1, 1), (1, 1), (-1, 0), (0, -1), (1, -1), (-1, -1)];
    let (mut rays, mut index) = ([[0; 8]; 65], 0);
    while index < 64 * 8 {
        let (place, (across, down)) = (index / 8, ways[index % 8]);
        let (mut column, mut row) = (place as i32 % 8 + across, place as i32 / 8 + down);
        while (column | row) & !7 == 0 {
            rays[place][index % 8] |= 1 << (8 * row + column);
            (column, row) = (column + across, row + down);
        }
        index += 1;
    }
    rays
};

/// For each square, those that touch it, and itself.
pub static NEIGHBOURS: [u64; 64] = {
    let (mut sets, mut place) = ([0; 64], 0);
    while place < 64 {
        sets[place] = around(1 << place);
        place += 1;
    }
    sets
};

/// The discs of `other` that turn over when `own` takes the square at `place`.
#[inline(always)]
pub fn flips(own: u64, other: u64, place: u8) -> u64 {
    flips_with(own, other, place, |ray, _| {
        let end = (1 << 63 >> (ray & !other | 1).leading_zeros()) & ray & own;
        (end << 1).wrapping_neg() & ray
    })
}

/// The same for code that is compiled for AVX2, which takes the four lines at once but cannot count
/// leading zeros.
#[inline(always)]
pub fn vector_flips(own: u64, other: u64, place: u8) -> u64 {
    flips_with(own, other, place, |ray, step| {
        let mut beyond = ray & !other;
        let is_closed = beyond & own > beyond & !own;
        for steps in [1, 2, 4] {
            beyond |= beyond >> (steps * step);
        }
        if is_closed { ray & !beyond } else { 0 }
    })
}

/// `downwards` gives the flips on a ray towards lower bits, from the ray and its step.
#[inline(always)]
fn flips_with(own: u64, other: u64, place: u8, downwards: impl Fn(u64, u64) -> u64) -> u64 {
    let (rays, mut flips) = (&RAYS[usize::from(place).min(64)], 0);
    for line in 0..STEPS.len() {
        // A carry runs through the discs to the first square that is not the other side's.
        let end = (other | !rays[line]).wrapping_add(1) & rays[line] & own;
        flips |= end.saturating_sub(1) & rays[line];
        flips |= downwards(rays[line + STEPS.len()], STEPS[line]);
    }
    flips
}

/// Those of `discs` that can never turn over: on each of their four lines, they lie beside the rim
/// or another such disc, or the line is full.
#[inline(always)]
pub fn stable(discs: u64, empty: u64, squares: u64) -> u64 {
    let mut safe = [0; 4];
    for line in 0..STEPS.len() {
        let (inner, step) = (squares & BETWEEN[line], STEPS[line]);
        let (up, down) = runs(empty, inner, step);
        safe[line] = !(inner & squares << step & squares >> step & (up | down));
    }
    let mut stable = 0;
    loop {
        let mut grown = discs;
        for line in 0..STEPS.len() {
            grown &= safe[line] | stable << STEPS[line] | stable >> STEPS[line];
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// `set` and the squares beside it in its rows.
#[inline(always)]
const fn widened(set: u64) -> u64 {
    set | (set & !LAST_COLUMN) << 1 | (set & !FIRST_COLUMN) >> 1
}

/// `set` and the squares that share a side with it.
#[inline(always)]
pub fn beside(set: u64) -> u64 {
    widened(set) | set << WIDTH | set >> WIDTH
}

/// `set` and the squares that touch it.
#[inline(always)]
pub const fn around(set: u64) -> u64 {
    let rows = widened(set);
    rows | rows << WIDTH | rows >> WIDTH
}
