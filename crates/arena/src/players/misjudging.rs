use anyply_game_core::{AnyEvaluator, Evaluator, Game, Rng, Score};

/// An evaluator that is off by up to `error` either way, and by the same each time that it meets a
/// position. It holds a [level](crate::Level) back where the search reports only one line.
#[derive(Clone)]
pub(crate) struct Misjudging<G: Game> {
    pub evaluator: AnyEvaluator<G>,
    pub error: i32,
}

impl<G: Game> Evaluator<G> for Misjudging<G> {
    fn evaluate(&mut self, game: &G) -> Score {
        let error = Rng::new(game.key()).below(2 * self.error as usize + 1) as i32 - self.error;
        Score::new(self.evaluator.evaluate(game).raw() + error)
    }

    fn reset(&mut self, root: &G) {
        self.evaluator.reset(root);
    }

    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        self.evaluator.push(before, mv);
    }

    fn pop(&mut self) {
        self.evaluator.pop();
    }

    fn ending(&mut self, game: &G, exact: Score) -> Score {
        self.evaluator.ending(game, exact)
    }
}
