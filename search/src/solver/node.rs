//! What the node loop keeps about a position.

use anyply_game_core::{Score, mix};

use super::solution::Range;
use super::table::{Entry, View};
use crate::toolkit::Turn;

/// Where the table has a position.
#[derive(Clone, Copy)]
pub struct Place {
    pub hash: u64,
    /// The game's settled lead, which the table's margins leave out.
    pub lead: i32,
}

impl Place {
    #[inline(always)]
    pub fn read(self, table: View) -> Option<Entry> {
        let entry = table.probe(self.hash)?;
        Some(Entry { value: entry.value.plus_points(self.lead), ..entry })
    }

    #[inline(always)]
    pub fn write(self, table: View, entry: Entry) {
        table.store(self.hash, Entry { value: entry.value.plus_points(-self.lead), ..entry });
    }

    /// The hash under which the table notes how deep a question was searched without an answer.
    pub fn question(self, target: Score) -> u64 {
        mix(self.hash ^ target.plus_points(-self.lead).raw() as u64)
    }
}

/// A move whose worth is still open.
#[derive(Clone, Copy)]
pub struct Child<M> {
    pub place: Place,
    /// The value of the position after the move, to the side to move there.
    pub value: Range,
    pub priority: i32,
    pub mv: M,
    pub turn: Turn,
}

/// A position that is being searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub place: Place,
    /// The question: is the value at least this?
    pub target: Score,
    /// What was known on entry.
    pub value: Range,
    /// `target` with distances counted from the children, as they are in `found`.
    pub goal: Score,
    /// The value of the choice among the children that are done.
    pub found: Range,
    /// The code of the move to try first.
    pub hint: u16,
    /// How many more children may be put off because another thread has them.
    pub patience: u16,
    /// Where its children start in the list of those waiting.
    pub first_child: usize,
    pub nodes_before: u64,
}

impl Node {
    /// A node of which nothing is known.
    #[inline(always)]
    pub fn new(place: Place, target: Score) -> Node {
        Node {
            place,
            target,
            value: Range::anything(),
            goal: target.delayed(-1),
            found: Range::exactly(-Score::INFINITE),
            hint: 0,
            patience: 0,
            first_child: 0,
            nodes_before: 0,
        }
    }

    /// Takes in what the child behind a move is worth, and tells whether that answers the question.
    #[inline(always)]
    pub fn learn(&mut self, value: Range, move_code: u16) -> bool {
        self.found = self.found.or(value);
        let is_enough = value.lower >= self.goal;
        if is_enough {
            // Nothing is known of the moves that are not tried.
            self.found.upper = Score::INFINITE;
            self.hint = move_code;
        }
        is_enough
    }
}
