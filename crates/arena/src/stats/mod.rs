//! Match statistics: Elo, confidence intervals and the SPRT.

mod likelihood;
mod sprt;
mod tally;

pub use sprt::{EloModel, Sprt, Verdict};
pub use tally::{Elo, Tally};
