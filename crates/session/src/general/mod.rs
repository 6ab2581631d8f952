//! A [`State`](crate::State) of a [`GeneralGame`](anyply_game_core::GeneralGame).

mod entry;
mod equilibria;
mod operations;
mod players;
mod position;
mod seat_player;
mod variant;

pub use entry::{GeneralEntry, GeneralParts};
pub(crate) use position::new_game;
