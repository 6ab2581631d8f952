//! The table, as a viewer knows it.

use anyply_game_core::{Effect, GeneralGame, Picture, Seat, Token, Viewer, Zone};

use super::{DEALER, Euchre, EuchreMove, Phase};
use crate::tricks::{self, SEAT_NAMES, SEATS, in_words};

pub fn draw(game: &Euchre, viewer: Viewer) -> Picture {
    let is_made = !matches!(game.phase, Phase::Deal | Phase::TurnUp | Phase::Bid);
    let up_card = if game.is_first_round() { "Up-card" } else { "Refused" };
    let hand = |seat| tricks::hand(seat, game.hands[seat], viewer).note(said(game, seat, is_made));
    let discard = game.discard.map(|card| Zone::hand("Discard", Seat(DEALER), [card], viewer));
    let (suit, letter) = (game.trumps, game.trumps.name()[..1].to_uppercase());
    let trumps = is_made.then(|| Token::new(None, letter).symbol(suit.symbol()).name(suit.name()));
    let zones = (0..SEATS).map(hand).chain([Zone::face_up(up_card, game.up_card)]).chain(discard);
    let zones = zones.chain([Zone::new("Trumps", trumps)]);
    let tricks = [game.last_trick, game.trick];
    let table = tricks::picture(zones, game.mover(), tricks, ("Tricks", game.tricks));
    if !is_made {
        return table.caption(format!("{} deals", SEAT_NAMES[DEALER]));
    } else if game.phase == Phase::Discard {
        return table.caption(format!("{} discards, and takes the up-card", SEAT_NAMES[DEALER]));
    }
    let (maker, trumps) = (SEAT_NAMES[usize::from(game.maker)], game.trumps.name());
    let alone = if game.sits_out.is_some() { ", alone" } else { "" };
    let led = game.led.map_or(String::new(), |suit| {
        format!(". {} led {}", SEAT_NAMES[tricks::leader(game.mover(), game.trick)], suit.name())
    });
    table.caption(format!("{maker} made {trumps}{alone}{led}"))
}

/// What `seat` last bid, or its part in the play once trumps are made.
fn said(game: &Euchre, seat: usize, is_made: bool) -> &'static str {
    let has_passed = (seat + SEATS - DEALER - 1) % SEATS < usize::from(game.passes) % SEATS;
    match game.sits_out.map(usize::from) {
        _ if !is_made => ["", "Pass"][usize::from(has_passed)],
        Some(partner) if partner == seat => "Sits out",
        _ if seat != usize::from(game.maker) => "",
        Some(_) => "Alone",
        None => "Maker",
    }
}

pub fn label(game: &Euchre, mv: EuchreMove) -> Option<String> {
    Some(match mv {
        EuchreMove::Card(_) => return None,
        EuchreMove::Pass => "Pass".to_owned(),
        EuchreMove::Trumps(suit) if game.is_first_round() => format!("Order up {}", suit.name()),
        EuchreMove::Trumps(suit) => format!("Make {}", suit.name()),
        EuchreMove::Alone => "Go alone".to_owned(),
        EuchreMove::Partner => "Play with partner".to_owned(),
    })
}

pub fn tell(game: &Euchre, mv: EuchreMove) -> Effect {
    let mut after = *game;
    after.apply(mv);
    Effect::new().words(match (mv, game.phase) {
        (EuchreMove::Card(_), Phase::Deal) => return Effect::new(),
        (EuchreMove::Card(card), Phase::TurnUp) => format!("turned up {}", in_words(card)),
        (EuchreMove::Card(card), Phase::Discard) => format!("discarded {}", in_words(card)),
        (EuchreMove::Card(card), _) => tricks::played(
            card,
            game.trick,
            game.mover(),
            after.led.is_none().then(|| after.mover()),
        ),
        (EuchreMove::Pass, _) => "passed".to_owned(),
        (EuchreMove::Trumps(suit), _) => format!("made {} trumps", suit.name()),
        (EuchreMove::Alone, _) => "goes alone".to_owned(),
        (EuchreMove::Partner, _) => "plays with partner".to_owned(),
    })
}
