use crate::{Game, InputError, Side};

/// The inputs of a learned evaluator. A game that lists its features needs no evaluator of its own:
/// one can be trained.
///
/// A feature is something that a side has, such as a stone on a square, numbered as that side sees
/// the board. A side may have a feature more than once. A null move must change none.
///
/// [`Game`] has an example.
pub trait Features: Game {
    /// Names the game and its features, so that weights for another are refused.
    fn feature_set(&self) -> FeatureSet;

    /// Calls `add` with each feature that each side has.
    fn features(&self, add: impl FnMut(Side, usize));

    /// Calls `change` with each feature that `mv` would add (1) or take away (-1), and returns
    /// true. If it returns false, as by default, all features are listed again instead.
    #[inline]
    fn feature_changes(&self, _mv: Self::Move, _change: impl FnMut(Side, usize, i32)) -> bool {
        false
    }

    /// How far the game has come, from 0 at the start to 255 at the end. A linear model blends two
    /// tables by it.
    #[inline]
    fn phase(&self) -> u8 {
        0
    }

    /// Whether a position whose best move is `best` is quiet enough to evaluate statically. Others,
    /// such as those in the middle of an exchange, are left out of training.
    #[doc(alias = "is_quiet")]
    fn is_calm(&self, _best: Self::Move) -> bool {
        true
    }
}

/// Which features a game has. Weights and training data carry one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FeatureSet {
    /// The game, with whatever options change the features' meaning, such as `othello:8`.
    pub game: String,
    /// A name to change whenever the features do.
    pub name: String,
    /// Every feature's number is below this, which is at most [`MAX_COUNT`](Self::MAX_COUNT).
    pub count: usize,
    /// The most features that both sides together ever have.
    pub most_at_once: usize,
    /// For each [`mirror`](Self::mirror), what every feature turns into.
    pub mirrors: Vec<Vec<usize>>,
    /// For each feature, what [`input_buckets`](Self::input_buckets) gave; or empty.
    pub anchors: Vec<Option<(usize, bool)>>,
}

impl FeatureSet {
    /// The most features that a set may have.
    pub const MAX_COUNT: usize = 1 << 15;
    /// The most [input buckets](Self::input_buckets) that a set may have.
    pub const MAX_BUCKETS: usize = 64;

    /// `count` features of `game`, of which each side may have all.
    pub fn new(game: impl Into<String>, name: impl Into<String>, count: usize) -> Self {
        FeatureSet {
            game: game.into(),
            name: name.into(),
            count,
            most_at_once: count.saturating_mul(2),
            mirrors: Vec::new(),
            anchors: Vec::new(),
        }
    }

    /// A set that names the game and no features, for files that suit any.
    pub fn of_game(game: &str) -> Self {
        FeatureSet::new(game, "", 0)
    }

    /// Promises that no position has more than `features`. A low number lets a network have larger
    /// weights without overflow.
    pub fn most_at_once(self, features: usize) -> Self {
        FeatureSet { most_at_once: features, ..self }
    }

    /// Declares a symmetry: a position has the same value when each feature is replaced by its
    /// `image`. A trainer applies each mirror half of the time, so every one doubles its data.
    #[doc(alias("symmetry", "augmentation"))]
    pub fn mirror(mut self, image: impl Fn(usize) -> usize) -> Self {
        self.mirrors.push((0..self.count.min(Self::MAX_COUNT)).map(image).collect());
        self
    }

    /// Lets one feature, such as the square of a side's king, change how that side sees all others.
    /// Only a bucketed network uses this.
    ///
    /// For such an anchor, `viewpoint` gives the number of a bucket, which has weights of its own,
    /// and whether the side sees the board in the first [`mirror`](Self::mirror). A side has at most
    /// one anchor at a time. With none, it takes bucket 0 and no mirror.
    #[doc(alias("king buckets", "HalfKA"))]
    pub fn input_buckets(self, viewpoint: impl Fn(usize) -> Option<(usize, bool)>) -> Self {
        FeatureSet {
            anchors: (0..self.count.min(Self::MAX_COUNT)).map(viewpoint).collect(),
            ..self
        }
    }

    /// Refuses a set that has too many features or buckets, or a mirror that leads out of it.
    pub fn check(&self) -> Result<(), InputError> {
        if self.count > Self::MAX_COUNT {
            return Err(InputError::new(format!(
                "a game has at most {} features",
                Self::MAX_COUNT
            )));
        }
        for &(bucket, is_mirrored) in self.anchors.iter().flatten() {
            if bucket >= Self::MAX_BUCKETS {
                let most = Self::MAX_BUCKETS;
                return Err(InputError::new(format!("a bucket is below {most}, not {bucket}")));
            } else if is_mirrored && self.mirrors.is_empty() {
                return Err(InputError::new("a bucket is mirrored, but the set has no mirror"));
            }
        }
        let fits = |mirror: &Vec<usize>| {
            mirror.len() == self.count && mirror.iter().all(|&image| image < self.count)
        };
        match self.mirrors.iter().position(|mirror| !fits(mirror)) {
            Some(index) => Err(InputError::new(format!(
                "mirror {} does not keep to the {} features",
                index + 1,
                self.count
            ))),
            None => Ok(()),
        }
    }
}
