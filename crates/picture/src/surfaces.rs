//! What lies under the tokens: the cells, their names and the sides' borders.

use anyply_game_core::{Cell, Colour, Picture, Spot, Surface};

use crate::colour::{BLACK, Paint, WHITE};
use crate::layout::{BORDER, LABEL_ROOM, Layout, Point};
use crate::{CELL, glyphs};

pub const HOLE_RADIUS: f32 = 41.0;
const DOT_RADIUS: f32 = 12.0;
const STAR_RADIUS: f32 = 9.0;
/// A board of points has its stars on the fourth line from each edge, if it is at least this large.
const SMALLEST_WITH_STARS: usize = 11;
const NAME_SIZE: f32 = 18.0;
/// The width of a side's border on a board whose cells fill it.
const BORDER_WIDTH: f32 = 10.0;

pub fn all(picture: &Picture, layout: &Layout) -> String {
    let (board, (width, height)) = (Paint(picture.board_colour), layout.size);
    let rectangle = |fill| format!(r#"<rect width="{width}" height="{height}" fill="{fill}"/>"#);
    let ground = match picture.surface {
        Surface::Hexagons => String::new(),
        Surface::Grooves => rectangle(board.towards(BLACK, 0.6)),
        // The cells show the board's own form.
        Surface::Ruled | Surface::Checkered if picture.has_plan() => {
            fill(layout, layout.cells(), board)
        }
        _ => rectangle(board),
    };
    let (under, over) = (regions(layout), pattern(layout, board));
    // Regions tint a pattern that fills the cells, and lie under one of lines.
    let is_filled =
        matches!(picture.surface, Surface::Checkered | Surface::Hexagons | Surface::Grooves);
    let cells = if is_filled { over + &under } else { under + &over };
    let printed = links(layout, board) + &labels(layout, board) + &names(picture, layout);
    [borders(picture, layout), ground, cells, printed].concat()
}

fn fill(layout: &Layout, cells: impl Iterator<Item = Cell>, paint: Paint) -> String {
    let outlines: String = cells.map(|cell| layout.outline(cell)).collect();
    format!(r#"<path fill="{paint}" d="{outlines}"/>"#)
}

fn regions(layout: &Layout) -> String {
    let region = |(colour, cells): &(Colour, Vec<Cell>)| {
        format!(r#"<g opacity="0.6">{}</g>"#, fill(layout, cells.iter().copied(), Paint(*colour)))
    };
    layout.plan.regions.iter().map(region).collect()
}

/// The plan's lines. On a board of points, each place is a dot on them.
fn links(layout: &Layout, board: Paint) -> String {
    let ink = board.towards(board.ink(), 0.72);
    let link = |link: [Cell; 2]| {
        let [from, to] = link.map(|cell| layout.centre(cell));
        format!("M{} {}L{} {}", from.0, from.1, to.0, to.1)
    };
    let d: String = layout.plan.links().map(link).collect();
    if d.is_empty() {
        return d;
    }
    let is_point = |&cell: &Cell| layout.is_graph() && layout.plan.label_at(cell).is_none();
    format!(r#"<path stroke="{ink}" stroke-width="5" stroke-linecap="round" d="{d}"/>"#)
        + &discs(layout.cells().filter(is_point).map(|cell| layout.centre(cell)), DOT_RADIUS, ink)
}

fn labels(layout: &Layout, board: Paint) -> String {
    let label = |((x, y), text): &(Spot, String)| {
        let is_on_place = layout.plan.iter().any(|(_, place)| place.centre == (*x, *y));
        let has_ground =
            !matches!(layout.surface, Surface::Ruled | Surface::Checkered | Surface::Hexagons);
        let ink = if is_on_place || has_ground { board.ink() } else { WHITE };
        let size = if is_on_place { 40.0 } else { 28.0 };
        glyphs::text(text, layout.point(*x, *y), size, LABEL_ROOM.0, ink.towards(board, 0.2))
    };
    layout.plan.labels.iter().map(label).collect()
}

fn pattern(layout: &Layout, board: Paint) -> String {
    let outlines = || layout.cells().map(|cell| layout.outline(cell)).collect::<String>();
    let stroke = board.towards(BLACK, 0.45);
    match layout.surface {
        Surface::Bare | Surface::Cards => String::new(),
        Surface::Checkered => {
            let light = layout.cells().filter(|(column, row)| (column + row).is_multiple_of(2));
            fill(layout, light, board.towards(Paint(0xfffaf0), 0.7))
        }
        Surface::Grooves => {
            fill(layout, layout.cells().filter(|(column, row)| column % 2 + row % 2 == 2), board)
        }
        Surface::Points if layout.is_graph() => String::new(),
        Surface::Rack => {
            let holes = layout.cells().map(|cell| layout.centre(cell));
            discs(holes, HOLE_RADIUS, board.towards(BLACK, 0.62))
        }
        Surface::Points => crossing_lines(layout, board.towards(BLACK, 0.72)),
        Surface::Dots => {
            let dots = layout.cells().filter(|(column, row)| column % 2 + row % 2 == 0);
            discs(dots.map(|cell| layout.centre(cell)), DOT_RADIUS, board.ink())
        }
        Surface::Hexagons => {
            format!(
                r#"<path fill="{board}" stroke="{stroke}" stroke-width="4" d="{}"/>"#,
                outlines()
            )
        }
        _ => {
            format!(r#"<path fill="none" stroke="{stroke}" stroke-width="3" d="{}"/>"#, outlines())
        }
    }
}

fn discs(centres: impl Iterator<Item = Point>, radius: f32, fill: Paint) -> String {
    centres
        .map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#))
        .collect()
}

fn crossing_lines(layout: &Layout, ink: Paint) -> String {
    let line = |(from, to): (Cell, Cell)| {
        let (from, to) = (layout.centre(from), layout.plan.get(to).map(|_| layout.centre(to))?);
        Some(format!("M{} {}L{} {}", from.0, from.1, to.0, to.1))
    };
    let steps = layout.cells().flat_map(|at| [(at, (at.0 + 1, at.1)), (at, (at.0, at.1 + 1))]);
    let lines: String = steps.filter_map(line).collect();
    let is_star = |&(column, row): &(usize, usize)| {
        let is_fourth = |at: usize, count: usize| at == 3 || at + 4 == count;
        let is_centre = (2 * column + 1, 2 * row + 1) == (layout.columns, layout.rows);
        layout.columns.min(layout.rows) >= SMALLEST_WITH_STARS
            && (is_centre || is_fourth(column, layout.columns) && is_fourth(row, layout.rows))
    };
    let stars = layout.cells().filter(is_star).map(|cell| layout.centre(cell));
    format!(r#"<path stroke="{ink}" stroke-width="3" stroke-linecap="square" d="{lines}"/>"#)
        + &discs(stars, STAR_RADIUS, ink)
}

/// Each side has two triangles that meet in the middle. The cells hide all but their outer edges.
fn borders(picture: &Picture, layout: &Layout) -> String {
    let Some(top_side) = picture.borders else { return String::new() };
    let reach =
        if layout.surface == Surface::Hexagons { BORDER } else { 0.5 + BORDER_WIDTH / CELL };
    let (right, bottom) = (layout.columns as f32 - 1.0 + reach, layout.rows as f32 - 1.0 + reach);
    let [a, b, c, d] = [(-reach, -reach), (right, -reach), (right, bottom), (-reach, bottom)]
        .map(|(column, row)| layout.point(column, row))
        .map(|(x, y)| format!("{x},{y}"));
    let [level, upright] =
        [top_side, !top_side].map(|side| Paint(picture.side_colours[side.index()]));
    format!(
        r#"<polygon points="{a} {b} {d} {c}" fill="{level}"/><polygon points="{a} {d} {b} {c}" fill="{upright}"/>"#
    )
}

/// In the corner of each cell, where a token leaves them in sight.
fn names(picture: &Picture, layout: &Layout) -> String {
    let ink = Paint(picture.board_colour).towards(WHITE, 0.8);
    let name = |cell| {
        let [left, top, ..] = layout.area(cell);
        let at = (left + 0.75 * NAME_SIZE, top + 0.6 * NAME_SIZE);
        Some(glyphs::text(picture.shown_name(cell)?, at, NAME_SIZE, 1.3 * NAME_SIZE, ink))
    };
    layout.cells().filter_map(name).collect()
}
