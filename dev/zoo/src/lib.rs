//! Thirteen games as a newcomer writes them, each with a hand-made opponent, and opponents for two
//! games of more seats.

pub mod amazons;
pub mod ataxx;
pub mod avalam;
pub mod cantstop;
pub mod crossway;
pub mod einstein;
pub mod handmade;
pub mod loa;
pub mod morris;
pub mod oware;
pub mod quoridor;
pub mod quoridor_for_four;
pub mod squadro;
pub mod ultimate;
pub mod yote;
