//! Short matches against fixed opponents, which show what self-play has learned.

use std::path::Path;
use std::time::{Duration, Instant};

use anyply_arena::{PlayerSpec, Tally};
use anyply_search::Signal;
use anyply_session::Learner;

use crate::{Console, Error};

const MOVE_MILLIS: u32 = 10;
const MAX_GAMES: u64 = 100;
/// Each opponent's kind, its name in the report, and its share of the time.
const YARDSTICKS: [(&str, &str, f64); 3] =
    [("random", "random", 0.1), ("mcts", "mcts", 0.4), ("engine", "the untrained engine", 0.5)];

/// Plays `engine:eval=WEIGHTS` against each yardstick, for about `time` in all.
pub(super) fn report(
    weights: &Path,
    time: Duration,
    jobs: usize,
    learner: &Learner,
    console: &Console,
) -> Result<(), Error> {
    let timed = |kind| PlayerSpec::new(kind).with("time", MOVE_MILLIS);
    let trained = timed("engine").with("eval", weights.to_string_lossy());
    for (kind, name, share) in YARDSTICKS {
        let opponent = if kind == "random" { PlayerSpec::new(kind) } else { timed(kind) };
        let (started, time, time_is_up) = (Instant::now(), time.mul_f64(share), Signal::new());
        let games = learner.new_match(&[trained.clone(), opponent]).games(MAX_GAMES).jobs(jobs);
        let standings = games.stop_on(&time_is_up).stop_on(&console.interrupt()).run(|_, _| {
            let done = started.elapsed().div_duration_f64(time);
            console.progress_bar(done, format_args!("playing {name}"));
            if done >= 1.0 {
                time_is_up.raise();
            }
        });
        let standings = standings.map_err(|error| Error::Failed(error.to_string()))?;
        let tally = &standings.pairings[0].tally;
        if tally.games() == 0 {
            break;
        }
        console.note(format_args!("against {name} at {MOVE_MILLIS} ms a move: {}", score(tally)));
        if kind == "engine" && tally.score() <= 0.5 {
            console.warn(
                "these weights did no better than the untrained engine; train for longer, or play \
                 without them",
            );
        }
    }
    Ok(())
}

fn score(tally: &Tally) -> String {
    let (low, high) = tally.score_interval();
    let [score, low, high] = [tally.score(), low, high].map(|part| (100.0 * part).round());
    format!("{score}% of {} games ({low} to {high})", tally.games())
}
