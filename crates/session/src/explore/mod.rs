//! Records what a real search does, as a tree that the page can draw.

mod monte_carlo;

use anyply_arena::Roster;
use anyply_game_core::{Game, InputError, Notation, Score, Side};
use anyply_search::toolkit::Deepening;
use anyply_search::{
    Algorithm, Conclusion, Expectiminimax, Limits, MoveOrder, Observer, Report, SearchError,
    Source, Textbook,
};
use serde::Serialize;

const TABLE_MIB: usize = 4;

/// A search algorithm that the explorer can record.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// Its name in requests.
    pub id: &'static str,
    /// Its name for people.
    pub label: &'static str,
    prunes: bool,
    orders: bool,
    has_table: bool,
    /// Its index among the game's own searches; `None` for a textbook one.
    own: Option<usize>,
    /// Set for Monte Carlo search, which takes no depth.
    playouts: Option<u64>,
}

impl Method {
    /// Monte Carlo tree search, with this many playouts.
    pub fn monte_carlo(playouts: u64) -> Method {
        let playouts = Some(playouts);
        Method { id: "mcts", label: "Monte Carlo", playouts, ..Method::all(false, &[])[0] }
    }

    /// The textbook algorithms, each adding one technique to the one before, then the game's `own`.
    pub fn all(has_dice: bool, own: &[&'static str]) -> Vec<Method> {
        let method = |id, label, techniques: u8| {
            let (prunes, orders, has_table) = (techniques > 0, techniques > 1, techniques > 2);
            Method { id, label, prunes, orders, has_table, own: None, playouts: None }
        };
        if has_dice {
            return vec![
                method("minimax", "Expectiminimax", 0),
                method("alphabeta", "+ Star1 pruning", 1),
                method("table", "+ table", 3),
            ];
        }
        let textbook = [
            method("minimax", "Minimax", 0),
            method("alphabeta", "Alpha-beta", 1),
            method("ordering", "+ ordering", 2),
            method("table", "+ table", 3),
        ];
        let own = own.iter().enumerate().filter(|(_, id)| textbook.iter().all(|m| m.id != **id));
        let own = own.map(|(index, &id)| Method { own: Some(index), ..method(id, id, 3) });
        textbook.into_iter().chain(own).collect()
    }
}

/// The result of a recorded search.
pub struct Exploration {
    /// The moves applied.
    pub nodes: u64,
    /// The best move and its score, unless a limit cut the search short.
    pub found: Option<(String, Score)>,
    /// The tree, if it was asked for.
    pub root: Option<TreeNode>,
}

/// A node as the page receives it. All scores are from the root player's point of view.
#[derive(Serialize)]
pub struct TreeNode {
    /// The move that leads here.
    #[serde(rename = "move")]
    pub name: Option<String>,
    /// `max`, `min` or `chance`.
    pub role: &'static str,
    /// Alpha and beta.
    pub window: [String; 2],
    /// Its score.
    pub value: String,
    /// The value as an expected result from -1 to 1, which is what gets averaged.
    pub utility: f64,
    /// For a roll: its weight, and that of all rolls.
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<[u64; 2]>,
    #[serde(flatten)]
    statistics: Option<monte_carlo::Statistics>,
    /// `exact`, `lower` or `upper`.
    pub bound: &'static str,
    /// `end`, `horizon`, `table` or `moves`.
    pub source: &'static str,
    /// The size of its subtree, including nodes that are not sent.
    nodes: u64,
    /// The legal moves that were cut off.
    pub skipped: Vec<String>,
    /// The moves that were searched.
    pub children: Vec<TreeNode>,
}

impl TreeNode {
    /// The playouts through it, in a Monte Carlo search.
    pub fn visits(&self) -> Option<u32> {
        self.statistics.as_ref().map(|statistics| statistics.visits)
    }
}

pub(crate) fn explore<G: Notation>(
    roster: &Roster<G>,
    game: &G,
    method: &Method,
    eval: Option<&str>,
    depth: u32,
    limits: &Limits,
    tree_nodes: Option<u64>,
) -> Result<Exploration, InputError> {
    if let Some(playouts) = method.playouts {
        return monte_carlo::explore(game, playouts, limits);
    }
    let evaluator = roster.evaluator(eval)?;
    let observe = |recorder: &mut Recorder<G::Move>| -> Result<Report<G::Move>, SearchError> {
        let (evaluator, mib) = (evaluator.clone(), if method.has_table { TABLE_MIB } else { 0 });
        if G::HAS_CHANCE {
            let mut search = Expectiminimax::new(evaluator).pruning(method.prunes).table(mib)?;
            return search.observe(game, depth, limits, recorder);
        }
        let ordering = if method.orders { MoveOrder::Hints } else { MoveOrder::Listed };
        if let Some(&(_, own)) = method.own.and_then(|index| roster.iterations().get(index)) {
            let mut search = Deepening::new(evaluator, own).ordering(ordering).table(mib)?;
            return search.observe(game, depth, limits, recorder);
        }
        let algorithm = if method.prunes { Algorithm::AlphaBeta } else { Algorithm::Minimax };
        let mut search = Textbook::new(algorithm, evaluator).ordering(ordering).table(mib)?;
        search.observe(game, depth, limits, recorder)
    };
    let search = |kept_plies| {
        let mut recorder = Recorder::new(kept_plies);
        let report = observe(&mut recorder).map_err(|error| InputError::new(error.to_string()))?;
        Ok::<_, InputError>((report, recorder))
    };
    let (report, counted) = search(0)?;
    let found = (report.depth > 0).then(|| (game.write_move(report.best), report.score));
    let mut root = None;
    if let Some(tree_nodes) = tree_nodes.filter(|_| found.is_some()) {
        // Search again, now that we know how many plies of the tree fit.
        let mut fits_by_ply = counted.by_ply.iter().scan(0, |total, nodes| {
            *total += nodes;
            Some(*total <= tree_nodes)
        });
        let kept_plies = fits_by_ply.position(|fits| !fits).unwrap_or(counted.by_ply.len());
        let (_, recorder) = search(kept_plies)?;
        root = recorder
            .open
            .first()
            .and_then(|node| node.describe(None, &mut game.clone(), game.turn()));
    }
    Ok(Exploration { nodes: report.nodes, found, root })
}

fn role<G: Game>(game: &G, root_side: Side) -> &'static str {
    match game.turn() {
        _ if game.is_chance() => "chance",
        side if side == root_side => "max",
        _ => "min",
    }
}

fn odds<G: Game>(game: &G, roll: G::Move) -> Option<[u64; 2]> {
    let weight = |roll| u64::from(game.weight(roll));
    game.is_chance().then(|| [weight(roll), game.legal_moves().into_iter().map(weight).sum()])
}

struct Node<M> {
    conclusion: Option<Conclusion>,
    nodes: u64,
    /// Every move that was searched, with its node if that was kept.
    children: Vec<(M, Option<Node<M>>)>,
}

/// Counts the nodes at each ply, and records the first `kept_plies` plies of the tree.
struct Recorder<M> {
    kept_plies: usize,
    /// The kept nodes of the current line, from the root.
    open: Vec<Node<M>>,
    ply: usize,
    by_ply: Vec<u64>,
}

impl<M: Copy + Eq> Recorder<M> {
    fn new(kept_plies: usize) -> Self {
        Recorder { kept_plies, open: vec![Node::new()], ply: 0, by_ply: Vec::new() }
    }
}

impl<G: Game> Observer<G> for Recorder<G::Move> {
    fn apply(&mut self, _before: &G, mv: G::Move) {
        if self.by_ply.len() == self.ply {
            self.by_ply.push(0);
        }
        self.by_ply[self.ply] += 1;
        self.open.iter_mut().for_each(|node| node.nodes += 1);
        if let Some(parent) = self.open.get_mut(self.ply) {
            parent.children.push((mv, None));
        }
        self.ply += 1;
        if self.ply <= self.kept_plies {
            self.open.push(Node::new());
        }
    }

    fn conclude(&mut self, _game: &G, conclusion: Conclusion) {
        if let Some(node) = self.open.get_mut(self.ply) {
            node.conclusion = Some(conclusion);
        }
    }

    fn undo(&mut self) {
        if self.ply <= self.kept_plies {
            let node = self.open.pop();
            if let Some((_, slot)) = self.open.last_mut().and_then(|up| up.children.last_mut()) {
                *slot = node;
            }
        }
        self.ply -= 1;
    }
}

impl<M: Copy + Eq> Node<M> {
    fn new() -> Self {
        Node { conclusion: None, nodes: 0, children: Vec::new() }
    }

    fn describe<G: Notation<Move = M>>(
        &self,
        name: Option<String>,
        game: &mut G,
        root_side: Side,
    ) -> Option<TreeNode> {
        let Conclusion { mut alpha, mut beta, mut score, source, .. } = self.conclusion?;
        if game.turn() != root_side {
            (alpha, beta, score) = (-beta, -alpha, -score);
        }
        let mut skipped = if source == Source::Moves { game.legal_moves() } else { Vec::new() };
        skipped.retain(|mv| self.children.iter().all(|(searched, _)| searched != mv));
        let mut children = Vec::new();
        for (mv, child) in &self.children {
            let Some(child) = child else { continue };
            let (name, odds, undo) = (game.write_move(*mv), odds(game, *mv), game.apply(*mv));
            let child = child.describe(Some(name), game, root_side);
            children.extend(child.map(|child| TreeNode { odds, ..child }));
            game.undo(*mv, undo);
        }
        Some(TreeNode {
            name,
            role: role(game, root_side),
            window: [alpha, beta].map(|bound| bound.to_string()),
            value: score.to_string(),
            utility: score.utility(),
            odds: None,
            statistics: None,
            bound: match source {
                Source::Leaf => "exact",
                _ if score >= beta => "lower",
                _ if score <= alpha => "upper",
                _ => "exact",
            },
            source: match source {
                Source::Leaf if game.outcome().is_some() => "end",
                Source::Leaf => "horizon",
                Source::Table => "table",
                _ => "moves",
            },
            nodes: self.nodes,
            skipped: skipped.into_iter().map(|mv| game.write_move(mv)).collect(),
            children,
        })
    }
}
