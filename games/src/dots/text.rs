use std::sync::LazyLock;

use anyply_game_core::{
    Cell, Effect, InputError, Notation, Picture, Side, Standing, Surface, Token, View, text,
};

use super::lines::{Lines, STRIDE};
use super::{Dots, DotsMove};
use crate::fields::{self, MARKS};

impl Notation for Dots {
    /// The two dots that the line joins, such as `a1b1`. `a1` is the bottom left dot.
    fn write_move(&self, mv: DotsMove) -> String {
        name(mv.dot) + &name(mv.dot + if mv.is_upright { STRIDE } else { 1 })
    }

    /// The dots may come in either order, and with a dash or a space between them.
    fn read_move(&self, name: &str) -> Result<DotsMove, InputError> {
        let (columns, rows) = self.size();
        let dots: Option<Vec<Cell>> =
            fields::split_after_numbers(&text::letters(name)).map(fields::lettered_cell).collect();
        let cause = match dots.as_deref() {
            _ if self.open_boxes() == 0 => "cannot be played: the game is over".to_owned(),
            Some(&[a, b]) if a.0.max(b.0) > columns || a.1.max(b.1) > rows => {
                let last = char::from(b'a' + self.columns);
                format!("is off the board, whose dots are a1 to {last}{}", rows + 1)
            }
            Some(&[a, b]) if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 => {
                let mv = DotsMove { dot: dot(a.min(b)), is_upright: a.0 == b.0 };
                if !self.drawn.contains(mv) {
                    return Ok(mv);
                }
                "is already drawn".to_owned()
            }
            _ => "is not a line; name two neighbouring dots, as in a1b1".to_owned(),
        };
        Err(InputError::new(format!("{} {cause}", text::quote(text::trim(name)))))
    }

    /// Every two dots are a line, whatever stands between them.
    fn read_moves(&self, moves: &str) -> Result<Vec<DotsMove>, InputError> {
        let words = text::move_words(moves);
        let dots: Vec<_> =
            words.iter().flat_map(|word| fields::split_after_numbers(word)).collect();
        text::read_each(self, dots.chunks(2).map(<[&str]>::concat))
    }

    fn side_name(side: Side) -> &'static str {
        ["Red", "Blue"][side.index()]
    }
}

fn name(dot: u8) -> String {
    fields::cell_name(((dot % STRIDE).into(), (dot / STRIDE).into()))
}

/// The dot in this column, and this row from the bottom.
fn dot((column, row): Cell) -> u8 {
    row as u8 * STRIDE + column as u8
}

impl Dots {
    /// The dot at the lower left of a cell of the picture.
    fn dot_at(&self, (column, row): Cell) -> u8 {
        dot((column / 2, usize::from(self.rows) - row.div_ceil(2)))
    }

    /// The cell of the picture that lies to the `right` of a dot, or `up` from it, or both.
    #[inline]
    fn cell_beside(&self, dot: u8, right: bool, up: bool) -> Cell {
        let (column, row) = (dot % STRIDE, self.rows - dot / STRIDE);
        ((2 * column + u8::from(right)).into(), (2 * row - u8::from(up)).into())
    }

    fn line_at(&self, cell @ (column, row): Cell) -> Option<DotsMove> {
        let line = DotsMove { dot: self.dot_at(cell), is_upright: row % 2 == 1 };
        (column % 2 != row % 2).then_some(line)
    }

    /// A box is named by the dots at its lower left and upper right.
    fn name_at(&self, cell @ (column, row): Cell) -> Option<String> {
        let corner = self.dot_at(cell);
        match (column % 2, row % 2) {
            (1, 1) => Some(format!("box {}{}", name(corner), name(corner + STRIDE + 1))),
            _ => self.line_at(cell).map(|line| self.write_move(line)),
        }
    }

    fn token_at(&self, cell @ (column, row): Cell) -> Option<Token> {
        if let Some(line) = self.line_at(cell) {
            return self.drawn.contains(line).then(|| line_token(line.is_upright));
        }
        let owns = |side: &Side| self.owned[side.index()] >> self.dot_at(cell) & 1 != 0;
        let side = Side::BOTH.into_iter().find(owns).filter(|_| column % 2 == 1 && row % 2 == 1)?;
        Some(box_token(side))
    }
}

fn line_token(is_upright: bool) -> Token {
    let (text, symbol) = if is_upright { ('|', '┃') } else { ('-', '━') };
    Token::new(None, text).symbol(symbol).name("line")
}

fn box_token(side: Side) -> Token {
    Token::new(side, MARKS[side.index()]).symbol('■').name("box")
}

impl View for Dots {
    fn picture(&self) -> Picture {
        let (columns, rows) = self.size();
        let (width, height) = (2 * columns + 1, 2 * rows + 1);
        let at_dots = |at: usize, label: String| if at % 2 == 1 { String::new() } else { label };
        let letter = |column| at_dots(column, char::from(b'a' + column as u8 / 2).into());
        let number = |row| at_dots(row, (rows + 1 - row / 2).to_string());
        let [red, blue] = Side::BOTH.map(|side| self.boxes(side));
        Picture::new(width, height, |cell| self.token_at(cell))
            .surface(Surface::Dots)
            .colours(0xf6f1e4, [0xd6455d, 0x2f7fd1])
            .column_labels((0..width).map(letter))
            .row_labels((0..height).map(number))
            .cell_names(|cell| self.name_at(cell))
            .caption(format!("Red (x) {red}, Blue (o) {blue}"))
    }

    fn cells(&self, mv: DotsMove) -> Vec<Cell> {
        vec![self.cell_beside(mv.dot, !mv.is_upright, mv.is_upright)]
    }

    fn effect(&self, mv: DotsMove) -> Effect {
        let closed = self.drawn.with(Lines::of(mv)).four_sided() & self.open_boxes();
        let (line, boxes) =
            (self.write_move(mv), fields::counted(closed.count_ones(), "box", "boxes"));
        match closed {
            0 => Effect::new(),
            _ if closed == self.open_boxes() => {
                Effect::new().words(format!("played {line} and closed {boxes}"))
            }
            _ => Effect::new()
                .words(format!("played {line}, closed {boxes} and earned another turn")),
        }
    }

    fn standing(&self, side: Side) -> Option<Standing> {
        Some(Standing::new("Boxes", self.boxes(side)))
    }

    #[inline]
    fn token_changes(&self, mv: DotsMove, mut change: impl FnMut(Cell, Option<&Token>)) -> bool {
        static TOKENS: LazyLock<[[Token; 2]; 2]> =
            LazyLock::new(|| [[false, true].map(line_token), Side::BOTH.map(box_token)]);
        let [lines, boxes] = &*TOKENS;
        let line = self.cell_beside(mv.dot, !mv.is_upright, mv.is_upright);
        change(line, Some(&lines[usize::from(mv.is_upright)]));
        let mut closed = self.drawn.with(Lines::of(mv)).four_sided() & self.open_boxes();
        while closed != 0 {
            let cell = self.cell_beside(closed.trailing_zeros() as u8, true, true);
            change(cell, Some(&boxes[self.turn.index()]));
            closed &= closed - 1;
        }
        true
    }
}
