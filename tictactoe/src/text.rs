use anyply_game_core::text::{GameText, Line, SgfGame};
use anyply_game_core::{
    Cell, Game, InputError, Notation, Picture, Side, Surface, Token, View, text,
};

use crate::{Square, TicTacToe};

const MARKS: [char; 2] = ['x', 'o'];
/// From this many in a row, the game is played with stones, and X has the black ones.
const GOMOKU_LINE: usize = 5;
/// Kinds of Gomoku in which some lines of five or more do not win.
const OTHER_RULES: [&str; 3] = ["renju", "standard", "caro"];

impl Notation for TicTacToe {
    /// `a1` is the bottom left corner.
    fn write_move(&self, (row, column): Square) -> String {
        format!("{}{}", char::from(b'a' + column), self.grid.nrows() - usize::from(row))
    }

    fn read_move(&self, name: &str) -> Result<Square, InputError> {
        let is_taken = |((row, column), cell): ((usize, usize), &Option<Side>)| {
            let square = self.write_move((row as u8, column as u8));
            cell.is_some() && square.eq_ignore_ascii_case(text::trim(name))
        };
        if self.outcome().is_none() && self.grid.indexed_iter().any(is_taken) {
            return Err(InputError::new(format!("{} is already taken", text::quote(name))));
        }
        text::find_move(self, name)
    }

    /// Moves need nothing between them, as in `b2a1`.
    fn read_moves(&self, moves: &str) -> Result<Vec<Square>, InputError> {
        let spaced = |c: char| c.is_alphabetic().then_some(' ').into_iter().chain([c]);
        let list: String = text::move_words(moves).join(" ").chars().flat_map(spaced).collect();
        text::read_each(self, list.split_whitespace())
    }

    /// The rows from the top, such as `x.o/.x./...`.
    fn write_position(&self) -> Option<String> {
        let letter = |cell: &Option<Side>| cell.map_or('.', |side| MARKS[side.index()]);
        let rows: Vec<String> =
            self.grid.outer_iter().map(|row| row.iter().map(letter).collect()).collect();
        Some(rows.join("/"))
    }

    /// A list of moves may stand for the rows.
    fn read_position(&self, position: &str, _: &mut Vec<String>) -> Result<Self, InputError> {
        let mut game = TicTacToe::new(self.grid.ncols(), self.grid.nrows(), self.k)?;
        let position = text::bare(position);
        if position
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_alphabetic() && matches!(pair[1], b'1'..=b'9'))
        {
            game.read_moves(&position)?.into_iter().for_each(|square| game.apply(square));
            return Ok(game);
        }
        let [xs, os] = self.read_marks(&position)?;
        if xs.len() != os.len() && xs.len() != os.len() + 1 {
            let (xs, os) = (xs.len(), os.len());
            return Err(InputError::new(format!("x starts, so {xs} x and {os} o cannot arise")));
        }
        game.marks = xs.len() + os.len();
        for (side, squares) in Side::BOTH.into_iter().zip([xs, os]) {
            squares.iter().for_each(|&square| game.toggle(square, side));
            if squares.iter().any(|&square| game.completes_line(square, side)) {
                if side == game.turn() {
                    let mark = MARKS[side.index()];
                    return Err(InputError::new(format!("play went on after {mark} had won")));
                }
                game.winner = Some(side);
            }
        }
        Ok(game)
    }

    /// Gomoku is read from SGF, and from Gomocup's psq.
    fn read_record(
        &self,
        record: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Line<Self>>, InputError> {
        if self.k != GOMOKU_LINE {
            return Ok(None);
        }
        let is_other =
            |rules: &&str| OTHER_RULES.iter().any(|name| text::letters(rules).contains(name));
        if let Some(rules) = record.tag("RU").filter(is_other) {
            let rules = text::quote(rules);
            warnings.push(format!("its rules are {rules}, but here any five or more in a row win"));
        }
        let size = (self.grid.ncols(), self.grid.nrows());
        let sgf = SgfGame { names: &["Gomoku", "Piskvorky", "4"], size, counts_rows_up: true };
        sgf.read(self, record, warnings)
    }

    fn side_name(side: Side) -> &'static str {
        ["X", "O"][side.index()]
    }
}

impl TicTacToe {
    /// The squares of each side in a position's text.
    fn read_marks(&self, position: &str) -> Result<[Vec<Square>; 2], InputError> {
        let pieces = text::words(position).flat_map(|word| word.split(['/', '|']));
        let mut rows: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
        // The cells may also be in one run, or each on its own.
        let (run, columns) = (rows.concat(), self.grid.ncols());
        if run.is_ascii() && run.len() == self.grid.len() && [1, run.len()].contains(&rows.len()) {
            rows = (0..run.len()).step_by(columns).map(|at| &run[at..at + columns]).collect();
        }
        if rows.len() != self.grid.nrows() {
            let (found, needed) = (rows.len(), self.grid.nrows());
            return Err(InputError::new(format!(
                "expected {needed} rows separated by '/', found {found}"
            )));
        }
        let mut marks = [Vec::new(), Vec::new()];
        for (row, cells) in rows.into_iter().enumerate() {
            let fail =
                |cause: String| InputError::new(cause).at(format!("row {}", text::quote(cells)));
            if cells.chars().count() != self.grid.ncols() {
                return Err(fail(format!("expected {} cells", self.grid.ncols())));
            }
            for (column, cell) in cells.chars().enumerate() {
                match cell {
                    'x' | 'X' => marks[0].push((row as u8, column as u8)),
                    'o' | 'O' | '0' => marks[1].push((row as u8, column as u8)),
                    '.' | '-' | '_' => {}
                    _ => return Err(fail(format!("{cell:?} is not x, o or '.'"))),
                }
            }
        }
        Ok(marks)
    }
}

impl View for TicTacToe {
    fn picture(&self) -> Picture {
        let is_gomoku = self.k >= GOMOKU_LINE;
        let token = |side: Side| {
            let token = Token::new(side, MARKS[side.index()]);
            match is_gomoku {
                true => token.symbol('●').name("stone"),
                false => token.symbol(['✕', '○'][side.index()]).name("mark"),
            }
        };
        let (rows, columns) = self.grid.dim();
        let picture =
            Picture::new(columns, rows, |(column, row)| self.grid[(row, column)].map(token));
        match is_gomoku {
            true => picture.surface(Surface::Points).colours(0xdcb46c, [0x222326, 0xf7f5ef]),
            false => picture.colours(0xf1ebdd, [0xd6455d, 0x2f7fd1]),
        }
        .lettered()
    }

    fn winning_cells(&self) -> Vec<Cell> {
        self.picture().runs(self.k)
    }

    fn cells(&self, (row, column): Square) -> Vec<Cell> {
        vec![(column.into(), row.into())]
    }
}
