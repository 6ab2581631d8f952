//! Other chess programs as players, over the Universal Chess Interface.

mod client;

pub use client::UciPlayer;
