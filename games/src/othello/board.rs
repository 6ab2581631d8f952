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

/// The discs of `other` that turn over when `own` takes `square`.
#[inline(always)]
pub fn flips(own: u64, other: u64, square: u64) -> u64 {
    let mut flips = 0;
    for line in 0..STEPS.len() {
        let (up, down) = runs(square, other & BETWEEN[line], STEPS[line]);
        flips |= if (up << STEPS[line]) & own != 0 { up } else { 0 };
        flips |= if (down >> STEPS[line]) & own != 0 { down } else { 0 };
    }
    flips
}

/// `set` and the squares beside it in its rows.
#[inline(always)]
fn widened(set: u64) -> u64 {
    set | (set & !LAST_COLUMN) << 1 | (set & !FIRST_COLUMN) >> 1
}

/// `set` and the squares that share a side with it.
#[inline(always)]
pub fn beside(set: u64) -> u64 {
    widened(set) | set << WIDTH | set >> WIDTH
}

/// `set` and the squares that touch it.
#[inline(always)]
pub fn around(set: u64) -> u64 {
    let rows = widened(set);
    rows | rows << WIDTH | rows >> WIDTH
}
