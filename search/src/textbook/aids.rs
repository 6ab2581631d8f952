//! The two optional aids of a textbook search: move ordering and a table.

use std::cmp::Reverse;

use anyply_game_core::{Evaluator, Game, Score};

use crate::deepening::{Stopped, Walk};
use crate::table::{Bound, Entry, Table};
use crate::{Observer, Source};

/// The order in which a textbook search tries moves. A good one lets it skip more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveOrder {
    /// As the game lists them.
    #[default]
    Listed,
    /// By [`Game::priority`].
    Hints,
    /// By evaluating the position after each, which costs a node a move.
    Evaluation,
}

pub(super) struct Aids<'a, M> {
    pub ordering: MoveOrder,
    pub table: Option<&'a Table>,
    pub ranked: Vec<(Reverse<i32>, usize, M)>,
}

impl<M: Copy> Aids<'_, M> {
    /// Returns the score of a leaf, or of a position that the table knows. Otherwise the node's
    /// moves are ready, and in order.
    #[inline]
    pub fn enter<G: Game<Move = M>, E: Evaluator<G>, O: Observer<G>>(
        &mut self,
        walk: &mut Walk<G, E, O>,
        depth: u32,
        (alpha, beta): (Score, Score),
    ) -> Result<Option<Score>, Stopped> {
        if let Some(score) = walk.leaf_score(depth) {
            return Ok(Some(walk.conclude((alpha, beta), score, Source::Leaf)));
        }
        let ply = walk.cursor.ply();
        let entry = self.table.and_then(|table| table.probe(walk.cursor.game().key(), ply));
        // A deeper entry would be better informed, but would no longer give minimax's answer.
        if let Some(entry) = entry.filter(|entry| ply > 0 && entry.depth == depth as i32)
            && entry.bound.settles(entry.score, alpha, beta)
        {
            walk.met_horizon = true;
            return Ok(Some(walk.conclude((alpha, beta), entry.score, Source::Table)));
        }
        self.order(walk, depth, entry.and_then(|entry| entry.code))?;
        Ok(None)
    }

    /// Remembers a node's `score`, and passes it on.
    #[inline]
    pub fn leave<G: Game<Move = M>, E: Evaluator<G>, O: Observer<G>>(
        &self,
        walk: &mut Walk<G, E, O>,
        depth: u32,
        (alpha, beta): (Score, Score),
        score: Score,
    ) -> Score {
        if let Some(table) = self.table {
            let game = walk.cursor.game();
            let bound = Bound::of(score, alpha, beta);
            let code = walk.best().filter(|_| bound != Bound::Upper).map(|mv| game.move_code(mv));
            let entry = Entry {
                code,
                score,
                bound,
                depth: depth as i32,
                evaluation: None,
                is_certain: false,
            };
            table.store(game.key(), walk.cursor.ply(), entry);
        }
        walk.conclude((alpha, beta), score, Source::Moves)
    }

    fn order<G: Game<Move = M>, E: Evaluator<G>, O: Observer<G>>(
        &mut self,
        walk: &mut Walk<G, E, O>,
        depth: u32,
        table_code: Option<u16>,
    ) -> Result<(), Stopped> {
        if self.ordering == MoveOrder::Listed && table_code.is_none() {
            return Ok(());
        }
        self.ranked.clear();
        for index in 0..walk.moves().len() {
            let mv = walk.moves()[index];
            let game = walk.cursor.game();
            let rank = match self.ordering {
                _ if table_code.is_some_and(|code| code == game.move_code(mv)) => i32::MAX,
                MoveOrder::Listed => 0,
                // One ply from the horizon, evaluating every child would be the whole search.
                MoveOrder::Evaluation if depth > 1 => walk.child(mv, |walk, turn| {
                    let ending = walk.cursor.game().outcome().map(|end| walk.cursor.score_of(end));
                    Ok(turn.value(ending.unwrap_or_else(|| walk.cursor.evaluate())).raw())
                })?,
                MoveOrder::Hints | MoveOrder::Evaluation => game.priority(mv).into(),
            };
            self.ranked.push((Reverse(rank), index, mv));
        }
        self.ranked.sort_unstable_by_key(|&(rank, index, _)| (rank, index));
        for (slot, &(_, _, mv)) in walk.moves().iter_mut().zip(&self.ranked) {
            *slot = mv;
        }
        Ok(())
    }
}
