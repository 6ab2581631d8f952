//! Staged move generation and ordering. Most nodes cut off on their first move or two, so each
//! stage is generated only when those before it have run out.

use std::marker::PhantomData;

use anyply_game_core::{Evaluator, Game, Tactics};

use super::node_state::Node;
use super::worker::Worker;

/// A quiet move's rank is its priority times this, so that the game's hints outrank all else.
const PRIORITY_STEP: i32 = 1 << 15;
/// Without continuation history, the ranks of the killers, above any history.
const KILLER_RANKS: [i32; 2] = [PRIORITY_STEP / 2 - 1, PRIORITY_STEP / 2 - 2];
/// A move's histories lose this many bits, to stay below the game's hints.
const HISTORY_SHIFT: i32 = 3;
/// One point of priority is worth this many of capture history.
const NOISY_PRIORITY_STEP: i32 = 64;
/// Before the quiet moves come the noisy ones that lose up to this many hundredths of the unit, and
/// one more for every so much capture history.
const TOLERATED_LOSS: i32 = 46;
const HISTORY_PER_TOLERATED_POINT: i32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    /// Noisy moves that do not lose the exchange.
    GoodNoisy,
    Quiet,
    /// The noisy moves that lose the exchange, which were deferred.
    BadNoisy,
}

/// Which quiet moves a node wants, from the most to the fewest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quiets {
    All,
    Checks,
    None,
}

/// Yields one node's moves in order. They are stored in the worker's `ranked` list, after those of
/// the node's ancestors.
pub struct MovePicker<G: Game, E, T> {
    stage: Stage,
    table_code: Option<u16>,
    /// The table's move, if it was played before anything was generated.
    table_move: Option<G::Move>,
    quiets: Quiets,
    /// Which quiet moves the list still has.
    listed: Quiets,
    wants_bad_noisy: bool,
    /// What a good noisy move gains at least.
    least_gain: i32,
    start: usize,
    /// The deferred bad noisy moves lie from `start` to here.
    bad_noisy_end: usize,
    next: usize,
    worker: PhantomData<(E, T)>,
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> MovePicker<G, E, T> {
    /// Every legal move.
    #[inline(always)]
    pub fn new(worker: &Worker<'_, G, E, T>, node: &Node<G::Move>) -> Self {
        let start = worker.ranked.len();
        MovePicker {
            stage: Stage::TableMove,
            table_code: node.entry.and_then(|entry| entry.code),
            table_move: None,
            quiets: Quiets::All,
            listed: Quiets::All,
            wants_bad_noisy: true,
            least_gain: 0,
            start,
            bad_noisy_end: start,
            next: start,
            worker: PhantomData,
        }
    }

    /// The noisy moves that do not lose the exchange, or every move when in check.
    #[inline(always)]
    pub fn for_quiescence(worker: &Worker<'_, G, E, T>, node: &Node<G::Move>) -> Self {
        let wants_bad_noisy = node.in_check || !worker.params.exchange_pruning;
        let quiets = if node.in_check { Quiets::All } else { Quiets::None };
        MovePicker { quiets, wants_bad_noisy, ..MovePicker::new(worker, node) }
    }

    /// The table's move if it is noisy, and the noisy moves that gain at least `least_gain`.
    #[inline(always)]
    pub fn for_gains(worker: &Worker<'_, G, E, T>, node: &Node<G::Move>, least_gain: i32) -> Self {
        MovePicker {
            quiets: Quiets::None,
            wants_bad_noisy: false,
            least_gain,
            ..MovePicker::new(worker, node)
        }
    }

    /// Restricts the quiet moves that are still to come to `quiets`.
    #[inline(always)]
    pub fn narrow(&mut self, quiets: Quiets) {
        self.quiets = self.quiets.max(quiets);
    }

    /// Frees the node's part of the move list, and returns `result`.
    #[inline(always)]
    pub fn finish<R>(self, worker: &mut Worker<'_, G, E, T>, result: R) -> R {
        worker.ranked.truncate(self.start);
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next(&mut self, worker: &mut Worker<'_, G, E, T>) -> Option<G::Move> {
        let tactics = worker.tactics;
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateNoisy;
            let decoded = self.table_code.and_then(|code| tactics.decode(worker.game(), code));
            self.table_move = decoded
                .filter(|&mv| self.quiets == Quiets::All || tactics.is_noisy(worker.game(), mv));
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate_noisy_moves(worker);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best(&mut worker.ranked) {
                if tactics.exchange_reaches(worker.game(), mv, self.least_gain_of(worker, mv)) {
                    return Some(mv);
                }
                worker.ranked[self.bad_noisy_end].1 = mv;
                self.bad_noisy_end += 1;
            }
            self.stage = Stage::Quiet;
            if self.quiets != Quiets::None {
                self.generate_quiet_moves(worker);
            }
        }
        if self.stage == Stage::Quiet {
            if (self.quiets, self.listed) == (Quiets::Checks, Quiets::All) {
                self.keep_checks(worker);
            }
            if self.quiets != Quiets::None
                && let Some(mv) = self.take_best(&mut worker.ranked)
            {
                return Some(mv);
            }
            (self.stage, self.next) = (Stage::BadNoisy, self.start);
        }
        self.next += 1;
        (self.wants_bad_noisy && self.next <= self.bad_noisy_end)
            .then(|| worker.ranked[self.next - 1].1)
    }

    /// What `mv` must gain to be a good noisy move. Where that only orders it, its history counts.
    #[inline(always)]
    fn least_gain_of(&self, worker: &Worker<'_, G, E, T>, mv: G::Move) -> i32 {
        if !self.wants_bad_noisy || !worker.uses_static_eval() {
            return self.least_gain;
        }
        -worker.margin(TOLERATED_LOSS + worker.capture_history(mv) / HISTORY_PER_TOLERATED_POINT)
    }

    #[inline(always)]
    fn generate_noisy_moves(&self, worker: &mut Worker<'_, G, E, T>) {
        worker.scratch.clear();
        worker.tactics.noisy_moves(worker.cursor.game(), &mut worker.scratch);
        let mut ranked = std::mem::take(&mut worker.ranked);
        self.rank(
            worker.game(),
            &worker.scratch,
            &mut ranked,
            #[inline(always)]
            |mv| {
                i32::from(worker.game().priority(mv)) * NOISY_PRIORITY_STEP
                    + worker.capture_history(mv)
            },
        );
        worker.ranked = ranked;
    }

    #[inline(always)]
    fn generate_quiet_moves(&self, worker: &mut Worker<'_, G, E, T>) {
        worker.scratch.clear();
        worker.tactics.quiet_moves(worker.cursor.game(), &mut worker.scratch);
        let mut ranked = std::mem::take(&mut worker.ranked);
        let ([first_killer, second_killer], history) =
            (worker.frames[worker.ply()].killers, worker.quiet_history());
        let killer_history = worker.params.killer_history;
        self.rank(
            worker.game(),
            &worker.scratch,
            &mut ranked,
            #[inline(always)]
            |mv| {
                let learned = match Some(mv) {
                    it if T::SLOTS > 1 => {
                        let bonus = if it == first_killer { killer_history } else { 0 };
                        (history.of(mv) + bonus) >> HISTORY_SHIFT
                    }
                    it if it == first_killer => KILLER_RANKS[0],
                    it if it == second_killer => KILLER_RANKS[1],
                    _ => history.of(mv) / (1 << HISTORY_SHIFT),
                };
                i32::from(worker.game().priority(mv)) * PRIORITY_STEP + learned
            },
        );
        worker.ranked = ranked;
    }

    #[inline(always)]
    fn keep_checks(&mut self, worker: &mut Worker<'_, G, E, T>) {
        self.listed = Quiets::Checks;
        let is_no_check = |&mut (_, mv): &mut (i32, G::Move)| {
            !worker.tactics.gives_check(worker.cursor.game(), mv)
        };
        worker.ranked.extract_if(self.next.., is_no_check).for_each(drop);
    }

    /// Adds `moves` to `ranked`. The table's move is left out if it has been played, and comes first
    /// if it has not.
    #[inline(always)]
    fn rank(
        &self,
        game: &G,
        moves: &[G::Move],
        ranked: &mut Vec<(i32, G::Move)>,
        rank: impl Fn(G::Move) -> i32,
    ) {
        let start = ranked.len();
        ranked.extend(moves.iter().map(|&mv| (0, mv)));
        for (slot, mv) in &mut ranked[start..] {
            *slot = rank(*mv);
        }
        let Some(code) = self.table_code else { return };
        let is_table_move = |&mv: &G::Move| {
            self.table_move.map_or_else(|| game.move_code(mv) == code, |played| played == mv)
        };
        match (moves.iter().position(is_table_move), self.table_move) {
            (Some(index), Some(_)) => drop(ranked.swap_remove(start + index)),
            (Some(index), None) => ranked[start + index].0 = i32::MAX,
            (None, _) => {}
        }
    }

    /// One step of a selection sort, since the rest of the order is seldom needed.
    #[inline(always)]
    fn take_best(&mut self, ranked: &mut [(i32, G::Move)]) -> Option<G::Move> {
        let rest = ranked.get_mut(self.next..).filter(|rest| !rest.is_empty())?;
        // With the index in the low half, the search for the highest rank needs no branch.
        let keys = rest
            .iter()
            .enumerate()
            .map(|(index, &(rank, _))| i64::from(rank) << 32 | i64::from(!(index as u32)));
        let best = !(keys.fold(i64::MIN, i64::max) as u32) as usize;
        let mv = rest[best].1;
        rest[best] = rest[0];
        self.next += 1;
        Some(mv)
    }
}
