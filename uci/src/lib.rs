//! Other chess programs as players, over the Universal Chess Interface.

mod client;

#[doc(hidden)]
pub use client::StaticScorer;
pub use client::UciPlayer;
