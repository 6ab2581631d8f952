//! Match statistics: Elo, confidence intervals and the SPRT.

mod likelihood;
mod sprt;
mod standings;
mod tally;

pub use sprt::{EloModel, Sprt, Verdict};
pub use standings::{Pairing, PlayerTotals, Standings};
pub use tally::{Elo, Tally};
