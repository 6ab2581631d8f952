//! Which of a network's weights a position uses. Each side's anchor feature chooses its input
//! weights, and the number of features chooses the output weights.

use anyply_game_core::{FeatureSet, Side};
use serde::{Deserialize, Serialize};

const OUTPUT_BUCKETS: usize = 8;

/// How one side sees the board. By default, through the first bucket and no mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Viewpoint {
    bucket: u8,
    is_mirrored: bool,
}

impl Viewpoint {
    pub(crate) fn index(self) -> usize {
        2 * usize::from(self.bucket) + usize::from(self.is_mirrored)
    }
}

/// A network's buckets. Its file holds them, so a game may change its own.
///
/// An *input* is twice a feature's number, plus 1 if the second side has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buckets {
    /// For each feature, the viewpoint that it gives to its side.
    anchors: Vec<Option<Viewpoint>>,
    /// Each feature's mirror image, or nothing if no viewpoint is mirrored.
    mirror: Vec<u16>,
    /// The fewest features of each output bucket but the first.
    thresholds: Vec<u32>,
}

impl Buckets {
    /// One input bucket and one output bucket.
    pub fn single(set: &FeatureSet) -> Self {
        Buckets { anchors: vec![None; set.count], mirror: Vec::new(), thresholds: Vec::new() }
    }

    /// The input buckets that a checked `set` declares, and eight output buckets.
    pub fn of(set: &FeatureSet) -> Self {
        let anchor = |feature| {
            let (bucket, is_mirrored) = (*set.anchors.get(feature)?)?;
            Some(Viewpoint { bucket: bucket as u8, is_mirrored })
        };
        let threshold =
            |bucket| (set.most_at_once / OUTPUT_BUCKETS).saturating_mul(bucket) as u32 + 1;
        Buckets {
            anchors: (0..set.count).map(anchor).collect(),
            mirror: set.mirrors.iter().take(1).flatten().map(|&image| image as u16).collect(),
            thresholds: (1..OUTPUT_BUCKETS).map(threshold).collect(),
        }
    }

    /// Whether these buckets, which may come from any file, keep to the features of `set`.
    pub(crate) fn fit(&self, set: &FeatureSet) -> bool {
        let is_mirrored = self.anchors.iter().flatten().any(|viewpoint| viewpoint.is_mirrored);
        self.anchors.len() == set.count
            && (self.mirror.len() == set.count || !is_mirrored)
            && self.mirror.iter().all(|&image| usize::from(image) < set.count)
            && self.outputs() <= FeatureSet::MAX_BUCKETS
    }

    /// The number of input buckets.
    pub fn inputs(&self) -> usize {
        self.anchors.iter().flatten().map(|it| usize::from(it.bucket)).max().unwrap_or(0) + 1
    }

    /// The number of output buckets.
    pub fn outputs(&self) -> usize {
        self.thresholds.len() + 1
    }

    /// The rows of weights in one input bucket.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        2 * self.anchors.len()
    }

    /// The viewpoint that `input` gives to `side`, if it is that side's anchor.
    #[inline(always)]
    pub fn anchor(&self, side: Side, input: u16) -> Option<Viewpoint> {
        self.anchors[usize::from(input / 2)].filter(|_| usize::from(input % 2) == side.index())
    }

    /// The viewpoint of `side` in a position with these `inputs`.
    #[inline]
    pub fn viewpoint(&self, side: Side, mut inputs: impl Iterator<Item = u16>) -> Viewpoint {
        inputs.find_map(|input| self.anchor(side, input)).unwrap_or_default()
    }

    /// The row of weights for `input`, as `side` sees it. Each feature has one for when it is that
    /// side's own, and then one for when it is the opponent's.
    #[inline(always)]
    pub fn row(&self, side: Side, viewpoint: Viewpoint, input: u16) -> usize {
        let feature =
            if viewpoint.is_mirrored { self.mirror[usize::from(input / 2)] } else { input / 2 };
        usize::from(viewpoint.bucket) * self.rows()
            + 2 * usize::from(feature)
            + (usize::from(input % 2) ^ side.index())
    }

    /// The output bucket of a position with this many features.
    #[inline(always)]
    pub fn output(&self, features: u32) -> usize {
        self.thresholds.iter().filter(|&&fewest| features >= fewest).count()
    }
}
