//! A [`Picture`] as text.

use std::collections::HashSet;
use std::fmt;

use super::sheet::Sheet;
use crate::{Cell, Counter, MAX_SEATS, Picture, Plan, Seat, Surface, Token};

impl Picture {
    /// A line for each name among the counters: `Walls: White 7, Black 9`, or `Dice: 1 3 4 6`.
    pub fn counter_lines<'a>(&self, seat_names: impl AsRef<[&'a str]>) -> Vec<String> {
        let name_of = |Seat(seat)| seat_names.as_ref().get(seat).unwrap_or(&Seat::NAMES[seat]);
        let share = |name: &str, seat: Option<Seat>| {
            let counters = self.counters.iter().filter(|it| it.name == name && it.seat() == seat);
            let value =
                |it: &Counter| if it.is_blank() { "-".into() } else { it.value.to_string() };
            let values: Vec<_> = counters.map(value).collect();
            let owner = seat.map_or(String::new(), |seat| format!("{} ", name_of(seat)));
            (!values.is_empty()).then(|| owner + &values.join(" "))
        };
        let line = |Counter { name, .. }: &Counter| {
            let owners = [None].into_iter().chain((0..MAX_SEATS).map(|seat| Some(Seat(seat))));
            let shares: Vec<_> = owners.filter_map(|seat| share(name, seat)).collect();
            format!("{name}: {}", shares.join(", ")).replace(char::is_control, " ")
        };
        // A drawing keeps room for a die that is yet to be rolled, but alone it is not worth a line.
        if matches!(&self.counters[..], [only] if only.is_blank()) {
            return Vec::new();
        }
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
        let plan = self.to_plan();
        let texts = self.rows.iter().flatten().flatten().map(|token| token.text.len());
        let printed =
            plan.iter().filter_map(|(cell, _)| Some(plan.label_at(cell)?.chars().count()));
        let labels = self.column_labels.iter().map(|label| label.len());
        let width = texts.chain(printed).chain(labels).fold(1, usize::max);
        // A row of hexagons lies half a cell further right, so their width must be even.
        let is_slanted = self.surface == Surface::Hexagons;
        let width = if is_slanted { width.next_multiple_of(2) } else { width };
        let sheet = Sheet::new(&plan, width + 2, if is_slanted { 0.5 } else { 0.0 });
        let label = |text: &str| format!(" {text:>width$} ");
        let mut board = sheet.lines(|cell| draw(cell, self.token(cell), width), label);
        self.add_legend(&plan, &mut board);

        let margin = self.row_labels.iter().map(|label| label.len() + 1).max().unwrap_or(0);
        let mut lines = Vec::from_iter(board.iter().map(|it| " ".repeat(margin) + &it.0));
        for (row, label) in self.row_labels.iter().enumerate() {
            let Some(y) = plan.row_position(row) else { continue };
            let (line, spaces) =
                (sheet.at((0.0, y)).1, |it: &str| it.len() - it.trim_start().len());
            let indent = if is_slanted { sheet.at((0.0, y)).0 } else { 0 };
            let end = (margin + indent).min(spaces(&lines[line]));
            // Where rows share a line, the first has the label.
            if label.len() < end {
                lines[line].replace_range(..end, &format!("{:>end$}", format!("{label} ")));
            }
            if let Some(note) = self.note_after(row, seat_names.as_ref()) {
                lines[line] = format!("{}   {note}", lines[line].trim_end());
            }
        }
        // The grooves around a board mostly stay empty.
        if self.surface == Surface::Grooves && lines.len() > 2 {
            lines.pop_if(|line| line.trim().is_empty());
            lines.drain(..usize::from(lines[0].trim().is_empty()));
        }
        if !self.column_labels.is_empty() {
            let (mut line, bottom) = (String::new(), self.size().1.saturating_sub(1) as f32);
            for (column, text) in self.column_labels.iter().enumerate() {
                let Some(x) = plan.column_position(column) else { continue };
                line = format!("{line:0$}{1}", margin + sheet.at((x, bottom)).0, label(text));
            }
            lines.push(line);
        }
        lines.extend(self.caption.clone());
        lines.extend(self.counter_lines(seat_names));
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// Puts the names of the cells beside the `board`, laid out as the cells are.
    fn add_legend(&self, plan: &Plan, board: &mut [(String, usize)]) {
        let names = self.cell_names.iter().flatten().flatten();
        let Some(width) = names.map(String::len).max().filter(|_| self.column_labels.is_empty())
        else {
            return;
        };
        let name = |cell| format!(" {:>width$}", self.shown_name(cell).unwrap_or(""));
        let legend = Sheet::new(plan, width + 1, 0.0).lines(name, |_| String::new());
        let widest = board.iter().map(|line| line.1).max().unwrap_or(0);
        for ((line, width), (names, _)) in board.iter_mut().zip(legend) {
            *line += &format!("{:1$}   {names}", "", widest - *width);
        }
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
        let plan = self.to_plan();
        self.draw(seat_names, |cell, token, width| {
            let (is_dots, is_grooved) =
                (self.surface == Surface::Dots, self.surface == Surface::Grooves);
            let text = match token {
                Some(token) => token.text.as_str(),
                None if let Some(label) = plan.label_at(cell) => label,
                None if is_dots && cell.0 % 2 + cell.1 % 2 == 0 => "+",
                None if is_dots || is_grooved && cell.0 % 2 + cell.1 % 2 < 2 => " ",
                None if self.surface == Surface::Cards => " ",
                None if plan.colour_at(cell).is_some() => ":",
                None => ".",
            };
            let is_level_line =
                is_dots && cell.0 % 2 > cell.1 % 2 && token.is_some() || is_grooved && text == "-";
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
