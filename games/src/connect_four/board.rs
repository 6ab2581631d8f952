//! Reads a position from its board, by finding moves that lead there.

use std::collections::HashSet;

use anyply_game_core::{InputError, text};

use super::ConnectFour;

/// More than a board of 7 by 6 has, and few enough to refuse a wide one quickly.
const MOST_DEAD_ENDS: usize = 1_000_000;
const SEPARATORS: &str = "/|,;[]()\"'";

impl ConnectFour {
    /// The columns played to reach a board, or `None` if `text` is not meant as one.
    ///
    /// Its rows run from the top. A cell is `r`, `x` or `1`; `y`, `o` or `2`; or `.` or `0`.
    pub(super) fn read_board(&self, text: &str) -> Option<Result<Vec<u8>, InputError>> {
        let cells = |text: &str| -> Option<Vec<Option<usize>>> {
            let signs = text.chars().filter(|&c| !c.is_whitespace() && !SEPARATORS.contains(c));
            let cell = |sign: char| match sign.to_ascii_lowercase() {
                'r' | 'x' | '1' => Some(Some(0)),
                'y' | 'o' | '2' => Some(Some(1)),
                '.' | '-' | '_' | '0' => Some(None),
                _ => None,
            };
            signs.map(cell).collect()
        };
        let (text, columns, rows) = (text::trim(text), self.columns(), self.rows());
        let (all, lines) = (cells(text)?, text.split(['/', '\n', ']']).filter_map(cells));
        let lengths = Vec::from_iter(lines.map(|line| line.len()).filter(|&length| length > 0));
        if all.len() == columns * rows
            && (lengths.len() == 1 || lengths.iter().all(|&it| it == columns))
        {
            return Some(self.moves_to(&all));
        }
        let is_meant = text.contains('/') || all.len() > columns && all.contains(&None);
        let wanted =
            format!("expected a board of {rows} rows from the top, of {columns} cells each");
        is_meant.then(|| Err(InputError::new(wanted)))
    }

    fn moves_to(&self, cells: &[Option<usize>]) -> Result<Vec<u8>, InputError> {
        let mut stones = [0; 2];
        for (index, side) in cells.iter().enumerate().filter_map(|(at, side)| Some((at, (*side)?)))
        {
            let column = index % self.columns();
            if cells.get(index + self.columns()) == Some(&None) {
                let cause =
                    format!("a disc floats in column {}; rows run from the top", column + 1);
                return Err(InputError::new(cause));
            }
            stones[side] |= self.shape.cell(column, self.rows() - 1 - index / self.columns());
        }
        let [red, yellow] = stones.map(u64::count_ones);
        if red != yellow && red != yellow + 1 {
            let cause = format!("Red starts, so {red} red and {yellow} yellow discs cannot arise");
            return Err(InputError::new(cause));
        }
        let found = self.take_back(stones, &mut HashSet::new());
        found.ok_or_else(|| InputError::new("no game was found that leads to this board"))
    }

    /// Lifts the last mover's discs off in turn. Only the last move of all may make a four.
    fn take_back(&self, stones: [u64; 2], dead_ends: &mut HashSet<u64>) -> Option<Vec<u8>> {
        let occupied = stones[0] | stones[1];
        if occupied == 0 {
            return Some(Vec::new());
        } else if dead_ends.len() == MOST_DEAD_ENDS || !dead_ends.insert(occupied) {
            return None;
        }
        let mover = 1 - occupied.count_ones() as usize % 2;
        (0..self.shape.columns).find_map(|column| {
            let mut before = stones;
            before[mover] &= !(occupied & !(occupied >> 1) & self.shape.column(column));
            if before == stones || before.iter().any(|&own| self.shape.has_four(own)) {
                return None;
            }
            let mut moves = self.take_back(before, dead_ends)?;
            moves.push(column);
            Some(moves)
        })
    }
}
