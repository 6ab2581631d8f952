//! Staged move ordering. Most nodes are refuted by their first move or two, so each kind of move is
//! generated only when the kinds before it have run out.

use anyply_game_core::{Evaluator, Game, Tactics};

use super::node::Node;
use super::worker::Worker;

/// A quiet move's rank is its priority times this, so that the game's hints outrank all else.
const PRIORITY_STEP: i32 = 1 << 15;
/// The ranks of the killers, above any history.
const KILLER_RANKS: [i32; 2] = [PRIORITY_STEP / 2 - 1, PRIORITY_STEP / 2 - 2];
/// Three histories are summed, and must stay below the killers.
const HISTORY_SHRINK: i32 = 4;
/// How many points of capture history make up for one of priority.
const NOISY_PRIORITY_STEP: i32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListNoisy,
    /// Noisy moves that do not lose the exchange.
    Noisy,
    Quiet,
    /// The noisy moves that were put off.
    Losing,
}

/// One node's moves. They lie in the worker's `ranked` list, above those of its ancestors.
pub struct Picker<M> {
    stage: Stage,
    table_code: Option<u16>,
    /// The table's move, if it was played before anything was generated.
    table_move: Option<M>,
    wants_quiet: bool,
    wants_losing: bool,
    start: usize,
    /// The moves that were put off lie from `start` to here.
    losing_end: usize,
    next: usize,
}

impl<M: Copy + Eq> Picker<M> {
    /// Every legal move.
    #[inline(always)]
    pub fn new<G: Game<Move = M>, E, T>(worker: &Worker<'_, G, E, T>, node: &Node<M>) -> Self {
        let start = worker.ranked.len();
        Picker {
            stage: Stage::TableMove,
            table_code: node.entry.and_then(|entry| entry.code),
            table_move: None,
            wants_quiet: true,
            wants_losing: true,
            start,
            losing_end: start,
            next: start,
        }
    }

    /// The noisy moves that do not lose the exchange, or every move when in check.
    #[inline(always)]
    pub fn past_horizon<G: Game<Move = M>, E, T>(
        worker: &Worker<'_, G, E, T>,
        node: &Node<M>,
    ) -> Self {
        let wants_losing = node.in_check || !worker.params.exchange_pruning;
        Picker { wants_quiet: node.in_check, wants_losing, ..Picker::new(worker, node) }
    }

    #[inline(always)]
    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    /// Gives the node's part of the list back, and passes `result` on.
    #[inline(always)]
    pub fn finish<G: Game<Move = M>, E, T, R>(
        self,
        worker: &mut Worker<'_, G, E, T>,
        result: R,
    ) -> R {
        worker.ranked.truncate(self.start);
        result
    }

    #[inline(always)]
    pub fn next<G: Game<Move = M>, E: Evaluator<G>, T: Tactics<G>>(
        &mut self,
        worker: &mut Worker<'_, G, E, T>,
    ) -> Option<M> {
        let tactics = worker.tactics;
        if self.stage == Stage::TableMove {
            self.stage = Stage::ListNoisy;
            let decoded = self.table_code.and_then(|code| tactics.decode(worker.game(), code));
            self.table_move =
                decoded.filter(|&mv| self.wants_quiet || tactics.is_noisy(worker.game(), mv));
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::Noisy;
            worker.scratch.clear();
            tactics.noisy_moves(worker.cursor.game(), &mut worker.scratch);
            self.rank(worker, |worker, mv| {
                i32::from(worker.game().priority(mv)) * NOISY_PRIORITY_STEP
                    + worker.capture_history(mv)
            });
        }
        if self.stage == Stage::Noisy {
            while let Some(mv) = self.take_best(&mut worker.ranked) {
                if tactics.exchange_reaches(worker.game(), mv, 0) {
                    return Some(mv);
                }
                worker.ranked[self.losing_end].1 = mv;
                self.losing_end += 1;
            }
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                self.list_quiet_moves(worker);
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet
                && let Some(mv) = self.take_best(&mut worker.ranked)
            {
                return Some(mv);
            }
            (self.stage, self.next) = (Stage::Losing, self.start);
        }
        self.next += 1;
        (self.wants_losing && self.next <= self.losing_end).then(|| worker.ranked[self.next - 1].1)
    }

    #[inline(always)]
    fn list_quiet_moves<G: Game<Move = M>, E: Evaluator<G>, T: Tactics<G>>(
        &self,
        worker: &mut Worker<'_, G, E, T>,
    ) {
        worker.scratch.clear();
        worker.tactics.quiet_moves(worker.cursor.game(), &mut worker.scratch);
        let [first_killer, second_killer] = worker.frames[worker.ply()].killers;
        self.rank(worker, |worker, mv| {
            let learned = match Some(mv) {
                mv if mv == first_killer => KILLER_RANKS[0],
                mv if mv == second_killer => KILLER_RANKS[1],
                _ => worker.quiet_history(mv) / HISTORY_SHRINK,
            };
            i32::from(worker.game().priority(mv)) * PRIORITY_STEP + learned
        });
    }

    /// Moves the worker's scratch list to its ranked one. The table's move is left out if it has
    /// been played, and comes first if it has not.
    #[inline(always)]
    fn rank<G: Game<Move = M>, E: Evaluator<G>, T: Tactics<G>>(
        &self,
        worker: &mut Worker<'_, G, E, T>,
        rank: impl Fn(&Worker<'_, G, E, T>, M) -> i32,
    ) {
        let awaited = self.table_code.filter(|_| self.table_move.is_none());
        let mut ranked = std::mem::take(&mut worker.ranked);
        for &mv in worker.scratch.iter() {
            if Some(mv) != self.table_move {
                let is_awaited = awaited.is_some_and(|code| code == worker.game().move_code(mv));
                ranked.push((if is_awaited { i32::MAX } else { rank(worker, mv) }, mv));
            }
        }
        worker.ranked = ranked;
    }

    /// One step of a selection sort, since the rest of the order is seldom needed.
    #[inline(always)]
    fn take_best(&mut self, ranked: &mut [(i32, M)]) -> Option<M> {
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
