//! A move, as the page is told of it.

use anyply_game_core::Cell;
use anyply_session::json::seat_json;
use anyply_session::{NamedMove, Seat, Turn};
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ply {
    /// `?` if the viewer did not see it.
    name: String,
    /// Whose move, roll or card it is.
    seat: usize,
    /// The same, for the first two seats.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "SideName"))]
    side: Option<Value>,
    roll: bool,
}

impl Ply {
    pub fn new(name: String, by: Turn) -> Self {
        let Seat(seat) = by.seat();
        Ply { name, seat, side: (seat < 2).then(|| seat_json(by.seat())), roll: by.is_chance() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    #[serde(flatten)]
    ply: Ply,
    cells: Vec<Cell>,
    /// What else the viewer learned from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    fact: Option<String>,
}

impl Move {
    pub fn new(mv: &NamedMove) -> Self {
        Move {
            ply: Ply::new(mv.name.clone(), mv.by),
            cells: mv.cells.clone(),
            fact: mv.fact.clone(),
        }
    }
}
