//! The state of a node in the prover.

use anyply_game_core::{Score, mix};

use super::solution::Bounds;
use super::table::{Entry, TableView};
use crate::toolkit::TurnChange;

/// A position's key in the transposition table.
#[derive(Clone, Copy)]
pub struct TableKey {
    pub hash: u64,
    /// The game's [settled lead](anyply_game_core::Game::settled_lead), which stored margins leave
    /// out.
    pub lead: i32,
}

impl TableKey {
    #[inline(always)]
    pub fn read(self, table: TableView) -> Option<Entry> {
        let entry = table.probe(self.hash)?;
        Some(Entry { value: entry.value.plus_points(self.lead), ..entry })
    }

    #[inline(always)]
    pub fn write(self, table: TableView, entry: Entry) {
        table.store(self.hash, Entry { value: entry.value.plus_points(-self.lead), ..entry });
    }

    /// The hash under which the table records how deep `target` was searched without a result.
    pub fn depth_hash(self, target: Score) -> u64 {
        mix(self.hash ^ target.plus_points(-self.lead).raw() as u64)
    }
}

/// A move that has yet to be searched.
#[derive(Clone, Copy)]
pub struct Child<M> {
    pub key: TableKey,
    /// The value of the position after the move, to the side to move there.
    pub value: Bounds,
    pub priority: i32,
    pub mv: M,
    pub turn: TurnChange,
}

/// A position that is being searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub key: TableKey,
    /// The null-window threshold: the search decides whether the value is at least this.
    pub target: Score,
    /// The bounds known on entry.
    pub value: Bounds,
    /// `target` with distances counted from the children, as they are in `best`.
    pub child_target: Score,
    /// The maximum of the bounds of the children searched so far.
    pub best: Bounds,
    /// The code of the move to try first.
    pub table_move: u16,
    /// How many more children may be deferred because another thread is searching them.
    pub deferrals_left: u16,
    /// Where its children start in the prover's `pending` list.
    pub first_child: usize,
    pub nodes_before: u64,
}

impl Node {
    /// A node of which nothing is known.
    #[inline(always)]
    pub fn new(key: TableKey, target: Score) -> Node {
        Node {
            key,
            target,
            value: Bounds::unbounded(),
            child_target: target.delayed(-1),
            best: Bounds::exactly(-Score::INFINITE),
            table_move: 0,
            deferrals_left: 0,
            first_child: 0,
            nodes_before: 0,
        }
    }

    /// Records a child's bounds, and returns whether they cause a cutoff.
    #[inline(always)]
    pub fn record_child(&mut self, value: Bounds, move_code: u16) -> bool {
        self.best = self.best.max(value);
        let is_cutoff = value.lower >= self.child_target;
        if is_cutoff {
            // Nothing is known of the moves that are not tried.
            self.best.upper = Score::INFINITE;
            self.table_move = move_code;
        }
        is_cutoff
    }
}
