//! Features from a game's picture.

use anyply_game_core::{Notation, Side, View};
use anyply_games::{ConnectFour, Kalah, Othello};
use anyply_learn::{PictureEncoder, with_symmetries};
use anyply_tictactoe::TicTacToe;

fn symmetries(start: impl View) -> usize {
    let encoder = PictureEncoder::new(&start);
    let set = with_symmetries(encoder.feature_set("game"), &encoder, &start);
    set.check().unwrap();
    set.mirrors.len()
}

#[test]
fn only_true_symmetries_are_found() {
    assert_eq!(symmetries(TicTacToe::default()), 5);
    assert_eq!(symmetries(TicTacToe::new(4, 3, 3).unwrap()), 3);
    assert_eq!(symmetries(ConnectFour::new(5, 5).unwrap()), 1);
    assert_eq!(symmetries(Othello::new(4).unwrap()), 3);
    assert_eq!(symmetries(Kalah::default()), 0);
}

/// Stored weights depend on these.
#[test]
fn features_keep_their_name_and_numbers() {
    let start = TicTacToe::default();
    let encoder = PictureEncoder::new(&start);
    let set = encoder.feature_set("tictactoe");
    assert_eq!((&set.name[..], set.count), ("picture 3x3 e26406758ac5fe76", 45));
    let mut found = Vec::new();
    let game = start.read_position("b2 c3", &mut Vec::new()).unwrap();
    encoder.features(&game.picture(), |side, feature| found.push((side, feature)));
    assert_eq!(found, [(Side::Second, 2 * 5 + 1), (Side::First, 4 * 5)]);
}
