//! One thread's playouts: descend to a leaf, expand it, play it out, and back the result up.

use anyply_game_core::{Game, Moves, Rng, Score, Side};

use super::meter::{Meter, list_moves};
use super::policy::Action;
use super::rollout::{Rollouts, is_chance};
use super::select::{Amaf, Selection, Tree, select};
use super::{Playouts, Settings};
use crate::Limits;
use crate::expected::ExpectedValue;
use crate::mcts::tree::{ROOT, average_value, decided_value, roll};
use crate::toolkit::Stopped;

/// A leaf is expanded on its second visit, or one visit later for every so many siblings. Wide
/// nodes cost much to make, and few of them are ever visited again.
const SIBLINGS_PER_VISIT: usize = 32;
/// The visits at which a node's own average counts as much as what was expected of its parent.
const EQUIVALENT_VISITS: f32 = 8.0;
/// How much better the child of the highest priority looks than that of the lowest.
const PRIORITY_RANGE: f32 = 0.2;

/// A move on the way from the root to the leaf.
#[derive(Clone, Copy)]
struct Visit {
    parent: usize,
    node: usize,
    /// The side to move, or to roll, at the parent.
    side: Side,
    is_roll: bool,
    /// See [`Selection`].
    fallback: Option<f32>,
    /// How many [choices](Rollouts::choices) came before it.
    choices: usize,
}

/// What has been done in the current search.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub nodes: u64,
    pub playouts: u64,
    pub longest_line: u32,
    /// The sum of the first side's results.
    pub results: f64,
}

pub(super) struct Worker<G: Game> {
    pub tree: Tree<G::Move>,
    pub rollouts: Rollouts<G>,
    pub work: Work,
    /// Whether the last [`run`](Self::run) was ended by a limit.
    pub is_stopped: bool,
    /// For each node, the playouts that left the tree there. Only an observed search keeps them.
    pub own_playouts: Vec<Playouts>,
    settings: Settings,
    amaf: Amaf,
    rng: Rng,
    /// The first visits of all the root's moves get the same dice, and so do the second ones.
    dice_seed: u64,
    moves: Moves<G::Move>,
    path: Vec<Visit>,
}

impl<G: Game> Worker<G> {
    pub fn new(settings: Settings, mut rng: Rng) -> Self {
        Worker {
            tree: Tree { nodes: Vec::new() },
            rollouts: Rollouts::new(settings.techniques, Rng::new(rng.bits())),
            work: Work::default(),
            is_stopped: false,
            own_playouts: Vec::new(),
            settings,
            amaf: Amaf::new(),
            rng,
            dice_seed: 0,
            moves: Moves::new(),
            path: Vec::new(),
        }
    }

    /// Starts a search of `game`, among `moves`.
    pub fn start(&mut self, game: &G, moves: &[G::Move], settings: Settings, keeps_tree: bool) {
        (self.settings, self.work, self.rollouts.bits) = (settings, Work::default(), 0.0);
        self.dice_seed = self.rng.bits();
        if !keeps_tree {
            self.tree.nodes.clear();
        }
        self.tree.move_root(game.key(), moves, !G::HISTORY_MATTERS);
        self.rollouts.policy.note_width(moves.len());
        self.review_root();
    }

    /// Settles the root if its children decide it.
    pub fn review_root(&mut self) {
        self.tree.nodes[ROOT].settled = decided_value(self.tree.children(ROOT)).is_some();
    }

    /// Makes up to `count` playouts from `root`, and fewer if they settle it.
    pub fn run(&mut self, root: &G, count: u64, limits: &Limits) {
        let mut meter = Meter::new(limits);
        self.is_stopped = self.try_run(root, count, &mut meter).is_err();
        self.work.nodes += meter.nodes;
    }

    fn try_run(&mut self, root: &G, count: u64, meter: &mut Meter) -> Result<(), Stopped> {
        self.rollouts.previous = Action::default();
        self.set_priors(root, ROOT);
        if self.work.nodes == 0 {
            let has_finished = self.settle_endings(&mut root.clone(), ROOT, meter);
            self.review_root();
            has_finished?;
        }
        for _ in 0..count {
            if self.tree.nodes[ROOT].settled {
                break;
            }
            self.playout(root.clone(), meter)?;
        }
        Ok(())
    }

    fn playout(&mut self, mut game: G, meter: &mut Meter) -> Result<(), Stopped> {
        let (leaf, expected) = self.descend(&mut game, meter)?;
        let depth = self.path.len() as u32;
        let mut result = 0.0;
        if !self.tree.nodes[leaf].settled {
            result = self.rollouts.judge(game, depth, meter)?;
            if self.settings.techniques.mast {
                self.rollouts.policy.learn(&self.rollouts.choices, result - expected);
            }
        }
        if self.settings.is_observed {
            self.note_playout(leaf, result);
        }
        self.work.results += f64::from(self.back_up(result));
        self.work.playouts += 1;
        self.work.longest_line = self.work.longest_line.max(depth);
        Ok(())
    }

    #[cold]
    fn note_playout(&mut self, leaf: usize, result: f32) {
        let (node, mover) = (&self.tree.nodes[leaf], self.path[self.path.len() - 1].side);
        let sum = if node.settled { node.utility * f64::from(mover.sign()) } else { result.into() };
        self.own_playouts.resize(self.tree.nodes.len(), Playouts::default());
        self.own_playouts[leaf] = self.own_playouts[leaf].and(Playouts { count: 1, sum });
    }

    /// Follows the tree to a node that is settled or has no children yet. Also returns the result
    /// that the first side expects there.
    fn descend(&mut self, game: &mut G, meter: &mut Meter) -> Result<(usize, f32), Stopped> {
        self.path.clear();
        self.rollouts.choices.clear();
        self.rollouts.good_replies.next_playout();
        self.rollouts.previous = Action::default();
        let (mut at, mut expected) =
            (ROOT, (self.work.results / (self.work.playouts + 1) as f64) as f32);
        loop {
            let siblings = self.tree.nodes[at].children().len();
            self.rollouts.bits += f64::from(siblings.ilog2());
            let visit = self.choose_child(game, at, expected);
            self.path.push(visit);
            at = visit.node;
            let node = &mut self.tree.nodes[at];
            if G::HAS_CHANCE && visit.parent == ROOT {
                self.rollouts.load_dice(self.dice_seed.wrapping_add(node.visits.into()));
            }
            meter.apply(game, node.mv)?;
            let weight = node.visits as f32 / (node.visits as f32 + EQUIVALENT_VISITS);
            expected += weight * (node.utility as f32 * visit.side.sign() as f32 - expected);
            if node.visits == 0 && !node.settled {
                node.key = game.key();
                if let Some(outcome) = game.outcome() {
                    node.settle(ExpectedValue::ending::<G>(Score::of(outcome, visit.side, 0)));
                }
            }
            let is_ripe = node.visits as usize > siblings / SIBLINGS_PER_VISIT;
            if is_ripe && !node.settled && node.children().is_empty() {
                self.expand(game, visit, meter)?;
            }
            let node = &self.tree.nodes[at];
            if node.settled || node.children().is_empty() {
                return Ok((at, expected));
            }
        }
    }

    fn choose_child(&mut self, game: &G, parent: usize, expected: f32) -> Visit {
        let (side, is_roll) = (game.turn(), is_chance(game));
        let (children, choices) = (self.tree.children(parent), self.rollouts.choices.len());
        let Selection { place, fallback } = if is_roll {
            let place = roll(game, children, &mut self.rollouts.dice[side.index()]);
            Selection { place, fallback: None }
        } else if let [only] = children {
            self.rollouts.previous = only.extra.action;
            Selection { place: 0, fallback: None }
        } else {
            let selection = select(
                children,
                self.tree.nodes[parent].visits,
                expected * side.sign() as f32,
                self.rollouts.is_placement(),
                self.settings.params,
            );
            self.rollouts.note_choice(game, children[selection.place].mv);
            selection
        };
        let node = self.tree.nodes[parent].children().start + place;
        Visit { parent, node, side, is_roll, fallback, choices }
    }

    /// Gives a leaf its children, if the depth and the memory allow it.
    fn expand(&mut self, game: &mut G, leaf: Visit, meter: &mut Meter) -> Result<(), Stopped> {
        list_moves(game, &mut self.moves);
        if self.path.len() >= meter.budget.max_depth() as usize
            || !self.settings.memory.make_room(&mut self.tree.nodes, self.moves.len())
        {
            return if meter.ends_at_depth { Err(Stopped) } else { Ok(()) };
        }
        self.rng.shuffle(&mut self.moves);
        self.tree.expand(leaf.node, &self.moves);
        self.set_priors(game, leaf.node);
        if !self.rollouts.wins.are_sudden() || is_chance(game) {
            return Ok(());
        }
        let has_finished = self.settle_endings(game, leaf.node, meter);
        if let Some(value) = decided_value(self.tree.children(leaf.node)) {
            let value = if game.turn() == leaf.side { value } else { -value };
            self.tree.nodes[leaf.node].settle(value);
        }
        has_finished
    }

    /// Says how good each child looks before it is visited: by what playouts have taught, and by
    /// where its priority lies among its siblings'. A learned policy would add its say here.
    fn set_priors(&mut self, game: &G, parent: usize) {
        let family = self.tree.nodes[parent].children();
        let children = &mut self.tree.nodes[family];
        if is_chance(game) {
            return children
                .iter_mut()
                .for_each(|roll| roll.extra.prior = game.weight(roll.mv) as f32);
        }
        let (mut lowest, mut highest) = (f32::MAX, f32::MIN);
        for child in &mut *children {
            child.extra.prior = game.priority(child.mv).into();
            (lowest, highest) = (lowest.min(child.extra.prior), highest.max(child.extra.prior));
        }
        let policy = &self.rollouts.policy;
        for child in children {
            let hint = (child.extra.prior - lowest.midpoint(highest)) / (highest - lowest).max(1.0);
            let features = policy.features(game, child.mv, self.rollouts.previous);
            child.extra.action = features.action;
            child.extra.prior = policy.advantage(&features) + PRIORITY_RANGE * hint;
        }
    }

    /// Settles the children that end the game.
    fn settle_endings(
        &mut self,
        game: &mut G,
        parent: usize,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let family = self.tree.nodes[parent].children();
        for child in &mut self.tree.nodes[family] {
            if let Some(outcome) = meter.outcome_after(game, child.mv)? {
                child.settle(ExpectedValue::ending::<G>(Score::of(outcome, game.turn(), 0)));
            }
        }
        Ok(())
    }

    /// Credits each move on the path with the first side's `result`, and passes proofs up. Returns
    /// the result as it reaches the root.
    fn back_up(&mut self, mut result: f32) -> f32 {
        self.amaf.next_playout();
        // The value of the position below, and the side to move there, if it has just become known.
        let mut settled: Option<(ExpectedValue, Side)> = None;
        for visit in self.path.iter().rev() {
            let (node, sign) = (&mut self.tree.nodes[visit.node], visit.side.sign() as f32);
            if let Some((value, side)) = settled.take() {
                node.settle(if side == visit.side { value } else { -value });
            }
            let own = if node.settled { node.utility as f32 } else { result * sign };
            node.record(own.into());
            let is_settled = node.settled;
            let family = self.tree.nodes[visit.parent].children();
            let siblings = &mut self.tree.nodes[family];
            if is_settled {
                let value = match visit.is_roll {
                    true => average_value(siblings, |roll| roll.extra.prior.into()),
                    false => decided_value(siblings),
                };
                settled = value.map(|value| (value, visit.side));
            }
            if self.settings.techniques.rave && !visit.is_roll {
                self.amaf.add(&self.rollouts.choices[visit.choices..]);
                self.rollouts.choices.truncate(visit.choices);
                self.amaf.credit(siblings, own);
            }
            result = visit.fallback.unwrap_or(own) * sign;
        }
        let root = &mut self.tree.nodes[ROOT];
        (root.visits, root.settled) = (root.visits.saturating_add(1), settled.is_some());
        result
    }
}
