//! A few seconds of self-play, for a game's first use. It is measured in work, so that it gives the
//! same weights every time, unless the deadline cuts it short.

use std::sync::Arc;
use std::time::Instant;

use anyply_game_core::Rng;
use anyply_network::board::Board;
use anyply_network::patterns::{Encoder, Patterns, WindowSize};
use anyply_search::Signal;

use super::training_loop::{Round, TrainingLoop};
use super::{Actors, learner};
use crate::LearnError;

/// The work is shared out as for this many threads, however many there are.
const THREADS: usize = 2;
const OPENING_PLIES: usize = 8;
/// The expansions for each move rise to this many.
const LAST_EXPANSIONS: f32 = 2.0;
/// If the work falls behind, the learning rates run down in this last part of the time.
const LAST_PART: f32 = 0.5;

/// The settings of a quick run.
pub struct Quick<'a> {
    /// Makes its actors.
    pub actors: &'a Actors,
    /// How much to do. A unit takes one thread about a nanosecond, if the rules are quick.
    pub work: u64,
    /// It is over by then.
    pub deadline: Instant,
    /// The number of threads.
    pub threads: usize,
    /// Interrupts it.
    pub stop: &'a Signal,
}

/// What a [`Quick`] run has learned.
pub struct QuickResult {
    /// The weights.
    pub patterns: Arc<Patterns>,
    /// The positions that it learned from.
    pub positions: u64,
    /// The work of one node of a search with them.
    pub node_work: u64,
    /// Whether the time, and not only the work, had a say in the weights.
    pub was_cut_short: bool,
}

impl Quick<'_> {
    /// `progress` is told the fraction that is done.
    pub fn run(
        &self,
        board: Board,
        progress: &mut dyn FnMut(f64),
    ) -> Result<QuickResult, LearnError> {
        let (started, &Quick { deadline, threads, stop, .. }) = (Instant::now(), self);
        let untrained =
            learner::untrained(Encoder::new(board, WindowSize::Tiny)?, &mut Rng::new(0));
        let mut training = TrainingLoop::new(Arc::new(untrained), self.actors, THREADS, 0)?;
        let (time, mut was_cut_short) = (deadline.saturating_duration_since(started), false);
        loop {
            let by_work = training.work() as f32 / self.work as f32;
            let left = deadline.saturating_duration_since(Instant::now()).div_duration_f32(time);
            let by_time = 1.0 - left.max(0.0) / LAST_PART;
            was_cut_short |= by_time > by_work;
            let done = by_work.max(by_time);
            if stop.is_raised() {
                return Err(LearnError::Interrupted);
            } else if done >= 1.0 {
                let (patterns, positions) = (training.patterns(), training.positions());
                return Ok(QuickResult {
                    patterns,
                    positions,
                    node_work: training.node_work(),
                    was_cut_short,
                });
            }
            progress(done.into());
            training.run_round(&Round {
                done,
                expansions: LAST_EXPANSIONS * done,
                threads,
                opening_plies: OPENING_PLIES,
                kept: None,
                deadline,
                stop,
            })?;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use anyply_game_core::{Evaluator, Notation};
    use anyply_network::patterns::PatternEvaluator;
    use anyply_network::{Recipe, Weights};
    use anyply_tictactoe::TicTacToe;

    use super::*;
    use crate::selfplay::new_actor;

    fn learn(work: u64, time: Duration, threads: usize) -> QuickResult {
        let (start, deadline) = (TicTacToe::default(), Instant::now() + time);
        let actors =
            &move |patterns: &_| new_actor(&TicTacToe::default(), patterns, &Vec::new(), None);
        let quick = Quick { actors, work, deadline, threads, stop: &Signal::new() };
        quick.run(Board::survey(&start).unwrap(), &mut |_| {}).unwrap()
    }

    const AMPLE: Duration = Duration::from_secs(1 << 20);

    #[test]
    fn self_play_finds_the_values_of_tic_tac_toe() {
        let mut evaluator =
            PatternEvaluator::new(learn(400_000_000, AMPLE, 2).patterns, &Vec::new()).unwrap();
        for (moves, value) in
            [("b2 a1", 0.0), ("b2 a2", 1.0), ("a1 c3 a3", -1.0), ("a2 b2 c2", 1.0)]
        {
            let game = TicTacToe::default().read_position(moves, &mut Vec::new()).unwrap();
            evaluator.reset(&game);
            let learned = evaluator.evaluate(&game).utility();
            assert!((learned - value).abs() < 0.5, "{moves}: {learned}");
        }
    }

    #[test]
    fn the_weights_do_not_depend_on_the_threads() {
        let file = |threads| {
            let QuickResult { patterns, was_cut_short, .. } = learn(40_000_000, AMPLE, threads);
            assert!(!was_cut_short);
            Weights { patterns, features: None, recipe: Recipe::BestFirst }.to_bytes("game")
        };
        assert!(file(1) == file(2) && file(2) == file(5));
    }

    #[test]
    fn the_deadline_ends_any_amount_of_work() {
        assert!(learn(u64::MAX, Duration::ZERO, 2).was_cut_short);
        assert!(learn(u64::MAX, Duration::from_millis(20), 2).was_cut_short);
    }
}
