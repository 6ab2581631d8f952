//! Records the positions that a search evaluates, since those are the ones that a network must
//! score.

use std::sync::{Arc, Mutex};

use anyply_chess::{Chess, ChessMove};
use anyply_game_core::{Evaluator, Score};
use anyply_network::Model;

/// The line from the root to each evaluated position, and its evaluation.
type Evaluated = Vec<(Vec<ChessMove>, Score)>;

/// An evaluator that records the positions that it and its clones evaluate.
#[derive(Clone)]
pub struct Sampler {
    model: Model,
    line: Vec<Option<ChessMove>>,
    evaluated: Arc<Mutex<Evaluated>>,
}

impl Sampler {
    pub fn new(model: Model) -> Self {
        Sampler { model, line: Vec::new(), evaluated: Arc::default() }
    }

    /// What was evaluated since the last call, except at the root and below a null move.
    pub fn take(&self) -> Evaluated {
        std::mem::take(&mut self.evaluated.lock().expect("one thread searches"))
    }
}

impl Evaluator<Chess> for Sampler {
    #[inline(always)]
    fn evaluate(&mut self, game: &Chess) -> Score {
        let score = self.model.evaluate(game);
        let line: Option<Vec<ChessMove>> = self.line.iter().copied().collect();
        if let Some(line) = line.filter(|line| !line.is_empty()) {
            self.evaluated.lock().expect("one thread searches").push((line, score));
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
