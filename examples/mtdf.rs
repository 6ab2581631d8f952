//! A search of your own: MTD(f), which converges on the score by null-window searches alone.
//!
//! ```sh
//! cargo run --release --example mtdf -- compare --depth 10
//! cargo run --release --example mtdf -- match mtdf:time=20 alphabeta:time=20
//! cargo run --release --example mtdf -- serve
//! ```

use anyply::prelude::*;
use anyply::search::toolkit::{Stopped, Walk};
use anyply_games::{ConnectFour, connect_four::basic};

/// Tightens a bound on the score with each pass, starting at `guess`, until the two bounds meet.
fn mtdf<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E>,
    depth: u32,
    mut guess: Score,
) -> Result<Score, Stopped> {
    let (mut lower, mut upper) = (-Score::INFINITE, Score::INFINITE);
    while lower < upper {
        let beta = guess.max(lower.offset(1));
        guess = null_window(walk, depth, (beta.offset(-1), beta))?;
        if guess < beta { upper = guess } else { lower = guess }
    }
    Ok(guess)
}

/// Alpha-beta with a null window. The transposition table saves it repeating earlier passes.
fn null_window<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E>,
    depth: u32,
    (alpha, beta): (Score, Score),
) -> Result<Score, Stopped> {
    if let Some(score) = walk.enter(depth, (alpha, beta))? {
        return Ok(score);
    }
    let mut best = -Score::INFINITE;
    for index in 0..walk.moves().len() {
        let mv = walk.moves()[index];
        best = best.max(walk.child(mv, |walk, turn| {
            Ok(turn.value(null_window(walk, depth - 1, turn.window(alpha, beta))?))
        })?);
        if best >= beta {
            walk.set_best(mv);
            break;
        }
    }
    Ok(walk.leave(depth, (alpha, beta), best))
}

fn registry() -> Registry {
    let roster = Roster::default().depth_first("mtdf", mtdf);
    let game = Entry::new("connect4", ConnectFour::default());
    Registry::new().game(game.roster(roster).evaluator(basic).learns())
}

fn main() -> ExitCode {
    registry().run()
}

#[test]
fn it_finds_the_score_of_minimax_and_a_move_that_has_it() {
    let mut state = registry().session("connect4").unwrap();
    let search = |state: &anyply::State, spec: &str| {
        let mut player = state.player(&spec.parse().unwrap()).unwrap();
        state.think(&mut player, &Default::default(), &mut |_| {}).unwrap()
    };
    for column in "4 4 3 5 2 1 3 3".split(' ') {
        state.play(column).unwrap();
        let found = search(&state, "mtdf:depth=5");
        assert_eq!(found.score, search(&state, "minimax:depth=5").score);
        let mut after = state.clone();
        after.play(&found.best).unwrap();
        assert_eq!(found.score.utility(), -search(&after, "minimax:depth=4").score.utility());
    }
}
