//! Finds the mistakes in a [`GeneralGame`], and the ways in which it gives a secret away.

mod hiding;
mod resampler;
mod rules;
mod sample;
mod twins;

use std::time::Duration;

use anyply_game_core::GeneralGame;
use anyply_game_core::conformance::{self, FaultKind, Findings, catch_panic};
use anyply_search::time::Instant;

use sample::{Checked, Sample};

/// A part of the check: its name, the share of the time left that it may take, and its work.
type Part<G> = (&'static str, f64, fn(&mut Sample<G>) -> Checked<G>);

/// Checks the rules of a [`GeneralGame`], and that no seat is shown more than [`sees`] tells it.
///
/// Passing is evidence, not proof: only seeded random games are tried.
///
/// ```
/// anyply_general::GeneralCheck::new(anyply_games::Kuhn::default()).assert_sound();
/// ```
///
/// [`sees`]: GeneralGame::sees
#[must_use = "nothing is checked until `run` or `assert_sound` is called"]
pub struct GeneralCheck<G: GeneralGame> {
    sample: Sample<G>,
    time: Duration,
}

impl<G: GeneralGame> GeneralCheck<G> {
    /// Checks play from `start`, which every seat knows.
    pub fn new(start: G) -> Self {
        GeneralCheck { sample: Sample::new(start), time: conformance::DEFAULT_TIME }
    }

    /// Begins every game with these legal moves.
    pub fn first_moves(mut self, moves: impl IntoIterator<Item = G::Move>) -> Self {
        self.sample.first_moves = moves.into_iter().collect();
        self
    }

    /// Plays other random games. The default seed is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.sample.seed = seed;
        self
    }

    /// Tries about this many positions, up to 10 million. The default is 30,000.
    pub fn positions(mut self, positions: usize) -> Self {
        self.sample.size = positions.clamp(1, conformance::MAX_POSITIONS);
        self
    }

    /// Takes about this long at most. The default is 20 seconds. The notes say what was cut short.
    pub fn time(self, time: Duration) -> Self {
        GeneralCheck { time: time.min(conformance::MAX_TIME), ..self }
    }

    /// Runs the checks. A panic in the game is reported as a fault.
    pub fn run(self) -> Findings {
        let parts: [Part<G>; 4] = [
            ("rules", 0.25, rules::examine),
            ("hidden cards", 0.15, hiding::examine),
            ("resampler", 0.5, resampler::examine),
            ("secrets", 1.0, twins::examine),
        ];
        let (mut sample, end) = (self.sample, Instant::now() + self.time);
        for (index, (name, share, examine)) in parts.into_iter().enumerate() {
            let now = Instant::now();
            sample.begin(name, now + end.saturating_duration_since(now).mul_f64(share));
            let checked = catch_panic(|| examine(&mut sample));
            match checked.unwrap_or_else(|problem| Err(sample.fault(FaultKind::Panic, problem))) {
                Ok(()) => sample.pass(),
                Err(fault) => {
                    let fault = sample.describe(fault);
                    sample.findings.faults.push(fault);
                }
            }
            if index == 0 && !sample.findings.is_sound() {
                sample.note("the remaining checks rely on this, and were not run");
                break;
            }
        }
        sample.findings
    }

    /// Runs the checks, as a test.
    ///
    /// # Panics
    /// If there is any fault. The message describes each.
    #[track_caller]
    pub fn assert_sound(self) {
        let findings = self.run();
        assert!(findings.is_sound(), "\n{findings}");
    }
}
