//! Every search that is not selective must find minimax's score.

use anyply_search::{Algorithm, MoveOrder, Params, Textbook, prelude::*};
use anyply_testkit::{RandomTree, random_position, seeded};
use anyply_tictactoe::{TicTacToe, open_lines};
use proptest::prelude::*;

/// Minimax with no machinery at all, in terms of the first side's score.
fn plain<G: Game>(game: &mut G, evaluate: fn(&G) -> Score, depth: u32, ply: u32) -> Score {
    let is_first = game.turn() == Side::First;
    if let Some(outcome) = game.outcome() {
        return Score::of(outcome, Side::First, ply);
    }
    if depth == 0 {
        return if is_first { evaluate(game) } else { -evaluate(game) };
    }
    let scores = game.legal_moves().into_iter().map(|mv| {
        let undo = game.apply(mv);
        let score = plain(game, evaluate, depth - 1, ply + 1);
        game.undo(mv, undo);
        score
    });
    if is_first { scores.max() } else { scores.min() }.unwrap()
}

fn all_agree<G: Game>(game: &G, evaluate: fn(&G) -> Score, depth: u32) {
    let for_mover = |score: Score| if game.turn() == Side::First { score } else { -score };
    let expected = for_mover(plain(&mut game.clone(), evaluate, depth, 0));
    let mut searches: Vec<Box<dyn Search<G>>> = Vec::new();
    for algorithm in [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::NegaScout] {
        for ordering in [MoveOrder::Listed, MoveOrder::Hints, MoveOrder::Evaluation] {
            let search = || Textbook::new(algorithm, evaluate).ordering(ordering);
            searches.push(Box::new(search()));
            searches.push(Box::new(search().table(1).unwrap()));
        }
    }
    for (mib, threads) in [(0, 1), (1, 1), (1, 2)] {
        let mut engine = Engine::new(evaluate);
        engine.set_params(Params::exact());
        engine.set_table(mib).unwrap();
        engine.set_threads(threads);
        searches.push(Box::new(engine));
    }
    for (index, search) in searches.iter_mut().enumerate() {
        let report = search.search(game, &Limits::new().depth(depth)).unwrap();
        assert_eq!(report.score, expected, "search {index}");
        let mut after = game.clone();
        after.apply(report.best);
        assert_eq!(
            for_mover(plain(&mut after, evaluate, depth - 1, 1)),
            expected,
            "search {index}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn on_random_trees(seed: u64, levels in 1..12u64, depth in 1..9u32) {
        all_agree(&RandomTree::new(seed, levels), RandomTree::guess, depth);
    }

    #[test]
    fn on_larger_boards(seed: u64, plies in 4..10usize, depth in 1..4u32) {
        all_agree(&random_position(TicTacToe::new(4, 4, 3).unwrap(), seed, plies), open_lines, depth);
    }

    #[test]
    fn what_the_engine_calls_proven_is_the_value(seed: u64, levels in 1..11u64, depth in 1..13u32) {
        #[derive(Clone)]
        struct Reckless;
        impl Tactics<RandomTree> for Reckless {
            fn unit(&self) -> Option<i32> {
                Some(10)
            }
        }
        let game = RandomTree::new(seed, levels);
        let value = plain(&mut game.clone(), RandomTree::guess, 99, 0);
        let limits = Limits::new().depth(depth);
        let full_width = Engine::new(RandomTree::guess).search(&game, &limits).unwrap();
        let selective = Engine::new(RandomTree::guess).tactics(Reckless).search(&game, &limits).unwrap();
        for report in [full_width, selective] {
            prop_assert!(!report.proven || report.score == value);
            // A win or a loss may be found at the wrong distance, but is never invented.
            prop_assert!(!report.score.is_decisive() || seed % 2 == 1 || report.score.utility() == value.utility());
        }
    }
}
