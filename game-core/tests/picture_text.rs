//! Markers, counters and cards in plain text.

use anyply_game_core::{Card, Picture, Plan, Seat, Side, Token, Viewer, Zone};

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

fn lines(picture: &Picture) -> Vec<String> {
    picture.to_string().lines().map(String::from).collect()
}

#[test]
fn a_plan_shows_its_places_lines_regions_and_labels_from_both_sides() {
    let stack = |cell| (cell == (0, 0)).then(|| Token::stack(Side::First, 'x', 3));
    let picture = Picture::new(3, 2, stack).lettered().plan(|grid| {
        let board = grid.line([(0, 0), (2, 0), (2, 1), (1, 1), (0, 0)]).only_on_lines();
        board.region(0xff0000, [(2, 0)]).label((2.0, 1.0), 7)
    });
    assert_eq!(picture.flaw(), None);
    assert_eq!(
        lines(&picture),
        ["2  x3 ------  :", "      \\       |", "1        . -  7", "    a    b    c"]
    );
    let flipped = picture.clone().flipped();
    assert_eq!(lines(&flipped)[..3], ["1   7 -  .", "    |      \\", "2   : ------ x3"]);
    assert_eq!(flipped.flipped(), picture);
}

#[test]
fn a_store_stands_between_the_rows_that_it_spans() {
    let pit = |cell: (usize, usize)| (cell != (0, 1)).then(|| Token::heap(None, cell.0 as u32));
    let picture = Picture::new(3, 2, pit).plan(|grid| grid.span((0, 0), (0, 1)));
    assert_eq!(lines(&picture.row_labels(["N", "S"])), ["N     1  2", "   0", "S     1  2"]);
}

#[test]
fn dice_are_counters_that_may_be_blank() {
    let picture = Picture::new(1, 1, |_| None).die("Dice", None, 4).die("Dice", None, 0);
    assert_eq!(lines(&picture)[1], "Dice: 4 -");
}

#[test]
fn a_bad_plan_is_named_and_still_drawn() {
    type Describe = fn(Plan) -> Plan;
    let cases: [(Describe, &str); 9] = [
        (|grid| grid.line([(0, 0), (usize::MAX, 0)]), "a line goes to"),
        (|grid| grid.line([(0, 0), (1, 0)]).only(|it| it.0 == 0), "a line goes to (1, 0)"),
        (|grid| grid.line([(0, 0), (0, 0)]), "joins (0, 0) to itself"),
        (|grid| grid.place((1, 0), (0.0, 0.0)), "(0, 0) and (1, 0) are both at"),
        (|grid| grid.place((1, 0), (f32::NAN, 0.0)), "(1, 0) is at (NaN, 0.0)"),
        (|grid| grid.resize((1, 0), (0.0, 1.0)), "has the size (0.0, 1.0)"),
        (|grid| grid.label((1e30, 0.0), "far"), "the label 'far'"),
        (|grid| grid.region(0, [(5, 5)]), "a region has (5, 5)"),
        (|grid| grid.only(|_| false), "a token on (0, 0)"),
    ];
    let picture = Picture::new(2, 1, |cell| (cell.0 == 0).then(|| Token::new(None, 'x')));
    for (describe, expected) in cases {
        let picture = picture.clone().lettered().plan(describe);
        let flaw = picture.flaw().unwrap_or_default();
        assert!(flaw.contains(expected), "{flaw}");
        assert!(picture.flipped().to_string().len() < 80);
    }
    let other_size = picture.shared_plan(Plan::new(1, 1).into());
    assert!(other_size.flaw().unwrap().contains("the size (1, 1)"));
}
