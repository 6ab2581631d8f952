//! A [`Picture`] for the terminal.

use anstream::adapter::strip_str;
use anstyle::{Ansi256Color, Color, Style};
use anyply_game_core::{Cell, Colour, MAX_SEATS, Picture, Plan, Seat, Shape, Side, Surface, Token};
use anyply_session::{Observation, State, Turn};

use crate::console::Console;

// Numbers in the 256-colour palette, which terminal themes leave alone. Most backgrounds are
// mid-tones, on which both white and black tokens stand out.
const LIGHT_CELL: u8 = 180;
const DARK_CELL: u8 = 137;
const EVEN_CELL: u8 = 66;
/// For lines and coloured tokens, where no token is white.
const PALE_CELL: u8 = 254;
const MOVED_PALE_CELL: u8 = 227;
const MOVED_LIGHT_CELL: u8 = 143;
const MOVED_DARK_CELL: u8 = 100;
const MARKER_PALE_CELL: u8 = 183;
const MARKER_LIGHT_CELL: u8 = 140;
const MARKER_DARK_CELL: u8 = 97;
const LIGHT_TOKEN: u8 = 231;
const DARK_TOKEN: u8 = 16;
/// From here the palette has six steps each of red, green and blue.
const FIRST_OF_CUBE: u8 = 16;
const NEUTRAL_TOKEN: u8 = 229;
const EMPTY_DOT: u8 = 23;
const GROOVE: u8 = 94;
const FELT: u8 = 22;
const RED_SUIT: u8 = 160;
const CARD_BACK: u8 = 25;

/// The board with the last move marked, in colour if the console has it.
pub(crate) fn of(seen: &Observation, upside_down: bool, console: &Console) -> String {
    let mut picture = seen.picture.clone();
    let mut moved = seen.history.last().map_or(Vec::new(), |mv| mv.cells.clone());
    if upside_down {
        moved.iter_mut().for_each(|cell| *cell = picture.opposite(*cell));
        picture = picture.flipped();
    }
    match console.has_colour() {
        true => paint(&picture, &moved, &seen.seat_names),
        false => picture.plain_with_names(&moved, &seen.seat_names),
    }
}

/// The state's status. In colour it starts with a sample of the mover's tokens, since a side's
/// name need not tell which they are.
pub(crate) fn status(state: &State, seen: &Observation, console: &Console) -> String {
    match state.turn() {
        Turn::Seat(seat) if console.has_colour() && !state.is_over() => {
            let style = Style::new().fg_color(colour(shade(&seen.picture, seat)));
            let style = style.bg_color(colour(EVEN_CELL));
            format!("{style} ● {style:#} {}", seen.status)
        }
        _ => seen.status.clone(),
    }
}

fn paint(picture: &Picture, moved: &[Cell], seat_names: &[&str]) -> String {
    let plan = picture.to_plan();
    let drawn = picture.draw(seat_names, |cell, token, width| {
        let ground = background(picture, &plan, cell, moved.contains(&cell));
        let ground = Style::new().bg_color(colour(ground));
        if let Some(card) = token.and_then(|token| card(picture, token, width, ground)) {
            return card;
        }
        let (text, foreground) = face(picture, &plan, cell, token);
        let is_level_line =
            matches!(picture.surface, Surface::Dots | Surface::Grooves) && text == "━";
        // A marker takes the background, so there the last move needs brackets.
        let [left, right] = match moved.contains(&cell) && picture.markers.contains(&cell) {
            true => ["[", "]"],
            false if is_level_line => ["━"; 2],
            false => [" "; 2],
        };
        let margin =
            |is_border: bool, bar: &str, usual: &str| match picture.borders.filter(|_| is_border) {
                Some(side) => (bar.to_owned(), shade(picture, !side)),
                None => (usual.to_owned(), foreground),
            };
        let parts = [
            margin(cell.0 == 0, "▌", left),
            (format!("{text:>width$}"), foreground),
            margin(cell.0 + 1 == picture.size().0, "▐", right),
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

/// The cell of a token that is a card: white with its name, or blue, edged in its owner's colour.
fn card(picture: &Picture, token: &Token, width: usize, ground: Style) -> Option<String> {
    let (text, ink) = match (token.symbol?, token.standard_card()) {
        (_, Some(card)) => {
            let ink = if card.suit().is_red() { RED_SUIT } else { DARK_TOKEN };
            (format!("{}{}", card.letters()[0], card.suit().symbol()), ink)
        }
        (Token::CARD, _) => (token.text.to_string(), DARK_TOKEN),
        (Token::CARD_BACK, _) => ("▓".repeat(width), CARD_BACK),
        _ => return None,
    };
    let paper = Style::new().bold().fg_color(colour(ink)).bg_color(colour(LIGHT_TOKEN));
    let edge = ground.fg_color(token.seat().and_then(|seat| colour(shade(picture, seat))));
    let bar = if token.seat().is_some() { '▐' } else { ' ' };
    Some(format!("{edge}{bar}{edge:#}{paper}{text:>width$}{paper:#}{ground} {ground:#}"))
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
    let has_cells = |line: &String| line.contains('\x1b');
    if let Some((first, last)) =
        lines.iter().position(has_cells).zip(lines.iter().rposition(has_cells))
    {
        lines.insert(last + 1, bar(&lines[last], "▀"));
        lines.insert(first, bar(&lines[first], "▄"));
    }
    lines.join("\n") + "\n"
}

fn background(picture: &Picture, plan: &Plan, (column, row): Cell, has_moved: bool) -> u8 {
    let (usual, moved, marker) = match picture.surface {
        Surface::Checkered if (column + row) % 2 == 0 => {
            (LIGHT_CELL, MOVED_LIGHT_CELL, MARKER_LIGHT_CELL)
        }
        Surface::Checkered | Surface::Points => (DARK_CELL, MOVED_DARK_CELL, MARKER_DARK_CELL),
        Surface::Hexagons | Surface::Dots if !has_white_tokens(picture) => {
            (PALE_CELL, MOVED_PALE_CELL, MARKER_PALE_CELL)
        }
        Surface::Grooves if column % 2 + row % 2 == 2 => {
            (LIGHT_CELL, MOVED_LIGHT_CELL, MARKER_LIGHT_CELL)
        }
        Surface::Grooves => (GROOVE, MOVED_DARK_CELL, MARKER_DARK_CELL),
        Surface::Cards => (FELT, MOVED_LIGHT_CELL, MARKER_DARK_CELL),
        _ => (EVEN_CELL, MOVED_DARK_CELL, MARKER_DARK_CELL),
    };
    match picture.markers.contains(&(column, row)) {
        true => marker,
        false if has_moved => moved,
        // Half way to grey, so that a token of the region's own colour still shows.
        false => plan
            .colour_at((column, row))
            .map_or(usual, |it| in_cube((it >> 1 & 0x7f7f7f) + 0x505050)),
    }
}

fn has_white_tokens(picture: &Picture) -> bool {
    (0..MAX_SEATS).any(|seat| shade(picture, Seat(seat)) == LIGHT_TOKEN)
}

/// What a cell shows, and in which colour.
fn face(
    picture: &Picture,
    plan: &Plan,
    (column, row): Cell,
    token: Option<&Token>,
) -> (String, u8) {
    let Some(token) = token else {
        let (text, foreground) = match picture.surface {
            _ if let Some(label) = plan.label_at((column, row)) => (label, EMPTY_DOT),
            Surface::Dots if column % 2 + row % 2 == 0 => ("•", DARK_TOKEN),
            Surface::Checkered | Surface::Dots | Surface::Grooves | Surface::Cards => {
                (" ", EMPTY_DOT)
            }
            Surface::Points => ("+", EMPTY_DOT),
            _ => ("·", EMPTY_DOT),
        };
        return (text.to_owned(), foreground);
    };
    let is_wall = picture.surface == Surface::Grooves && column % 2 + row % 2 < 2;
    let text = match token.symbol {
        _ if is_wall => (if token.text == "-" { "━" } else { "┃" }).to_owned(),
        _ if token.shape == Shape::Pawn => "♟".to_owned(),
        _ if token.shape == Shape::Block => "■".to_owned(),
        // In a terminal's font, a ringed disc looks too much like a plain one.
        Some('◉') => "♛".to_owned(),
        Some(symbol) => symbol.to_string(),
        None => token.text.to_string(),
    };
    let neutral = if picture.surface == Surface::Dots { DARK_TOKEN } else { NEUTRAL_TOKEN };
    (text, token.seat().map_or(neutral, |seat| shade(picture, seat)))
}

/// The palette's nearest to the seat's colour. Greys become white or black, to stand out.
fn shade(picture: &Picture, seat: impl Into<Seat>) -> u8 {
    let own = picture.colour_of(seat);
    match steps(own) {
        [red, green, blue] if red != green || green != blue => in_cube(own),
        [grey, ..] if grey >= 3 => LIGHT_TOKEN,
        _ => DARK_TOKEN,
    }
}

fn steps(colour: Colour) -> [u8; 3] {
    let [_, parts @ ..] = colour.to_be_bytes();
    parts.map(|part| (u16::from(part) * 6 / 256) as u8)
}

fn in_cube(colour: Colour) -> u8 {
    let [red, green, blue] = steps(colour);
    FIRST_OF_CUBE + 36 * red + 6 * green + blue
}

fn colour(number: u8) -> Option<Color> {
    Some(Ansi256Color(number).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_the_last_move_and_counters_all_show_in_colour() {
        let picture = Picture::new(4, 1, |_| None).markers([(0, 0), (1, 0)]);
        let picture = picture.counter("Walls", Side::Second, 9);
        let painted = paint(&picture, &[(1, 0), (2, 0)], &["White", "Black"]);
        assert_eq!(strip_str(&painted).to_string(), " · [·] ·  · \nWalls: Black 9\n");
        let cells_in = |ground: u8| painted.matches(&format!("48;5;{ground}m")).count();
        assert_eq!([MARKER_DARK_CELL, MOVED_DARK_CELL, EVEN_CELL].map(cells_in), [2, 1, 1]);
    }

    #[test]
    fn pawns_walls_and_regions_show_in_colour() {
        let pawn = |square| (square == (0, 0)).then(|| Token::pawn(Side::First, 'x'));
        let picture = Picture::grooved(2, 1, pawn).wall(None, (2, 1), (2, 1));
        let painted = paint(&picture.plan(|grid| grid.region(0xff0000, [(3, 1)])), &[], &[]);
        assert_eq!(strip_str(&painted).to_string().lines().nth(1), Some("    ♟  ┃       "));
        assert_eq!(painted.matches(&format!("48;5;{}m", in_cube(0xcf5050))).count(), 1);
    }
}
