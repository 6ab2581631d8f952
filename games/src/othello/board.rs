//! Bitboards: eight bits to a row, from a1 at the top left. A smaller board uses that corner.

pub const WIDTH: u8 = 8;
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;
const INNER_COLUMNS: u64 = !(FIRST_COLUMN | LAST_COLUMN);
const INNER_ROWS: u64 = 0x00ff_ffff_ffff_ff00;
/// How far apart the bits of a line are: across, down, and along the two diagonals.
pub const STEPS: [u64; 4] = [1, 8, 7, 9];
/// Where a disc can lie between two others on each of those lines.
pub const BETWEEN: [u64; 4] =
    [INNER_COLUMNS, INNER_ROWS, INNER_COLUMNS & INNER_ROWS, INNER_COLUMNS & INNER_ROWS];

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
pub static RAYS: [[u64; 8]; 65] = {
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

/// For each place in a full line of eight and each set of one side's discs there, how many discs
/// that side turns over.
static FLIP_COUNTS: [[u8; 256]; 8] = {
    let (mut counts, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        let (place, own) = (index / 256, (index % 256) as u8);
        let (above, below) = (own >> place >> 1, own << (7 - place) << 1);
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { below.leading_zeros() };
        counts[place][own as usize] = (up + down) as u8;
        index += 1;
    }
    counts
};

/// How many discs `own` turns over by taking the last empty square, at `place`.
#[inline(always)]
pub fn last_flips(own: u64, place: u8) -> i32 {
    /// Multiplying by this gathers the first column into the top byte.
    const COLUMN_TO_ROW: u64 = 0x0102_0408_1020_4080;
    let place = usize::from(place % 64);
    let (rays, column, row) = (&RAYS[place], place % 8, place / 8);
    let diagonal = |line: usize| (own & (rays[line] | rays[line + 4])).wrapping_mul(FIRST_COLUMN);
    let along = |at: usize, line: u64| i32::from(FLIP_COUNTS[at][usize::from(line as u8)]);
    along(column, own >> (8 * row))
        + along(row, (own >> column & FIRST_COLUMN).wrapping_mul(COLUMN_TO_ROW) >> 56)
        + along(column, diagonal(2) >> 56)
        + along(column, diagonal(3) >> 56)
}

/// The discs of `other` that turn over when `own` takes the square at `place`.
#[inline(always)]
pub fn flips(own: u64, other: u64, place: u8) -> u64 {
    let (rays, mut flips) = (&RAYS[usize::from(place).min(64)], 0);
    for line in 0..STEPS.len() {
        let (up, down) = (rays[line], rays[line + STEPS.len()]);
        // A carry runs through the discs to the first square that is not the other side's.
        let end = (other | !up).wrapping_add(1) & up & own;
        flips |= end.saturating_sub(1) & up;
        let end = (1 << 63 >> (down & !other | 1).leading_zeros()) & down & own;
        flips |= (end << 1).wrapping_neg() & down;
    }
    flips
}

const QUADRANTS: [u64; 4] =
    [0x0000_0000_0f0f_0f0f, 0x0000_0000_f0f0_f0f0, 0x0f0f_0f0f_0000_0000, 0xf0f0_f0f0_0000_0000];

/// The quarter of the board that has the square at `place`.
#[inline(always)]
pub fn quadrant(place: u8) -> u64 {
    QUADRANTS[0] << (place & (4 * WIDTH + 4))
}

/// The quarters of the board that have an odd number of `set`.
#[inline(always)]
pub fn odd_quadrants(set: u64) -> u64 {
    QUADRANTS.iter().filter(|&quadrant| (set & quadrant).count_ones() % 2 == 1).sum()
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
