//! The table, as a viewer knows it.

use anyply_game_core::{Picture, Viewer, Zone};

use super::{Hearts, PASSED_EACH, PENALTIES, Phase};
use crate::tricks::{self, SEAT_NAMES};

pub fn draw(game: &Hearts, viewer: Viewer) -> Picture {
    let passed = match viewer {
        Viewer::Seat(seat) if game.has_passing => {
            Some(Zone::face_up("Passed", game.passed[seat.0]).owned_by(seat))
        }
        _ => None,
    };
    let tricks = [game.last_trick, game.trick];
    let table = tricks::picture(viewer, game.hands, passed, tricks, ("Points", game.points));
    let broken = if (game.played & PENALTIES).is_empty() { "not broken" } else { "broken" };
    match (game.phase, game.winning) {
        (Phase::Deal, _) => table,
        (Phase::Pass, _) => table.caption(format!("Each passes {PASSED_EACH} cards to the left")),
        (_, None) => table.caption(format!("Hearts are {broken}")),
        (_, Some((card, _))) => {
            let leader = SEAT_NAMES[tricks::leader(game.mover(), game.trick)];
            table.caption(format!("Hearts are {broken}. {leader} led {}", card.suit().name()))
        }
    }
}
