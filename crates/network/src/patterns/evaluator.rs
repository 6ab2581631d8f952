use std::sync::Arc;

use anyply_game_core::{Evaluator, Game, InputError, Score, View};

use super::accumulator::Accumulator;
use super::{LOGIT_ONE, MOVE_CODES, Patterns, head_of};
use crate::OUTPUT_SCALE;
use crate::board::{Change, Footprint, Inputs, Instruments, Tracker};

/// [`Patterns`] as an evaluator with a move policy. Clones share the weights.
#[derive(Clone)]
pub struct PatternEvaluator<G: Game> {
    tracker: Tracker<G>,
    instruments: Instruments<G>,
    changes: Vec<Change>,
    accumulator: Accumulator,
    /// The [stamp](Tracker::stamps) of the accumulator's base.
    base: Option<u64>,
    cell_logits: Vec<[i16; 2]>,
    /// How each cell lies on the sides' shortest paths.
    route_marks: Vec<u8>,
}

impl<G: View> PatternEvaluator<G> {
    /// An evaluator with these weights. `inputs` must have those that they were trained with.
    pub fn new(patterns: Arc<Patterns>, inputs: &Inputs<G>) -> Result<Self, InputError> {
        let instruments = Instruments::new(patterns.encoder.board.clone(), inputs)?;
        let tracker = Tracker::new(patterns.encoder.board.clone());
        let accumulator = Accumulator::new(patterns);
        let (changes, base, cell_logits, route_marks) = Default::default();
        Ok(PatternEvaluator {
            tracker,
            instruments,
            changes,
            accumulator,
            base,
            cell_logits,
            route_marks,
        })
    }

    /// Takes other weights for the same board, and keeps what it has found out about moves.
    pub fn set_patterns(&mut self, patterns: &Arc<Patterns>) {
        if !Arc::ptr_eq(patterns, &self.accumulator.patterns) {
            (self.accumulator, self.base) = (Accumulator::new(patterns.clone()), None);
        }
    }

    /// The state of each slot in `game`, the current position.
    pub fn states(&mut self, game: &G) -> impl Iterator<Item = u8> {
        self.tracker.catch_up(game);
        self.changes.clear();
        self.instruments.read(game, self.tracker.states(), &mut self.changes);
        self.tracker.states().iter().copied().chain(self.changes.iter().map(|gauge| gauge.new))
    }

    /// See [`Tracker::cells_drawn`].
    pub fn cells_drawn(&self) -> u64 {
        self.tracker.cells_drawn()
    }

    /// What the policy rates each of the `moves` of the current position by: its cells and its code.
    pub fn describe(
        &mut self,
        game: &G,
        moves: impl Iterator<Item = G::Move>,
    ) -> impl Iterator<Item = (Footprint, usize)> {
        self.tracker.catch_up(game);
        self.mark_routes(game);
        moves.map(|mv| {
            let cells = self.tracker.footprint(game, mv);
            (cells, code_of(game, mv, cells, &self.route_marks))
        })
    }

    #[inline]
    fn mark_routes(&mut self, game: &G) {
        if let Some(paths) = &mut self.instruments.paths {
            paths.mark_routes(self.tracker.states(), game.turn(), &mut self.route_marks);
        }
    }

    /// Makes the current position the accumulator's base.
    #[inline]
    fn rebase(&mut self) {
        let (_, stamp) = self.tracker.stamps();
        if self.base.replace(stamp) != Some(stamp) {
            self.accumulator.move_to(self.tracker.states());
        }
    }
}

impl<G: View> Evaluator<G> for PatternEvaluator<G> {
    /// Siblings are scored one after another, so their parent is the base.
    #[inline]
    fn evaluate(&mut self, game: &G) -> Score {
        self.tracker.catch_up(game);
        let mut changes = match self.tracker.stamps() {
            (Some(parent), _) => {
                if self.base.replace(parent) != Some(parent) {
                    self.tracker.visit_parent(|states| self.accumulator.move_to(states));
                }
                self.tracker.changes()
            }
            (None, _) => {
                self.rebase();
                &[]
            }
        };
        if !self.instruments.is_empty() {
            changes.clone_into(&mut self.changes);
            self.instruments.read(game, self.tracker.states(), &mut self.changes);
            changes = &self.changes;
        }
        let output = self.accumulator.output(changes, head_of(game));
        Score::new((output * (OUTPUT_SCALE * game.turn().sign()) as f32) as i32)
    }

    fn reset(&mut self, root: &G) {
        self.tracker.reset(root);
        self.instruments.inputs.iter_mut().for_each(|input| input.reset(root));
    }

    #[inline]
    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        self.tracker.push(before, mv);
        self.instruments.inputs.iter_mut().for_each(|input| input.push(before, mv));
    }

    #[inline]
    fn pop(&mut self) {
        self.tracker.pop();
        self.instruments.inputs.iter_mut().for_each(Evaluator::pop);
    }

    fn policy(&mut self, game: &G, moves: &[G::Move], logits: &mut Vec<f32>) -> bool {
        if self.accumulator.patterns.policies.is_none() {
            return false;
        }
        self.tracker.catch_up(game);
        self.rebase();
        self.mark_routes(game);
        self.accumulator.cell_logits(game.turn(), &mut self.cell_logits);
        let Some(policy) = self.accumulator.patterns.policy(game.turn()) else { return false };
        let logit = |cell: u16, role: usize| {
            self.cell_logits.get(usize::from(cell)).map_or(0, |it| it[role])
        };
        logits.extend(moves.iter().map(|&mv| {
            let cells @ Footprint([to, from, via]) = self.tracker.footprint(game, mv);
            let own = policy.moves[code_of(game, mv, cells, &self.route_marks)];
            [own, logit(to, 0), logit(from, 1), logit(via, 0)].map(f32::from).iter().sum::<f32>()
                / LOGIT_ONE
        }));
        true
    }
}

/// The place of a move's own logit. Tuples cannot see a path, so the moves that touch the shortest
/// paths in the same way share one.
#[inline]
fn code_of<G: Game>(game: &G, mv: G::Move, Footprint(cells): Footprint, marks: &[u8]) -> usize {
    let mark = |cell: u16| marks.get(usize::from(cell)).map_or(0, |&mark| usize::from(mark));
    match cells.map(mark).iter().sum() {
        0 => usize::from(game.move_code(mv)) % MOVE_CODES,
        touched => MOVE_CODES - touched,
    }
}
