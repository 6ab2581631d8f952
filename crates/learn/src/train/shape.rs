//! The kinds of model, and how a network's weights start.

use anyply_game_core::{FeatureSet, InputError, Rng};
use anyply_network::Layers;

use super::bucketed;

/// The initial bias, inside the range in which hidden units have a gradient.
pub const INITIAL_BIAS: f32 = 0.3;
/// The initial sums spread about this far around the bias.
const INITIAL_SPREAD: f32 = 0.25;

/// The kind and size of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A weight for each feature at the start of the game, and one at the end.
    Linear,
    /// A network with this many hidden units a side: a multiple of 32, up to 2048.
    Network(usize),
    /// A network for tens of millions of positions or more, whose width is a multiple of 64. It has
    /// the game's [input buckets](FeatureSet::input_buckets), and eight sets of output weights, of
    /// which the number of features chooses one.
    Bucketed(usize),
}

impl Shape {
    pub(super) fn check(self) -> Result<(), InputError> {
        let (width, step) = match self {
            Shape::Linear => return Ok(()),
            Shape::Network(width) => (width, Layers::WIDTH_STEP),
            Shape::Bucketed(width) => (width, bucketed::TILE),
        };
        if (1..=Layers::MAX_WIDTH).contains(&width) && width.is_multiple_of(step) {
            return Ok(());
        }
        let most = Layers::MAX_WIDTH;
        Err(InputError::new(format!("a width is a multiple of {step} up to {most}, not {width}")))
    }
}

/// The largest initial weights of a network's input layer, and of its output layer.
pub fn initial_sizes(set: &FeatureSet, width: usize) -> (f32, f32) {
    (2.0 * INITIAL_SPREAD / (set.most_at_once.max(1) as f32).sqrt(), 1.0 / (width as f32).sqrt())
}

pub fn around_zero(size: f32, rng: &mut Rng) -> f32 {
    size * (2.0 * rng.fraction() as f32 - 1.0)
}
