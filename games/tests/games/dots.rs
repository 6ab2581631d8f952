use std::collections::HashMap;

use anyply_game_core::conformance::Check;
use anyply_game_core::{Game, Notation, Side, View};
use anyply_games::{Dots, dots};

use crate::reference::{assert_refused, codes, read, value};

#[test]
fn dots_conforms() {
    for (columns, rows, positions) in [(1, 1, 100), (3, 2, 2_000), (4, 4, 1_000), (10, 10, 300)] {
        let check = Check::new(Dots::new(columns, rows).unwrap()).positions(positions);
        check.notation().view().evaluator("basic", dots::basic).assert_sound();
    }
}

#[test]
fn the_margins_of_small_boards() {
    assert_eq!(value(&mut Dots::new(2, 2).unwrap(), &mut HashMap::new()), 2);
    assert_eq!(value(&mut Dots::new(2, 3).unwrap(), &mut HashMap::new()), -2);
}

#[test]
fn one_line_may_close_two_boxes_and_keeps_the_turn() {
    let start = Dots::new(3, 1).unwrap();
    let before = read(&start, "a1b1 b1c1 a2b2 b2c2 a1a2 c1c2");
    assert_eq!(dots::basic(&before).raw(), 0);
    let game = read(&start, "1. a1-b1 C1-B1 2. a2b2b2c2, a2 a1; c1–c2 b1b2");
    assert_eq!((game.boxes(Side::First), game.turn()), (2, Side::First));
}

#[test]
fn each_line_has_its_own_code_and_cell() {
    let start = Dots::new(10, 7).unwrap();
    assert_eq!(codes(&start), (1..=157).collect::<Vec<_>>());
    for mv in start.legal_moves() {
        let (name, (column, row)) = (start.write_move(mv), start.cells(mv)[0]);
        let picture = read(&start, &name).picture();
        assert!(picture.token((column, row)).is_some());
        assert_eq!(picture.cell_names[row][column], Some(name));
    }
}

#[test]
fn mistakes_in_dots_are_named() {
    assert!(Dots::new(0, 1).is_err() && Dots::new(4, 11).is_err());
    let cases = [
        ("a1b1 b1a1", "move 2: 'b1a1' is already drawn"),
        ("a1b2", "two neighbouring dots"),
        ("a1b1 a1", "move 2: 'a1' is not a line"),
        ("e1f1", "a1 to e5"),
        ("a0a1", "is not a line"),
    ];
    assert_refused(&Dots::default(), &cases);
}
