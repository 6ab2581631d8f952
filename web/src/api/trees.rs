//! A game's tree as JSON.

use anyply_game_core::InputError;
use anyply_session::{GameTree, MoveNode, State};
use serde::{Deserialize, Serialize};

use super::limits::MAX_GAME_NODES;
use super::moves::Ply;
use super::positions::cards_in_trick;

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Annotations {
    /// PGN's numeric annotation glyphs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    /// The comments before the variation that this move starts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    before: Vec<String>,
    /// Those after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    after: Vec<String>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct TreeRequest {
    tags: Vec<(String, String)>,
    comments: Vec<String>,
    nodes: Vec<NodeRequest>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NodeRequest {
    /// An index into the tree's nodes, or null for a first move.
    parent: Option<usize>,
    name: String,
    #[serde(flatten)]
    annotations: Annotations,
}

impl TreeRequest {
    pub fn read(self) -> Result<GameTree, InputError> {
        check_size(self.nodes.len())?;
        let node = |NodeRequest { parent, name, annotations }| {
            let Annotations { marks, comments, before, after } = annotations;
            MoveNode { parent, name, marks, comments, before, after }
        };
        let nodes = self.nodes.into_iter().map(node).collect();
        Ok(GameTree { tags: self.tags, comments: self.comments, nodes })
    }
}

pub fn check_size(nodes: usize) -> Result<(), InputError> {
    let cause = || format!("a game has at most {MAX_GAME_NODES} moves here, with its variations");
    (nodes <= MAX_GAME_NODES).then_some(()).ok_or_else(|| InputError::new(cause()))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LoadedTree {
    tags: Vec<(String, String)>,
    comments: Vec<String>,
    nodes: Vec<LoadedNode>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LoadedNode {
    parent: Option<usize>,
    #[serde(flatten)]
    ply: Ply,
    /// As in a position, after this move.
    trick: Option<usize>,
    #[serde(flatten)]
    annotations: Annotations,
}

impl LoadedTree {
    /// The moves of `tree` begin at `start`.
    pub fn new(tree: GameTree, start: &State) -> Result<Self, InputError> {
        let made = tree.map_moves(start, |before: &State, mv| {
            let trick = before.has_secrets().then(|| before.clone()).and_then(|mut after| {
                after.play_move(mv);
                cards_in_trick(&after)
            });
            (before.turn(), trick)
        })?;
        let nodes = tree.nodes.into_iter().zip(made).map(|(node, (by, trick))| {
            let MoveNode { parent, name, marks, comments, before, after } = node;
            let annotations = Annotations { marks, comments, before, after };
            LoadedNode { parent, ply: Ply::new(name, by), trick, annotations }
        });
        Ok(LoadedTree { tags: tree.tags, comments: tree.comments, nodes: nodes.collect() })
    }
}
