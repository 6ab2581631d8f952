//! Applies and undoes moves, keeping the game and its evaluator in sync.

use std::ops::Neg;

use anyply_game_core::{Evaluator, Game, Outcome, Score, Side, Tactics};

/// Whether a move changed the side to move. Scores and windows are negated only through this type,
/// so no search can forget extra turns.
#[derive(Clone, Copy, Debug)]
pub struct TurnChange {
    changed: bool,
}

impl TurnChange {
    /// The turn between `mover`, who has just moved, and the position `after`.
    #[inline]
    pub(crate) fn between<G: Game>(mover: Side, after: &G) -> TurnChange {
        TurnChange { changed: G::ALTERNATES || after.turn() != mover }
    }

    /// Whether the other side moves next.
    #[inline]
    pub fn changed(self) -> bool {
        self.changed
    }

    /// A child's value as its parent sees it, or the other way round.
    #[inline]
    pub fn value<V: Neg<Output = V>>(self, value: V) -> V {
        if self.changed { -value } else { value }
    }

    /// A parent's window as its child sees it.
    #[inline]
    pub fn window<V: Neg<Output = V>>(self, alpha: V, beta: V) -> (V, V) {
        if self.changed { (-beta, -alpha) } else { (alpha, beta) }
    }
}

/// A move that has been applied, and is to be given back to [`Cursor::undo`].
#[must_use]
pub struct AppliedMove<G: Game> {
    turn: TurnChange,
    mv: G::Move,
    undo: G::Undo,
}

impl<G: Game> AppliedMove<G> {
    pub(crate) fn mv(&self) -> G::Move {
        self.mv
    }

    /// Whether the move changed the side to move.
    #[inline(always)]
    pub fn turn(&self) -> TurnChange {
        self.turn
    }
}

/// The current position of a search. It updates the game and its evaluator together, and counts the
/// nodes.
pub struct Cursor<G, E> {
    game: G,
    evaluator: E,
    ply: u32,
    nodes: u64,
}

impl<G: Game, E: Evaluator<G>> Cursor<G, E> {
    /// A cursor at a copy of `root`.
    pub fn new(root: &G, mut evaluator: E) -> Self {
        evaluator.reset(root);
        Cursor { game: root.clone(), evaluator, ply: 0, nodes: 0 }
    }

    /// Starts again at a copy of `root`, with the same evaluator.
    pub(crate) fn restart(&mut self, root: &G) {
        self.evaluator.reset(root);
        self.game.clone_from(root);
        (self.ply, self.nodes) = (0, 0);
    }

    pub(crate) fn evaluator(&mut self) -> &mut E {
        &mut self.evaluator
    }

    /// See [`Evaluator::policy`].
    #[inline(always)]
    pub(crate) fn policy(&mut self, moves: &[G::Move], logits: &mut Vec<f32>) -> bool {
        self.evaluator.policy(&self.game, moves, logits)
    }

    /// The current position.
    #[inline]
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The distance from the root.
    #[inline]
    pub fn ply(&self) -> u32 {
        self.ply
    }

    /// The moves applied so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts a move that was applied to a copy of the game.
    #[inline]
    pub(crate) fn count_node(&mut self) {
        self.nodes += 1;
    }

    /// Plays a legal move.
    #[inline(always)]
    pub fn apply(&mut self, mv: G::Move) -> AppliedMove<G> {
        let mover = self.game.turn();
        self.evaluator.push(&self.game, Some(mv));
        let undo = self.game.apply(mv);
        self.ply += 1;
        self.nodes += 1;
        AppliedMove { turn: TurnChange::between(mover, &self.game), mv, undo }
    }

    /// Takes back the last move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn undo(&mut self, step: AppliedMove<G>) {
        self.game.undo(step.mv, step.undo);
        self.evaluator.pop();
        self.ply -= 1;
    }

    /// Takes back the `applied` moves until they are a start of `line`, and returns how many are left.
    #[inline(always)]
    pub(crate) fn undo_to_shared(
        &mut self,
        applied: &mut Vec<AppliedMove<G>>,
        line: impl IntoIterator<Item = G::Move>,
    ) -> usize {
        let shared = line.into_iter().zip(&*applied).take_while(|(mv, it)| *mv == it.mv).count();
        for step in applied.drain(shared..).rev() {
            self.undo(step);
        }
        shared
    }

    /// Makes a null move, if the game can.
    #[inline(always)]
    pub(crate) fn apply_null(&mut self, tactics: &impl Tactics<G>) -> Option<G::Undo> {
        self.evaluator.push(&self.game, None);
        let Some(undo) = tactics.apply_null(&mut self.game) else {
            self.evaluator.pop();
            return None;
        };
        self.ply += 1;
        self.nodes += 1;
        Some(undo)
    }

    #[inline(always)]
    pub(crate) fn undo_null(&mut self, tactics: &impl Tactics<G>, undo: G::Undo) {
        tactics.undo_null(&mut self.game, undo);
        self.evaluator.pop();
        self.ply -= 1;
    }

    /// The static evaluation, clamped so that it is never mistaken for a proven result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn evaluate(&mut self) -> Score {
        Score::new(self.evaluator.evaluate(&self.game).raw())
    }

    /// What ending here is worth to the side to move, with distances counted from the root.
    #[inline]
    pub fn score_of(&mut self, outcome: Outcome) -> Score {
        self.evaluator.ending(&self.game, Score::of(outcome, self.game.turn(), self.ply))
    }

    /// The score of a position that has no moves.
    #[inline]
    pub(crate) fn final_score(&mut self) -> Score {
        self.score_of(self.game.outcome().unwrap_or(Outcome::Draw))
    }
}
