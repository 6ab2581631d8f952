//! The node loop: proves whether a move is worth at least a target.
//!
//! It is alpha-beta with a null window, except that a node yields a [`Range`], which is true
//! whatever was cut short below it. The stack is a list and not recursion, so that no game can
//! overflow it and the caller can pause a proof.

use anyply_game_core::{Game, Moves, Outcome, Score, mix, with_best_instructions};

use super::crew::Crew;
use super::node::{Child, Node, Place};
use super::solution::Range;
use super::table::{Entry, View};
use crate::toolkit::Turn;

/// Threads share out the work only this near the root, where a subtree is worth the traffic.
const SHARED_PLIES: usize = 20;

/// A move that has been applied, and the node that it left.
struct Step<G: Game> {
    parent: Node,
    mv: G::Move,
    undo: G::Undo,
    turn: Turn,
}

/// One thread's proof in progress.
pub struct Prover<'a, G: Game> {
    pub table: View<'a>,
    /// The longest line allowed.
    pub horizon: usize,
    /// Whether some line has been cut short by the horizon.
    pub met_horizon: bool,
    /// Whether a game has ended in a position that had been passed on the way.
    pub saw_history: bool,
    /// Whether a game has ended with a margin, so that none will end in a plain win.
    pub saw_margin: bool,
    pub longest_line: usize,
    pub nodes: u64,
    pub stores: u64,
    crew: &'a Crew,
    /// Whether the table tells positions apart by the whole line that led to them.
    by_line: bool,
    game: G,
    node: Node,
    path: Vec<Step<G>>,
    /// The children still to try of every node on the path, each node's best last.
    waiting: Vec<Child<G::Move>>,
    moves: Moves<G::Move>,
}

impl<'a, G: Game> Prover<'a, G> {
    pub fn new(root: &G, table: View<'a>, crew: &'a Crew, by_line: bool) -> Self {
        let node = Node::new(Place { hash: mix(root.symmetric_key()), lead: 0 }, Score::DRAW);
        Prover {
            table,
            horizon: 0,
            met_horizon: false,
            saw_history: false,
            saw_margin: false,
            longest_line: 0,
            nodes: 0,
            stores: 0,
            crew,
            by_line,
            game: root.clone(),
            node,
            path: Vec::new(),
            waiting: Vec::new(),
            moves: Moves::new(),
        }
    }

    /// Drops any proof in progress, and asks whether `mv` at the root is worth `target`.
    pub fn ask(&mut self, mv: G::Move, target: Score) {
        self.retreat_to(0);
        self.node = Node::new(self.node.place, target);
        self.waiting.clear();
        self.longest_line = self.longest_line.max(1);
        self.look_at(mv, 0);
    }

    /// Works on until the question is answered, or the count of nodes reaches `pause_at`.
    pub fn advance(&mut self, pause_at: u64) -> Option<Range> {
        advance(self, pause_at)
    }

    /// Leaves the first position on the path that another thread has settled meanwhile.
    pub fn catch_up(&mut self) {
        let settled =
            self.path.iter().enumerate().take(SHARED_PLIES).skip(1).find_map(|(ply, step)| {
                let value = step.parent.place.read(self.table)?.value;
                value.settles(step.parent.target).then_some((ply, value))
            });
        if let Some((ply, value)) = settled {
            self.retreat_to(ply);
            self.waiting.truncate(self.node.first_child);
            self.ascend(value);
        }
    }

    fn retreat_to(&mut self, ply: usize) {
        while self.path.len() > ply {
            self.ascend(Range::anything());
        }
    }

    /// Takes in a child's value. If that answers the question, the other children are dropped.
    #[inline(always)]
    fn learn(&mut self, value: Range, mv: G::Move) -> bool {
        let is_answered = self.node.learn(value, self.game.move_code(mv));
        if is_answered {
            self.waiting.truncate(self.node.first_child);
        }
        is_answered
    }

    /// Lists the node's children. Each gets a cheap look first, by the game's bounds and then in
    /// the table, since any one of them may answer the question with no search at all.
    #[inline(always)]
    fn expand(&mut self) {
        self.moves.clear();
        self.game.candidate_moves(&mut self.moves);
        for index in 0..self.moves.len() {
            let mv = self.moves[index];
            if self.look_at(mv, self.game.priority(mv).into()) {
                return;
            }
        }
        if self.moves.is_empty() {
            // As in every search, a game without moves or a result is drawn.
            self.node.found = Range::exactly(Score::DRAW);
        }
        let first = self.node.first_child;
        let mut kept = first;
        for index in first..self.waiting.len() {
            let mut child = self.waiting[index];
            if let Some(entry) = child.place.read(self.table) {
                child.value = child.value.and(entry.value);
                if child.value.across(child.turn).settles(self.node.goal) {
                    if self.learn(child.value.across(child.turn), child.mv) {
                        return;
                    }
                    continue;
                }
            }
            if self.game.move_code(child.mv) == self.node.hint && self.node.hint != 0 {
                child.priority = i32::MAX;
            }
            // An insertion sort, in the places of the children already dealt with.
            let mut slot = kept;
            while slot > first && self.waiting[slot - 1].priority >= child.priority {
                self.waiting[slot] = self.waiting[slot - 1];
                slot -= 1;
            }
            self.waiting[slot] = child;
            kept += 1;
        }
        self.waiting.truncate(kept);
    }

    /// Asks the game about the position after `mv`, and puts it on the list unless that settles
    /// it. Tells whether the node's question is answered.
    #[inline(always)]
    fn look_at(&mut self, mv: G::Move, priority: i32) -> bool {
        let mover = self.game.turn();
        let undo = self.game.apply(mv);
        self.nodes += 1;
        let turn = Turn::between(mover, &self.game);
        let value = match self.game.outcome() {
            Some(outcome) => self.final_value(outcome),
            None => {
                let (lower, upper) = self.game.bounds();
                Range { lower, upper }
            }
        };
        if value.across(turn).settles(self.node.goal) {
            self.game.undo(mv, undo);
            return self.learn(value.across(turn), mv);
        }
        let place = Place { hash: self.hash(), lead: self.game.settled_lead() };
        self.game.undo(mv, undo);
        self.table.prefetch(place.hash);
        self.waiting.push(Child { place, value, priority, mv, turn });
        false
    }

    /// The hash of the position, which is a child of the node.
    #[inline(always)]
    fn hash(&self) -> u64 {
        if self.by_line {
            mix(mix(self.node.place.hash) ^ self.game.key())
        } else {
            mix(self.game.symmetric_key())
        }
    }

    #[inline(always)]
    fn final_value(&mut self, outcome: Outcome) -> Range {
        self.saw_margin |= matches!(outcome, Outcome::Margin(_));
        if !self.by_line {
            let hash = self.hash();
            self.saw_history |= self.path.iter().any(|step| step.parent.place.hash == hash);
        }
        Range::exactly(Score::of(outcome, self.game.turn(), 0))
    }

    /// Makes `child` the node, unless the table or the horizon says that there is no point.
    #[inline(always)]
    fn descend(&mut self, child: Child<G::Move>) {
        let goal = self.node.goal;
        let (_, target) = child.turn.window(goal.offset(-1), goal);
        // The search of an elder sibling may have come by here.
        let (value, hint) = match child.place.read(self.table) {
            Some(entry) => (child.value.and(entry.value), entry.hint),
            None => (child.value, 0),
        };
        if value.settles(target) || self.is_out_of_reach(child.place, target) {
            self.learn(value.across(child.turn), child.mv);
            return;
        }
        let undo = self.game.apply(child.mv);
        self.nodes += 1;
        self.path.push(Step { parent: self.node, mv: child.mv, undo, turn: child.turn });
        self.longest_line = self.longest_line.max(self.path.len() + 1);
        let (first_child, nodes_before) = (self.waiting.len(), self.nodes);
        self.node =
            Node { value, hint, first_child, nodes_before, ..Node::new(child.place, target) };
        self.expand();
        if self.is_shared() {
            self.crew.claim(child.place.hash);
        }
    }

    /// Goes back to the parent with the node's `value`.
    #[inline(always)]
    fn ascend(&mut self, value: Range) {
        if self.is_shared() {
            self.crew.release(self.node.place.hash);
        }
        if let Some(step) = self.path.pop() {
            self.game.undo(step.mv, step.undo);
            self.node = step.parent;
            if self.is_shared() && self.node.patience == 0 {
                // Only once a first move has failed are the others likely to be needed.
                self.node.patience = (self.waiting.len() - self.node.first_child) as u16;
            }
            self.learn(value.across(step.turn), step.mv);
        }
    }

    #[inline(always)]
    fn is_shared(&self) -> bool {
        self.crew.is_several() && self.path.len() < SHARED_PLIES
    }

    /// Sends `child` to the back of the queue if another thread is inside it.
    #[inline(always)]
    fn puts_off(&mut self, child: Child<G::Move>) -> bool {
        let puts_off = self.node.patience > 1 && self.crew.is_claimed(child.place.hash);
        if puts_off {
            self.node.patience -= 1;
            self.waiting.insert(self.node.first_child, child);
        }
        puts_off
    }

    /// Whether a child lies on the horizon, or has been asked this in vain with as many plies left.
    #[inline(always)]
    fn is_out_of_reach(&mut self, place: Place, target: Score) -> bool {
        let plies_left = self.horizon - self.path.len() - 1;
        self.met_horizon |= plies_left == 0;
        self.met_horizon
            && (plies_left == 0
                || self
                    .table
                    .probe(place.question(target))
                    .is_some_and(|vain| usize::from(vain.hint) >= plies_left))
    }

    #[inline(always)]
    fn remember(&mut self, value: Range) {
        let Node { place, target, hint, nodes_before, .. } = self.node;
        let cost = (self.nodes - nodes_before + 1).ilog2() as u8 + 1;
        self.stores += 1;
        if value.settles(target) {
            place.write(self.table, Entry { value, hint, cost });
        } else {
            // This entry claims no bounds, so it is harmless to a position that shares its hash.
            let hint = (self.horizon - self.path.len()) as u16;
            self.table
                .store(place.question(target), Entry { value: Range::anything(), hint, cost });
        }
    }
}

with_best_instructions! {
    fn advance<G: Game>(prover: &mut Prover<'_, G>, pause_at: u64) -> Option<Range> {
        loop {
            if prover.waiting.len() == prover.node.first_child {
                let value = prover.node.value.and(prover.node.found.delayed());
                if prover.path.is_empty() {
                    return Some(value);
                }
                prover.remember(value);
                prover.ascend(value);
            } else if prover.nodes >= pause_at {
                return None;
            } else if let Some(child) = prover.waiting.pop()
                && !prover.puts_off(child)
            {
                prover.descend(child);
            }
        }
    }
}
