//! A [`Picture`] for the terminal.

use anstream::adapter::strip_str;
use anstyle::{Ansi256Color, Color, Style};
use anyply_game_core::{Cell, Picture, Side, Surface, Token};
use anyply_session::{Observation, State, Turn};

use crate::console::Console;

// Numbers in the 256-colour palette, which terminal themes leave alone. Most backgrounds are
// mid-tones, on which both white and black tokens stand out.
const LIGHT_CELL: u8 = 180;
const DARK_CELL: u8 = 137;
const EVEN_CELL: u8 = 66;
/// For lines and coloured tokens, where no token is white.
const PALE_CELL: u8 = 254;
const MARKED_PALE_CELL: u8 = 227;
const MARKED_LIGHT_CELL: u8 = 143;
const MARKED_DARK_CELL: u8 = 100;
const LIGHT_TOKEN: u8 = 231;
const DARK_TOKEN: u8 = 16;
/// From here the palette has six steps each of red, green and blue.
const FIRST_OF_CUBE: u8 = 16;
const NEUTRAL_TOKEN: u8 = 229;
const EMPTY_DOT: u8 = 23;

/// The board with the last move marked, in colour if the console has it.
pub(crate) fn of(seen: &Observation, upside_down: bool, console: &Console) -> String {
    let mut picture = seen.picture.clone();
    let mut marked = seen.history.last().map_or(Vec::new(), |mv| mv.cells.clone());
    if upside_down {
        marked.iter_mut().for_each(|cell| *cell = picture.opposite(*cell));
        picture = picture.flipped();
    }
    if console.has_colour() { paint(&picture, &marked) } else { picture.plain(&marked) }
}

/// The state's status. In colour it starts with a sample of the mover's tokens, since a side's
/// name need not tell which they are.
pub(crate) fn status(state: &State, seen: &Observation, console: &Console) -> String {
    match state.turn() {
        Turn::Seat(seat) if console.has_colour() && state.outcome().is_none() => {
            let style = Style::new().fg_color(colour(shade(&seen.picture, seat.side())));
            let style = style.bg_color(colour(EVEN_CELL));
            format!("{style} ● {style:#} {}", seen.status)
        }
        _ => seen.status.clone(),
    }
}

fn paint(picture: &Picture, marked: &[Cell]) -> String {
    let drawn = picture.draw(|cell, token, width| {
        let ground =
            Style::new().bg_color(colour(background(picture, cell, marked.contains(&cell))));
        let (text, foreground) = face(picture, cell, token);
        let is_level_line = picture.surface == Surface::Dots && text == "━";
        let margin = |is_border: bool, bar: &str| match picture.borders.filter(|_| is_border) {
            Some(side) => (bar.to_owned(), shade(picture, !side)),
            None => (if is_level_line { "━" } else { " " }.to_owned(), foreground),
        };
        let parts = [
            margin(cell.0 == 0, "▌"),
            (format!("{text:>width$}"), foreground),
            margin(cell.0 + 1 == picture.size().0, "▐"),
        ];
        let runs = parts.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let style = ground.bold().fg_color(colour(run[0].1));
            format!("{style}{}{style:#}", run.iter().map(|part| &part.0[..]).collect::<String>())
        });
        runs.collect()
    });
    match picture.borders {
        Some(side) => with_bars(picture, &drawn, side),
        None => drawn,
    }
}

/// Adds the borders of `side`, above the first row of cells and below the last.
fn with_bars(picture: &Picture, drawn: &str, side: Side) -> String {
    let style = Style::new().fg_color(colour(shade(picture, side)));
    let bar = |row: &str, block: &str| {
        // Only the cells have a style.
        let indent = row.find('\x1b').unwrap_or(0);
        let width = strip_str(row).to_string().chars().count() - indent;
        format!("{:indent$}{style}{}{style:#}", "", block.repeat(width))
    };
    let mut lines: Vec<String> = drawn.lines().map(String::from).collect();
    if let Some(last) = picture.rows.len().checked_sub(1) {
        lines.insert(last + 1, bar(&lines[last], "▀"));
        lines.insert(0, bar(&lines[0], "▄"));
    }
    lines.join("\n") + "\n"
}

fn background(picture: &Picture, (column, row): Cell, is_marked: bool) -> u8 {
    let (usual, marked) = match picture.surface {
        Surface::Checkered if (column + row) % 2 == 0 => (LIGHT_CELL, MARKED_LIGHT_CELL),
        Surface::Checkered | Surface::Points => (DARK_CELL, MARKED_DARK_CELL),
        Surface::Hexagons | Surface::Dots if !has_white_tokens(picture) => {
            (PALE_CELL, MARKED_PALE_CELL)
        }
        _ => (EVEN_CELL, MARKED_DARK_CELL),
    };
    if is_marked { marked } else { usual }
}

fn has_white_tokens(picture: &Picture) -> bool {
    Side::BOTH.into_iter().any(|side| shade(picture, side) == LIGHT_TOKEN)
}

/// What a cell shows, and in which colour.
fn face(picture: &Picture, (column, row): Cell, token: Option<&Token>) -> (String, u8) {
    let Some(token) = token else {
        let (text, foreground) = match picture.surface {
            Surface::Dots if column % 2 + row % 2 == 0 => ("•", DARK_TOKEN),
            Surface::Checkered | Surface::Dots => (" ", EMPTY_DOT),
            Surface::Points => ("+", EMPTY_DOT),
            _ => ("·", EMPTY_DOT),
        };
        return (text.to_owned(), foreground);
    };
    let text = match token.symbol {
        // In a terminal's font, a ringed disc looks too much like a plain one.
        Some('◉') => "♛".to_owned(),
        Some(symbol) => symbol.to_string(),
        None => token.text.clone(),
    };
    let neutral = if picture.surface == Surface::Dots { DARK_TOKEN } else { NEUTRAL_TOKEN };
    (text, token.side.map_or(neutral, |side| shade(picture, side)))
}

/// The palette's nearest to the side's colour. Greys become white or black, to stand out.
fn shade(picture: &Picture, side: Side) -> u8 {
    let [_, parts @ ..] = picture.side_colours[side.index()].to_be_bytes();
    match parts.map(|part| (u16::from(part) * 6 / 256) as u8) {
        [red, green, blue] if red != green || green != blue => {
            FIRST_OF_CUBE + 36 * red + 6 * green + blue
        }
        [grey, ..] if grey >= 3 => LIGHT_TOKEN,
        _ => DARK_TOKEN,
    }
}

fn colour(number: u8) -> Option<Color> {
    Some(Ansi256Color(number).into())
}
