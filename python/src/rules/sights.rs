//! Tells which values of `sees` show the move itself.
//!
//! A seat knows the values and no more, so equal values must give equal sights. Taking each as a mere
//! fact is always right, but searches do far better when they know that a value is the move. That it
//! equals the move does not show this: a `sees` that gives a card's rank returns 3 for the card 3, and
//! for the card 16 too. So random games are surveyed first, and a [`Slot`] is trusted only if it held
//! the move, and never any other move.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};

use anyply_game_core::{Seat, Turn, key_of};
use anyply_search::lock;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::digest_of;

/// The move is looked for in tuples of up to so many items.
const MAX_PARTS: usize = 6;

/// A key for a place where a move may stand: the whole value, or an item of tuples of some length and
/// tag. Rolls have other slots than choices, and the mover has other slots than the rest.
pub type Slot = u64;

/// A value of `sees` other than `None`.
pub struct Value {
    pub digest: u64,
    is_roll: bool,
    /// The digest of what stands in each slot, the whole value first.
    parts: Vec<(Slot, u64)>,
}

impl Value {
    pub fn read(value: &Bound<'_, PyAny>, by: Turn, seat: Seat) -> PyResult<Self> {
        let (digest, context) = (digest_of(value)?, (by.is_chance(), by.seat() == seat));
        let mut parts = vec![(key_of(&context), digest)];
        if let Ok(tuple) = value.cast::<PyTuple>()
            && tuple.len() <= MAX_PARTS
        {
            let mut tag = 0;
            for (place, item) in tuple.iter().enumerate() {
                let digest = digest_of(&item)?;
                parts.push((key_of(&(context, tuple.len(), place, tag)), digest));
                if place == 0 && item.is_instance_of::<PyString>() {
                    tag = digest;
                }
            }
        }
        Ok(Value { digest, is_roll: by.is_chance(), parts })
    }
}

/// What `sees` gave in random games.
#[derive(Default)]
pub struct Evidence {
    /// The digest of each move, and whether it is a roll.
    moves: HashSet<(bool, u64)>,
    /// The slots that held the move.
    trusted: HashSet<Slot>,
    /// What else stood in each slot, such as a `"?"` for a hidden card.
    stand_ins: HashSet<(Slot, bool, u64)>,
}

impl Evidence {
    pub fn add(&mut self, mv: u64, by: Turn, value: Option<&Value>) {
        self.moves.insert((by.is_chance(), mv));
        for &(slot, part) in value.iter().flat_map(|value| &value.parts) {
            match part == mv {
                true => self.trusted.insert(slot),
                false => self.stand_ins.insert((slot, by.is_chance(), part)),
            };
        }
    }

    /// Distrusts each slot that held another move than the one that was made.
    pub fn conclude(mut self) -> Self {
        for &(slot, is_roll, part) in &self.stand_ins {
            if self.moves.contains(&(is_roll, part)) {
                self.trusted.remove(&slot);
            }
        }
        self.stand_ins.retain(|(slot, ..)| self.trusted.contains(slot));
        self
    }
}

/// How much of the move a value shows.
pub enum Shown {
    TheMove,
    TheMoveAndMore,
    OnlyAFact,
}

/// What is known of a game's `sees`. It is kept from one call to the next.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Survey {
    pub evidence: OnceLock<Evidence>,
    /// The slots that a later game showed to have been trusted wrongly.
    disproved: Mutex<Vec<Slot>>,
}

#[pymethods]
impl Survey {
    #[new]
    fn new() -> Self {
        Self::default()
    }
}

impl Survey {
    /// What `value` shows of the move with the digest `mv`. `None` means that a slot was trusted
    /// wrongly. It no longer is, but earlier sights may have told too much.
    pub fn shown(&self, evidence: &Evidence, value: &Value, mv: u64) -> Option<Shown> {
        let (mut shown, mut disproved) = (Shown::OnlyAFact, lock(&self.disproved));
        for (place, &(slot, part)) in value.parts.iter().enumerate().rev() {
            if !evidence.trusted.contains(&slot) || disproved.contains(&slot) {
                continue;
            }
            if part != mv && evidence.moves.contains(&(value.is_roll, part)) {
                disproved.push(slot);
                return None;
            }
            if part == mv && !evidence.stand_ins.contains(&(slot, value.is_roll, part)) {
                shown = if place == 0 { Shown::TheMove } else { Shown::TheMoveAndMore };
            }
        }
        Some(shown)
    }
}
