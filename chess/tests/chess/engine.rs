use anyply_chess::{BENCH_POSITIONS, Chess, ChessTactics, Material, nnue, pst};
use anyply_search::{Algorithm, MoveOrder, Params, Solver, Textbook, prelude::*};
use anyply_testkit::{random_position, seeded};
use proptest::prelude::*;

use crate::at;

fn positions() -> impl Strategy<Value = Chess> {
    (any::<u64>(), 10..160usize)
        .prop_map(|(seed, plies)| random_position(Chess::default(), seed, plies))
}

fn full_width(game: &Chess, depth: u32) -> Score {
    let mut search = Textbook::new(Algorithm::AlphaBeta, pst()).ordering(MoveOrder::Hints);
    search.search(game, &Limits::new().depth(depth)).unwrap().score
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn with_its_unsound_steps_off_the_engine_is_alpha_beta(game in positions()) {
        let mut engine = Engine::new(pst()).tactics(ChessTactics);
        engine.set_params(Params::exact());
        prop_assert_eq!(engine.search(&game, &Limits::new().depth(3)).unwrap().score, full_width(&game, 3));
    }
}

/// Every report, even of an interrupted search, has a legal line, and claims no mate that is not there.
#[test]
fn lines_are_legal_and_mates_are_real() {
    const LONGEST_CHECKED: u32 = 4;
    let (mut engine, mut mates) = (Engine::new(Material).tactics(ChessTactics), 0);
    for seed in 0..700 {
        let game = random_position(Chess::default(), seed, 90);
        let report = engine.search(&game, &Limits::new().nodes(50 + 10 * seed)).unwrap();
        let mut end = game.clone();
        for &mv in &report.line {
            assert!(end.outcome().is_none() && end.legal_moves().contains(&mv), "{}", game.fen());
            end.apply(mv);
        }
        match report.score.kind() {
            ScoreKind::WinIn(plies @ ..=LONGEST_CHECKED) => {
                assert!(full_width(&game, plies) >= report.score)
            }
            ScoreKind::LossIn(plies @ ..=LONGEST_CHECKED) => {
                assert!(full_width(&game, plies) <= report.score)
            }
            _ => continue,
        }
        mates += 1;
    }
    assert!(mates > 30, "only {mates} mates were checked");
}

#[test]
fn a_mate_in_two_is_found_at_depth_eight() {
    let underpromotion = at("8/5P1k/5K2/8/8/8/8/8 w - - 0 1");
    let random = (0..1500).map(|seed| random_position(Chess::default(), seed, 120));
    let mut mates = 0;
    for game in random.chain([underpromotion]) {
        if Solver::new(1).unwrap().solve(&game, &Limits::new().depth(3)).unwrap().score
            == Some(Score::win_in(3))
        {
            let mut engine = Engine::new(nnue()).tactics(ChessTactics).table(1).unwrap();
            let report = engine.search(&game, &Limits::new().depth(8)).unwrap();
            assert_eq!(report.score, Score::win_in(3), "{}", game.fen());
            mates += 1;
        }
    }
    assert!(mates > 30, "only {mates} mates were checked");
}

#[test]
fn a_bishop_of_the_wrong_colour_stays_a_draw_however_long_the_search() {
    let mut engine = Engine::new(nnue()).tactics(ChessTactics);
    let game = at("k7/8/8/P7/8/8/3B4/4K3 w - - 0 1");
    let check =
        &mut |report: &Report<_>| assert!(report.score.raw().abs() < 30, "{}", report.score);
    engine.search_with(&game, &Limits::new().nodes(400_000), check).unwrap();
}

#[test]
fn allocations_do_not_grow_with_the_nodes() {
    let game = at(BENCH_POSITIONS[5]);
    let mut engine = Engine::new(pst()).tactics(ChessTactics);
    let counted =
        allocation_counter::measure(|| drop(engine.search(&game, &Limits::new().nodes(300_000))));
    // Each iteration allocates for its report, and each list a few times as it grows.
    assert!((1..400).contains(&counted.count_total), "{counted:?}");
}

#[test]
fn a_bare_king_is_mated_without_tables() {
    for pieces in ["KR6", "KQ6", "KBB5", "KRB5"] {
        let mut game = at(&format!("8/8/8/4k3/8/8/8/{pieces} w - - 0 1"));
        let mut engine = Engine::new(nnue()).tactics(ChessTactics);
        while game.outcome().is_none() {
            game.apply(engine.search(&game, &Limits::new().nodes(10_000)).unwrap().best);
        }
        assert_eq!(game.ending(), Some("checkmate"), "{pieces} ends in {}", game.fen());
    }
}

#[test]
fn a_mate_that_was_found_is_followed_with_no_time_to_find_it_again() {
    let mut game = at("8/8/8/8/8/2k5/7R/1K4R1 w - - 0 1");
    let new_engine = || Engine::new(Material).tactics(ChessTactics);
    let (mut winner, mut loser) = (new_engine(), new_engine());
    let found = winner.search(&game, &Limits::new().depth(18)).unwrap();
    let ScoreKind::WinIn(plies @ 7..) = found.score.kind() else { panic!("{}", found.score) };
    game.apply(found.best);
    for _ in 0..plies / 2 {
        game.apply(loser.search(&game, &Limits::new().depth(10)).unwrap().best);
        let report = winner.search(&game, &Limits::new().depth(1)).unwrap();
        assert!(report.score.is_win(), "{}", game.fen());
        game.apply(report.best);
        if game.outcome().is_some() {
            break;
        }
    }
    assert_eq!(game.ending(), Some("checkmate"));
}

#[test]
fn soak_the_threaded_engine() {
    anyply_testkit::soak(
        &Chess::default(),
        &mut Engine::new(nnue()).tactics(ChessTactics).threads(3),
    );
}
