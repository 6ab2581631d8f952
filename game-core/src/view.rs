use std::fmt;

use crate::{Game, Side};

/// A place in a [`Picture`]: its column from the left and its row from the top, both from 0.
pub type Cell = (usize, usize);

/// How a game looks. It is described once, and each interface draws it in its own way.
pub trait View: Game {
    /// The board as it stands.
    fn picture(&self) -> Picture;

    /// The cells that a legal move is about, from where it starts to where it ends.
    fn cells(&self, _mv: Self::Move) -> Vec<Cell> {
        Vec::new()
    }
}

/// What stands in a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// Whose it is, if anyone's.
    pub side: Option<Side>,
    /// A few ASCII characters, which are all that a plain board shows.
    pub text: String,
    /// A finer character, for boards in colour.
    pub symbol: Option<char>,
}

impl Token {
    /// A token that belongs to `side`, or to nobody.
    pub fn new(side: impl Into<Option<Side>>, text: impl ToString) -> Self {
        Token { side: side.into(), text: text.to_string(), symbol: None }
    }

    /// The same token with a finer character.
    pub fn symbol(self, symbol: char) -> Self {
        Token { symbol: Some(symbol), ..self }
    }
}

/// A grid of tokens with labels. `Display` draws it in plain text.
///
/// ```
/// use anyply_game_core::{Picture, Side, Token};
///
/// let picture = Picture::new(2, 1, |(column, _)| (column == 0).then(|| Token::new(Side::First, 'x')));
/// assert_eq!(picture.lettered().to_string(), "1  x  .\n   a  b\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The rows from the top, each from the left.
    pub rows: Vec<Vec<Option<Token>>>,
    /// The names under the columns, if they have any.
    pub column_labels: Vec<String>,
    /// The names beside the rows, from the top, if they have any.
    pub row_labels: Vec<String>,
    /// Whether the cells are light and dark by turns.
    pub checkered: bool,
    /// Whether the first side has the dark tokens. Otherwise it has the light ones.
    pub dark_first: bool,
    /// A line under the board, such as the points so far.
    pub caption: Option<String>,
}

impl Picture {
    /// A grid that holds `token(cell)` in each cell.
    pub fn new(columns: usize, rows: usize, token: impl Fn(Cell) -> Option<Token>) -> Self {
        let row = |row| (0..columns).map(|column| token((column, row))).collect();
        Picture {
            rows: (0..rows).map(row).collect(),
            column_labels: Vec::new(),
            row_labels: Vec::new(),
            checkered: false,
            dark_first: false,
            caption: None,
        }
    }

    /// Names the columns, from the left.
    pub fn column_labels(self, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        Picture { column_labels: labels.into_iter().map(|l| l.to_string()).collect(), ..self }
    }

    /// Names the rows, from the top.
    pub fn row_labels(self, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        Picture { row_labels: labels.into_iter().map(|l| l.to_string()).collect(), ..self }
    }

    /// Letters the columns and numbers the rows, so that `a1` is at the bottom left.
    pub fn lettered(self) -> Self {
        let (columns, rows) = (self.rows.first().map_or(0, Vec::len), self.rows.len());
        self.column_labels(('a'..='z').take(columns)).row_labels((1..=rows).rev())
    }

    /// Makes the cells light and dark by turns, light at the top left.
    pub fn checkered(self) -> Self {
        Picture { checkered: true, ..self }
    }

    /// Gives the first side the dark tokens.
    pub fn dark_first(self) -> Self {
        Picture { dark_first: true, ..self }
    }

    /// Puts a line under the board.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Picture { caption: Some(caption.into()), ..self }
    }

    /// Draws the labels and the caption around cells that `draw` supplies. It is given a cell, its
    /// token and a width, and returns text that takes up two columns more than that width.
    pub fn draw(&self, draw: impl Fn(Cell, Option<&Token>, usize) -> String) -> String {
        let texts = self.rows.iter().flatten().flatten().map(|token| &token.text);
        let width = texts.chain(&self.column_labels).map(String::len).max().unwrap_or(1).max(1);
        let margin = self.row_labels.iter().map(|label| label.len() + 1).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (row, tokens) in self.rows.iter().enumerate() {
            let label = self.row_labels.get(row).map_or(String::new(), |label| format!("{label} "));
            let cells = tokens.iter().enumerate();
            let cells = cells.map(|(column, token)| draw((column, row), token.as_ref(), width));
            lines.push(format!("{label:>margin$}{}", cells.collect::<String>()));
        }
        if !self.column_labels.is_empty() {
            let labels = self.column_labels.iter().map(|label| format!(" {label:>width$} "));
            lines.push(format!("{:margin$}{}", "", labels.collect::<String>()));
        }
        lines.extend(self.caption.clone());
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// The picture in plain text, with brackets around the `marked` cells.
    pub fn plain(&self, marked: &[Cell]) -> String {
        self.draw(|cell, token, width| {
            let text = token.map_or(".", |token| &token.text);
            let (left, right) = if marked.contains(&cell) { ('[', ']') } else { (' ', ' ') };
            format!("{left}{text:>width$}{right}")
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.plain(&[]))
    }
}
