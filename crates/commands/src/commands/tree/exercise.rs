//! The textbook searches, on a textbook's tree.

use std::io::Read;

use anyply_game_core::text::Lines;
use anyply_game_core::{Blind, Game, Score, Side};
use anyply_search::{Algorithm, Limits, Textbook};
use anyply_session::{Error, Monitor};
use serde_json::json;

use super::game::{TreeGame, Visits};
use super::operation::{SearchTree, TreeOptions, refuse};
use super::text::{self, MAX_DEPTH};
use crate::diagram::{self, Diagram, Role};

const MAX_MIB: u32 = 1;
const SEARCHES: [(&str, Algorithm); 3] = [
    ("minimax", Algorithm::Minimax),
    ("alpha-beta", Algorithm::AlphaBeta),
    ("NegaScout", Algorithm::NegaScout),
];

/// Searches the tree of leaf values in `source`, which messages call `name`, by each algorithm.
/// Also returns the place among them of the `method` of the options.
pub fn exercise(
    name: &str,
    source: &mut dyn Read,
    options: &TreeOptions,
    monitor: &dyn Monitor,
) -> Result<(Vec<SearchTree>, usize), Error> {
    let TreeOptions { depth, playouts, eval, .. } = options;
    let for_games = [
        ("--depth", depth.is_some()),
        ("--playouts", playouts.is_some()),
        ("--eval", eval.is_some()),
    ];
    refuse(&for_games, "is for a game, not a tree of values")?;
    let (chosen, mut warnings) = (options.choose(&SEARCHES.map(|it| it.0))?, Vec::new());
    let nodes = text::read(Lines::new(source).up_to_mib(MAX_MIB), &mut warnings);
    warnings.iter().for_each(|warning| monitor.warn(&format!("{name}: {warning}")));
    let turn = Side::BOTH[usize::from(options.min)];
    let game = TreeGame::new(nodes.map_err(|error| error.at(name))?, turn, options.right_to_left);
    let searches = SEARCHES.into_iter().map(|(name, algorithm)| search(&game, name, algorithm));
    Ok((searches.collect::<Result<_, _>>()?, chosen))
}

fn search(game: &TreeGame, name: &'static str, algorithm: Algorithm) -> Result<SearchTree, Error> {
    let leaves = Vec::from_iter((0..game.nodes.len()).filter(|&it| game.nodes[it].value.is_some()));
    let mut visits = Visits(vec![None; game.nodes.len()]);
    let mut search = Textbook::new(algorithm, Blind);
    let report = search.observe(game, MAX_DEPTH as u32 + 1, &Limits::new(), &mut visits)?;
    let score = if game.turn() == Side::First { report.score } else { -report.score };
    let best = game.nodes[0].children.partition_point(|&child| child <= report.best);
    let pruned = (1..).zip(&leaves).filter(|&(_, &leaf)| visits.0[leaf].is_none());
    let pruned: Vec<usize> = pruned.map(|it| it.0).collect();
    let seen = format!("{} of {}", leaves.len() - pruned.len(), leaves.len());
    Ok(SearchTree {
        name,
        value: game.value_of(score).map(|value| value.0),
        best: json!(best),
        nodes: report.nodes,
        leaves: Some(leaves.len()),
        pruned: Some(pruned),
        diagram: picture(game, &visits, 0, game.turn()),
        texts: [game.text_of(score), best.to_string(), seen, marked(game, &visits, 0)],
        ..SearchTree::default()
    })
}

/// The text of the tree below `node`, with a star after each leaf that was not looked at.
fn marked(game: &TreeGame, visits: &Visits, node: usize) -> String {
    match &game.nodes[node].value {
        Some((_, text)) => format!("{text}{}", if visits.0[node].is_none() { "*" } else { "" }),
        None => {
            let children =
                game.nodes[node].children.iter().map(|&child| marked(game, visits, child));
            format!("({})", Vec::from_iter(children).join(" "))
        }
    }
}

fn picture(game: &TreeGame, visits: &Visits, node: usize, turn: Side) -> Diagram {
    let (own, visit) = (&game.nodes[node], visits.0[node]);
    let children: Vec<_> =
        own.children.iter().map(|&child| picture(game, visits, child, !turn)).collect();
    let describe = |[alpha, beta, score]: [Score; 3]| {
        let sign = match () {
            _ if !children.iter().any(has_pruned) => "",
            _ if score >= beta => "≥",
            _ if score <= alpha => "≤",
            _ => "",
        };
        (
            format!("{sign}{}", game.text_of(score)),
            diagram::window(&game.text_of(alpha), &game.text_of(beta)),
        )
    };
    let (role, (value, note)) = match &own.value {
        Some((_, text)) => (Role::Leaf, (text.clone(), String::new())),
        None => ([Role::Max, Role::Min][turn.index()], visit.map(describe).unwrap_or_default()),
    };
    Diagram { edge: String::new(), role, value, note, is_pruned: visit.is_none(), children }
}

/// Where nothing below was pruned, a value is exact whatever the window.
fn has_pruned(node: &Diagram) -> bool {
    node.is_pruned || node.children.iter().any(has_pruned)
}
