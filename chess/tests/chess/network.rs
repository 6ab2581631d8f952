//! Buckets, in the game that has them, and what the engine knows of endings.

use anyply_chess::{Chess, ChessTactics, nnue};
use anyply_game_core::{Evaluator, Features, Rng};
use anyply_network::{Model, VectorPath};
use anyply_search::prelude::*;

use crate::{at, from_scratch};

#[test]
fn every_path_follows_kings_from_bucket_to_bucket() {
    let reference = nnue();
    for (seed, path) in (0..).zip(VectorPath::available()) {
        let (mut model, mut rng) = (nnue().on_path(path), Rng::new(seed));
        let mut game = at("r3k2r/1pp2pp1/2n5/8/8/5N2/1PP2PP1/R3K2R w KQkq - 0 1");
        let mut played = Vec::new();
        model.reset(&game);
        for _ in 0..600 {
            match rng.pick_move(&game, &game.legal_moves()).filter(|_| rng.below(3) > 0) {
                Some(mv) => {
                    model.push(&game, Some(mv));
                    played.push((mv, game.apply(mv)));
                }
                None => played.pop().into_iter().for_each(|(mv, undo)| {
                    game.undo(mv, undo);
                    Evaluator::<Chess>::pop(&mut model);
                }),
            }
            if rng.below(3) == 0 {
                assert_eq!(
                    model.evaluate(&game),
                    from_scratch(&reference, &game),
                    "{}",
                    game.fen()
                );
            }
        }
    }
}

#[test]
fn mirror_images_score_the_same_and_the_file_round_trips() {
    let model = Model::from_bytes(&nnue().to_bytes(), &Chess::default().feature_set()).unwrap();
    let scores = [
        "6k1/1r3pp1/8/8/3N4/8/5PPP/2R3K1 w - -",
        "1k6/1pp3r1/8/8/4N3/8/PPP5/1K3R2 w - -",
        "2r3k1/5ppp/8/3n4/8/8/1R3PP1/6K1 b - -",
    ];
    let [own, across, turned] = scores.map(|fen| from_scratch(&model, &at(fen)));
    assert!(own == across && own == turned && own > Score::new(100), "{own} {across} {turned}");
}

#[test]
fn textbook_draws_score_as_draws_and_textbook_wins_as_wins() {
    let score = |fen| {
        let mut engine = Engine::new(nnue()).tactics(ChessTactics);
        engine.search(&at(fen), &Limits::new().nodes(20_000)).unwrap().score.raw()
    };
    for draw in [
        "8/8/8/4k3/8/8/8/KNN5 w - -",
        "7k/8/8/7P/8/8/4B3/K7 w - -",
        "k7/4b3/8/8/7p/8/8/7K b - -",
        "8/8/3b4/4k3/8/8/8/KR6 w - -",
        "8/8/3n4/4k3/8/8/8/KR6 b - -",
        "k7/8/8/8/P7/P7/8/K7 w - -",
    ] {
        assert!(score(draw).abs() < 60, "{draw}: {}", score(draw));
    }
    for win in
        ["7k/8/8/7P/8/8/3B4/K7 w - -", "8/8/8/3rk3/8/8/8/KQ6 w - -", "4k3/8/4K3/4P3/8/8/8/8 w - -"]
    {
        // From this score, `UCI_ShowWDL` calls a win the likeliest result with any material.
        assert!(score(win) > 150, "{win}: {}", score(win));
    }
}
