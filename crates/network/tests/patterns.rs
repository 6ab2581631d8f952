//! The n-tuple network, with weights drawn at random.

use std::sync::Arc;

use anyply_game_core::*;
use anyply_games::{Checkers, Dots, Hex, Othello, Pig};
use anyply_network::board::Board;
use anyply_network::patterns::{
    Encoder, HEADS, Head, MOVE_CODES, Pages, PatternEvaluator, Patterns, Policy, Row, WindowSize,
};
use anyply_network::{Recipe, Weights};
use anyply_tictactoe::TicTacToe;

fn random_patterns(start: &impl View) -> Arc<Patterns> {
    random_patterns_on(Board::survey(start).unwrap(), WindowSize::Small)
}

fn random_patterns_on(board: Board, size: WindowSize) -> Arc<Patterns> {
    let (encoder, mut rng) = (Encoder::new(board, size).unwrap(), Rng::new(1));
    let mut small = || rng.below(101) as i16 - 50;
    let rows = Pages::from_exact((0..encoder.rows).map(|_| Row(std::array::from_fn(|_| small()))));
    let heads = [(); HEADS].map(|()| {
        let mut head = Head::default();
        let weights = head.hidden.as_flattened_mut().iter_mut().chain(&mut head.direct);
        weights.chain(&mut head.output).for_each(|weight| *weight = f32::from(small()) / 100.0);
        head
    });
    let policies = Some([(); 2].map(|()| Policy {
        cells: Pages::from_exact((0..encoder.logits).map(|_| [small(), small()])),
        moves: (0..MOVE_CODES).map(|_| small()).collect(),
    }));
    Arc::new(Patterns { encoder: Arc::new(encoder), rows, heads, policies })
}

fn opinion<G: View>(evaluator: &mut PatternEvaluator<G>, game: &G) -> (Score, Vec<f32>) {
    let mut logits = Vec::new();
    let score = evaluator.evaluate(game);
    assert!(evaluator.policy(game, &game.legal_moves(), &mut logits));
    (score, logits)
}

/// Walks up and down the tree as a search does, and compares with weights that were saved and read.
fn wander<G: View>(mut game: G) {
    let patterns = random_patterns(&game);
    let file = Weights { patterns: patterns.clone(), features: None, recipe: Recipe::BestFirst };
    let read = Weights::from_bytes(&file.to_bytes("game"), "game").unwrap().patterns;
    let (mut used, mut rng, mut line) =
        (PatternEvaluator::new(patterns, &Vec::new()).unwrap(), Rng::new(2), Vec::new());
    let mut scores = std::collections::HashSet::new();
    used.reset(&game);
    for _ in 0..600 {
        match rng.pick_move(&game, &game.legal_moves()).filter(|_| rng.below(5) < 3) {
            Some(mv) => {
                used.push(&game, Some(mv));
                line.push((mv, game.apply(mv)));
            }
            None => line.pop().into_iter().for_each(|(mv, undo)| {
                game.undo(mv, undo);
                used.pop();
            }),
        }
        if rng.below(3) > 0 {
            let mut fresh = PatternEvaluator::new(read.clone(), &Vec::new()).unwrap();
            fresh.reset(&game);
            let found = opinion(&mut used, &game);
            assert_eq!(found, opinion(&mut fresh, &game));
            scores.insert(found.0.raw());
        }
    }
    assert!(scores.len() > 10, "{scores:?}");
}

#[test]
fn incremental_scores_and_policies_are_those_of_a_fresh_start() {
    wander(TicTacToe::new(9, 9, 5).unwrap());
    wander(Hex::new(5).unwrap());
    wander(Othello::new(6).unwrap());
    wander(Checkers::default());
    wander(Dots::new(3, 2).unwrap());
    wander(Pig::new(30).unwrap());
}

#[test]
fn untying_adds_rows_and_changes_no_opinion() {
    fn untie<G: View>(mut game: G, size: WindowSize) {
        // Random weights are not symmetric, as trained ones are.
        let mut board = Board::survey(&game).unwrap();
        board.symmetries.truncate(1);
        let (tied, mut rng) = (random_patterns_on(board, size), Rng::new(3));
        assert!(tied.untied(tied.rows.len()).is_none());
        let untied = Arc::new(tied.untied(usize::MAX).unwrap());
        assert!(untied.rows.len() > tied.rows.len());
        while let Some(mv) = rng.pick_move(&game, &game.legal_moves()) {
            let [before, after] = [&tied, &untied].map(|patterns| {
                let mut evaluator = PatternEvaluator::new(patterns.clone(), &Vec::new()).unwrap();
                evaluator.reset(&game);
                opinion(&mut evaluator, &game)
            });
            assert_eq!(before, after);
            game.apply(mv);
        }
    }
    untie(TicTacToe::new(7, 5, 4).unwrap(), WindowSize::Small);
    untie(TicTacToe::new(7, 3, 3).unwrap(), WindowSize::Large);
    untie(Othello::new(6).unwrap(), WindowSize::Small);
}

#[test]
fn weights_for_another_game_are_refused() {
    let patterns = random_patterns(&TicTacToe::default());
    let bytes = Weights { patterns, features: None, recipe: Recipe::BestFirst }.to_bytes("this");
    let error = Weights::from_bytes(&bytes, "that").err().unwrap();
    assert_eq!(error.to_string(), "the file is for 'this', not that");
    assert!(Weights::may_be_for(&bytes, "this") && !Weights::may_be_for(&bytes, "that"));
}
