use std::collections::HashSet;

use anyply_games::{Dots, Othello};
use anyply_search::{Algorithm, Textbook, prelude::*};
use anyply_testkit::random_position;
use anyply_tictactoe::{TicTacToe, open_lines};

fn position(text: &str) -> TicTacToe {
    TicTacToe::default().read_position(text, &mut Vec::new()).unwrap()
}

fn gomoku() -> TicTacToe {
    TicTacToe::new(7, 7, 5).unwrap()
}

/// Tries every move of the opponent against the engine's, and counts the games.
fn never_loses(engine: &mut impl Search<TicTacToe>, game: &TicTacToe, side: Side) -> usize {
    if let Some(outcome) = game.outcome() {
        assert_ne!(outcome, Outcome::Win(!side), "\n{}", game.picture());
        return 1;
    }
    let moves = match game.turn() == side {
        true => vec![engine.search(game, &Limits::new()).unwrap().best],
        false => game.legal_moves(),
    };
    let play = |mv| {
        let mut next = game.clone();
        next.apply(mv);
        never_loses(engine, &next, side)
    };
    moves.into_iter().map(play).sum()
}

#[test]
fn never_loses_tic_tac_toe() {
    for side in Side::BOTH {
        assert!(never_loses(&mut Engine::new(open_lines), &TicTacToe::default(), side) > 50);
    }
}

#[test]
fn stops_by_itself_once_the_value_is_proven() {
    let report = Engine::new(Blind).search(&TicTacToe::default(), &Limits::new()).unwrap();
    assert_eq!((report.score, report.proven), (Score::DRAW, true));
    assert!(report.depth <= 10);
}

#[test]
fn wins_soonest_and_loses_latest() {
    for (text, best, score) in
        [("xx./.o./o..", "c3", Score::win_in(1)), ("x.o/x../...", "a1", Score::loss_in(4))]
    {
        let game = position(text);
        let report = Engine::new(Blind).search(&game, &Limits::new()).unwrap();
        assert_eq!((game.write_move(report.best).as_str(), report.score), (best, score));
    }
}

#[test]
fn a_node_limit_is_kept_exactly_and_the_result_repeats() {
    for nodes in (0..60).chain([5_000]) {
        let limits = Limits::new().nodes(nodes);
        let search = || Engine::new(open_lines).search(&gomoku(), &limits).unwrap();
        let (first, second) = (search(), search());
        assert_eq!((first.nodes, &first.line, first.score), (nodes, &second.line, second.score));
        assert!(gomoku().legal_moves().contains(&first.best));
        let textbook = Textbook::new(Algorithm::NegaScout, open_lines).search(&gomoku(), &limits);
        assert_eq!(textbook.unwrap().nodes, nodes);
    }
}

#[test]
fn each_iteration_is_reported_with_its_lines_in_order() {
    let mut engine = Engine::new(open_lines);
    engine.want_lines(3);
    let mut depths = Vec::new();
    let mut progress = |report: &Report<_>| {
        depths.push(report.depth);
        assert!(report.lines().map(|(score, _)| -score).is_sorted());
        assert_eq!(report.lines().map(|(_, moves)| moves[0]).collect::<HashSet<_>>().len(), 3);
        assert!(report.lines().all(|(_, moves)| moves.len() == report.depth as usize));
    };
    engine.search_with(&gomoku(), &Limits::new().depth(3), &mut progress).unwrap();
    assert_eq!(depths, [1, 2, 3]);
}

#[test]
fn a_seed_chooses_between_equal_moves() {
    let mut engine = Engine::new(Blind);
    let mut opening = |seed| {
        engine.reset(Some(seed));
        engine.search(&gomoku(), &Limits::new().depth(2)).unwrap().best
    };
    assert_eq!(opening(1), opening(1));
    assert!((0..8).map(opening).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn a_finished_game_and_a_huge_table_are_refused() {
    let mut engine = Engine::new(Blind);
    assert_eq!(engine.search(&position("xxx/oo./..."), &Limits::new()), Err(SearchError::GameOver));
    assert_eq!(engine.set_table(usize::MAX), Err(SearchError::TableSize(usize::MAX)));
}

#[test]
fn a_game_that_is_nearly_over_is_searched_in_one_go() {
    let iterations = |game: &TicTacToe, depth| {
        let (mut engine, mut depths) = (Engine::new(open_lines), Vec::new());
        let limits = Limits::new().depth(depth);
        let report = engine.search_with(game, &limits, &mut |it| depths.push(it.depth)).unwrap();
        (report.score, depths)
    };
    assert_eq!(iterations(&TicTacToe::default(), 9), (Score::DRAW, vec![9]));
    assert_eq!(iterations(&TicTacToe::new(4, 3, 3).unwrap(), 9), (Score::win_in(7), vec![1, 5, 9]));
}

/// Knows nothing. An engine that has one takes no shortcut for a game that is nearly over.
struct EmptyTablebase;

impl<G: Game> Tablebase<G> for EmptyTablebase {
    fn probe(&self, _: &G) -> Option<Score> {
        None
    }

    fn best_moves(&self, _: &G, _: &[G::Move]) -> Option<(Score, Vec<G::Move>)> {
        None
    }
}

/// The nodes with the shortcut and without, over endings that come after so many random `plies`.
fn nodes_of_endings<G: Game>(start: G, plies: usize) -> [u64; 2] {
    [false, true].map(|has_tablebase| {
        let nodes = |seed| {
            let mut engine = Engine::new(Blind).table(1).unwrap();
            engine.set_tablebase(has_tablebase.then(|| std::sync::Arc::new(EmptyTablebase) as _));
            let game = random_position(start.clone(), seed, plies);
            engine.search(&game, &Limits::new().depth(14)).unwrap().nodes
        };
        (0..20).map(nodes).sum()
    })
}

#[test]
fn endings_of_othello_and_dots_take_fewer_nodes_in_one_go() {
    for [with, without] in
        [nodes_of_endings(Othello::default(), 51), nodes_of_endings(Dots::new(2, 2).unwrap(), 4)]
    {
        assert!(with < without, "{with} against {without}");
    }
}

#[test]
fn a_small_search_agrees_with_minimax() {
    for seed in 0..60 {
        let game = random_position(TicTacToe::default(), seed, seed as usize % 5);
        let limits = Limits::new().depth(9);
        let report = Engine::new(open_lines).search(&game, &limits).unwrap();
        assert_eq!(
            report.score,
            Textbook::new(Algorithm::AlphaBeta, open_lines).search(&game, &limits).unwrap().score
        );
        assert!(report.proven || report.score.is_decisive(), "{report:?}");
    }
}
