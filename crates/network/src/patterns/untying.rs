//! Gives each place on the board weights of its own.
//!
//! Windows that share a table learn fast, since each learns from all the others. Once they have
//! learned what they have in common, tables of their own can learn what depends on the place.

use std::collections::HashMap;
use std::sync::Arc;

use super::windows::{self, arrangements};
use super::{Encoder, Pages, Patterns, Policy};

/// Windows are told apart by their distance from an edge, up to this many cells.
const REACH: i32 = 4;
/// More rows would not stay in the processor's cache.
const MOST_ROWS: usize = 180_000;

impl Patterns {
    /// The same network with more tables, if more fit in `most_rows`.
    pub fn untied(&self, most_rows: usize) -> Option<Patterns> {
        let (old, board) = (&*self.encoder, &*self.encoder.board);
        let groups: Vec<_> = old.windows.iter().map(|window| sorted(&window.cells)).collect();
        let windows = windows::tie(board, &groups, REACH, most_rows.min(MOST_ROWS));
        let new = Encoder::with_windows(board.clone(), windows).ok()?;
        if new.rows <= old.rows {
            return None;
        }
        let old_tables: HashMap<_, _> =
            old.tables.iter().map(|table| (sorted(old.cells(table)), table)).collect();
        let mut rows = Pages::zeroed(new.rows);
        let widen = |policy: &Policy| Policy {
            cells: Pages::zeroed(new.logits),
            moves: policy.moves.clone(),
        };
        let mut policies = self.policies.as_ref().map(|both| both.each_ref().map(widen));
        let mut next_row = 0;
        for table in &new.tables {
            if table.first_row != next_row {
                continue;
            }
            let cells = new.cells(table);
            let source = old_tables.get(&sorted(cells))?;
            let digit_of = |&cell: &u16| {
                let is_source = |digit: &&super::Digit| {
                    std::ptr::eq(&old.tables[usize::from(digit.window)], *source)
                };
                old.digits(cell.into()).iter().find(is_source).copied()
            };
            let digits: Vec<_> = cells.iter().map(digit_of).collect::<Option<_>>()?;
            next_row += arrangements(board, cells) as u32;
            for row in table.first_row..next_row {
                let (mut rest, mut old_row) = (row - table.first_row, source.first_row);
                for (&cell, digit) in cells.iter().zip(&digits) {
                    let states = board.states(cell.into()) as u32;
                    old_row += rest % states * digit.weight;
                    rest /= states;
                }
                rows[row as usize] = self.rows[old_row as usize];
                for (to, from) in policies.iter_mut().flatten().zip(self.policies.iter().flatten())
                {
                    for (logit, digit) in table.logits(row).zip(&digits) {
                        to.cells[logit] =
                            from.cells[source.logits(old_row).start + usize::from(digit.slot)];
                    }
                }
            }
        }
        Some(Patterns { encoder: Arc::new(new), rows, heads: self.heads, policies })
    }
}

fn sorted(cells: &[u16]) -> Vec<u16> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells
}
