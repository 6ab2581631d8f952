//! What a general game learns on first use: its equilibrium if it is small, and otherwise weights.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyply_game_core::{GeneralGame, key_of};
use anyply_general::{Learned, Shared, Training, trial};
use anyply_search::{Limits, Signal};

use super::{Knowledge, Learner, MOST_THREADS, Subject, Trained};
use crate::quick_training::QuickTraining;

/// Raise this when the learning changes, so that games are learned again.
const METHOD_VERSION: u32 = 1;
/// Each actor's work, which takes about five seconds.
const WORK: u64 = 500_000_000;
/// The share of the time that an equilibrium may take.
const SOLVER_SHARE: f64 = 0.5;
/// The nodes of the trial, and the share of the time that is kept for it.
const TRIAL_NODES: u64 = 3_000_000;
const TRIAL_SHARE: f64 = 0.2;

struct GeneralSubject<G: GeneralGame> {
    start: G,
    shared: Arc<Shared>,
    has_slow_rules: bool,
}

/// The learner that gives `shared` what it comes to know of the game that begins at `start`. There is
/// none in a browser, with `ANYPLY_LEARN=0`, or for a game that shows nothing to learn from.
pub fn general_learner<G: GeneralGame>(
    start: &G,
    shared: &Arc<Shared>,
    has_slow_rules: bool,
) -> Option<Arc<Learner>> {
    let subject = GeneralSubject { start: start.clone(), shared: shared.clone(), has_slow_rules };
    Learner::unless_off(subject).filter(|_| shared.profile().can_be_learned())
}

impl<G: GeneralGame> Subject for GeneralSubject<G> {
    fn key(&self) -> u64 {
        key_of(&("general", METHOD_VERSION, self.shared.profile().behaviour))
    }

    fn has_slow_rules(&self) -> bool {
        self.has_slow_rules
    }

    fn take_up(&self, knowledge: &Knowledge) {
        knowledge.learned.iter().for_each(|learned| self.shared.offer(learned.clone()));
    }

    fn train(&self, time: Duration, stop: &Signal, progress: &mut dyn FnMut(f64)) -> Trained {
        assert_has_system!();
        let (started, limits) = (Instant::now(), Limits::new().time(time.mul_f64(SOLVER_SHARE)));
        if let Some(strategy) = self.shared.equilibrium(&self.start, &limits.stop_on(stop)) {
            let learned = Some(Learned::Equilibrium(strategy.clone()));
            return Ok(Some(QuickTraining { learned, ..QuickTraining::default() }));
        }
        // Noise in the weights can spoil a good estimate, so they must show that they do not.
        let needs_trial = !self.shared.profile().has_secrets && self.start.evaluate().is_some();
        let trial_time = time.mul_f64(if needs_trial { TRIAL_SHARE } else { 0.0 });
        let training = Training {
            work: Some(WORK),
            time: time.saturating_sub(started.elapsed() + trial_time),
            done: 0.0,
            actors: if self.has_slow_rules { 1 } else { MOST_THREADS },
            seed: 0,
            stop: stop.clone(),
        };
        let game = (&self.start, self.shared.profile());
        let trained = training.run(game, None, &mut |so_far| progress(so_far.done))?;
        let (weights, left) = (Arc::new(trained.weights), time.saturating_sub(started.elapsed()));
        let limits = Limits::new().nodes(TRIAL_NODES).time(left).stop_on(stop);
        let tally = needs_trial.then(|| trial((&self.start, &self.shared), &weights, &limits));
        let mut found = QuickTraining {
            positions: trained.positions,
            was_cut_short: trained.is_timed || needs_trial && started.elapsed() >= time,
            ..QuickTraining::default()
        };
        [found.trial.wins, found.trial.draws, found.trial.losses] = tally.unwrap_or_default();
        // By more than one standard deviation.
        let is_better = |[wins, _, losses]: [u64; 3]| wins > losses + (wins + losses).isqrt();
        found.learned = tally.is_none_or(is_better).then_some(Learned::Weights(weights));
        Ok(Some(found))
    }
}
