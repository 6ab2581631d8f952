//! Markers and counters in plain text.

use anyply_game_core::{Picture, Side};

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
