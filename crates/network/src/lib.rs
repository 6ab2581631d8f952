//! Learned evaluators. This crate runs them and keeps them in files; `anyply-learn` trains them.
//!
//! A [`Model`] reads a game's own [`Features`](anyply_game_core::Features). It is either linear (a
//! table for each of two phases) or an efficiently updatable neural network (NNUE). Self-play learns
//! an n-tuple network, which reads any game's picture, and which players load with `eval=FILE`.

pub mod board;
mod buckets;
mod difference;
mod envelope;
mod kernels;
mod layers;
mod linear;
mod model;
mod nnue;
mod pages;
pub mod patterns;
mod refresh;
mod weights;

pub use buckets::{Buckets, Viewpoint};
pub use difference::InputComparer;
pub use envelope::Envelope;
pub use kernels::VectorPath;
pub use layers::Layers;
pub use model::Model;
pub use weights::{Recipe, Weights};

/// The score that a model's output of 1 stands for, which is the scale of `Score::utility`.
pub const OUTPUT_SCALE: i32 = 400;
