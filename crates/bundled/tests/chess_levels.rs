//! How weak chess levels play.

use anyply_arena::{Record, Request};
use anyply_bundled::chess::roster;
use anyply_chess::Chess;
use anyply_game_core::{Game, Notation};

fn play(level: u8, fen: &str, seed: u64, plies: usize) -> Record<Chess> {
    let spec = format!("engine:level={level},hash=1").parse().unwrap();
    let (mut player, mut record) = (
        roster(|| std::sync::Arc::new(|_| {})).player(&spec).unwrap(),
        Record::new(Chess::from_fen(fen).unwrap()),
    );
    player.new_game(seed);
    while record.moves().len() < plies && record.position().outcome().is_none() {
        record.play(player.choose(&record, &Request::new(), &mut |_| {}).unwrap().best);
    }
    record
}

#[test]
fn the_lowest_level_wins_a_won_ending() {
    for (seed, pieces) in (0..).zip(["KR6", "KQ6"]) {
        let end = play(1, &format!("8/8/8/4k3/8/8/8/{pieces} w - - 0 1"), seed, usize::MAX);
        assert_eq!(end.position().ending(), Some("checkmate"), "{}", end.position().fen());
    }
}

#[test]
fn the_lowest_level_keeps_its_queen_even_when_far_ahead() {
    for fen in [
        "rnb1kbnr/pppp1p1p/6p1/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq -",
        "4k3/pppp1p1p/6p1/7Q/4P3/8/PPPP1PPP/RNB1KBNR w KQ -",
    ] {
        for seed in 0..20 {
            let record = play(1, fen, seed, 1);
            let (game, replies) = (record.position(), record.position().legal_moves());
            assert!(replies.into_iter().all(|mv| game.exchange(mv) < 500), "{}", game.fen());
        }
    }
}
