//! A player that looks one ply ahead. It is ten times as quick as the shortest search, and good
//! enough to lead from one plausible position to another.

use anyply_chess::{Chess, ChessMove, ChessTactics};
use anyply_game_core::{Evaluator, Game, Moves, Rng, Score, Tactics};
use anyply_network::Model;

/// The most that a move is overrated by, so that games differ.
const NOISE: usize = 30;
const QUIET_MOVES_TRIED: usize = 20;

pub struct Greedy {
    model: Model,
    moves: Moves<ChessMove>,
    replies: Moves<ChessMove>,
}

impl Greedy {
    pub fn new(model: Model) -> Self {
        Greedy { model, moves: Moves::new(), replies: Moves::new() }
    }

    /// A move and its score, unless there is none. `game` is left as it was.
    pub fn choose(&mut self, game: &mut Chess, rng: &mut Rng) -> Option<(ChessMove, Score)> {
        let mut best: Option<(ChessMove, Score)> = None;
        self.model.reset(game);
        self.moves.clear();
        game.moves(&mut self.moves);
        for index in 0..self.moves.len() {
            let mv = self.moves[index];
            if best.is_some() && self.is_overlooked(game, mv, rng) {
                continue;
            }
            self.model.push(game, Some(mv));
            let undo = game.apply(mv);
            let mut score = (-self.model.evaluate(game)).offset(rng.below(NOISE) as i32);
            let beats_best = |score| best.is_none_or(|(_, best)| score > best);
            if beats_best(score) {
                score = score.offset(-self.best_capture(game));
            }
            if beats_best(score) {
                best = Some((mv, score));
            }
            game.undo(mv, undo);
            Evaluator::<Chess>::pop(&mut self.model);
        }
        best
    }

    /// Many quiet moves are about as good as each other, so with a wide choice only some are tried.
    fn is_overlooked(&self, game: &Chess, mv: ChessMove, rng: &mut Rng) -> bool {
        !ChessTactics.is_noisy(game, mv) && rng.below(self.moves.len()) >= QUIET_MOVES_TRIED
    }

    /// What the side to move can win at once. The network's pieces are worth more than SEE's.
    fn best_capture(&mut self, game: &Chess) -> i32 {
        self.replies.clear();
        ChessTactics.noisy_moves(game, &mut self.replies);
        self.replies.iter().map(|&mv| game.exchange(mv)).fold(0, i32::max) * 3 / 2
    }
}
