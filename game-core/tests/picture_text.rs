//! Markers, counters and cards in plain text.

use anyply_game_core::{Card, Picture, Seat, Side, Token, Viewer, Zone};

#[test]
fn markers_differ_from_the_last_move() {
    let picture = Picture::new(4, 1, |_| None).markers([(0, 0), (1, 0), (9, 9)]);
    assert_eq!(picture.plain(&[(1, 0), (2, 0)]), "(.){.}[.] .\n");
    assert_eq!(picture.flipped().to_string(), " .  . (.)(.)\n");
}

#[test]
fn counters_of_one_name_share_a_line() {
    let picture = Picture::new(1, 1, |_| None)
        .caption("Round 2")
        .counter("Walls", Side::Second, 9)
        .counter("Dice", None, 4)
        .counter("Walls", Side::First, 7)
        .counter("Dice", None, 1);
    let text = " .\nRound 2\nWalls: White 7, Black 9\nDice: 4 1\n";
    assert_eq!(picture.plain_with_names(&[], ["White", "Black"]), text);
    assert!(picture.to_string().contains("Walls: First 7, Second 9"));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let picture = Picture::new(1, 1, |_| None).counter("a\n\x1b[2J", None, -1);
    assert_eq!(picture.counter_lines(Side::NAMES), ["a  [2J: -1"]);
}

#[test]
fn each_of_eight_seats_owns_tokens_and_counters_in_its_own_colour() {
    let seats = (0..8).map(Seat);
    let blank = Picture::new(0, 0, |_| None);
    let picture = seats.clone().fold(blank, |picture, seat| picture.counter("N", seat, seat.0));
    for seat in seats.clone() {
        assert_eq!(Token::new(seat, 'x').seat(), Some(seat));
        assert_eq!(picture.counters[seat.0].seat(), Some(seat));
        let is_alike = |&other: &Seat| picture.colour_of(other) == picture.colour_of(seat);
        assert_eq!(seats.clone().filter(is_alike).count(), 1);
    }
    assert!(picture.counter_lines(["A", "B", "C"])[0].starts_with("N: A 0, B 1, C 2, Fourth 3,"));
    assert_eq!(Token::new(Seat(1), 'x'), Token::new(Side::Second, 'x'));
    assert_eq!(Token::new(Seat(8), 'x').seat(), None);
}

#[test]
fn a_hidden_hand_holds_nothing_of_its_cards() {
    let hand = |cards, viewer| Zone::hand("Hand", Seat(2), cards, viewer);
    let viewers = [Viewer::Public, Viewer::Seat(Seat(0)), Viewer::Seat(Seat(2)), Viewer::Referee];
    let is_hidden = viewers.map(|viewer| hand(["2C", "QS"], viewer) == hand(["AH", "AS"], viewer));
    assert_eq!(is_hidden, [true, true, false, false]);
}

#[test]
fn a_long_zone_goes_on_in_the_next_row() {
    let picture = Picture::zones([Zone::face_up("A", 1..=15), Zone::face_down("B", 0)]);
    assert!(picture.to_string().ends_with("12  13\n   14  15\nB\n"), "{picture}");
}

#[test]
fn only_the_exact_name_of_a_card_has_a_suit() {
    assert_eq!(Token::card("TD").standard_card(), "td".parse::<Card>().ok());
    let others = [Token::card("As"), Token::card("Guard"), Token::new(None, "TD")];
    assert_eq!(others.map(|token| token.standard_card()), [None; 3]);
}
