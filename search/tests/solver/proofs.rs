//! Weak solutions, their proofs, and wins within a limit.

use std::cmp::Ordering;
use std::fmt::Debug;

use anyply_game_core::{AnyEvaluator, proof};
use anyply_games::Hex;
use anyply_search::prelude::*;
use anyply_tictactoe::TicTacToe;

fn check<G: Game>(
    game: &G,
    result: Ordering,
    steps: &[Option<G::Move>],
) -> Result<usize, InputError> {
    let mut steps = steps.iter().copied();
    proof::check(game, result, &mut |_| steps.next().ok_or_else(|| InputError::new("too short")))
}

/// Solves `game` weakly, with an evaluator that knows nothing, and checks the proof.
pub fn assert_weak<G: Game + Debug>(solver: &mut Solver, game: &G, result: Ordering) -> G::Move {
    let noise = |game: &G| Score::new((key_of(&game.key()) % 999) as i32 - 499);
    let guides = || game.key().is_multiple_of(2).then(|| AnyEvaluator::new(noise));
    let solution = solver.solve_guided(game, &guides, &Limits::new(), &mut |_| {}).unwrap();
    assert_eq!(solution.result(), Some(result), "{game:?}");
    let steps = solver.proof(game, result, &guides, &Limits::new()).unwrap();
    assert_eq!(check(game, result, &steps), Ok(steps.len()), "{game:?}");
    solution.best.unwrap()
}

#[test]
fn a_damaged_proof_fails() {
    let game = TicTacToe::default().read_position("a1 b1", &mut Vec::new()).unwrap();
    let steps = Solver::new(1).unwrap().proof(&game, Ordering::Greater, &|| None, &Limits::new());
    let steps = steps.unwrap();
    assert!(check(&game, Ordering::Greater, &steps).is_ok());
    assert!(check(&game, Ordering::Less, &steps).is_err());
    assert!(check(&game, Ordering::Equal, &steps).is_err());
    for place in 0..steps.len() {
        let mut damaged = steps.clone();
        damaged.remove(place);
        assert!(check(&game, Ordering::Greater, &damaged).is_err(), "without step {place}");
    }
    let mut damaged = steps.clone();
    damaged[0] = Some(game.read_move("c1").unwrap());
    assert!(check(&game, Ordering::Greater, &damaged).is_err());
    assert!(check(&game, Ordering::Greater, &[steps[0], None]).is_err());
}

#[test]
fn a_false_claim_gets_no_proof() {
    let mut solver = Solver::new(1).unwrap();
    assert_eq!(
        solver.proof(&TicTacToe::default(), Ordering::Greater, &|| None, &Limits::new()),
        None
    );
}

#[test]
fn hex_is_won_by_the_first_side_unless_the_second_may_swap() {
    let mut solver = Solver::new(16).unwrap().weak(true).line(true);
    assert_weak(&mut solver, &Hex::new(3).unwrap(), Ordering::Less);
    for (size, swaps, winner) in [(4, true, Side::Second), (5, false, Side::First)] {
        let game = Hex::new(size).unwrap().swap_rule(swaps);
        let line = solver.solve(&game, &Limits::new()).unwrap().line;
        assert_eq!(text::position_after(&game, &line).outcome(), Some(Outcome::Win(winner)));
    }
}
