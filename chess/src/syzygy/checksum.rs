//! The checksum in the last 16 bytes of a table. What comes before it is hashed in pieces of 16 MiB
//! with CityHashCrc256, and those hashes with CityHashCrc128, both of CityHash 1.0.3.

use std::io;

use shakmaty_syzygy::filesystem::{RandomAccessFile, ReadHint};

const CHECKSUM_BYTES: u64 = 16;
const PIECE_BYTES: u64 = 1 << 24;
/// CityHashCrc128 is CityHash128 up to this length.
const MAX_PLAIN_BYTES: usize = 900;
/// CityHashCrc256 takes a word for each of its lanes in a step, and six steps in a block.
const LANES: usize = 5;
const STEP_BYTES: usize = 8 * LANES;
const BLOCK_BYTES: usize = 6 * STEP_BYTES;
/// CityHash's multipliers.
const K0: u64 = 0xc3a5_c85c_97cb_3127;
const K_PAIR: u64 = 0x9ddf_ea08_eb38_2d69;

/// Whether a table of `length` bytes has the checksum that it ends in.
pub(super) fn matches(file: &dyn RandomAccessFile, length: u64) -> io::Result<bool> {
    let end = length.saturating_sub(CHECKSUM_BYTES);
    let (mut piece, mut hashes) = (Vec::new(), Vec::new());
    for start in (0..end).step_by(PIECE_BYTES as usize) {
        piece.resize(PIECE_BYTES.min(end - start) as usize, 0);
        file.read_exact_at(&mut piece, start, ReadHint::Data)?;
        hashes.extend(hash_256(&piece).into_iter().flat_map(u64::to_le_bytes));
    }
    let mut stored = [0; CHECKSUM_BYTES as usize];
    file.read_exact_at(&mut stored, end, ReadHint::Data)?;
    Ok(hash_128(&hashes) == [word(&stored, 0), word(&stored, 1)])
}

fn hash_128(bytes: &[u8]) -> [u64; 2] {
    if bytes.len() > MAX_PLAIN_BYTES {
        let [_, _, low, high] = hash_256(bytes);
        return [low, high];
    }
    let hash = cityhash_rs::cityhash_103_128(bytes);
    [(hash >> 64) as u64, hash as u64]
}

/// The crates that have CityHashCrc256 have that of version 1.1, which gives other hashes.
fn hash_256(bytes: &[u8]) -> [u64; 4] {
    if bytes.len() >= BLOCK_BYTES {
        return hash_blocks(bytes, 0);
    }
    let mut block = [0; BLOCK_BYTES];
    block[..bytes.len()].copy_from_slice(bytes);
    hash_blocks(&block, !(bytes.len() as u32))
}

fn hash_blocks(bytes: &[u8], seed: u32) -> [u64; 4] {
    let (length, word) = (bytes.len() as u64, |index| word(bytes, index));
    let second_lane = word(12).wrapping_add(K0);
    let heads = [hash_pair(second_lane, length), word(15).wrapping_mul(K0).wrapping_add(length)];
    let mut state = [
        word(7).wrapping_add(K0),
        second_lane,
        heads[0],
        heads[1],
        word(23).wrapping_add(seed.into()),
        sum(heads),
    ];
    // Each lane has a CRC of all its values. They are collected first, as one long CRC is quicker.
    let mut values = [(); LANES].map(|()| Vec::with_capacity(bytes.len() / LANES + 8));
    let (steps, rest) = bytes.as_chunks::<STEP_BYTES>();
    let last_step = bytes.last_chunk().filter(|_| !rest.is_empty());
    let steps_in_blocks = bytes.len() / BLOCK_BYTES * (BLOCK_BYTES / STEP_BYTES);
    for (number, input) in steps.iter().chain(last_step).enumerate() {
        state = step(state, input, number < steps_in_blocks && number.is_multiple_of(2));
        values.iter_mut().zip(state).for_each(|(lane, value)| lane.extend(value.to_le_bytes()));
    }
    let crc =
        |lane: usize| !crc32c::crc32c_append(if lane == 0 { !seed } else { !0 }, &values[lane]);
    finish(heads, state, std::array::from_fn(|lane| crc(lane).into()))
}

/// Each lane takes over from the next, and the first goes to the spare place at the end.
#[inline]
fn step(state: [u64; LANES + 1], input: &[u8; STEP_BYTES], is_light: bool) -> [u64; LANES + 1] {
    let mut next = [state[0]; LANES + 1];
    for (lane, rotation) in [41, 27, 41, 33, 25].into_iter().enumerate() {
        let mixed = match is_light {
            true => state[lane + 1].rotate_right(rotation - 1),
            false => state[lane + 1].rotate_right(rotation).wrapping_mul(K0),
        };
        next[lane] = mixed.wrapping_add(word(input, lane));
    }
    next
}

fn finish(heads: [u64; 2], state: [u64; LANES + 1], crcs: [u64; LANES]) -> [u64; 4] {
    let (middle, last) = (crcs[1] << 32 | crcs[2], crcs[3] << 32 | crcs[4]);
    let folded = [
        hash_pair(state[0], last),
        sum([state[1], middle]),
        sum([hash_pair(state[2], crcs[0]), crcs[3]]),
        hash_pair(state[3], sum([state[4], heads[0]])),
        sum([state[4], last]),
        sum([hash_pair(middle, state[5]), crcs[3]]),
    ];
    let cross = |a: usize, b: usize, c: usize| sum([hash_pair(folded[a], folded[b]), folded[c]]);
    let crossed = [cross(0, 3, 4), cross(1, 2, 0), cross(4, 5, 2)];
    let stir = |value: u64| shift_mix(value.wrapping_mul(K0)).wrapping_mul(K0);
    let first = sum([stir(sum([folded[0], crossed[2]])), folded[1]]);
    let second = sum([stir(first), folded[2]]);
    let third = stir(sum([second, crossed[0]]));
    let mut total = 0;
    [sum([sum(crossed), middle]), sum([heads[1], first]), second, third].map(|term| {
        total = sum([total, term]);
        total
    })
}

fn hash_pair(low: u64, high: u64) -> u64 {
    let round = |value: u64| shift_mix(value.wrapping_mul(K_PAIR));
    round(round(low ^ high) ^ high).wrapping_mul(K_PAIR)
}

fn shift_mix(value: u64) -> u64 {
    value ^ (value >> 47)
}

fn sum<const N: usize>(terms: [u64; N]) -> u64 {
    terms.into_iter().fold(0, u64::wrapping_add)
}

#[inline]
fn word(bytes: &[u8], index: usize) -> u64 {
    u64::from_le_bytes(bytes.as_chunks().0[index])
}
