//! Learned evaluators for any game that lists its [`Features`](anyply_game_core::Features).
//!
//! A [`Model`] is either linear (a table for each of two phases) or an efficiently updatable neural
//! network (NNUE). This crate runs them and keeps them in files; `anyply-learn` trains them.

mod envelope;
mod kernels;
mod linear;
mod model;
mod nnue;

#[doc(hidden)]
pub use envelope::Envelope;
pub use kernels::VectorPath;
pub use model::Model;
#[doc(hidden)]
pub use nnue::Layers;

/// The score that a model's output of 1 stands for. The expected result of a score is the
/// hyperbolic tangent of the score over this.
#[doc(hidden)]
pub const OUTPUT_SCALE: i32 = 400;
