//! The report: what the trees of all threads say together.

use anyply_game_core::Game;

use super::tree::{Node, ROOT, Tree, decided_value, robust_child};
use crate::growth::is_exact;
use crate::{Line, Report};

/// The moves at the root, each with the visits of all `trees`.
pub(super) fn merged_choices<M: Copy + Eq, X: Copy + Default>(
    trees: &[&Tree<M, X>],
) -> Vec<Node<M, X>> {
    let mut choices = trees[0].children(ROOT).to_vec();
    for node in trees[1..].iter().flat_map(|tree| tree.children(ROOT)) {
        if let Some(choice) = choices.iter_mut().find(|choice| choice.mv == node.mv) {
            choice.merge(node);
        }
    }
    choices
}

/// Reports the move to play, and the next ones up to `lines` in all.
pub(super) fn summarise<G: Game, X: Copy + Default>(
    game: &G,
    trees: &[&Tree<G::Move, X>],
    lines: usize,
) -> Report<G::Move> {
    let mut choices = merged_choices(trees);
    let is_settled = decided_value(&choices).is_some();
    let mut found = Vec::new();
    while found.len() < lines
        && let Some(&best) = robust_child(&choices)
    {
        choices.retain(|choice| choice.mv != best.mv);
        found.push(Line {
            payoff: None,
            probability: None,
            score: best.score(),
            moves: principal_variation(game, trees, best.mv),
            visits: Some(best.visits.into()),
        });
    }
    let report = Report::of_lines(found);
    Report { proven: is_settled && is_exact(report.score), ..report }
}

/// The expected play from `first` up to the first roll, in the tree that knows it best.
fn principal_variation<G: Game, X: Copy + Default>(
    game: &G,
    trees: &[&Tree<G::Move, X>],
    first: G::Move,
) -> Vec<G::Move> {
    let starts = trees
        .iter()
        .filter_map(|tree| Some((tree, tree.children(ROOT).iter().find(|node| node.mv == first)?)));
    let (mut game, mut line) = (game.clone(), vec![first]);
    let Some((tree, mut node)) = starts.max_by_key(|(_, node)| (node.settled, node.visits)) else {
        return line;
    };
    game.apply(first);
    while let Some(next) = robust_child(&tree.nodes[node.children()])
        && (next.visits > 0 || next.settled)
        && !game.is_chance()
    {
        node = next;
        game.apply(node.mv);
        line.push(node.mv);
    }
    line
}
