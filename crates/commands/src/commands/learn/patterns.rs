//! `train --selfplay`, unless it is asked for a linear model or NNUE.

use std::path::Path;
use std::time::Duration;

use anyply_arena::Tally;
use anyply_io::layout;
use anyply_learn::Epoch;
use anyply_learn::selfplay::{Event, Learned, MOVE_MILLIS, Recipe, SelfPlay, Yardstick};
use anyply_session::Learner;

use super::options::SharedArgs;
use crate::{Console, Error};

/// Returns the weights file and the epochs.
pub(super) fn learn(
    time: Duration,
    from: Option<&Path>,
    shared: &SharedArgs,
    work: &Path,
    learner: &Learner,
    console: &Console,
) -> Result<(Vec<u8>, Vec<Epoch>), Error> {
    let run = SelfPlay {
        from: from.map(Path::to_owned),
        seed: shared.seed,
        jobs: shared.jobs(),
        opening_plies: shared.opening_plies.into(),
        stop: console.interrupt(),
        ..learner.self_play(work.to_owned())?
    };
    let Learned { file, recipe, score, epochs } = run.run(time, &mut |event| match event {
        Event::Learning(done) => console.progress_bar(done, "learning"),
        Event::Testing(epochs) => {
            let positions = layout::count(epochs.iter().map(|epoch| epoch.positions).sum::<u64>());
            console.note(format_args!("after {positions} positions, at {MOVE_MILLIS} ms a move:"));
        }
        Event::Measured(yardstick, tally) => {
            console.note(format_args!("  against {}: {}", name(yardstick), describe(tally)));
        }
    })?;
    if score.is_some_and(|score| score <= 0.5) {
        console.warn(
            "these weights did no better than the untrained engine. Train for longer, and see that \
             the tokens of the picture show the whole position",
        );
    }
    match (score, recipe) {
        (None, _) => console.note("the run was too short to test the weights"),
        (_, Recipe::BestFirst) => console.note("the engine will use best-first search"),
        (_, Recipe::DepthFirst) => console.note("the engine will use depth-first search"),
        (_, Recipe::Features) => console.note("the engine will use the game's own features"),
        (_, Recipe::Untrained) => console.note("the engine will play as it does untrained"),
    }
    Ok((file, epochs))
}

fn name(yardstick: Yardstick) -> &'static str {
    match yardstick {
        Yardstick::Random => "random",
        Yardstick::Mcts => "mcts",
        Yardstick::Untrained => "the untrained engine",
    }
}

fn describe(tally: &Tally) -> String {
    let (low, high) = tally.score_interval();
    let [score, low, high] = [tally.score(), low, high].map(|part| (100.0 * part).round());
    format!("{score}% of {} games ({low} to {high})", tally.games())
}
