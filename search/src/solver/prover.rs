//! The node loop: proves whether a move is worth at least a target.
//!
//! It is null-window alpha-beta, except that a node returns [`Bounds`], which hold even if lines
//! below it were cut short. It uses an explicit stack, so that no game can overflow the call stack
//! and the caller can pause a proof.

use anyply_game_core::{Game, Moves, Outcome, Score, Side, mix, with_best_instructions};

use super::guide::Guide;
use super::node::{Child, Node, TableKey};
use super::shared::SharedState;
use super::solution::Bounds;
use super::table::{Entry, TableView};
use crate::toolkit::TurnChange;

/// Threads divide the work only this near the root, where subtrees are worth the synchronisation.
const SHARED_PLIES: usize = 20;

/// An applied move and its parent node.
struct Frame<G: Game> {
    parent: Node,
    mv: G::Move,
    undo: G::Undo,
    turn: TurnChange,
}

/// One thread's proof in progress.
pub struct Prover<'a, G: Game> {
    pub table: TableView<'a>,
    /// The longest line allowed.
    pub horizon: usize,
    /// Whether some line has been cut short by the horizon.
    pub met_horizon: bool,
    /// Whether a game has ended in a position that occurred earlier in the line.
    pub saw_history: bool,
    /// Whether a game has ended with a margin, so that none will end in a plain win.
    pub saw_margin: bool,
    /// Whether the search asks only who wins. A move that the table has for putting off a loss is
    /// then a poor first choice.
    pub seeks_result: bool,
    pub longest_line: usize,
    pub nodes: u64,
    pub stores: u64,
    pub guide: Option<Guide<G>>,
    shared: &'a SharedState,
    /// Whether a position's hash covers the whole path to it, which rules out transpositions.
    hashes_path: bool,
    game: G,
    node: Node,
    path: Vec<Frame<G>>,
    /// How many moves of the path lead to the position whose moves are tested.
    base: usize,
    /// The children still to try of every node on the path, each node's best last.
    pending: Vec<Child<G::Move>>,
    moves: Moves<G::Move>,
    ranked: Vec<(G::Move, i32)>,
}

impl<'a, G: Game> Prover<'a, G> {
    pub fn new(root: &G, table: TableView<'a>, shared: &'a SharedState, hashes_path: bool) -> Self {
        let node = Node::new(TableKey { hash: mix(root.symmetric_key()), lead: 0 }, Score::DRAW);
        Prover {
            table,
            horizon: 0,
            met_horizon: false,
            saw_history: false,
            saw_margin: false,
            seeks_result: false,
            longest_line: 0,
            nodes: 0,
            stores: 0,
            guide: None,
            shared,
            hashes_path,
            game: root.clone(),
            node,
            path: Vec::new(),
            base: 0,
            pending: Vec::new(),
            moves: Moves::new(),
            ranked: Vec::new(),
        }
    }

    /// Makes the position after `line` the one whose moves are tested, in place of the root.
    /// Returns the side to move there.
    pub fn go_to(&mut self, line: &[G::Move]) -> Side {
        self.unwind_to(0);
        for &mv in line {
            let mover = self.game.turn();
            let undo = self.game.apply(mv);
            let turn = TurnChange::between(mover, &self.game);
            self.path.push(Frame { parent: self.node, mv, undo, turn });
            self.node.key = TableKey { hash: self.hash(), lead: self.game.settled_lead() };
        }
        self.base = line.len();
        self.game.turn()
    }

    /// Drops any proof in progress, and starts to test whether `mv` reaches `target`.
    pub fn start(&mut self, mv: G::Move, target: Score) {
        self.unwind_to(self.base);
        self.node = Node::new(self.node.key, target);
        self.pending.clear();
        self.longest_line = self.longest_line.max(1);
        self.probe_child(mv, 0);
    }

    /// Searches until the test is decided, or the node count reaches `pause_at`.
    pub fn advance(&mut self, pause_at: u64) -> Option<Bounds> {
        advance(self, pause_at)
    }

    /// Unwinds from the first position on the path that another thread has resolved meanwhile.
    pub fn catch_up(&mut self) {
        let settled = self.path.iter().enumerate().take(SHARED_PLIES).skip(self.base + 1).find_map(
            |(ply, step)| {
                let value = step.parent.key.read(self.table)?.value;
                value.decides(step.parent.target).then_some((ply, value))
            },
        );
        if let Some((ply, value)) = settled {
            self.unwind_to(ply);
            self.pending.truncate(self.node.first_child);
            self.ascend(value);
        }
    }

    fn unwind_to(&mut self, ply: usize) {
        while self.path.len() > ply {
            self.ascend(Bounds::unbounded());
        }
    }

    /// Records a child's bounds. On a cutoff, the other children are dropped.
    #[inline(always)]
    fn record_child(&mut self, value: Bounds, mv: G::Move) -> bool {
        let is_cutoff = self.node.record_child(value, self.game.move_code(mv));
        if is_cutoff {
            self.pending.truncate(self.node.first_child);
        }
        is_cutoff
    }

    /// Generates the node's children. Each is first tested against the game's bounds and then the
    /// table (enhanced transposition cutoff), since any one may cause a cutoff without a search.
    #[inline(always)]
    fn expand(&mut self) {
        self.moves.clear();
        self.game.candidate_moves(&mut self.moves);
        for index in 0..self.moves.len() {
            let mv = self.moves[index];
            if self.probe_child(mv, self.game.solver_priority(mv).into()) {
                return;
            }
        }
        if self.moves.is_empty() {
            // As in every search, a game without moves or a result is drawn.
            self.node.best = Bounds::exactly(Score::DRAW);
        }
        let first = self.node.first_child;
        let mut kept = first;
        for index in first..self.pending.len() {
            let mut child = self.pending[index];
            if let Some(entry) = child.key.read(self.table) {
                child.value = child.value.intersect(entry.value);
                if child.value.across_move(child.turn).decides(self.node.child_target) {
                    if self.record_child(child.value.across_move(child.turn), child.mv) {
                        return;
                    }
                    continue;
                }
            }
            if self.game.move_code(child.mv) == self.node.table_move && self.node.table_move != 0 {
                child.priority = i32::MAX;
            }
            // An in-place insertion sort, over the children already handled.
            let mut slot = kept;
            while slot > first && self.pending[slot - 1].priority >= child.priority {
                self.pending[slot] = self.pending[slot - 1];
                slot -= 1;
            }
            self.pending[slot] = child;
            kept += 1;
        }
        self.pending.truncate(kept);
        let depth = self.guide.as_ref().map_or(0, |guide| guide.depth(self.path.len(), self.nodes));
        if depth > 0 && kept > first + 1 {
            self.order_by_guide(depth);
        }
    }

    /// The table's move stays first.
    #[inline(never)]
    fn order_by_guide(&mut self, depth: usize) {
        let Some(guide) = &mut self.guide else { return };
        let children = &mut self.pending[self.node.first_child..];
        let count = children.iter().filter(|child| child.priority < i32::MAX).count();
        self.ranked.clear();
        self.ranked.extend(children[..count].iter().rev().map(|child| (child.mv, child.priority)));
        let before = guide.nodes();
        guide.rank(self.path.iter().map(|step| step.mv), depth, &mut self.ranked);
        self.nodes += guide.nodes() - before;
        for (child, &(_, priority)) in children[..count].iter_mut().rev().zip(&self.ranked) {
            child.priority = priority;
        }
        children.sort_by_key(|child| child.priority);
    }

    /// Tests the position after `mv` against the game's outcome and bounds, and adds it to
    /// `pending` unless that resolves it. Returns whether there is a cutoff.
    #[inline(always)]
    fn probe_child(&mut self, mv: G::Move, priority: i32) -> bool {
        let mover = self.game.turn();
        let undo = self.game.apply(mv);
        self.nodes += 1;
        let turn = TurnChange::between(mover, &self.game);
        let value = match self.game.outcome() {
            Some(outcome) => self.final_value(outcome),
            None => {
                let (lower, upper) = self.game.bounds();
                Bounds { lower, upper }
            }
        };
        if value.across_move(turn).decides(self.node.child_target) {
            self.game.undo(mv, undo);
            return self.record_child(value.across_move(turn), mv);
        }
        let key = TableKey { hash: self.hash(), lead: self.game.settled_lead() };
        self.game.undo(mv, undo);
        self.table.prefetch(key.hash);
        self.pending.push(Child { key, value, priority, mv, turn });
        false
    }

    /// The hash of the position, which is a child of the node.
    #[inline(always)]
    fn hash(&self) -> u64 {
        if self.hashes_path {
            mix(mix(self.node.key.hash) ^ self.game.key())
        } else {
            mix(self.game.symmetric_key())
        }
    }

    #[inline(always)]
    fn final_value(&mut self, outcome: Outcome) -> Bounds {
        self.saw_margin |= matches!(outcome, Outcome::Margin(_));
        if !self.hashes_path {
            let hash = self.hash();
            self.saw_history |= self.path.iter().any(|step| step.parent.key.hash == hash);
        }
        Bounds::exactly(Score::of(outcome, self.game.turn(), 0))
    }

    /// Makes `child` the current node, unless the table resolves it or it is beyond the horizon.
    #[inline(always)]
    fn descend(&mut self, child: Child<G::Move>) {
        let child_target = self.node.child_target;
        let (_, target) = child.turn.window(child_target.offset(-1), child_target);
        // The search of an earlier sibling may have transposed to this position.
        let (value, table_move) = match child.key.read(self.table) {
            Some(entry) => {
                let is_poor = self.seeks_result && entry.value.lower < Score::DRAW;
                (child.value.intersect(entry.value), if is_poor { 0 } else { entry.table_move })
            }
            None => (child.value, 0),
        };
        if value.decides(target) || self.is_beyond_horizon(child.key, target) {
            self.record_child(value.across_move(child.turn), child.mv);
            return;
        }
        let undo = self.game.apply(child.mv);
        self.nodes += 1;
        self.path.push(Frame { parent: self.node, mv: child.mv, undo, turn: child.turn });
        self.longest_line = self.longest_line.max(self.path.len() + 1);
        let (first_child, nodes_before) = (self.pending.len(), self.nodes);
        self.node =
            Node { value, table_move, first_child, nodes_before, ..Node::new(child.key, target) };
        match self.game.solve_ending(target, &mut self.nodes) {
            Some(bound) => {
                self.node.value = value.intersect(Bounds::around(bound, target));
                self.node.best = Bounds::unbounded();
            }
            None => self.expand(),
        }
        if self.is_shared() {
            self.shared.claim(child.key.hash);
        }
    }

    /// Goes back to the parent with the node's `value`.
    #[inline(always)]
    fn ascend(&mut self, value: Bounds) {
        if self.is_shared() {
            self.shared.release(self.node.key.hash);
        }
        if let Some(step) = self.path.pop() {
            self.game.undo(step.mv, step.undo);
            self.node = step.parent;
            if self.is_shared() && self.node.deferrals_left == 0 {
                // Only once a first move has failed are the others likely to be needed.
                self.node.deferrals_left = (self.pending.len() - self.node.first_child) as u16;
            }
            self.record_child(value.across_move(step.turn), step.mv);
        }
    }

    #[inline(always)]
    fn is_shared(&self) -> bool {
        self.shared.is_parallel() && self.path.len() < SHARED_PLIES
    }

    /// Defers `child` to the back of the queue if another thread is searching it.
    #[inline(always)]
    fn defers(&mut self, child: Child<G::Move>) -> bool {
        let defers = self.node.deferrals_left > 1 && self.shared.is_claimed(child.key.hash);
        if defers {
            self.node.deferrals_left -= 1;
            self.pending.insert(self.node.first_child, child);
        }
        defers
    }

    /// Whether a child is at the horizon, or was already searched for `target` as deeply, without a
    /// result.
    #[inline(always)]
    fn is_beyond_horizon(&mut self, key: TableKey, target: Score) -> bool {
        let plies_left = self.horizon - self.path.len() - 1;
        self.met_horizon |= plies_left == 0;
        self.met_horizon
            && (plies_left == 0
                || self
                    .table
                    .probe(key.depth_hash(target))
                    .is_some_and(|entry| usize::from(entry.table_move) >= plies_left))
    }

    #[inline(always)]
    fn store_in_table(&mut self, value: Bounds) {
        let Node { key, target, table_move, nodes_before, .. } = self.node;
        let cost = (self.nodes - nodes_before + 1).ilog2() as u8 + 1;
        self.stores += 1;
        if let Some(guide) = &mut self.guide {
            guide.note_subtree(self.path.len(), self.nodes - nodes_before + 1);
        }
        if value.decides(target) {
            key.write(self.table, Entry { value, table_move, cost });
        } else {
            // This entry claims no bounds, so it is harmless to a position that shares its hash.
            let table_move = (self.horizon - self.path.len()) as u16;
            self.table.store(
                key.depth_hash(target),
                Entry { value: Bounds::unbounded(), table_move, cost },
            );
        }
    }
}

with_best_instructions! {
    fn advance<G: Game>(prover: &mut Prover<'_, G>, pause_at: u64) -> Option<Bounds> {
        loop {
            if prover.pending.len() == prover.node.first_child {
                let value = prover.node.value.intersect(prover.node.best.delayed(1));
                if prover.path.len() == prover.base {
                    return Some(value);
                }
                prover.store_in_table(value);
                prover.ascend(value);
            } else if prover.nodes >= pause_at {
                return None;
            } else if let Some(child) = prover.pending.pop()
                && !prover.defers(child)
            {
                prover.descend(child);
            }
        }
    }
}
