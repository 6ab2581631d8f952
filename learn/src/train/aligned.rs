//! Numbers that start on a cache line, so that no vector of them straddles two.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize, Serializer};

const CACHE_LINE_BYTES: usize = 64;

#[derive(Deserialize)]
#[serde(from = "Vec<f32>")]
pub struct Aligned {
    padded: Vec<f32>,
    start: usize,
}

impl From<Vec<f32>> for Aligned {
    fn from(numbers: Vec<f32>) -> Self {
        let mut padded: Vec<f32> = Vec::with_capacity(numbers.len() + CACHE_LINE_BYTES);
        let start = padded.as_ptr().addr().wrapping_neg() % CACHE_LINE_BYTES / size_of::<f32>();
        padded.resize(start, 0.0);
        padded.extend(numbers);
        Aligned { padded, start }
    }
}

impl Serialize for Aligned {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(serializer)
    }
}

impl Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.padded[self.start..]
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.start..]
    }
}
