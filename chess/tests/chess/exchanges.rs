use anyply_game_core::Notation;
use anyply_testkit::test_data;

use crate::at;

#[test]
fn published_exchanges() {
    let Some(path) = test_data("data/chess/see.epd") else { return };
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!(text.lines().count(), 74);
    for line in text.lines() {
        let fields: Vec<&str> = line.split(';').map(str::trim).collect();
        let game = at(fields[0]);
        // One line does not say which knight takes, and has the same value for either.
        let names = [fields[1].to_owned(), fields[1].replace("Nx", "Nex")];
        let mv = names.iter().find_map(|name| game.read_move(name).ok()).unwrap();
        assert_eq!(game.exchange(mv).to_string(), fields[2], "{line}");
    }
}

#[test]
fn a_pinned_defender_does_not_defend() {
    let game = at("4k3/4n3/8/3p4/8/8/8/3RR1K1 w - - 0 1");
    assert_eq!(
        game.remarks(),
        [
            "Pinned: the black knight on e7, by the white rook on e1",
            "Hanging: the black pawn on d5 (taking it wins 1)"
        ]
    );
}

#[test]
fn a_check_is_named() {
    let game = at("4k3/8/2n5/8/8/8/8/4R1K1 b - - 0 1");
    assert_eq!(game.remarks()[0], "Check from the white rook on e1");
}
