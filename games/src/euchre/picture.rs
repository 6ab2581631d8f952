//! The table, as a viewer knows it.

use anyply_game_core::{Picture, Seat, Viewer, Zone};

use super::{DEALER, Euchre, Phase};
use crate::tricks::{self, SEAT_NAMES};

pub fn draw(game: &Euchre, viewer: Viewer) -> Picture {
    let up_card = match game.discard {
        Some(_) => "Picked up",
        None if game.is_first_round() => "Up-card",
        None => "Refused",
    };
    let discard = game.discard.map(|card| Zone::hand("Discard", Seat(DEALER), [card], viewer));
    let others = [Zone::face_up(up_card, game.up_card)].into_iter().chain(discard);
    let tricks = [game.last_trick, game.trick];
    let table = tricks::picture(viewer, game.hands, others, tricks, ("Tricks", game.tricks));
    if matches!(game.phase, Phase::Deal | Phase::TurnUp | Phase::Bid) {
        return table.caption(format!("{} deals", SEAT_NAMES[DEALER]));
    }
    let (maker, trumps) = (SEAT_NAMES[usize::from(game.maker)], game.trumps.name());
    let alone = if game.sits_out.is_some() { ", alone" } else { "" };
    let led = game.led.map_or(String::new(), |suit| {
        format!(". {} led {}", SEAT_NAMES[tricks::leader(game.mover(), game.trick)], suit.name())
    });
    table.caption(format!("{maker} made {trumps}{alone}{led}"))
}
