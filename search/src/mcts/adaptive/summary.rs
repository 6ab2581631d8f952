//! The report: what the trees of all threads say together.

use anyply_game_core::Game;

use super::select::{Node, settled_value};
use super::worker::Worker;
use crate::growth::is_exact;
use crate::mcts::tree::{ROOT, favourite};
use crate::{Line, Report};

/// The moves at the root, each with the visits of all trees.
pub(super) fn merged_choices<G: Game>(workers: &[Worker<G>]) -> Vec<Node<G::Move>> {
    let mut choices = workers[0].tree.children(ROOT).to_vec();
    for worker in &workers[1..] {
        for node in worker.tree.children(ROOT) {
            if let Some(choice) = choices.iter_mut().find(|choice| choice.mv == node.mv) {
                choice.merge(node);
            }
        }
    }
    choices
}

/// Reports the favourite move, and the next ones up to `lines` in all.
pub(super) fn summarise<G: Game>(game: &G, workers: &[Worker<G>], lines: usize) -> Report<G::Move> {
    let mut choices = merged_choices(workers);
    let is_settled = settled_value(&choices, false).is_some();
    let mut found = Vec::new();
    while found.len() < lines
        && let Some(&best) = favourite(&choices)
    {
        choices.retain(|choice| choice.mv != best.mv);
        found.push(Line {
            score: best.expected().score(),
            moves: expected_line(game, workers, best.mv),
        });
    }
    let Line { score, moves } = found.remove(0);
    let report = Report::new(moves[0], score);
    Report {
        proven: is_settled && is_exact(score),
        depth: moves.len() as u32,
        line: moves,
        alternatives: found,
        ..report
    }
}

/// The favourite moves after `first`, up to the first roll, in the tree that knows it best.
fn expected_line<G: Game>(game: &G, workers: &[Worker<G>], first: G::Move) -> Vec<G::Move> {
    let mut start: Option<(&Worker<G>, &Node<G::Move>)> = None;
    for worker in workers {
        for node in worker.tree.children(ROOT) {
            let is_better = |(_, best): (_, &Node<_>)| {
                (node.settled, node.visits) > (best.settled, best.visits)
            };
            if node.mv == first && start.is_none_or(is_better) {
                start = Some((worker, node));
            }
        }
    }
    let (mut game, mut line) = (game.clone(), vec![first]);
    let Some((worker, mut node)) = start else { return line };
    game.apply(first);
    while let Some(next) = favourite(&worker.tree.nodes[node.children()])
        && (next.visits > 0 || next.settled)
        && !game.is_chance()
    {
        node = next;
        game.apply(node.mv);
        line.push(node.mv);
    }
    line
}
