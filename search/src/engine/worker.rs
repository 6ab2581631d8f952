//! One search thread's state, and what all threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyply_game_core::{Evaluator, Game, Moves, Score, Side, Tablebase, Tactics};

use super::history_tables::{Context, History, Played};
use super::params::Params;
use crate::toolkit::{AppliedMove, Budget, Cursor, Stopped, Table};
use crate::{Counts, Limits};

/// The greatest ply, extensions included.
pub const MAX_PLY: usize = 240;
/// A line is forcing while its [quietness](super::forcing) is less than this.
pub const NOT_FORCING: u8 = 9;
/// Margins in a game that names no unit are in hundredths of this.
const DEFAULT_UNIT: i32 = 100;

pub struct Shared<'a, G: Game> {
    pub table: &'a Table,
    pub tablebase: Option<&'a dyn Tablebase<G>>,
    pub tablebase_hits: AtomicU64,
    nodes: AtomicU64,
}

impl<'a, G: Game> Shared<'a, G> {
    pub fn new(table: &'a Table, tablebase: Option<&'a dyn Tablebase<G>>) -> Self {
        Shared { table, tablebase, tablebase_hits: 0.into(), nodes: 0.into() }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// One ply's entry in the search stack.
pub struct Frame<M> {
    /// The principal variation from this ply. Only PV nodes keep it.
    pub line: Vec<M>,
    pub killers: [Option<M>; 2],
    /// The static evaluation and the side that it is for.
    pub static_eval: Option<(Side, Score)>,
    pub context: Context,
    /// The move that is being searched; `None` for a null move. Only a search that has a use for
    /// it keeps it.
    pub played: Option<Played>,
    /// The plies by which that move is reduced.
    pub reduction: i32,
    /// How many nodes at this ply have failed high, below the same grandparent.
    pub cutoffs: u32,
    /// How many moves were searched before the one that is being searched.
    pub moves_searched: i32,
    /// How far the line to here is from a forcing one.
    pub quietness: u8,
}

pub struct Worker<'a, G: Game, E, T> {
    pub cursor: Cursor<G, E>,
    pub tactics: &'a T,
    pub params: Params,
    pub history: &'a mut History,
    pub table: &'a Table,
    pub shared: &'a Shared<'a, G>,
    pub budget: Budget,
    pub frames: Vec<Frame<G::Move>>,
    /// The ranked moves of every node on the current line, as a stack.
    pub ranked: Vec<(i32, G::Move)>,
    /// The moves that each of those nodes has searched without a cutoff, as a stack.
    pub tried: Vec<G::Move>,
    pub scratch: Moves<G::Move>,
    pub root_depth: i32,
    /// The side to move at the root.
    pub attacker: Side,
    pub longest_line: u32,
    /// Null moves are off before this ply, while one is being verified.
    pub first_null_ply: usize,
    /// Counts every evaluation, pruning decision and other heuristic result. A search that adds
    /// none has found the exact value.
    pub heuristic_uses: u64,
    /// Whether nodes first try every move for [a win](Self::winning_move).
    pub looks_for_wins: bool,
    pub counts: Counts,
    nodes_shared: u64,
}

impl<'a, G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'a, G, E, T> {
    pub fn new(
        game: &G,
        evaluator: E,
        tactics: &'a T,
        params: &Params,
        history: &'a mut History,
        shared: &'a Shared<'a, G>,
        limits: &Limits,
    ) -> Self {
        let frame = |_| Frame {
            line: Vec::new(),
            killers: [None; 2],
            static_eval: None,
            context: Context::default(),
            played: None,
            reduction: 0,
            cutoffs: 0,
            moves_searched: 0,
            quietness: NOT_FORCING,
        };
        Worker {
            cursor: Cursor::new(game, evaluator),
            tactics,
            params: params.clone(),
            history,
            table: shared.table,
            shared,
            budget: Budget::new(limits),
            frames: (0..MAX_PLY + 3).map(frame).collect(),
            ranked: Vec::new(),
            tried: Vec::new(),
            scratch: Moves::new(),
            root_depth: 0,
            attacker: game.turn(),
            longest_line: 0,
            first_null_ply: 0,
            heuristic_uses: 0,
            looks_for_wins: false,
            counts: Counts::default(),
            nodes_shared: 0,
        }
    }

    #[inline(always)]
    pub fn game(&self) -> &G {
        self.cursor.game()
    }

    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.cursor.ply() as usize
    }

    /// Converts `hundredths` of the game's unit to the evaluator's scale.
    #[inline(always)]
    pub fn margin(&self, hundredths: i32) -> i32 {
        (i64::from(hundredths) * i64::from(self.tactics.unit().unwrap_or(DEFAULT_UNIT)) / 100)
            as i32
    }

    /// The reverse of [`margin`](Self::margin).
    #[inline(always)]
    pub fn hundredths(&self, points: i32) -> i32 {
        points * 100 / self.margin(100).max(1)
    }

    /// Whether the game allows pruning by the static evaluation.
    #[inline(always)]
    pub fn uses_static_eval(&self) -> bool {
        T::SELECTIVE && self.tactics.unit().is_some()
    }

    /// Prefetches the table's entry for the position after `mv`, if the game can predict its key.
    #[inline(always)]
    pub fn prefetch_after(&self, mv: G::Move) {
        if let Some(key) = self.tactics.likely_key(self.game(), mv) {
            self.table.prefetch(key);
        }
    }

    /// The frame of the current position.
    #[inline(always)]
    pub fn frame(&mut self) -> &mut Frame<G::Move> {
        &mut self.frames[self.cursor.ply() as usize]
    }

    /// The frame of the position this many plies before the current one.
    #[inline(always)]
    pub fn frame_before(&self, plies: usize) -> Option<&Frame<G::Move>> {
        self.frames.get(self.ply().wrapping_sub(plies))
    }

    /// Applies `mv`, unless a limit has been reached. Give the result to the cursor's `undo`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply(&mut self, mv: G::Move) -> Result<AppliedMove<G>, Stopped> {
        self.check_limits()?;
        if T::SELECTIVE || T::SLOTS > 1 {
            let played = self.played(mv);
            let frame = self.frame();
            (frame.played, frame.reduction) = (Some(played), 0);
        }
        Ok(self.cursor.apply(mv))
    }

    #[inline(always)]
    pub fn check_limits(&mut self) -> Result<(), Stopped> {
        if self.budget.is_due(self.cursor.nodes()) && self.poll() { Err(Stopped) } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> bool {
        let all_nodes = self.share_nodes();
        self.budget.poll(self.cursor.nodes(), all_nodes)
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub fn share_nodes(&mut self) -> u64 {
        let new =
            self.cursor.nodes() - std::mem::replace(&mut self.nodes_shared, self.cursor.nodes());
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// Clears the principal variation at this ply.
    #[inline(always)]
    pub fn clear_pv(&mut self, is_pv: bool) {
        if is_pv {
            let ply = self.ply();
            self.frames[ply].line.clear();
            self.longest_line = self.longest_line.max(ply as u32);
        }
    }

    /// Sets the principal variation to `mv` followed by that of the child just searched.
    pub fn update_pv(&mut self, mv: G::Move) {
        let ply = self.ply();
        if let [here, child, ..] = &mut self.frames[ply..] {
            here.line.clear();
            here.line.push(mv);
            here.line.extend_from_slice(&child.line);
        }
    }
}
