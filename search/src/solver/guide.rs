//! Orders the prover's moves by a shallow search with an evaluator. It never decides a value.

use anyply_game_core::{AnyEvaluator, Game, Moves, Score};

use crate::sort;
use crate::toolkit::{AppliedMove, Cursor};

/// Beyond this, a score says nothing more about which move is best.
const LARGEST_SCORE: i32 = 2_000;
/// A move that is this much worse than the best so far is not scored exactly.
const WINDOW: i32 = 100;
/// The running averages are over about this many nodes.
const MEMORY: f32 = 32.0;
/// A subtree of this many nodes is worth ordering, and each further ply takes this many times more.
const SMALLEST_SUBTREE: f32 = 4_000.0;
const GROWTH_PER_PLY: f32 = 8.0;
const MAX_DEPTH: usize = 8;
/// The weight of the game's own priority, which often knows which subtrees are small.
const PRIORITY_WEIGHT: f32 = 1.0;

pub struct Guide<G: Game> {
    /// It follows the prover's line only when it is needed.
    cursor: Cursor<G, AnyEvaluator<G>>,
    line: Vec<AppliedMove<G>>,
    /// For each ply, the average size of a subtree; 0 until one is finished.
    sizes: Vec<f32>,
    /// How far apart the best and the worst move usually are, by score and by priority.
    spreads: [f32; 2],
    lists: Vec<Moves<G::Move>>,
    ratings: Vec<[f32; 2]>,
}

impl<G: Game> Guide<G> {
    pub fn new(root: &G, evaluator: AnyEvaluator<G>) -> Self {
        Guide {
            cursor: Cursor::new(root, evaluator),
            line: Vec::new(),
            sizes: vec![0.0; Score::MAX_PLIES as usize + 3],
            spreads: [0.0; 2],
            lists: vec![Moves::new(); MAX_DEPTH],
            ratings: Vec::new(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.cursor.nodes()
    }

    #[inline(always)]
    pub fn note_subtree(&mut self, ply: usize, nodes: u64) {
        update_average(&mut self.sizes[ply], nodes as f32);
    }

    /// How deep a search is worth its cost at this `ply`, after `nodes` nodes in all.
    #[inline(always)]
    pub fn depth(&self, ply: usize, nodes: u64) -> usize {
        let [own, next, after] = [0, 1, 2].map(|more| self.sizes[ply + more]);
        let size = if own == 0.0 { nodes as f32 } else { own.max(next).max(2.0 * after) };
        let sizes =
            std::iter::successors(Some(SMALLEST_SUBTREE), |size| Some(size * GROWTH_PER_PLY));
        sizes.take(MAX_DEPTH).take_while(|&least| least <= size).count()
    }

    /// Gives a new priority to each of the `moves` of the position after `line`.
    pub fn rank(
        &mut self,
        line: impl Iterator<Item = G::Move> + Clone,
        depth: usize,
        moves: &mut [(G::Move, i32)],
    ) {
        self.go_to(line);
        self.ratings.clear();
        let mut best = -LARGEST_SCORE;
        for &(mv, priority) in &*moves {
            let floor = (best - WINDOW).max(-LARGEST_SCORE);
            let score = self.score_of(mv, depth, (floor, LARGEST_SCORE));
            best = best.max(score);
            self.ratings.push([score as f32, priority as f32]);
        }
        for (part, spread) in self.spreads.iter_mut().enumerate() {
            let parts = || self.ratings.iter().map(|rating| rating[part]);
            update_average(
                spread,
                parts().fold(f32::MIN, f32::max) - parts().fold(f32::MAX, f32::min),
            );
        }
        let weight = PRIORITY_WEIGHT * self.spreads[0] / self.spreads[1].max(1.0);
        for ((_, priority), [score, own]) in moves.iter_mut().zip(&self.ratings) {
            *priority = (score + weight * own) as i32;
        }
    }

    /// The line in which each side plays the best move of a search `depth` plies deep, and its
    /// value to the side that starts it. `None` unless it ends the game in under `most` plies.
    pub fn play_out(&mut self, depth: usize, most: usize) -> Option<(Vec<G::Move>, Score)> {
        self.go_to(std::iter::empty());
        let (side, mut moves) = (self.cursor.game().turn(), Moves::new());
        while self.line.len() < most {
            if let Some(outcome) = self.cursor.game().outcome() {
                let line = self.line.iter().map(AppliedMove::mv).collect();
                return Some((line, Score::of(outcome, side, 0)));
            }
            self.list_moves(&mut moves);
            let mut best = (-LARGEST_SCORE, *moves.first()?);
            for &mv in &moves {
                let score = self.score_of(mv, depth.min(MAX_DEPTH), (best.0, LARGEST_SCORE));
                best = if score > best.0 { (score, mv) } else { best };
            }
            self.line.push(self.cursor.apply(best.1));
        }
        None
    }

    fn list_moves(&self, moves: &mut Moves<G::Move>) {
        moves.clear();
        self.cursor.game().candidate_moves(moves);
        sort::by_rank(moves, |&mv| self.cursor.game().priority(mv).into());
    }

    fn go_to(&mut self, line: impl Iterator<Item = G::Move> + Clone) {
        let shared = self.cursor.undo_to_shared(&mut self.line, line.clone());
        self.line.extend(line.skip(shared).map(|mv| self.cursor.apply(mv)));
    }

    /// Fail-soft alpha-beta, `depth` plies deep with `mv`.
    fn score_of(&mut self, mv: G::Move, depth: usize, (alpha, beta): (i32, i32)) -> i32 {
        let step = self.cursor.apply(mv);
        let (mut alpha, beta) = step.turn().window(alpha, beta);
        let mut best = -LARGEST_SCORE;
        if let Some(outcome) = self.cursor.game().outcome() {
            best = self.cursor.score_of(outcome).raw();
        } else if depth == 1 {
            best = self.cursor.evaluate().raw();
        } else {
            let mut moves = std::mem::take(&mut self.lists[depth - 1]);
            self.list_moves(&mut moves);
            for &reply in &moves {
                best = best.max(self.score_of(reply, depth - 1, (alpha, beta)));
                alpha = alpha.max(best);
                if alpha >= beta {
                    break;
                }
            }
            self.lists[depth - 1] = moves;
        }
        let score = step.turn().value(best.clamp(-LARGEST_SCORE, LARGEST_SCORE));
        self.cursor.undo(step);
        score
    }
}

#[inline(always)]
fn update_average(average: &mut f32, value: f32) {
    *average += (value - *average) * if *average == 0.0 { 1.0 } else { 1.0 / MEMORY };
}
