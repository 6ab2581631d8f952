//! Formats numbers, lists and tables for people to read.

use std::time::Duration;

const LINE_COLUMNS: usize = 80;

/// `number` with commas between the thousands.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Such as `1 game` or `1,000 games`, for a `noun` whose plural adds an s.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// Such as `a, b and c`.
pub fn listed(items: &[impl AsRef<str>]) -> String {
    match &Vec::from_iter(items.iter().map(AsRef::as_ref))[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        only => only.concat(),
    }
}

/// A time to three or four digits.
pub fn time(elapsed: Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.2} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// The speed, in nodes a second.
pub fn nodes_a_second(nodes: u64, elapsed: Duration) -> u64 {
    (nodes as f64 / elapsed.max(Duration::from_micros(1)).as_secs_f64()) as u64
}

/// How much work was done, and how fast.
pub fn work(nodes: u64, elapsed: Duration) -> String {
    let speed = count(nodes_a_second(nodes, elapsed));
    format!("{} nodes in {}, {speed} a second", count(nodes), time(elapsed))
}

/// `label` and then `words`, on as many lines as they need.
pub fn wrap(label: &str, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = label.to_owned();
    let mut column = label.len();
    for word in words {
        let word = word.as_ref();
        if column + 1 + word.len() > LINE_COLUMNS {
            text += "\n ";
            column = 1;
        }
        text.extend([" ", word]);
        column += 1 + word.len();
    }
    text
}

/// A column of a table: its alignment and minimum width.
#[derive(Clone, Copy, Debug)]
pub enum Column {
    /// Text.
    Left(usize),
    /// Figures.
    Right(usize),
}

/// One line of a table whose rows are printed as they come.
pub fn row<const N: usize>(columns: [Column; N], cells: [impl AsRef<str>; N]) -> String {
    let padded = columns.iter().zip(&cells).map(|(&column, cell)| match column {
        Column::Left(width) => format!("{:<width$}", cell.as_ref()),
        Column::Right(width) => format!("{:>width$}", cell.as_ref()),
    });
    padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
}

/// A whole table, with each column as wide as its widest cell.
pub fn table<const N: usize>(mut columns: [Column; N], rows: &[[String; N]]) -> String {
    for (index, Column::Left(width) | Column::Right(width)) in columns.iter_mut().enumerate() {
        *width = rows.iter().map(|row| row[index].chars().count()).fold(*width, usize::max);
    }
    rows.iter().map(|cells| row(columns, cells.each_ref())).collect::<Vec<_>>().join("\n")
}

#[test]
fn columns_are_as_wide_as_their_widest_cell() {
    let rows = [["Bjørn", "7", ""], ["Al", "1,000", "won"]].map(|row| row.map(String::from));
    let columns = [Column::Left(0), Column::Right(0), Column::Left(0)];
    assert_eq!(table(columns, &rows), "Bjørn      7\nAl     1,000  won");
}
