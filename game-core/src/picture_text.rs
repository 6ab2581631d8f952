//! A [`Picture`] as text.

use std::collections::HashSet;
use std::fmt;

use crate::{Cell, Counter, MAX_SEATS, Picture, Seat, Surface, Token};

impl Picture {
    /// A line for each name among the counters: `Walls: White 7, Black 9`, or `Dice: 1 3 4 6`.
    pub fn counter_lines<'a>(&self, seat_names: impl AsRef<[&'a str]>) -> Vec<String> {
        let name_of = |Seat(seat)| seat_names.as_ref().get(seat).unwrap_or(&Seat::NAMES[seat]);
        let share = |name: &str, seat: Option<Seat>| {
            let counters = self.counters.iter().filter(|it| it.name == name && it.seat() == seat);
            let values: Vec<_> = counters.map(|counter| counter.value.to_string()).collect();
            let owner = seat.map_or(String::new(), |seat| format!("{} ", name_of(seat)));
            (!values.is_empty()).then(|| owner + &values.join(" "))
        };
        let line = |Counter { name, .. }: &Counter| {
            let owners = [None].into_iter().chain((0..MAX_SEATS).map(|seat| Some(Seat(seat))));
            let shares: Vec<_> = owners.filter_map(|seat| share(name, seat)).collect();
            format!("{name}: {}", shares.join(", ")).replace(char::is_control, " ")
        };
        let mut names = HashSet::new();
        self.counters.iter().filter(|counter| names.insert(&counter.name)).map(line).collect()
    }

    /// Draws the labels, the caption and the counters around cells that `draw` supplies. It is given
    /// a cell, its token and a width, and returns text that takes up two columns more than that.
    pub fn draw<'a>(
        &self,
        seat_names: impl AsRef<[&'a str]>,
        draw: impl Fn(Cell, Option<&Token>, usize) -> String,
    ) -> String {
        let texts = self.rows.iter().flatten().flatten().map(|token| &token.text);
        let width =
            texts.chain(&self.column_labels).map(|text| text.len()).max().unwrap_or(1).max(1);
        // A row of hexagons lies half a cell further right, so their width must be even.
        let is_slanted = self.surface == Surface::Hexagons;
        let width = if is_slanted { width.next_multiple_of(2) } else { width };
        let indent = |row: usize| if is_slanted { row * (width / 2 + 1) } else { 0 };
        let margin = self.row_labels.iter().map(|label| label.len() + 1).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (row, tokens) in self.rows.iter().enumerate() {
            let label = self.row_labels.get(row).map_or(String::new(), |label| format!("{label} "));
            let cells = tokens.iter().enumerate();
            let cells = cells.map(|(column, token)| draw((column, row), token.as_ref(), width));
            let (margin, cells) = (margin + indent(row), cells.collect::<String>());
            lines.push(format!("{label:>margin$}{cells}{}", self.legend(row)));
        }
        if !self.column_labels.is_empty() {
            let labels = self.column_labels.iter().map(|label| format!(" {label:>width$} "));
            let margin = margin + indent(self.size().1.saturating_sub(1));
            lines.push(format!("{:margin$}{}", "", labels.collect::<String>()));
        }
        lines.extend(self.caption.clone());
        lines.extend(self.counter_lines(seat_names));
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// The names of a row's cells, to stand beside it.
    fn legend(&self, row: usize) -> String {
        let width = self.cell_names.iter().flatten().flatten().map(String::len).max().unwrap_or(0);
        let name = |column| format!(" {:>width$}", self.shown_name((column, row)).unwrap_or(""));
        "   ".to_owned() + &(0..self.size().0).map(name).collect::<String>()
    }

    /// The picture in plain text, with `[ ]` around the `highlights`, such as the last move's cells,
    /// `( )` around the markers, and `{ }` around a cell that is both.
    pub fn plain(&self, highlights: &[Cell]) -> String {
        self.plain_with_names(highlights, Seat::NAMES)
    }

    /// As [`plain`](Picture::plain), with these names for the sides or seats that own counters.
    pub fn plain_with_names<'a>(
        &self,
        highlights: &[Cell],
        seat_names: impl AsRef<[&'a str]>,
    ) -> String {
        self.draw(seat_names, |cell, token, width| {
            let is_dots = self.surface == Surface::Dots;
            let text = match token {
                Some(token) => token.text.as_str(),
                None if self.surface == Surface::Cards => " ",
                None if !is_dots => ".",
                None if cell.0 % 2 + cell.1 % 2 == 0 => "+",
                None => " ",
            };
            let is_level_line = is_dots && cell.0 % 2 > cell.1 % 2 && token.is_some();
            let (left, right) = match (highlights.contains(&cell), self.markers.contains(&cell)) {
                (true, true) => ('{', '}'),
                (true, false) => ('[', ']'),
                (false, true) => ('(', ')'),
                _ if is_level_line => ('-', '-'),
                _ => (' ', ' '),
            };
            format!("{left}{text:>width$}{right}")
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.plain(&[]))
    }
}
