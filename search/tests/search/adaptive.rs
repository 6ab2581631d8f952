//! The adaptive Monte Carlo search: what it proves is true, and it beats plain UCT.

use anyply_games::{ConnectFour, Hex, Kalah, Othello};
use anyply_search::prelude::*;
use anyply_search::{AdaptiveMcts, Solver, Techniques};
use anyply_testkit::{Wide, points_against, random_position};
use anyply_tictactoe::TicTacToe;

use crate::trees::assert_proves;

#[test]
fn left_to_finish_it_proves_the_true_result_through_extra_turns() {
    let (all, mut without_solver) = (Techniques::ALL, Techniques::ALL);
    without_solver.solver = false;
    for (techniques, threads) in [(all, 1), (all, 2), (without_solver, 1), (Techniques::NONE, 1)] {
        let search = AdaptiveMcts::new().techniques(techniques).threads(threads);
        assert_proves(search, &Limits::new(), 100, true);
    }
}

#[test]
fn it_plays_an_ending_for_the_largest_margin() {
    for seed in 0..5 {
        let game = random_position(Othello::default(), seed, 50);
        let solution = Solver::new(1).unwrap().solve(&game, &Limits::new()).unwrap();
        let report = AdaptiveMcts::new().search(&game, &Limits::new().nodes(500_000)).unwrap();
        assert_eq!((Some(report.score), report.proven), (solution.score, true));
    }
}

#[test]
fn it_reports_several_lines_with_the_best_first() {
    let mut search = AdaptiveMcts::new().playouts(1_000);
    search.want_lines(3);
    let game = ConnectFour::default().read_position("11223", &mut Vec::new()).unwrap();
    let report = search.search(&game, &Limits::new()).unwrap();
    assert_eq!(game.write_move(report.best), "4");
    let losses: Vec<_> = report.alternatives.iter().map(|line| line.score).collect();
    assert_eq!(losses, [Score::loss_in(2); 2]);
    assert_ne!(report.alternatives[0].moves[0], report.alternatives[1].moves[0]);
}

#[test]
fn the_lookahead_blocks_what_a_few_playouts_miss() {
    let start = TicTacToe::new(9, 9, 5).unwrap();
    let game = start.read_position("d5 a1 e5 i9 f5", &mut Vec::new()).unwrap();
    let blocks = |lookahead| {
        let mut techniques = Techniques::ALL;
        techniques.lookahead = lookahead;
        let mut search = AdaptiveMcts::new().techniques(techniques).playouts(5);
        let blocks = |&seed: &u64| {
            search.reset(Some(seed));
            let best = search.search(&game, &Limits::new()).unwrap().best;
            ["c5", "g5"].contains(&&*game.write_move(best))
        };
        (0..10).filter(blocks).count()
    };
    assert_eq!(blocks(4), 10);
    assert!(blocks(0) < 5);
}

#[test]
fn pondering_lasts_until_the_signal_and_the_other_limits() {
    let (game, hit) = (Kalah::default(), Signal::new());
    let limits = Limits::new().time(std::time::Duration::ZERO).ponder_until(&hit);
    let mut raise = |report: &Report<u8>| {
        if report.nodes > 20_000 {
            hit.raise();
        }
    };
    assert!(AdaptiveMcts::new().search_with(&game, &limits, &mut raise).unwrap().nodes > 20_000);
}

#[test]
fn it_beats_plain_uct_with_the_same_nodes() {
    fn points<G: Game>(start: G, nodes: u64) -> f64 {
        let limits = Limits::new().nodes(nodes);
        points_against(&start, &mut AdaptiveMcts::new(), &mut Mcts::new(), &limits, 10)
    }
    assert!(points(TicTacToe::new(9, 9, 5).unwrap(), 10_000) >= 8.0);
    assert!(points(Othello::new(6).unwrap(), 4_000) >= 7.0);
    assert!(points(Wide::default(), 3_000) >= 8.0);
}

/// Hex's bounds see a win long before a search has found the move.
#[test]
fn a_win_is_reported_only_with_a_move_that_keeps_it() {
    let (mut judge, mut wins) = (Solver::new(1).unwrap().weak(true), 0);
    for seed in 0..100 {
        let game = random_position(Hex::new(5).unwrap(), seed, 6);
        let reports = [
            AdaptiveMcts::new().search(&game, &Limits::new().nodes(2_000)),
            Solver::new(1).unwrap().search(&game, &Limits::new().nodes(3)),
        ];
        for report in reports.map(Result::unwrap).iter().filter(|it| it.score.is_win()) {
            let mut after = game.clone();
            after.apply(report.best);
            assert!(judge.solve(&after, &Limits::new()).unwrap().upper.is_loss(), "{seed}");
            wins += 1;
        }
    }
    assert!(wins >= 10, "{wins}");
}
