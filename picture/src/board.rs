//! The board itself: its frame, its labels and its cells, whose top left corner is the origin.

use anyply_game_core::{Cell, Picture, Surface};

use crate::colour::{BLACK, Paint, WHITE};
use crate::{CELL, centre, glyphs};

const RIM: f32 = 14.0;
const LABEL_SIZE: f32 = 22.0;
/// What a line of labels, or the caption, adds to the frame.
const LABEL_LINE: f32 = 28.0;
/// A drawing's longer side has this many pixels, unless its cells would be too large or too small.
const USUAL_PIXELS: f32 = 560.0;
const PIXELS_A_CELL: (f32, f32) = (32.0, 110.0);
pub const HOLE_RADIUS: f32 = 41.0;

/// The whole SVG, with `contents` on the cells.
pub fn around(picture: &Picture, contents: &str) -> String {
    let (columns, rows) = picture.size();
    let (width, height) = (columns as f32 * CELL, rows as f32 * CELL);
    let widths = picture.row_labels.iter().map(|label| glyphs::width(label, LABEL_SIZE) + RIM);
    let left = (RIM + widths.fold(0.0, f32::max).min(2.0 * CELL)).round();
    let has_labels = !picture.column_labels.is_empty();
    let lines_below = u8::from(has_labels) + u8::from(picture.caption.is_some());
    let below = RIM + LABEL_LINE * f32::from(lines_below);
    let (whole_width, whole_height) = (left + width + RIM, RIM + height + below);

    let frame = Paint(picture.board_colour).towards(BLACK, 0.68);
    let ink = frame.towards(WHITE, 0.82);
    let label = |text: &str, at, room| glyphs::text(text, at, LABEL_SIZE, room, ink);
    let line_below = |line: u8| height + RIM / 2.0 + LABEL_LINE * (f32::from(line) - 0.5);
    let mut labels = String::new();
    for (column, text) in picture.column_labels.iter().enumerate().take(columns) {
        labels += &label(text, (centre((column, 0)).0, line_below(1)), CELL);
    }
    for (row, text) in picture.row_labels.iter().enumerate().take(rows) {
        labels += &label(text, (-left / 2.0, centre((0, row)).1), left - RIM);
    }
    if let Some(text) = &picture.caption {
        labels += &label(
            text,
            (whole_width / 2.0 - left, line_below(lines_below)),
            whole_width - 2.0 * RIM,
        );
    }

    let scale = (USUAL_PIXELS / whole_width.max(whole_height))
        .clamp(PIXELS_A_CELL.0 / CELL, PIXELS_A_CELL.1 / CELL);
    format!(
        concat!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="-{left} -{top} {w} {h}">"#,
            r#"<rect x="-{left}" y="-{top}" width="{w}" height="{h}" rx="{top}" fill="{frame}"/>"#,
            "{labels}{cells}{contents}</svg>\n"
        ),
        whole_width * scale,
        whole_height * scale,
        left = left,
        top = RIM,
        w = whole_width,
        h = whole_height,
        frame = frame,
        labels = labels,
        cells = cells(picture),
        contents = contents,
    )
}

fn cells(picture: &Picture) -> String {
    let ((columns, rows), board) = (picture.size(), Paint(picture.board_colour));
    let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    let pattern = match picture.surface {
        Surface::Bare => String::new(),
        Surface::Checkered => {
            let light: String =
                all.filter(|(c, r)| (c + r).is_multiple_of(2)).map(square).collect();
            format!(r#"<path fill="{}" d="{light}"/>"#, board.towards(Paint(0xfffaf0), 0.7))
        }
        Surface::Rack => {
            let fill = board.towards(BLACK, 0.62);
            let hole =
                |(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="{HOLE_RADIUS}" fill="{fill}"/>"#);
            all.map(centre).map(hole).collect()
        }
        _ => {
            let (lines, stroke) = (all.map(square).collect::<String>(), board.towards(BLACK, 0.45));
            format!(r#"<path fill="none" stroke="{stroke}" stroke-width="3" d="{lines}"/>"#)
        }
    };
    let (width, height) = (columns as f32 * CELL, rows as f32 * CELL);
    format!(r#"<rect width="{width}" height="{height}" fill="{board}"/>{pattern}"#)
}

/// The path around a cell.
pub fn square((column, row): Cell) -> String {
    format!("M{} {}h{CELL}v{CELL}h-{CELL}z", column as f32 * CELL, row as f32 * CELL)
}
