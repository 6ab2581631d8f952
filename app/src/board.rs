//! A [`Picture`] for the terminal.

use anstyle::{Ansi256Color, Color, Style};
use anyply_game_core::{Cell, Picture, Side, Surface, Token};

use crate::{Console, Session, Turn};

// Numbers in the 256-colour palette, which terminal themes leave alone. Every background is a
// mid-tone, on which both white and black tokens stand out.
const LIGHT_CELL: u8 = 180;
const DARK_CELL: u8 = 137;
const EVEN_CELL: u8 = 66;
const MARKED_LIGHT_CELL: u8 = 143;
const MARKED_DARK_CELL: u8 = 100;
const LIGHT_TOKEN: u8 = 231;
const DARK_TOKEN: u8 = 16;
/// From here the palette has six steps each of red, green and blue.
const FIRST_OF_CUBE: u8 = 16;
const NEUTRAL_TOKEN: u8 = 229;
const EMPTY_DOT: u8 = 23;

/// The board with the last move marked, in colour if the console has it.
pub(crate) fn of(session: &dyn Session, upside_down: bool, console: &Console) -> String {
    let mut picture = session.picture();
    let mut marked = session.history().last().map_or(Vec::new(), |mv| mv.cells.clone());
    if upside_down {
        marked.iter_mut().for_each(|cell| *cell = picture.opposite(*cell));
        picture = picture.flipped();
    }
    if console.has_colour() { paint(&picture, &marked) } else { picture.plain(&marked) }
}

/// The session's status. In colour it starts with a sample of the mover's tokens, since a side's
/// name need not tell which they are.
pub(crate) fn status(session: &dyn Session, console: &Console) -> String {
    match session.turn() {
        Turn::Side(side) if console.has_colour() && session.outcome().is_none() => {
            let style = Style::new().fg_color(colour(shade(&session.picture(), side)));
            let style = style.bg_color(colour(EVEN_CELL));
            format!("{style} ● {style:#} {}", session.status())
        }
        _ => session.status(),
    }
}

fn paint(picture: &Picture, marked: &[Cell]) -> String {
    let is_checkered = picture.surface == Surface::Checkered;
    picture.draw(|cell, token, width| {
        let is_light = is_checkered && (cell.0 + cell.1) % 2 == 0;
        let background = match (marked.contains(&cell), is_light) {
            (true, true) => MARKED_LIGHT_CELL,
            (true, false) => MARKED_DARK_CELL,
            (false, true) => LIGHT_CELL,
            (false, false) if is_checkered => DARK_CELL,
            (false, false) => EVEN_CELL,
        };
        let (text, foreground) = match token {
            Some(token) => {
                (face(token), token.side.map_or(NEUTRAL_TOKEN, |side| shade(picture, side)))
            }
            None => (if is_checkered { " " } else { "·" }.to_owned(), EMPTY_DOT),
        };
        let style = Style::new().bold().fg_color(colour(foreground)).bg_color(colour(background));
        format!("{style} {text:>width$} {style:#}")
    })
}

fn face(token: &Token) -> String {
    token.symbol.map_or_else(|| token.text.clone(), String::from)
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
