//! The best-first search for learned evaluators: no opinion makes it prove what is false.

use anyply_games::{ConnectFour, Othello, connect_four::basic};
use anyply_search::UnboundedMinimax;
use anyply_search::prelude::*;
use anyply_testkit::{Wide, random_position};

use crate::trees::assert_proves;

/// An evaluator and a policy that are both noise.
#[derive(Clone)]
pub struct Noise;

impl<G: Game> Evaluator<G> for Noise {
    fn evaluate(&mut self, game: &G) -> Score {
        Score::new((key_of(&game.key()) % 2_001) as i32 - 1_000)
    }

    fn policy(&mut self, game: &G, moves: &[G::Move], logits: &mut Vec<f32>) -> bool {
        logits.extend(moves.iter().map(|mv| (key_of(&(game.key(), mv)) % 10) as f32));
        true
    }
}

/// A depth limit leaves the solver out.
fn without_solver() -> Limits {
    Limits::new().depth(100)
}

#[test]
fn left_to_finish_it_proves_the_true_result_through_extra_turns() {
    for (threads, limits) in [(1, Limits::new()), (1, without_solver()), (3, without_solver())] {
        assert_proves(UnboundedMinimax::new(Noise).threads(threads), &limits, 100, true);
    }
}

#[test]
fn moves_that_the_policy_scorns_are_opened_before_anything_is_proven() {
    let mut solver = Solver::new(1).unwrap();
    for seed in 0..5 {
        let game = random_position(Wide::default(), seed, 14);
        let value = solver.solve(&game, &Limits::new()).unwrap().score.unwrap();
        let report = UnboundedMinimax::new(Noise).search(&game, &without_solver()).unwrap();
        assert_eq!(report.score.utility(), value.utility(), "{seed}");
    }
}

#[test]
fn a_games_own_code_for_endings_settles_leaves() {
    let (mut solver, mut nodes) = (Solver::new(1).unwrap(), [0, 0]);
    for seed in 0..20 {
        let game = random_position(Othello::new(6).unwrap(), seed, 21);
        let value = solver.solve(&game, &Limits::new()).unwrap().score.unwrap();
        for (limits, nodes) in [Limits::new(), without_solver()].iter().zip(&mut nodes) {
            let mut search = UnboundedMinimax::new(Noise);
            // With several lines, the root is never handed to the solver.
            search.want_lines(2);
            let report = search.search(&game, limits).unwrap();
            assert_eq!(report.score.utility(), value.utility(), "{game:?}");
            assert!(!report.proven || report.score == value, "{game:?}");
            *nodes += report.nodes;
        }
    }
    assert!(10 * nodes[0] < nodes[1], "{nodes:?}");
}

#[test]
fn it_goes_on_when_its_memory_is_full() {
    let (mut search, limits) =
        (UnboundedMinimax::new(basic).memory(1).unwrap(), without_solver().nodes(2_000_000));
    let report = search.search(&ConnectFour::default(), &limits).unwrap();
    assert_eq!(report.nodes, 2_000_000);
    assert!(report.line.len() > 4, "{report:?}");
}

#[test]
fn it_keeps_its_tree_only_along_the_line_that_was_played() {
    let (mut game, mut search) = (ConnectFour::default(), UnboundedMinimax::new(basic));
    let line = search.search(&game, &without_solver().nodes(100_000)).unwrap().line;
    line[..2].iter().for_each(|&mv| _ = game.apply(mv));
    search.advance(&line[..2]);
    let mut known = || search.search(&game, &Limits::new().nodes(0)).unwrap().line;
    assert_eq!(known(), line[2..]);
    assert_eq!(known().len(), 1, "the same key may now have another history");
}

#[test]
fn a_line_without_end_does_not_stop_the_search() {
    let game = anyply_games::Pig::new(3).unwrap();
    let report = UnboundedMinimax::new(Noise).search(&game, &Limits::new().nodes(300_000)).unwrap();
    assert!(report.longest_line >= 200 && report.nodes >= 300_000, "{report:?}");
}
