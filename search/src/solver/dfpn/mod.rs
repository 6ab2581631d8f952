//! Depth-first proof-number search (df-pn): proves or disproves that one side reaches a goal.
//!
//! It always expands a most-proving node. A node stays on the stack until its numbers pass its
//! thresholds, and then goes into the table, so memory is bounded.
//! `leaf.rs` gives a position its first numbers.

mod leaf;
mod numbers;

use anyply_game_core::{AnyEvaluator, Game, Moves, with_best_instructions};

use super::pacer::{Pacer, Task};
use super::shared::SharedState;
use super::table::TableView;
use crate::toolkit::Stopped;
pub use leaf::Goal;
use leaf::Hashes;
pub use numbers::Numbers;

/// A longer line counts as a failure that proves nothing.
const HORIZON: usize = 1_000;
/// A move is left only once it looks this many times as hard as the next: the 1 + ε trick.
const ONE_PLUS_EPSILON: f32 = 1.3;
/// A move that another thread is searching looks this many times as hard.
const CLAIMED: f32 = 3.0;
/// Added to a settled entry's cost, which is a base-2 logarithm, so that the table keeps it longer.
const SETTLED_COST: u8 = 3;

#[derive(Clone, Copy)]
pub struct Child<M> {
    pub mv: M,
    pub numbers: Numbers,
    hashes: Hashes,
    is_new: bool,
    priority: i16,
}

/// A position that is being searched.
struct Frame<G: Game> {
    attacks: bool,
    first_child: usize,
    /// It is left when its mover's number, or the other, reaches these.
    thresholds: (f32, f32),
    nodes_before: u64,
    /// Its place among the children, and how to take its move back.
    arrival: Option<(usize, G::Undo)>,
}

pub struct Dfpn<'a, G: Game> {
    pub goal: Goal,
    pub met_horizon: bool,
    game: G,
    shared: &'a SharedState,
    guide: Option<AnyEvaluator<G>>,
    /// Whether a result holds however its position was reached, unless it says otherwise.
    shares_results: bool,
    /// History cannot draw a line of up to this many plies that repeats no position.
    free_plies: usize,
    /// The positions from the root to the current one.
    line: Vec<Hashes>,
    frames: Vec<Frame<G>>,
    /// The children of every frame.
    children: Vec<Child<G::Move>>,
    /// Whether the last descent has reached a new position. Until it does, thresholds are ignored,
    /// since in a game with cycles the numbers could otherwise rise for ever with no search.
    has_progressed: bool,
    nodes: u64,
    stores: u64,
    moves: Moves<G::Move>,
    replies: Moves<G::Move>,
    logits: Vec<f32>,
}

impl<'a, G: Game> Dfpn<'a, G> {
    /// With `may_share`, transpositions are used wherever the game allows it. A proof then holds
    /// only if [`is_sound`](Self::is_sound) says so.
    pub fn new(task: &Task<'a, G>, goal: Goal, may_share: bool) -> Self {
        let free_plies = match G::HISTORY_MATTERS {
            true => task.game.history_free_plies().filter(|_| may_share && !goal.takes_draw),
            false => Some(u32::MAX),
        };
        let mut search = Dfpn {
            goal,
            met_horizon: false,
            game: task.game.clone(),
            shared: task.shared,
            guide: (task.guides)(),
            shares_results: free_plies.is_some(),
            free_plies: free_plies.unwrap_or(u32::MAX) as usize,
            line: Vec::new(),
            frames: Vec::new(),
            children: Vec::new(),
            has_progressed: true,
            nodes: 0,
            stores: 0,
            moves: Moves::new(),
            replies: Moves::new(),
            logits: Vec::new(),
        };
        search.line.push(search.hashes());
        search
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn shares_results(&self) -> bool {
        self.shares_results
    }

    /// Whether the root's settled `numbers` hold under the real rules. A proof may have joined
    /// lines into one that a move counter would draw. A game that declares no history may still
    /// have a rule for repetitions, or none.
    pub fn is_sound(&self, numbers: Numbers) -> bool {
        match numbers.is_proven() {
            true => usize::from(numbers.plies) <= self.free_plies,
            false => !numbers.is_path_dependent || G::HISTORY_MATTERS && !self.met_horizon,
        }
    }

    /// The moves of the position that was last searched.
    pub fn children(&self) -> &[Child<G::Move>] {
        &self.children
    }

    /// Goes on to the position after `mv`, for the next search.
    pub fn enter(&mut self, mv: G::Move) -> G::Undo {
        let undo = self.game.apply(mv);
        self.line.push(self.hashes());
        undo
    }

    pub fn leave(&mut self, mv: G::Move, undo: G::Undo) {
        self.line.pop();
        self.game.undo(mv, undo);
    }

    /// Searches the current position, which has moves, until it is settled or about `nodes` nodes
    /// are spent. If it is stopped, its children still hold what was found.
    pub fn search(&mut self, nodes: u64, pacer: &mut Pacer) -> Result<Numbers, Stopped> {
        self.nodes = pacer.nodes();
        let end = self.nodes.saturating_add(nodes);
        self.children.clear();
        self.expand((f32::INFINITY, f32::INFINITY), None, pacer.table());
        let mut paused = Ok(());
        while paused.is_ok() && self.nodes < end {
            let is_settled = advance(self, pacer.next_pause().min(end), pacer.table());
            paused = pacer.pause(self.nodes, std::mem::take(&mut self.stores));
            if is_settled {
                break;
            }
        }
        loop {
            let (numbers, ..) = self.combine();
            if !self.ascend(numbers, pacer.table()) {
                return if numbers.is_settled() { Ok(numbers) } else { paused.map(|()| numbers) };
            }
        }
    }

    /// Makes a frame for the current position, and rates its moves.
    #[inline(always)]
    fn expand(
        &mut self,
        thresholds: (f32, f32),
        arrival: Option<(usize, G::Undo)>,
        table: TableView,
    ) {
        let (attacks, first_child) = (self.game.turn() == self.goal.side, self.children.len());
        // At the top, every move is rated, so that the caller can choose the quickest.
        let may_stop = arrival.is_some();
        self.frames.push(Frame {
            attacks,
            first_child,
            thresholds,
            nodes_before: self.nodes,
            arrival,
        });
        self.moves.clear();
        self.game.candidate_moves(&mut self.moves);
        for index in 0..self.moves.len() {
            let mv = self.moves[index];
            let (priority, undo) = (self.game.priority(mv), self.game.apply(mv));
            let hashes = self.hashes();
            let (numbers, is_new) = self.rate(hashes, table);
            self.game.undo(mv, undo);
            self.nodes += 1;
            self.children.push(Child { mv, numbers, hashes, is_new, priority });
            if may_stop && numbers.for_mover(attacks).0 == 0.0 && !numbers.is_path_dependent {
                return;
            }
        }
        self.apply_priors(first_child, attacks);
    }

    /// The numbers of the current position, the place of its most promising child, and the number
    /// at which that child would be clearly worse than the next.
    #[inline(always)]
    fn combine(&self) -> (Numbers, usize, f32) {
        let &Frame { attacks, first_child, .. } = self.frames.last().expect("there is a frame");
        let (mut least, mut sum) = (f32::INFINITY, 0.0);
        let (mut best, mut best_rank, mut second) = (0, (f32::INFINITY, 0), f32::INFINITY);
        for (place, child) in self.children.iter().enumerate().skip(first_child) {
            let (own, other) = child.numbers.for_mover(attacks);
            (least, sum) = (least.min(own), sum + other);
            let is_claimed =
                self.shared.is_parallel() && self.shared.is_claimed(child.hashes.entry);
            let rank = (if is_claimed { own * CLAIMED } else { own }, -i32::from(child.priority));
            second = second.min(rank.0.max(best_rank.0));
            if rank < best_rank {
                (best, best_rank) = (place, rank);
            }
        }
        if least == 0.0 || sum == 0.0 {
            return (settled(&self.children[first_child..], attacks), best, second);
        }
        let numbers = if attacks { Numbers::open(least, sum) } else { Numbers::open(sum, least) };
        (numbers, best, second * ONE_PLUS_EPSILON + 1.0)
    }

    #[inline(always)]
    fn descend(&mut self, numbers: Numbers, place: usize, overtaken_at: f32, table: TableView) {
        let &Frame { attacks, thresholds, .. } = self.frames.last().expect("there is a frame");
        let child = self.children[place];
        let own = overtaken_at.min(thresholds.0);
        let other =
            thresholds.1 - numbers.for_mover(attacks).1 + child.numbers.for_mover(attacks).1;
        let undo = self.game.apply(child.mv);
        self.line.push(child.hashes);
        self.has_progressed = child.is_new;
        if self.shared.is_parallel() {
            self.shared.claim(child.hashes.entry);
        }
        let keeps_turn = (self.game.turn() == self.goal.side) == attacks;
        self.expand(
            if keeps_turn { (own, other) } else { (other, own) },
            Some((place, undo)),
            table,
        );
    }

    /// Stores the current position's `numbers`, and goes back to its parent, if it has one.
    #[inline(always)]
    fn ascend(&mut self, numbers: Numbers, table: TableView) -> bool {
        let frame = self.frames.pop().expect("there is a frame");
        self.store(numbers, self.nodes - frame.nodes_before, table);
        let Some((place, undo)) = frame.arrival else { return false };
        self.children.truncate(frame.first_child);
        let child = &mut self.children[place];
        (child.numbers, child.is_new) = (numbers, false);
        if self.shared.is_parallel() {
            self.shared.release(child.hashes.entry);
        }
        self.has_progressed |= numbers.is_settled();
        self.line.pop();
        self.game.undo(child.mv, undo);
        true
    }

    #[inline(always)]
    fn store(&mut self, mut numbers: Numbers, nodes: u64, table: TableView) {
        let hashes = self.line[self.line.len() - 1];
        let old = table.probe_data(hashes.entry);
        let cost = (nodes + 1).ilog2() as u8 + 1 + SETTLED_COST * u8::from(numbers.is_settled());
        let cost = cost.max(old.map_or(0, super::table::cost_of));
        let old = old.map_or(Numbers::open(1.0, 1.0), Numbers::unpack);
        self.stores += 1;
        if numbers.is_path_dependent {
            table.store_data(hashes.line, numbers.pack(cost));
            // It is likely to fail on other lines too.
            numbers = Numbers { is_path_dependent: true, ..Numbers::open(2.0 * old.proof, 1.0) };
        } else if !numbers.is_settled() {
            numbers.is_path_dependent = old.is_path_dependent;
        }
        if !old.is_settled() || numbers.is_proven() && numbers.plies < old.plies {
            table.store_data(hashes.entry, numbers.pack(cost));
        }
    }
}

/// The numbers of a position that these `children` settle.
fn settled<M>(children: &[Child<M>], attacks: bool) -> Numbers {
    let all = || children.iter().map(|child| child.numbers);
    let plies = all().filter(|child| child.is_proven()).map(|child| child.plies.saturating_add(1));
    let mut failures =
        all().filter(|child| child.is_disproven()).map(|it| it.is_path_dependent).peekable();
    match attacks {
        true => {
            plies.min().map_or_else(|| Numbers::disproven(failures.any(|it| it)), Numbers::proven)
        }
        false if failures.peek().is_some() => Numbers::disproven(failures.all(|it| it)),
        false => Numbers::proven(plies.max().unwrap_or(0)),
    }
}

with_best_instructions! {
    /// Searches until the node count reaches `pause_at`, and returns whether the top is settled.
    fn advance<G: Game>(search: &mut Dfpn<'_, G>, pause_at: u64, table: TableView<'_>) -> bool {
        loop {
            let (numbers, best, overtaken_at) = search.combine();
            let frame = search.frames.last().expect("there is a frame");
            let (own, other) = numbers.for_mover(frame.attacks);
            let is_over = own >= frame.thresholds.0 || other >= frame.thresholds.1;
            if numbers.is_settled() && frame.arrival.is_none() {
                return true;
            } else if numbers.is_settled() || is_over && search.has_progressed {
                search.ascend(numbers, table);
            } else if search.nodes >= pause_at {
                return false;
            } else {
                search.descend(numbers, best, overtaken_at, table);
            }
        }
    }
}
