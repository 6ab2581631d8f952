//! What playouts have taught about moves, wherever they were made: MAST, with N-grams.

use std::hash::{Hash, Hasher};

use anyply_game_core::{Game, Side};

/// A side and the [code](Game::move_code) of its move, as an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Action(u32);

impl Action {
    pub const COUNT: usize = 2 << u16::BITS;

    #[inline]
    pub fn of<G: Game>(game: &G, mv: G::Move) -> Self {
        Action(u32::from(game.move_code(mv)) << 1 | game.turn() as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize % Action::COUNT
    }

    #[inline]
    pub fn side(self) -> Side {
        Side::BOTH[self.0 as usize % 2]
    }
}

/// Features share averages by a hash of this many bits, so that they stay in the cache.
const HASH_BITS: u32 = 15;
/// Only so many fields of a move are looked at.
const MOST_PARTS: usize = 4;
/// From this many moves, they are also judged by their parts.
const WIDE: usize = 250;
/// A pair is seen more seldom than a move, so its average counts for less.
const PAIR_WEIGHT: f32 = 0.5;
/// An average starts as if from this many ordinary results, so that one lucky playout sways little.
const NEUTRAL_SAMPLES: f32 = 12.0;
/// About how many samples an average is taken over, so that it follows the game as that goes on.
const MEMORY: f32 = 1_000.0;
/// The same for a priority, which many moves share.
const PRIORITY_MEMORY: f32 = 10_000.0;

#[inline]
fn hash(kind: u32, value: u64) -> u16 {
    /// 2^64 divided by the golden ratio.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    ((value.rotate_left(u32::BITS) ^ u64::from(kind)).wrapping_mul(SPREAD)
        >> (u64::BITS - HASH_BITS)) as u16
}

/// What a move is judged by.
#[derive(Clone, Copy)]
pub(super) struct MoveFeatures {
    pub action: Action,
    /// The move as a reply to the one before.
    pair: u16,
    /// The game's [priority](Game::priority) for it.
    priority: u16,
    parts: Parts,
}

/// The fields of a move, such as where from and where to, as its `Hash` gives them away. Among a
/// thousand moves each is seldom played, but each of its parts often.
#[derive(Clone, Copy, Default)]
struct Parts {
    hashes: [u16; MOST_PARTS],
    count: u8,
    side: Side,
}

impl Hasher for Parts {
    #[inline]
    fn write_u64(&mut self, field: u64) {
        if let Some(place) = self.hashes.get_mut(usize::from(self.count)) {
            *place = hash(u32::from(self.count) << 1 | self.side as u32, field);
            self.count += 1;
        }
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u16(&mut self, field: u16) {
        self.write_u64(field.into());
    }

    #[inline]
    fn write_u32(&mut self, field: u32) {
        self.write_u64(field.into());
    }

    #[inline]
    fn write_usize(&mut self, field: usize) {
        self.write_u64(field as u64);
    }

    fn finish(&self) -> u64 {
        self.count.into()
    }
}

/// How much better than expected the playouts with some feature have ended, lately.
#[derive(Clone, Copy, Default)]
struct Average {
    advantage: f32,
    samples: f32,
}

impl Average {
    #[inline]
    fn add(&mut self, advantage: f32, memory: f32) {
        self.samples = (self.samples + 1.0).min(memory);
        self.advantage += (advantage - self.advantage) / (self.samples + NEUTRAL_SAMPLES);
    }
}

pub(super) struct Policy {
    actions: Vec<Average>,
    pairs: Vec<Average>,
    priorities: Vec<Average>,
    parts: Vec<Average>,
    /// Whether the game has been seen to be so wide that moves are also judged by their parts.
    is_wide: bool,
}

impl Policy {
    pub fn new() -> Self {
        let hashed = || vec![Average::default(); 1 << HASH_BITS];
        let actions = vec![Average::default(); Action::COUNT];
        Policy { actions, pairs: hashed(), priorities: hashed(), parts: hashed(), is_wide: false }
    }

    /// Notes the number of moves at the root of a search.
    pub fn note_width(&mut self, moves: usize) {
        self.is_wide |= moves >= WIDE;
    }

    /// The features of `mv`, when it is played after `previous`.
    #[inline(always)]
    pub fn features<G: Game>(&self, game: &G, mv: G::Move, previous: Action) -> MoveFeatures {
        let action = Action::of(game, mv);
        let mut parts = Parts { side: action.side(), ..Parts::default() };
        if self.is_wide {
            mv.hash(&mut parts);
        }
        let priority = hash(0, game.priority(mv) as u64);
        MoveFeatures { action, pair: hash(action.0, previous.0.into()), priority, parts }
    }

    /// How much better than the average move this one is thought to be.
    #[inline(always)]
    pub fn advantage(&self, features: &MoveFeatures) -> f32 {
        let mut advantage = self.actions[features.action.index()].advantage
            + PAIR_WEIGHT * self.pairs[usize::from(features.pair)].advantage
            + self.priorities[usize::from(features.priority)].advantage;
        for &part in &features.parts.hashes[..features.parts.count.into()] {
            advantage += self.parts[usize::from(part)].advantage;
        }
        advantage
    }

    /// Learns from the `choices` of a playout that ended better than expected for the first side,
    /// by `surprise`.
    pub fn learn(&mut self, choices: &[MoveFeatures], surprise: f32) {
        for features in choices {
            let advantage = surprise * features.action.side().sign() as f32;
            self.actions[features.action.index()].add(advantage, MEMORY);
            self.pairs[usize::from(features.pair)].add(advantage, MEMORY);
            self.priorities[usize::from(features.priority)].add(advantage, PRIORITY_MEMORY);
            for &part in &features.parts.hashes[..features.parts.count.into()] {
                self.parts[usize::from(part)].add(advantage, MEMORY);
            }
        }
    }
}
