//! Players for any game, and matches that tell which is better.
//!
//! A [`Player`] chooses moves. Implement the trait, or let a game's [`Roster`] make one from a
//! [`PlayerSpec`] such as `alphabeta:depth=3`.

mod files;
mod player;
mod players;
mod record;
mod roster;
mod spec;

pub use files::write_atomically;
pub use player::{Player, PlayerError, Request};
pub use players::{Level, RandomPlayer, Searcher};
pub use record::Record;
pub use roster::{Roster, RosterBuilder};
pub use spec::{Keys, PlayerSpec};
