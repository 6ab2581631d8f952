//! What a solve costs, in nodes and threads.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::{LazyLock, Mutex};
use std::thread::{self, ThreadId};

use anyply_game_core::AnyEvaluator;
use anyply_games::{ConnectFour, Dots, Hex, Kalah, Othello, kalah, othello};
use anyply_search::prelude::*;
use anyply_testkit::random_position;
use anyply_tictactoe::TicTacToe;

use crate::agreement::WithoutHooks;

/// Compares the two on each position that the exact solver finishes soon, and returns their totals.
fn weak_and_exact_nodes<G: Game + Debug>(start: G, plies: usize, count: u64) -> (u64, u64) {
    let [mut weak, mut exact] = [true, false].map(|it| Solver::new(8).unwrap().weak(it));
    let mut totals = (0, 0);
    for seed in 0..count {
        let game = random_position(start.clone(), seed, plies + seed as usize % 3);
        let exact = exact.solve(&game, &Limits::new().nodes(50_000)).unwrap();
        if exact.score.is_some() {
            let weak = weak.solve(&game, &Limits::new().nodes(exact.nodes * 5 / 4 + 9)).unwrap();
            assert_eq!(weak.result(), exact.result(), "{} nodes: {game:?}", exact.nodes);
            totals = (totals.0 + weak.nodes, totals.1 + exact.nodes);
        }
    }
    totals
}

#[test]
fn a_weak_solve_is_never_much_dearer_than_an_exact_one() {
    for (weak, exact) in [
        weak_and_exact_nodes(ConnectFour::default(), 10, 100),
        weak_and_exact_nodes(TicTacToe::new(6, 6, 4).unwrap(), 5, 20),
        weak_and_exact_nodes(Hex::new(4).unwrap(), 3, 10),
        weak_and_exact_nodes(Othello::new(6).unwrap(), 20, 10),
        weak_and_exact_nodes(Kalah::new(4, 3).unwrap(), 4, 10),
        weak_and_exact_nodes(Dots::new(3, 2).unwrap(), 3, 10),
    ] {
        assert!(weak < exact, "{weak} against {exact}");
    }
}

/// Checks that no guide changes a margin. Returns the nodes without a guide and with `evaluate`.
fn unguided_and_guided_nodes<G: Game + Debug>(
    games: impl Iterator<Item = G>,
    evaluate: fn(&G) -> Score,
) -> (u64, u64) {
    let mut totals = (0, 0);
    for game in games {
        let plain = Solver::new(16).unwrap().solve(&game, &Limits::new()).unwrap();
        totals.0 += plain.nodes;
        for (sign, threads) in [(1, 1), (-1, 2)] {
            let evaluator = move |game: &G| Score::new(sign * evaluate(game).raw());
            let guides = || Some(AnyEvaluator::new(evaluator));
            let mut solver = Solver::new(16).unwrap().threads(threads);
            let guided = solver.solve_guided(&game, &guides, &Limits::new(), &mut |_| {}).unwrap();
            assert_eq!(guided.score, plain.score, "{game:?}");
            totals.1 += if sign > 0 { guided.nodes } else { 0 };
        }
    }
    totals
}

#[test]
fn a_guess_of_the_margin_saves_nodes_and_changes_no_value() {
    let endings = (0..6).map(|seed| random_position(Othello::default(), seed, 44));
    let (unguided, guided) = unguided_and_guided_nodes(endings, othello::basic);
    assert!(guided < unguided, "{guided} against {unguided}");
    // Here a side may move several times running, and the table leaves the stores out.
    let openings = (0..4).map(|seed| random_position(Kalah::new(6, 3).unwrap(), seed, 4));
    let (unguided, guided) = unguided_and_guided_nodes(openings, kalah::basic);
    assert_ne!(guided, unguided, "the guide was never used");
}

#[test]
fn only_a_hard_position_starts_threads() {
    static PLAYERS: LazyLock<Mutex<HashSet<ThreadId>>> = LazyLock::new(Mutex::default);
    for (columns, threads) in [("121212", 1), ("", 3)] {
        let game = ConnectFour::default().read_position(columns, &mut Vec::new()).unwrap();
        let game =
            WithoutHooks(game, || _ = PLAYERS.lock().unwrap().insert(thread::current().id()));
        Solver::new(1).unwrap().threads(3).solve(&game, &Limits::new().nodes(20_000)).unwrap();
        assert_eq!(PLAYERS.lock().unwrap().drain().count(), threads);
    }
}

/// The table starts small whatever the threads, so these solves grow it while they share it.
#[test]
fn threads_agree_with_one_while_the_table_grows() {
    let game = ConnectFour::new(6, 5).unwrap();
    let alone = Solver::new(64).unwrap().solve(&game, &Limits::new()).unwrap();
    assert!(alone.nodes > 200_000);
    for (threads, is_weak) in [(2, false), (4, false), (3, true)] {
        let mut solver = Solver::new(64).unwrap().threads(threads).weak(is_weak);
        let solution = solver.solve(&game, &Limits::new()).unwrap();
        assert_eq!(solution.result(), alone.result());
        assert!(is_weak || solution.score == alone.score);
    }
}
