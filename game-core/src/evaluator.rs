use crate::{Game, Moves, Outcome, Rng, Score};

/// A static evaluation function: scores unfinished positions.
///
/// A plain function from `&G` to [`Score`] is an evaluator. An incremental one also implements
/// `reset`, `push` and `pop`, which searches call as they apply and undo moves.
///
/// [`Game`] has an example.
#[doc(alias("static evaluation", "heuristic"))]
pub trait Evaluator<G: Game>: Send + 'static {
    /// What `game` is worth to the side to move.
    fn evaluate(&mut self, game: &G) -> Score;

    /// Rebuilds any incremental state for `root`. It is called before anything else.
    #[inline]
    fn reset(&mut self, _root: &G) {}

    /// `mv` is about to be applied to `before`. `None` is a null move.
    #[inline]
    fn push(&mut self, _before: &G, _mv: Option<G::Move>) {}

    /// The last move pushed was taken back.
    #[inline]
    fn pop(&mut self) {}

    /// What a finished `game` is worth to the side to move, given its `exact` score. Only a player
    /// with a style changes that, and its search then proves nothing about the real game.
    #[inline]
    fn ending(&mut self, _game: &G, exact: Score) -> Score {
        exact
    }

    /// A move policy: adds to `logits`, for each of the legal `moves` of `game`, the logarithm of
    /// its odds of being best, and returns true. By default it adds nothing and returns false.
    #[doc(alias = "prior")]
    #[inline]
    fn policy(&mut self, _game: &G, _moves: &[G::Move], _logits: &mut Vec<f32>) -> bool {
        false
    }
}

impl<G: Game, F: FnMut(&G) -> Score + Send + 'static> Evaluator<G> for F {
    #[inline]
    fn evaluate(&mut self, game: &G) -> Score {
        self(game)
    }
}

/// Scores every position as 0, so a search sees only wins and losses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blind;

impl<G: Game> Evaluator<G> for Blind {
    #[inline]
    fn evaluate(&mut self, _game: &G) -> Score {
        Score::DRAW
    }
}

/// Evaluates a position by random playouts, for a game that has no evaluator yet.
///
/// A side that can win at once does so; in racing games, purely random play is worse than no
/// evaluation. The games are seeded by the position's key, so a position always gets the same
/// score.
#[doc(alias = "rollouts")]
#[derive(Clone, Debug)]
pub struct Playouts<G: Game> {
    games: u32,
    moves: Moves<G::Move>,
}

impl<G: Game> Playouts<G> {
    /// Few, since a search gains more from another ply than from more accurate leaves.
    const DEFAULT_GAMES: u32 = 4;
    /// A playout that lasts this long counts as a draw.
    const MAX_PLIES: u32 = 400;

    /// An evaluator that plays `games` games from each position.
    pub fn new(games: u32) -> Self {
        Playouts { games, moves: Moves::new() }
    }

    /// Plays one game on from `start`, and returns how it ends.
    fn play_out(&mut self, start: &G, takes_wins: bool, rng: &mut Rng) -> Outcome {
        let mut game = start.clone();
        for _ in 0..Self::MAX_PLIES {
            if game.quick_outcome().is_some() {
                break;
            }
            self.moves.clear();
            game.moves(&mut self.moves);
            let win =
                self.moves.iter().copied().find(|&mv| takes_wins && wins_at_once(&mut game, mv));
            let Some(mv) = win.or_else(|| rng.pick_move(&game, &self.moves)) else { break };
            game.apply(mv);
        }
        game.outcome().unwrap_or(Outcome::Draw)
    }
}

/// Whether the side to move wins by choosing `mv`.
fn wins_at_once<G: Game>(game: &mut G, mv: G::Move) -> bool {
    if game.is_chance() {
        return false;
    }
    let mover = game.turn();
    let undo = game.apply(mv);
    let winner = game.quick_outcome().and_then(Outcome::winner);
    game.undo(mv, undo);
    winner == Some(mover)
}

impl<G: Game> Default for Playouts<G> {
    fn default() -> Self {
        Self::new(Self::DEFAULT_GAMES)
    }
}

impl<G: Game> Evaluator<G> for Playouts<G> {
    fn evaluate(&mut self, game: &G) -> Score {
        let mut rng = Rng::new(game.key());
        // A game of margins has no sudden wins, and looking for them is most of the work.
        let takes_wins = !matches!(self.play_out(game, false, &mut rng), Outcome::Margin(_));
        let outcomes = (0..self.games).map(|_| self.play_out(game, takes_wins, &mut rng));
        let total: f64 = outcomes.map(|end| Score::of(end, game.turn(), 0).utility()).sum();
        // A prior of two draws keeps a short run of wins from looking certain.
        Score::from_utility(total / (f64::from(self.games) + 2.0))
    }
}

/// An evaluator whose type is chosen at run time, at the cost of an indirect call for each use.
pub struct AnyEvaluator<G: Game>(Box<dyn CloneEvaluator<G>>);

trait CloneEvaluator<G: Game>: Evaluator<G> {
    fn boxed_clone(&self) -> Box<dyn CloneEvaluator<G>>;
}

impl<G: Game, E: Evaluator<G> + Clone> CloneEvaluator<G> for E {
    fn boxed_clone(&self) -> Box<dyn CloneEvaluator<G>> {
        Box::new(self.clone())
    }
}

impl<G: Game> AnyEvaluator<G> {
    /// Hides the type of `evaluator`.
    pub fn new(evaluator: impl Evaluator<G> + Clone) -> Self {
        AnyEvaluator(Box::new(evaluator))
    }
}

impl<G: Game> Clone for AnyEvaluator<G> {
    fn clone(&self) -> Self {
        AnyEvaluator(self.0.boxed_clone())
    }
}

impl<G: Game> Evaluator<G> for AnyEvaluator<G> {
    fn evaluate(&mut self, game: &G) -> Score {
        self.0.evaluate(game)
    }

    fn reset(&mut self, root: &G) {
        self.0.reset(root);
    }

    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        self.0.push(before, mv);
    }

    fn pop(&mut self) {
        self.0.pop();
    }

    fn ending(&mut self, game: &G, exact: Score) -> Score {
        self.0.ending(game, exact)
    }

    fn policy(&mut self, game: &G, moves: &[G::Move], logits: &mut Vec<f32>) -> bool {
        self.0.policy(game, moves, logits)
    }
}
