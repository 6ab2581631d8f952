//! A tree of leaf values as a game, and what a search did in it.

use std::sync::Arc;

use anyply_game_core::{Game, Moves, Outcome, Score, ScoreKind, Side};
use anyply_search::{Conclusion, Observer};

use super::text::Node;

/// A position is a node, and a move is the child that it leads to. The first side maximises.
#[derive(Clone)]
pub struct TreeGame {
    pub nodes: Arc<[Node]>,
    /// The distinct values, from the lowest. A search sees only their ranks, which order the same.
    values: Arc<[(f64, String)]>,
    at: usize,
    turn: Side,
    is_right_to_left: bool,
}

impl TreeGame {
    pub fn new(nodes: Vec<Node>, turn: Side, is_right_to_left: bool) -> Self {
        let mut values: Vec<_> = nodes.iter().filter_map(|node| node.value.clone()).collect();
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        values.dedup_by_key(|value| value.0);
        TreeGame { nodes: nodes.into(), values: values.into(), at: 0, turn, is_right_to_left }
    }

    /// The value that a score for the first side stands for, and how it was written.
    pub fn value_of(&self, score: Score) -> Option<&(f64, String)> {
        let ScoreKind::Margin(rank @ 1..) = score.kind() else { return None };
        self.values.get(rank as usize - 1)
    }

    pub fn text_of(&self, score: Score) -> String {
        self.value_of(score).map_or_else(|| score.to_string(), |(_, text)| text.clone())
    }
}

impl Game for TreeGame {
    type Move = usize;
    type Undo = usize;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<usize>) {
        out.extend(self.nodes[self.at].children.iter().copied());
        if self.is_right_to_left {
            out.reverse();
        }
    }

    fn apply(&mut self, child: usize) -> usize {
        self.turn = !self.turn;
        std::mem::replace(&mut self.at, child)
    }

    fn undo(&mut self, _: usize, parent: usize) {
        (self.turn, self.at) = (!self.turn, parent);
    }

    fn outcome(&self) -> Option<Outcome> {
        let (value, _) = self.nodes[self.at].value.as_ref()?;
        Some(Outcome::Margin(self.values.partition_point(|(other, _)| other <= value) as i32))
    }

    fn key(&self) -> u64 {
        self.at as u64
    }
}

/// For each node that was searched: its last alpha, beta and score, all for the first side.
pub struct Visits(pub Vec<Option<[Score; 3]>>);

impl Observer<TreeGame> for Visits {
    fn conclude(&mut self, game: &TreeGame, Conclusion { alpha, beta, score, .. }: Conclusion) {
        self.0[game.at] = Some(if game.turn == Side::First {
            [alpha, beta, score]
        } else {
            [-beta, -alpha, -score]
        });
    }
}
