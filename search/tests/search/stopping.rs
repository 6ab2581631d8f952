//! The averaging and the tree searches under every kind of limit.

use std::collections::HashSet;
use std::time::Duration;

use anyply_games::{ConnectFour, connect_four::basic};
use anyply_search::prelude::*;
use anyply_search::{AdaptiveMcts, BestFirst, Expectimax, UnboundedMinimax};

fn searches(evaluator: fn(&ConnectFour) -> Score) -> [Box<dyn Search<ConnectFour>>; 9] {
    [
        Box::new(Expectiminimax::new(evaluator)),
        Box::new(Expectimax::new(evaluator)),
        Box::new(Mcts::new()),
        Box::new(Mcts::new().threads(2)),
        Box::new(Mcts::with_evaluator(evaluator)),
        Box::new(AdaptiveMcts::new()),
        Box::new(AdaptiveMcts::new().threads(2)),
        Box::new(BestFirst::new(evaluator)),
        Box::new(UnboundedMinimax::new(evaluator)),
    ]
}

#[test]
fn every_limit_ends_the_search_with_a_legal_line() {
    let (none, raised, brief) = (Limits::new, Signal::new(), Duration::from_millis(5));
    raised.raise();
    let mut all = vec![none().time(brief), none().clock(Clock::new(10 * brief, Duration::ZERO))];
    all.extend([none().stop_on(&raised), none().depth(1), none().depth(4)]);
    all.extend([0, 1, 5, 9, 5_000].map(|nodes| none().nodes(nodes)));
    for mut search in searches(basic) {
        for limits in &all {
            search.reset(None);
            let mut game = ConnectFour::default();
            let report = search.search(&game, limits).unwrap();
            assert!(report.nodes <= limits.nodes.unwrap_or(u64::MAX));
            assert!(report.longest_line <= limits.depth.unwrap_or(u32::MAX));
            assert!(!report.proven && report.line[0] == report.best);
            for mv in report.line {
                assert!(game.legal_moves().contains(&mv));
                game.apply(mv);
            }
        }
    }
}

#[test]
fn a_seed_chooses_between_equal_moves_and_repeats() {
    for mut search in searches(|_| Score::DRAW) {
        let mut choose = |seed| {
            search.reset(Some(seed));
            search.search(&ConnectFour::default(), &Limits::new().nodes(300)).unwrap().best
        };
        let choices: Vec<_> = (0..20).map(&mut choose).collect();
        assert_eq!(choices, (0..20).map(&mut choose).collect::<Vec<_>>());
        assert!(choices.iter().collect::<HashSet<_>>().len() > 2);
    }
}

#[test]
fn soak_every_threaded_search() {
    let game = ConnectFour::default();
    anyply_testkit::soak(&game, &mut Engine::new(basic).threads(3));
    anyply_testkit::soak(&game, &mut Solver::new(1).unwrap().threads(3));
    anyply_testkit::soak(&game, &mut Mcts::new().threads(3));
    anyply_testkit::soak(&game, &mut AdaptiveMcts::new().threads(3));
    anyply_testkit::soak(&game, &mut UnboundedMinimax::new(basic).threads(3));
}
