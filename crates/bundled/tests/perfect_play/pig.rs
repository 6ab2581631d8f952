//! Pig to 100, against the optimal policy.

use anyply_game_core::{Outcome, Rng, Side};
use anyply_session::Turn;

use crate::{best_move, session};

const TARGET: usize = 100;
const ENGINE: &str = "engine:nodes=100,hash=1";

/// The mover's points, the other side's, and the turn's total.
type State = [usize; 3];

/// The mover's chance to win in each state, by value iteration.
struct Optimal(Vec<f64>);

impl Optimal {
    fn new() -> Self {
        let mut optimal = Optimal(vec![0.5; TARGET.pow(3)]);
        // Points never fall, so a pair of scores depends only on itself and on higher sums.
        for (own, other) in
            (0..TARGET).rev().flat_map(|own| (0..=own).rev().map(move |it| (own, it)))
        {
            while optimal.sweep(own, other).max(optimal.sweep(other, own)) > 1e-9 {}
        }
        optimal
    }

    /// Updates the states with these points, and returns the largest change.
    fn sweep(&mut self, own: usize, other: usize) -> f64 {
        let mut largest = 0.0;
        for stake in (0..TARGET - own).rev() {
            let (roll, hold) = self.roll_and_hold([own, other, stake]);
            let chance = &mut self.0[(own * TARGET + other) * TARGET + stake];
            largest = f64::max(largest, (roll.max(hold) - *chance).abs());
            *chance = roll.max(hold);
        }
        largest
    }

    fn chance(&self, [own, other, stake]: State) -> f64 {
        if own + stake >= TARGET { 1.0 } else { self.0[(own * TARGET + other) * TARGET + stake] }
    }

    fn roll_and_hold(&self, [own, other, stake]: State) -> (f64, f64) {
        let mut roll = 1.0 - self.chance([other, own, 0]);
        for face in 2..7 {
            roll += self.chance([own, other, stake + face]);
        }
        (roll / 6.0, if stake == 0 { 0.0 } else { 1.0 - self.chance([other, own + stake, 0]) })
    }
}

/// The engine's score over so many `games`, and its expected score: a half, less what each of its
/// moves cost. That has far less noise.
fn scores(optimal: &Optimal, engine: &str, games: u32) -> (f64, f64) {
    let (mut state, mut rng) = (session("pig"), Rng::new(1));
    let mut engine = state.player(&engine.parse().unwrap()).unwrap();
    let (mut wins, mut cost) = (0, 0.0);
    for side in Side::BOTH.into_iter().cycle().take(games as usize) {
        state.rewind(0);
        while state.outcome().is_none() {
            let (Turn::Seat(mover), 2) = (state.turn(), state.legal_moves().len()) else {
                state.play_random(&mut rng);
                continue;
            };
            let mover = mover.side();
            let points: Vec<usize> = state.position().split(' ').flat_map(str::parse).collect();
            let situation = [points[mover.index()], points[(!mover).index()], points[2]];
            let (roll, hold) = optimal.roll_and_hold(situation);
            let rolls =
                if mover == side { best_move(&mut *engine, &state) == "roll" } else { roll > hold };
            cost += roll.max(hold) - if rolls { roll } else { hold };
            state.play(if rolls { "roll" } else { "hold" }).unwrap();
        }
        wins += u32::from(state.outcome() == Some(Outcome::Win(side)));
    }
    (f64::from(wins) / f64::from(games), 0.5 - cost / f64::from(games))
}

#[test]
fn the_engine_plays_pig_almost_perfectly() {
    let optimal = Optimal::new();
    assert!((optimal.chance([0, 0, 0]) - 0.530_592_7).abs() < 1e-7);
    let (_, expected) = scores(&optimal, ENGINE, 100);
    assert!(expected >= 0.49, "{expected}");
}

#[test]
fn the_levels_rise_to_almost_perfect_play() {
    let optimal = Optimal::new();
    let expected = [1, 2, 3, 4, 5, 6, 7, 9]
        .map(|level| scores(&optimal, &format!("engine:level={level},nodes=300,hash=1"), 60).1);
    assert!(expected.is_sorted() && expected[7] >= 0.49, "{expected:?}");
}

#[test]
#[ignore = "long run"]
fn the_engine_wins_49_percent_of_40_000_games_of_pig() {
    let (score, expected) = scores(&Optimal::new(), ENGINE, 40_000);
    println!("scored {:.2}%, expected {:.2}%", 100.0 * score, 100.0 * expected);
    assert!(score >= 0.49);
}
