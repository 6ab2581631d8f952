use anyply_games::{Pig, PigMove, pig};
use anyply_search::prelude::*;
use anyply_search::{AdaptiveMcts, Algorithm, Expectimax, Expectiminimax, SearchError, Textbook};
use anyply_testkit::RandomTree;
use anyply_tictactoe::TicTacToe;

use crate::dice::{Bets, DiceTree, assert_expected};

#[test]
fn star1_and_the_table_keep_the_unpruned_value_and_save_nodes() {
    let variant = |prunes, mib| Expectiminimax::new(DiceTree::guess).pruning(prunes).table(mib);
    let variants = [(false, 0), (true, 0), (true, 1)];
    let mut searches = variants.map(|(prunes, mib)| (variant(prunes, mib).unwrap(), 0));
    for seed in 0..600 {
        let (game, depth) = (DiceTree::new(seed, 9), 1 + seed as u32 % 7);
        for (search, nodes) in &mut searches {
            let report = search.search(&game, &Limits::new().depth(depth)).unwrap();
            assert_expected(&game, &report, depth, false);
            *nodes += report.nodes;
        }
    }
    assert!(searches.is_sorted_by(|(_, more), (_, fewer)| more > fewer));
}

#[test]
fn left_to_finish_it_proves_the_expected_value() {
    for seed in 0..300 {
        let game = DiceTree::new(seed, 7);
        let mut check = |report: &Report<u8>| assert_expected(&game, report, report.depth, false);
        let mut search = Expectiminimax::new(DiceTree::guess);
        let report = search.search_with(&game, &Limits::new(), &mut check).unwrap();
        assert!(report.proven || report.score.is_decisive(), "{seed}");
    }
}

#[test]
fn a_game_of_margins_is_played_for_its_expected_margin() {
    for (payouts, best, score, is_exact) in [
        (&[[20, 30], [1, 400]], 1, Score::new(4_090), true),
        (&[[1, 1], [-1, 100]], 1, Score::new(910), true),
        (&[[-1, -400], [-20, -30]], 1, Score::new(-2_100), true),
        (&[[0, 10], [0, 50]], 1, Score::new(500), true),
        (&[[5, 5], [1, 20]], 0, Score::new(500), true),
        (&[[300, 400], [1, 7_000]], 1, Score::new(19_999), false),
    ] {
        let game = Bets::new(payouts);
        let report = Expectiminimax::new(Blind).search(&game, &Limits::new()).unwrap();
        assert_eq!((report.best, report.score, report.proven), (best, score, is_exact));
        let report = Expectimax::new(Blind).search(&game, &Limits::new()).unwrap();
        assert_eq!((report.best, report.score), (best, score));
    }
}

#[test]
fn monte_carlo_search_finds_the_expected_margin() {
    let searches: [Box<dyn Search<Bets>>; 2] =
        [Box::new(Mcts::new()), Box::new(AdaptiveMcts::new())];
    for mut search in searches {
        let report = search.search(&Bets::new(&[[20, 30], [1, 400]]), &Limits::new()).unwrap();
        assert_eq!((report.best, report.score, report.proven), (1, Score::new(4_090), true));
    }
}

#[test]
fn without_dice_expectiminimax_is_minimax_to_the_ply_and_the_point() {
    let mut search = Expectiminimax::new(RandomTree::guess);
    for seed in 0..600 {
        let (game, limits) = (RandomTree::new(seed, 8), Limits::new().depth(1 + seed as u32 % 9));
        let minimax = Textbook::new(Algorithm::Minimax, RandomTree::guess).search(&game, &limits);
        assert_eq!(search.search(&game, &limits).unwrap().score, minimax.unwrap().score, "{seed}");
    }
}

#[test]
fn expectimax_averages_over_the_opponent_and_claims_no_proof() {
    for seed in 0..600 {
        let (game, depth) = (DiceTree::new(seed, 7), 1 + seed as u32 % 8);
        let report = Expectimax::new(DiceTree::guess).search(&game, &Limits::new().depth(depth));
        assert_expected(&game, report.as_ref().unwrap(), depth, true);
        assert!(!report.unwrap().proven);
    }
}

#[test]
fn expectimax_takes_the_sooner_of_two_sure_wins() {
    let game = TicTacToe::default().read_position("x.o/.xo/...", &mut Vec::new()).unwrap();
    let report = Expectimax::new(Blind).search(&game, &Limits::new().depth(5)).unwrap();
    assert_eq!((game.write_move(report.best), report.score), ("c1".into(), Score::win_in(1)));
}

#[test]
fn pig_is_played_for_the_odds_of_winning() {
    let search = |position| {
        let game = Pig::default().read_position(position, &mut Vec::new()).unwrap();
        Expectiminimax::new(pig::basic).search(&game, &Limits::new().nodes(200_000))
    };
    assert_eq!(search("0 0 12 first").unwrap().best, PigMove::Roll);
    assert_eq!(search("0 0 30 first").unwrap().best, PigMove::Hold);
    // Holding would leave the opponent a roll from winning.
    assert_eq!(search("40 98 45 first").unwrap().best, PigMove::Roll);
    assert_eq!(search("0 0 0 first rolling").unwrap_err(), SearchError::ChanceToMove);
}
