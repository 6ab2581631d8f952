//! Samples the positions that a search evaluates, since those are the ones that a network must
//! score.

use std::sync::{Arc, Mutex, MutexGuard};

use anyply_chess::{Chess, ChessMove};
use anyply_game_core::{Evaluator, Rng, Score};
use anyply_network::Model;

/// Beyond this score a position teaches little.
const LOPSIDED: i32 = 800;
const LOPSIDED_KEPT_ONE_IN: usize = 6;
const LINES_PER_SEARCH: usize = 3;

/// Lines from the root, drawn evenly from those offered so far (reservoir sampling).
struct Reservoir {
    lines: Vec<Vec<ChessMove>>,
    offered: usize,
    rng: Rng,
}

/// An evaluator that samples the positions that it and its clones evaluate, except at the root and
/// below a null move.
#[derive(Clone)]
pub struct Sampler {
    model: Model,
    line: Vec<Option<ChessMove>>,
    reservoir: Arc<Mutex<Reservoir>>,
}

impl Sampler {
    pub fn new(model: Model) -> Self {
        let reservoir = Reservoir { lines: Vec::new(), offered: 0, rng: Rng::new(0) };
        Sampler { model, line: Vec::new(), reservoir: Arc::new(reservoir.into()) }
    }

    /// Begins a new sample.
    pub fn start(&self, seed: u64) {
        *self.reservoir() = Reservoir { lines: Vec::new(), offered: 0, rng: Rng::new(seed) };
    }

    pub fn take(&self) -> Vec<Vec<ChessMove>> {
        std::mem::take(&mut self.reservoir().lines)
    }

    fn reservoir(&self) -> MutexGuard<'_, Reservoir> {
        self.reservoir.lock().expect("one thread searches")
    }

    fn offer(&self, score: Score) {
        let Reservoir { lines, offered, rng } = &mut *self.reservoir();
        if is_lopsided(score) && !is_kept_anyway(rng) {
            return;
        }
        *offered += 1;
        let line = || self.line.iter().flatten().copied().collect();
        if lines.len() < LINES_PER_SEARCH {
            lines.push(line());
        } else if let Some(replaced) = lines.get_mut(rng.below(*offered)) {
            *replaced = line();
        }
    }
}

pub fn is_lopsided(score: Score) -> bool {
    score.raw().abs() > LOPSIDED
}

pub fn is_kept_anyway(rng: &mut Rng) -> bool {
    rng.below(LOPSIDED_KEPT_ONE_IN) == 0
}

impl Evaluator<Chess> for Sampler {
    #[inline(always)]
    fn evaluate(&mut self, game: &Chess) -> Score {
        let score = self.model.evaluate(game);
        if !self.line.is_empty() && !self.line.contains(&None) {
            self.offer(score);
        }
        score
    }

    fn reset(&mut self, root: &Chess) {
        self.line.clear();
        self.model.reset(root);
    }

    #[inline(always)]
    fn push(&mut self, before: &Chess, mv: Option<ChessMove>) {
        self.line.push(mv);
        self.model.push(before, mv);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.line.pop();
        Evaluator::<Chess>::pop(&mut self.model);
    }
}
