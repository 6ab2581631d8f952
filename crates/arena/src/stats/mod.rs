//! Match statistics: Elo, mean payoffs, confidence intervals and the SPRT.

mod likelihood;
mod mean;
mod sprt;
mod tally;

pub use mean::Estimate;
pub(crate) use mean::GroupedMean;
pub use sprt::{EloModel, Sprt, Verdict};
pub use tally::{Elo, Tally};
