//! A comparison as text, JSON or CSV, and its plot.

use anyply_arena::{Chart, Panel, csv_line, csv_text};
use anyply_io::layout;
use anyply_session::Error;
use serde_json::{Value, json};

use super::measure::{Row, Subject};
use super::{Args, CompareOptions, Comparison};
use crate::console::Console;
use crate::images;

const CSV_COLUMNS: [&str; 15] = [
    "game",
    "name",
    "player",
    "target_depth",
    "depth",
    "positions",
    "nodes",
    "seconds",
    "best",
    "branching_factor",
    "cutoffs",
    "first_move_share",
    "table_hits",
    "minimal_nodes",
    "times_minimal",
];

/// A column of the text: its heading, its width, which is negative for text on the left, and its cell.
type Column = (&'static str, isize, fn(&Row) -> String);

const STATISTICS: [Column; 5] = [
    ("branching", 9, |row| format!("{:.2}", row.branching_factor())),
    ("cutoffs", 11, |row| or_dash(row.counts, |it| layout::count(it.cutoffs))),
    ("by first", 8, |row| or_dash(row.first_move_share(), |it| format!("{:.1}%", 100.0 * it))),
    ("table hits", 10, |row| or_dash(row.counts, |it| layout::count(it.table_hits))),
    ("× minimal", 9, |row| or_dash(row.times_minimal(), |it| format!("{it:.2}"))),
];

pub struct Output<'a> {
    args: &'a Args,
    console: &'a Console,
    columns: Vec<Column>,
}

impl<'a> Output<'a> {
    pub fn new(args: &'a Args, console: &'a Console) -> Result<Self, Error> {
        args.plot.iter().try_for_each(|path| images::check(path, &["svg", "png"]))?;
        args.csv.iter().flatten().try_for_each(|path| images::check(path, &["csv"]))?;
        if args.csv == Some(None) && console.wants_json() {
            return Err(Error::Input("with --json, --csv needs a FILE".to_owned()));
        }
        Ok(Output { args, console, columns: Vec::new() })
    }

    pub fn add(&mut self, row: &Row, subjects: &[Subject]) -> Result<(), Error> {
        let is_first = self.columns.is_empty();
        if is_first {
            self.columns = columns(&self.args.options, subjects);
        }
        if self.console.wants_json() {
            return self.console.line(json!(row));
        } else if self.args.csv == Some(None) {
            return self.console.text(csv(std::slice::from_ref(row), is_first)?);
        } else if is_first {
            self.print(|(heading, ..)| (*heading).to_owned())?;
        }
        self.print(|(.., cell)| cell(row))
    }

    pub fn finish(self, comparison: &Comparison) -> Result<(), Error> {
        if let Some(Some(path)) = &self.args.csv {
            images::write(path, csv(&comparison.rows, true)?.as_bytes())?;
        }
        self.args.plot.iter().try_for_each(|path| images::write_svg(path, comparison.svg()?))
    }

    fn print(&self, cell: impl Fn(&Column) -> String) -> Result<(), Error> {
        let pad = |column: &Column| match (cell(column), column.1.unsigned_abs()) {
            (text, width) if column.1 <= 0 => format!("{text:width$}"),
            (text, width) => format!("{text:>width$}"),
        };
        self.console.line(Vec::from_iter(self.columns.iter().map(pad)).join("  ").trim_end())
    }
}

fn columns(args: &CompareOptions, subjects: &[Subject]) -> Vec<Column> {
    fn left<'a>(texts: impl Iterator<Item = &'a String>) -> isize {
        -(texts.map(|text| text.chars().count()).fold("game".len(), usize::max) as isize)
    }
    let labels = subjects.iter().flat_map(|subject| &subject.players).map(|(label, _)| label);
    let has_one_position = subjects.iter().all(|subject| subject.positions.len() == 1);
    let mut columns: Vec<Column> = Vec::new();
    if subjects.len() > 1 {
        columns.push(("game", left(subjects.iter().map(|it| &it.game)), |row| row.game.clone()));
    }
    if args.depth.0.start() < args.depth.0.end() {
        columns.push(("depth", 5, |row| row.depth.to_string()));
    }
    columns.push(("", left(labels), |row| row.label.clone()));
    columns.push(("nodes", 14, |row| layout::count(row.nodes)));
    columns.push(("time", 8, |row| layout::time(row.elapsed)));
    if args.stats {
        columns.extend(STATISTICS);
    }
    if has_one_position {
        columns.push(("value", 10, |row| or_dash(row.found.as_ref(), |it| it.score.to_string())));
    }
    columns.push((if has_one_position { "best" } else { "" }, 0, best));
    columns
}

fn or_dash<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map_or_else(|| "-".to_owned(), show)
}

fn best(row: &Row) -> String {
    let remark = row.is_cut_short.then(|| format!("(only to depth {})", row.reached));
    Vec::from_iter(row.found.iter().map(|found| found.best.clone()).chain(remark)).join(" ")
}

fn csv(rows: &[Row], has_heading: bool) -> Result<String, Error> {
    let cells = |row| {
        let object = json!(row);
        CSV_COLUMNS.map(|key| match &object[key] {
            Value::Null => String::new(),
            Value::String(text) => csv_text(text),
            number => number.to_string(),
        })
    };
    let heading = has_heading.then(|| CSV_COLUMNS.map(String::from));
    let lines = heading.into_iter().chain(rows.iter().map(cells)).map(csv_line);
    let bytes = lines.collect::<Result<Vec<_>, _>>().map_err(Error::Output)?.concat();
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Comparison {
    /// A plot of nodes and time against depth, for each game. A search that a limit cut short is left out.
    pub fn svg(&self) -> Result<String, Error> {
        let rows = &self.rows;
        let mut legend: Vec<String> = Vec::new();
        for row in rows {
            legend.extend((!legend.contains(&row.label)).then(|| row.label.clone()));
        }
        let panel = |rows: &[Row], y_label: &str, value: fn(&Row) -> f64| {
            let curve = |label: &String| {
                let own = rows.iter().filter(|row| row.label == *label && !row.is_cut_short);
                own.map(|row| (row.depth.into(), value(row))).collect()
            };
            let (x_label, y_label) = (format!("Depth in {}", rows[0].game), y_label.to_owned());
            Panel {
                x_label,
                y_label,
                is_logarithmic: true,
                curves: legend.iter().map(curve).collect(),
            }
        };
        let panels = rows.chunk_by(|a, b| a.game == b.game).flat_map(|rows| {
            [
                panel(rows, "Nodes", |row| row.nodes as f64),
                panel(rows, "Milliseconds", |row| row.elapsed.as_secs_f64() * 1e3),
            ]
        });
        let chart = Chart { panels: panels.collect(), legend: legend.clone(), ..Chart::default() };
        Ok(chart.svg()?)
    }
}
