//! Connect Four: how often the engine's move changes the result, in Pascal Pons's test sets.

use anyply_game_core::Score;
use anyply_search::{Limits, Signal, Solver};
use anyply_session::{Solved, State};
use anyply_testkit::test_data;

use crate::{best_move, session};

/// Whether the side that has just moved still has a win (`result` 1) or a draw (0).
fn keeps(result: i32, state: &State, solver: &mut Solver) -> bool {
    let verdict = |solved: &Solved| match result {
        1 if solved.upper.is_loss() => Some(true),
        1 => (solved.lower >= Score::DRAW).then_some(false),
        _ if solved.lower.is_win() => Some(false),
        _ => (solved.upper <= Score::DRAW).then_some(true),
    };
    let is_known = Signal::new();
    let mut stop_when_known =
        |solved: &Solved| verdict(solved).into_iter().for_each(|_| is_known.raise());
    let solved = state.two_sided().unwrap().solve(
        solver,
        None,
        &Limits::new().stop_on(&is_known),
        &mut stop_when_known,
    );
    verdict(&solved.unwrap()).unwrap()
}

/// In how many of the first `positions` of `set` this player gives the result away.
fn mistakes(set: &str, positions: usize, player: &str) -> Option<usize> {
    let lines = std::fs::read_to_string(test_data(&format!("data/connect4/Test_{set}.txt"))?);
    let (mut state, mut solver) = (session("connect4"), Solver::new(128).unwrap());
    let mut player = state.player(&player.parse().unwrap()).unwrap();
    let mut is_mistake = |line: &&str| {
        let (moves, score) = line.split_once(' ').unwrap();
        let result = score.trim().parse::<i32>().unwrap().signum();
        result >= 0 && {
            state.set_position(moves).unwrap();
            state.play(&best_move(&mut *player, &state)).unwrap();
            !keeps(result, &state, &mut solver)
        }
    };
    Some(lines.unwrap().lines().take(positions).filter(&mut is_mistake).count())
}

#[test]
fn the_engine_keeps_results_that_a_random_player_gives_away() {
    let Some(own) = mistakes("L2_R2", 30, "engine:nodes=3000") else { return };
    assert!(own <= 1 && mistakes("L2_R2", 30, "random") > Some(5), "{own}");
}

#[test]
#[ignore = "long run"]
fn the_engine_seldom_gives_away_the_result_of_an_opening() {
    for (set, most) in [("L1_R2", 5), ("L1_R3", 25)] {
        let Some(mistakes) = mistakes(set, 500, "engine:nodes=100k") else { return };
        println!("{set}: {mistakes} mistakes in 500 positions");
        assert!(mistakes <= most);
    }
}
