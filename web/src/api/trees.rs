//! A game's tree as JSON.

use anyply_game_core::InputError;
use anyply_session::Turn;
use anyply_session::json::turn_json;
use anyply_session::tree::{GameTree, MoveNode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::MAX_GAME_NODES;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TreeRequest {
    tags: Vec<(String, String)>,
    comments: Vec<String>,
    nodes: Vec<NodeRequest>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NodeRequest {
    parent: Option<usize>,
    name: String,
    marks: Vec<u8>,
    comments: Vec<String>,
    before: Vec<String>,
    after: Vec<String>,
}

impl TreeRequest {
    pub fn read(self) -> Result<GameTree, InputError> {
        check_size(self.nodes.len())?;
        let node = |NodeRequest { parent, name, marks, comments, before, after }| MoveNode {
            parent,
            name,
            marks,
            comments,
            before,
            after,
        };
        let nodes = self.nodes.into_iter().map(node).collect();
        Ok(GameTree { tags: self.tags, comments: self.comments, nodes })
    }
}

pub fn check_size(nodes: usize) -> Result<(), InputError> {
    let cause = || format!("a game has at most {MAX_GAME_NODES} moves here, with its variations");
    (nodes <= MAX_GAME_NODES).then_some(()).ok_or_else(|| InputError::new(cause()))
}

/// `turns` says who makes each node's move. A node's empty lists are left out.
pub fn tree_json(tree: &GameTree, turns: &[Turn]) -> Value {
    let node = |(node, turn): (&MoveNode, &Turn)| {
        let mut described = json!({
            "parent": node.parent,
            "name": node.name,
            "side": turn_json(Turn::Side(turn.side())),
            "roll": matches!(turn, Turn::Chance(_)),
            "marks": node.marks,
            "comments": node.comments,
            "before": node.before,
            "after": node.after,
        });
        if let Some(fields) = described.as_object_mut() {
            fields.retain(|_, value| value.as_array().is_none_or(|list| !list.is_empty()));
        }
        described
    };
    let nodes: Value = tree.nodes.iter().zip(turns).map(node).collect();
    json!({ "tags": tree.tags, "comments": tree.comments, "nodes": nodes })
}
