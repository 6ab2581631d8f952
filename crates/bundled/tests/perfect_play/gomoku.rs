//! Gomoku: threats that leave only a few answers.

use crate::{best_move, session};

#[test]
fn the_learned_engine_blocks_a_four_or_an_open_three() {
    let threats: [(&str, &[&str]); 6] = [
        ("a2 h8 a3 j9 a4", &["a1", "a5", "a6"]),
        ("b15 h8 c15 g7 e15", &["a15", "d15", "f15"]),
        ("g8 a1 h8 o15 i8", &["f8", "j8"]),
        ("c3 h8 d4 h10 e5", &["b2", "f6"]),
        ("m4 h8 m5 g6 m7", &["m3", "m6", "m8"]),
        ("a2 h8 a3 j9 a4 a1 a5", &["a6"]),
    ];
    for (game, threats) in [("gomoku", &threats[..]), ("mnk:15,15,5", &threats[5..])] {
        let mut state = session(game);
        // These nodes are too few to check every move.
        let mut engine = state.player(&"engine:eval=learned,nodes=300k".parse().unwrap()).unwrap();
        for &(moves, blocks) in threats {
            state.set_position(moves).unwrap();
            let best = best_move(&mut *engine, &state);
            assert!(blocks.contains(&&*best), "{game}: {moves} is answered by {best}");
        }
    }
}
