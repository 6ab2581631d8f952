//! The sampler, the searches and self-play.

mod engine;
mod games;
mod learning;
mod sampler;
