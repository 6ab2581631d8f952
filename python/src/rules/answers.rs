//! What Python has said of a position, as a [`Node`](super::Node) remembers it.

use std::sync::Arc;

use anyply_game_core::{Payoffs, Turn};

use super::Move;

#[derive(Default)]
pub struct Choices {
    pub moves: Vec<Move>,
    /// The odds of each roll; empty where a seat chooses, and a single one if all are alike.
    pub weights: Vec<u32>,
}

impl Choices {
    pub const NONE: &Choices = &Choices { moves: Vec::new(), weights: Vec::new() };

    pub fn is_chance(&self) -> bool {
        !self.weights.is_empty()
    }

    pub fn weight(&self, roll: Move) -> u32 {
        let place = || self.moves.iter().position(|&mv| mv == roll);
        let place = if self.weights.len() > 1 { place() } else { Some(0) };
        place.and_then(|place| self.weights.get(place)).map_or(1, |&weight| weight)
    }
}

/// A [`Seen`](anyply_game_core::Seen) in little memory.
#[derive(Clone)]
pub struct Glimpse {
    pub has_move: bool,
    /// Its digest and its words.
    pub fact: Option<Arc<(u64, String)>>,
}

/// Who is to move, or what each seat has got.
pub enum Progress {
    Going(Turn),
    Over(Payoffs),
}
