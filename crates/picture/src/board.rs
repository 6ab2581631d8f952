//! The frame and the labels around the board, whose top left corner is the origin.

use anyply_game_core::{Cell, Picture, Surface};

use crate::colour::{BLACK, Paint, WHITE};
use crate::layout::{BORDER, Layout};
use crate::{CELL, glyphs, pieces};

const RIM: f32 = 14.0;
const LABEL_SIZE: f32 = 22.0;
/// What a line of labels, of the caption or of counters adds to the frame.
const LABEL_LINE: f32 = 28.0;
/// The width and height that a die takes under the board.
const DIE_ROOM: f32 = 84.0;
/// From the centre of a hexagon to its label, in cells.
const BESIDE: f32 = 0.8;
/// A board larger than this is shown smaller, so its labels grow with it.
const LARGE_BOARD: f32 = 9.0 * CELL;
const MOST_GROWTH: f32 = 2.2;
/// On a card table the labels are words, which must be read.
const ZONE_NAME_GROWTH: f32 = 1.2;
/// A drawing's longer side has this many pixels, unless its cells would be too large or too small.
const USUAL_PIXELS: f32 = 560.0;
const PIXELS_A_CELL: (f32, f32) = (32.0, 110.0);

/// The whole SVG, with `contents` as the board.
pub fn around(picture: &Picture, layout: &Layout, seat_names: &[&str], contents: &str) -> String {
    let (width, height) = layout.size;
    let least_growth = if picture.surface == Surface::Cards { ZONE_NAME_GROWTH } else { 1.0 };
    let growth = (width.max(height) / LARGE_BOARD).clamp(least_growth, MOST_GROWTH);
    let (label_size, label_line) = (LABEL_SIZE * growth, (LABEL_LINE * growth).round());
    let widths = picture.row_labels.iter().map(|label| glyphs::width(label, label_size) + RIM);
    let left = (RIM + widths.fold(0.0, f32::max).min(2.0 * CELL)).round();
    let label_lines = usize::from(!picture.column_labels.is_empty());
    let mut numbers = picture.clone();
    let dice = Vec::from_iter(numbers.counters.extract_if(.., |counter| counter.is_die));
    let texts: Vec<_> =
        picture.drawn_caption().into_iter().chain(numbers.counter_lines(seat_names)).collect();
    let die_room = (DIE_ROOM * growth).min((width / dice.len() as f32).max(1.0)).round();
    let dice_line = if dice.is_empty() { 0.0 } else { die_room };
    let below = RIM + label_line * (label_lines + texts.len()) as f32 + dice_line;
    let (whole_width, whole_height) = (left + width + RIM, RIM + height + below);

    let frame = Paint(picture.board_colour).towards(BLACK, 0.68);
    let ink = frame.towards(WHITE, 0.82);
    let label = |text: &str, at, room| glyphs::text(text, at, label_size, room, ink);
    let line_below = |line: usize| height + RIM / 2.0 + label_line * (line as f32 - 0.5);
    // The rows' labels follow the slant of hexagons.
    let is_slanted = picture.surface == Surface::Hexagons;
    // Where a plan has cut the rhombus, each label stands beside the last hexagon of its line.
    let is_cut = is_slanted && picture.has_plan() && picture.borders.is_none();
    let last_place = |cells: &mut dyn Iterator<Item = Cell>| {
        cells.filter_map(|cell| layout.plan.get(cell)).last().filter(|_| is_cut).map(|it| it.centre)
    };
    let mut labels = String::new();
    for (column, text) in picture.column_labels.iter().enumerate().take(layout.columns) {
        let Some(x) = layout.plan.column_position(column) else { continue };
        let at = match last_place(&mut (0..layout.rows).map(|row| (column, row))) {
            Some((x, y)) => layout.point(x, y + BESIDE),
            None => (layout.point(x, layout.rows.saturating_sub(1) as f32).0, line_below(1)),
        };
        labels += &label(text, at, CELL);
    }
    for (row, text) in picture.row_labels.iter().enumerate().take(layout.rows) {
        let Some(y) = layout.plan.row_position(row) else { continue };
        let (x, y) = layout.point(-BORDER, y);
        let edge = if is_slanted { x - RIM } else { 0.0 };
        let first = last_place(&mut (0..layout.columns).rev().map(|column| (column, row)));
        let at = first.map_or((edge - left / 2.0, y), |(x, y)| layout.point(x - BESIDE, y));
        labels += &label(text, at, left - RIM);
    }
    for (line, text) in (label_lines + 1..).zip(&texts) {
        labels +=
            &label(text, (whole_width / 2.0 - left, line_below(line)), whole_width - 2.0 * RIM);
    }
    for (index, die) in dice.iter().enumerate() {
        let x = width / 2.0 + die_room * (index as f32 + 0.5 - dice.len() as f32 / 2.0);
        let y = height + below - (RIM + die_room) / 2.0;
        let owner = die.seat().map(|seat| Paint(picture.colour_of(seat)));
        labels += &format!(
            r#"<g class="die" opacity="{}" transform="translate({x} {y}) scale({})">{}</g>"#,
            if die.is_blank() { 0.25 } else { 1.0 },
            die_room / DIE_ROOM,
            pieces::die(die.value.try_into().ok(), &die.value.to_string(), owner)
        );
    }

    let scale = (USUAL_PIXELS / whole_width.max(whole_height))
        .clamp(PIXELS_A_CELL.0 / CELL, PIXELS_A_CELL.1 / CELL);
    let (pixels_across, pixels_down) = (whole_width * scale, whole_height * scale);
    let root = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_across:.0}" height="{pixels_down:.0}" viewBox="-{left} -{RIM} {whole_width} {whole_height}">"#
    );
    let backdrop = format!(
        r#"<rect x="-{left}" y="-{RIM}" width="{whole_width}" height="{whole_height}" rx="{RIM}" fill="{frame}"/>"#
    );
    format!("{root}{backdrop}{labels}{contents}</svg>\n")
}
