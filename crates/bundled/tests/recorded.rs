//! PGN as input to learning.

use anyply_learn::RecordedGame;
use anyply_session::prelude::*;

#[test]
fn scores_are_for_the_side_to_move_in_the_position_after() {
    let text = "1. e4 {[%eval 0.31,20]} e5 {fine} 2. Ke2 {[%eval #-9]} d5 0-1";
    let chess = anyply_bundled::registry(|| std::sync::Arc::new(|_| {})).session("chess").unwrap();
    let game =
        RecordedGame::from(chess.read_games(Box::new(text.as_bytes())).next().unwrap().unwrap());
    assert_eq!(game.scores, [None, Some(Score::new(-31)), None, Some(Score::new(i32::MAX))]);
    assert_eq!(game.outcome, Some(Outcome::Win(Side::Second)));
}
