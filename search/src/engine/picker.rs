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

/// Which quiet moves a node wants, from the most to the fewest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quiets {
    All,
    Checks,
    None,
}

/// One node's moves. They lie in the worker's `ranked` list, above those of its ancestors.
pub struct Picker<M> {
    stage: Stage,
    table_code: Option<u16>,
    /// The table's move, if it was played before anything was generated.
    table_move: Option<M>,
    quiets: Quiets,
    /// Which quiet moves the list still has.
    listed: Quiets,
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
            quiets: Quiets::All,
            listed: Quiets::All,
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
        let quiets = if node.in_check { Quiets::All } else { Quiets::None };
        Picker { quiets, wants_losing, ..Picker::new(worker, node) }
    }

    /// From now on gives no more quiet moves than these.
    #[inline(always)]
    pub fn narrow(&mut self, quiets: Quiets) {
        self.quiets = self.quiets.max(quiets);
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
            self.table_move = decoded
                .filter(|&mv| self.quiets == Quiets::All || tactics.is_noisy(worker.game(), mv));
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::Noisy;
            self.list_noisy_moves(worker);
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
            if self.quiets != Quiets::None {
                self.list_quiet_moves(worker);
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
            (self.stage, self.next) = (Stage::Losing, self.start);
        }
        self.next += 1;
        (self.wants_losing && self.next <= self.losing_end).then(|| worker.ranked[self.next - 1].1)
    }

    #[inline(always)]
    fn list_noisy_moves<G: Game<Move = M>, E: Evaluator<G>, T: Tactics<G>>(
        &self,
        worker: &mut Worker<'_, G, E, T>,
    ) {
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
    fn list_quiet_moves<G: Game<Move = M>, E: Evaluator<G>, T: Tactics<G>>(
        &mut self,
        worker: &mut Worker<'_, G, E, T>,
    ) {
        worker.scratch.clear();
        worker.tactics.quiet_moves(worker.cursor.game(), &mut worker.scratch);
        if self.quiets == Quiets::Checks {
            self.listed = Quiets::Checks;
            worker.scratch.retain(|&mv| worker.tactics.gives_check(worker.cursor.game(), mv));
        }
        let mut ranked = std::mem::take(&mut worker.ranked);
        let ([first_killer, second_killer], history) =
            (worker.frames[worker.ply()].killers, worker.quiet_history());
        self.rank(
            worker.game(),
            &worker.scratch,
            &mut ranked,
            #[inline(always)]
            |mv| {
                let learned = match Some(mv) {
                    mv if mv == first_killer => KILLER_RANKS[0],
                    mv if mv == second_killer => KILLER_RANKS[1],
                    _ => history.of(mv) / HISTORY_SHRINK,
                };
                i32::from(worker.game().priority(mv)) * PRIORITY_STEP + learned
            },
        );
        worker.ranked = ranked;
    }

    #[inline(always)]
    fn keep_checks<G: Game<Move = M>, E: Evaluator<G>, T: Tactics<G>>(
        &mut self,
        worker: &mut Worker<'_, G, E, T>,
    ) {
        self.listed = Quiets::Checks;
        let is_no_check =
            |&mut (_, mv): &mut (i32, M)| !worker.tactics.gives_check(worker.cursor.game(), mv);
        worker.ranked.extract_if(self.next.., is_no_check).for_each(drop);
    }

    /// Adds `moves` to `ranked`. The table's move is left out if it has been played, and comes first
    /// if it has not.
    #[inline(always)]
    fn rank<G: Game<Move = M>>(
        &self,
        game: &G,
        moves: &[M],
        ranked: &mut Vec<(i32, M)>,
        rank: impl Fn(M) -> i32,
    ) {
        let start = ranked.len();
        ranked.extend(moves.iter().map(|&mv| (0, mv)));
        for (place, mv) in &mut ranked[start..] {
            *place = rank(*mv);
        }
        let Some(code) = self.table_code else { return };
        let is_tables = |&mv: &M| {
            self.table_move.map_or_else(|| game.move_code(mv) == code, |played| played == mv)
        };
        match (moves.iter().position(is_tables), self.table_move) {
            (Some(index), Some(_)) => drop(ranked.swap_remove(start + index)),
            (Some(index), None) => ranked[start + index].0 = i32::MAX,
            (None, _) => {}
        }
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
