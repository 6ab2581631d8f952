//! The searches that keep a tree: MCTS, plain and adaptive, and the two kinds of best-first minimax.

use anyply_games::{ConnectFour, Kalah, Pig, PigMove, connect_four};
use anyply_search::prelude::*;
use anyply_search::{
    AdaptiveMcts, Algorithm, BestFirst, Mcts, SearchError, Textbook, UnboundedMinimax,
};
use anyply_testkit::RandomTree;

use crate::dice::{DiceTree, assert_expected};
use crate::unbounded::Noise;

fn exact_value(game: &RandomTree) -> Score {
    match game.outcome() {
        Some(outcome) => Score::of(outcome, game.turn(), 0),
        None => {
            Textbook::new(Algorithm::AlphaBeta, Blind).search(game, &Limits::new()).unwrap().score
        }
    }
}

/// Plays so many `games` out, which makes a search start from the proofs that it has kept. With
/// `advances`, it is told each move.
pub fn assert_proves(
    mut search: impl Search<RandomTree>,
    limits: &Limits,
    games: u64,
    advances: bool,
) {
    for seed in 0..games {
        let mut game = RandomTree::new(seed, 9);
        while game.outcome().is_none() {
            let report = search.search(&game, limits).unwrap();
            let (value, mover) = (exact_value(&game), game.turn());
            assert_eq!(report.score.utility(), value.utility(), "{seed}");
            assert!(!report.score.is_win() || report.score <= value, "{seed}");
            assert!(if report.proven { report.score == value } else { value != Score::DRAW });
            game.apply(report.best);
            if advances {
                search.advance(&[report.best]);
            }
            let sign = f64::from(mover.sign() * game.turn().sign());
            assert_eq!(exact_value(&game).utility() * sign, value.utility(), "{seed}");
        }
    }
}

#[test]
fn left_to_finish_they_prove_the_true_result_through_extra_turns() {
    assert_proves(Mcts::new(), &Limits::new(), 200, false);
    assert_proves(Mcts::new().threads(2), &Limits::new(), 200, false);
    assert_proves(Mcts::with_evaluator(RandomTree::guess), &Limits::new(), 200, false);
    assert_proves(BestFirst::new(RandomTree::guess), &Limits::new(), 200, false);
}

#[test]
fn left_to_finish_they_weigh_the_dice_exactly() {
    fn assert_exact(search: &mut dyn Search<DiceTree>, seed: u64) {
        let game = DiceTree::new(seed, 6);
        assert_expected(&game, &search.search(&game, &Limits::new()).unwrap(), u32::MAX, false);
    }
    let mut adaptive = AdaptiveMcts::new();
    (0..200).for_each(|seed| assert_exact(&mut Mcts::new(), seed));
    (0..100).for_each(|seed| assert_exact(&mut adaptive, seed));
    (0..100).for_each(|seed| assert_exact(&mut UnboundedMinimax::new(Noise), seed));
}

#[test]
fn mcts_plays_well_where_it_can_prove_nothing() {
    for (position, best) in [("0 0 35 first", PigMove::Hold), ("10 49 30 first", PigMove::Roll)] {
        let game = Pig::new(50).unwrap().read_position(position, &mut Vec::new()).unwrap();
        let plain = Mcts::new().search(&game, &Limits::new().nodes(300_000));
        let adaptive = AdaptiveMcts::new().playouts(3_000).search(&game, &Limits::new());
        assert_eq!([plain.unwrap().best, adaptive.unwrap().best], [best; 2], "{position}");
    }
    for side in Side::BOTH {
        let (mut game, mut mcts, mut rng) = (Kalah::default(), Mcts::new(), Rng::new(1));
        while let Some(random) = rng.pick_move(&game, &game.legal_moves()) {
            let mut think = || mcts.search(&game, &Limits::new().nodes(20_000)).unwrap().best;
            game.apply(if game.turn() == side { think() } else { random });
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(side));
    }
}

#[test]
fn mcts_keeps_the_part_of_its_tree_that_is_still_of_use() {
    let (mut game, mut mcts) = (ConnectFour::default(), Mcts::new());
    let first = mcts.search(&game, &Limits::new().nodes(200_000)).unwrap();
    assert_eq!(mcts.root_visits(), mcts.playouts());
    for &mv in &first.line[..2] {
        game.apply(mv);
    }
    let second = mcts.search(&game, &Limits::new().nodes(0)).unwrap();
    assert_eq!(second.line, first.line[2..]);
    assert!(mcts.playouts() == 0 && mcts.root_visits() > 100);

    mcts.search(&ConnectFour::default(), &Limits::new().nodes(0)).unwrap();
    assert_eq!(mcts.root_visits(), 0);
}

#[test]
fn a_full_memory_stops_the_tree_from_growing() {
    let (game, limits) = (ConnectFour::default(), Limits::new().nodes(50_000));
    let report = Mcts::new().memory(0).unwrap().search(&game, &limits).unwrap();
    assert_eq!((report.longest_line, report.nodes), (1, 50_000));

    let mut best_first = BestFirst::new(connect_four::basic).memory(1).unwrap();
    assert!(best_first.search(&game, &Limits::new()).unwrap().nodes < 1 << 20);
    assert_eq!(
        Mcts::<Pig>::new().memory(usize::MAX).err(),
        Some(SearchError::TableSize(usize::MAX))
    );
}

#[test]
fn best_first_credits_the_mover_of_a_leaf_with_its_best_exchange() {
    #[derive(Clone)]
    struct Trades;

    impl Tactics<RandomTree> for Trades {
        fn noisy_moves(&self, game: &RandomTree, out: &mut Moves<u8>) {
            game.moves(out);
        }

        fn exchange(&self, game: &RandomTree, mv: u8) -> i32 {
            (key_of(&(game, mv)) % 400) as i32 - 200
        }
    }

    let settled = |game: &RandomTree| {
        let gains = game.legal_moves().into_iter().map(|mv| Trades.exchange(game, mv));
        game.guess().offset(gains.max().unwrap().max(0))
    };
    for seed in 0..100 {
        let (game, limits) = (RandomTree::new(seed, 20), Limits::new().depth(1));
        let report = BestFirst::new(RandomTree::guess).tactics(Trades).search(&game, &limits);
        let minimax = Textbook::new(Algorithm::Minimax, settled).search(&game, &limits);
        assert_eq!(report.unwrap().score, minimax.unwrap().score);
    }
    let refusal = BestFirst::new(Blind).search(&Pig::default(), &Limits::new());
    assert!(matches!(refusal, Err(SearchError::Dice(_))));
}
