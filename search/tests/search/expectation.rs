use anyply_games::{Pig, PigMove, pig};
use anyply_search::prelude::*;
use anyply_search::{Algorithm, Expectimax, Expectiminimax, SearchError, Textbook};
use anyply_testkit::RandomTree;
use anyply_tictactoe::TicTacToe;

use crate::dice::{DiceTree, assert_best};

#[test]
fn star1_and_the_table_keep_the_unpruned_value_and_save_nodes() {
    let variant = |prunes, mib| Expectiminimax::new(DiceTree::guess).pruning(prunes).table(mib);
    let variants = [(false, 0), (true, 0), (true, 1)];
    let mut searches = variants.map(|(prunes, mib)| (variant(prunes, mib).unwrap(), 0));
    for seed in 0..600 {
        let (game, depth) = (DiceTree::new(seed, 9), 1 + seed as u32 % 7);
        for (search, nodes) in &mut searches {
            let report = search.search(&game, &Limits::new().depth(depth)).unwrap();
            assert_best(&game, &report, depth, false);
            *nodes += report.nodes;
        }
    }
    assert!(searches.is_sorted_by(|(_, more), (_, fewer)| more > fewer));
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
        assert_best(&game, report.as_ref().unwrap(), depth, true);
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
