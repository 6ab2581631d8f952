//! The table, as a viewer knows it.

use anyply_game_core::{Card, Effect, GeneralGame, Picture, Viewer, Zone};

use super::{ALL_POINTS, Hearts, PASSED_EACH, PENALTIES, Phase};
use crate::tricks::{self, SEAT_NAMES, SEATS, in_words};

pub fn draw(game: &Hearts, viewer: Viewer) -> Picture {
    let passed = match viewer {
        Viewer::Seat(seat) if game.has_passing => {
            Some(Zone::face_up("Passed", game.passed[seat.0]).owned_by(seat))
        }
        _ => None,
    };
    let tricks = [game.last_trick, game.trick];
    let zones = (0..SEATS).map(|seat| tricks::hand(seat, game.hands[seat], viewer)).chain(passed);
    let table = tricks::picture(zones, game.mover(), tricks, ("Points", game.points));
    let broken = if (game.played & PENALTIES).is_empty() { "not broken" } else { "broken" };
    match (game.phase, game.winning) {
        (Phase::Deal, _) => table,
        (Phase::Pass, _) => table.caption(format!("Each passes {PASSED_EACH} cards to the left")),
        _ if game.payoffs().is_some() => {
            match game.points.iter().position(|&it| it == ALL_POINTS) {
                Some(seat) => table.caption(format!("{} shot the moon", SEAT_NAMES[seat])),
                None => table.caption(format!("A payoff is {ALL_POINTS} less the points")),
            }
        }
        (_, None) => table.caption(format!("Hearts are {broken}")),
        (_, Some((card, _))) => {
            let leader = SEAT_NAMES[tricks::leader(game.mover(), game.trick)];
            table.caption(format!("Hearts are {broken}. {leader} led {}", card.suit().name()))
        }
    }
}

pub fn tell(game: &Hearts, card: Card) -> Effect {
    let mut after = *game;
    after.apply(card);
    Effect::new().words(match game.phase {
        Phase::Deal => return Effect::new(),
        Phase::Pass => format!("passed {}", in_words(card)),
        Phase::Play => {
            let took = after.winning.is_none().then(|| after.mover());
            tricks::played(card, game.trick, game.mover(), took)
        }
    })
}
