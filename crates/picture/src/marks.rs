//! What points at cells: markers, highlights, alerts and arrows.

use anyply_game_core::{Cell, Surface};

use crate::layout::Layout;
use crate::tokens::STONE_RADIUS;

pub const MARKER: &str = "#8a5cf6";
const MARKER_EDGE: &str = "#4c1d95";
pub const HIGHLIGHT: &str = "#ffe14d";
const LAST_STONE: &str = "#d9480f";
pub const ALERT: &str = "#f0262d";
pub const ARROW: &str = "#12a37f";
const SHAFT_WIDTH: f32 = 16.0;
const HEAD_LENGTH: f32 = 36.0;

/// A tint with an edge, which shows on a board of the same colour and beside a token that fills its
/// cell.
pub fn markers(layout: &Layout, cells: &[Cell]) -> String {
    let on_board = layout.cells().filter(|cell| cells.contains(cell));
    match on_board.map(|cell| layout.outline(cell)).collect::<String>() {
        d if d.is_empty() => d,
        d => format!(
            r#"<path fill="{MARKER}" fill-opacity="0.4" stroke="{MARKER_EDGE}" stroke-width="5" d="{d}"/>"#
        ),
    }
}

pub fn highlights(layout: &Layout, cells: &[Cell]) -> String {
    let tint = |opacity: f32| {
        let path = |d| format!(r#"<path fill="{HIGHLIGHT}" opacity="{opacity}" d="{d}"/>"#);
        cells.iter().map(|&cell| layout.outline(cell)).map(path).collect()
    };
    match layout.surface {
        Surface::Rack | Surface::Bare => {
            let halo = |[left, top, width, height]: [f32; 4]| {
                let (x, y, width, height) = (left + 4.0, top + 4.0, width - 8.0, height - 8.0);
                let radius = width.min(height) / 2.0;
                format!(
                    r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="#fff" opacity="0.85"/>"##
                )
            };
            cells.iter().map(|&cell| halo(layout.area(cell))).collect()
        }
        Surface::Points => {
            let radius = (STONE_RADIUS * layout.token_scale()).round() + 2.0;
            circles(
                layout,
                cells,
                &format!(r#"r="{radius}" fill="none" stroke="{LAST_STONE}" stroke-width="10""#),
            )
        }
        // These boards are pale.
        Surface::Hexagons | Surface::Dots => tint(0.9),
        // A card leaves only a rim in sight.
        Surface::Cards => tint(1.0),
        _ => tint(0.42),
    }
}

/// A glow, of circles that add up towards the middle.
pub fn alerts(layout: &Layout, cells: &[Cell]) -> String {
    let look = |radius| format!(r#"class="alert" r="{radius}" fill="{ALERT}" opacity="0.35""#);
    let layer = |radius| circles(layout, cells, &look(radius));
    [49, 44, 38].map(layer).concat()
}

pub fn arrow(layout: &Layout, cells: &[Cell]) -> String {
    let centre = |cell| layout.centre(cell);
    let [.., before, last] = *cells else { return ring(layout, cells) };
    let (from, tip) = (centre(before), centre(last));
    let length = (tip.0 - from.0).hypot(tip.1 - from.1);
    if length == 0.0 {
        return ring(layout, &[last]);
    }
    let (along_x, along_y) = ((tip.0 - from.0) / length, (tip.1 - from.1) / length);
    let point = |back: f32, across: f32| {
        let x = tip.0 - back * along_x - across * along_y;
        format!("{x:.1},{:.1} ", tip.1 - back * along_y + across * along_x)
    };
    let corners = cells[..cells.len() - 1].iter().map(|&cell| centre(cell));
    let shaft =
        corners.map(|(x, y)| format!("{x},{y} ")).collect::<String>() + &point(HEAD_LENGTH, 0.0);
    let wing = 1.4 * SHAFT_WIDTH;
    let head = [point(0.0, 0.0), point(HEAD_LENGTH, wing), point(HEAD_LENGTH, -wing)].concat();
    format!(
        r#"<g opacity="0.8"><polyline points="{shaft}" fill="none" stroke="{ARROW}" stroke-width="{SHAFT_WIDTH}" stroke-linecap="round" stroke-linejoin="round"/><polygon points="{head}" fill="{ARROW}"/></g>"#
    )
}

fn ring(layout: &Layout, cells: &[Cell]) -> String {
    circles(layout, cells, &format!(r#"r="43" fill="none" stroke="{ARROW}" stroke-width="9""#))
}

fn circles(layout: &Layout, cells: &[Cell], attributes: &str) -> String {
    let circle = |(x, y)| format!(r#"<circle cx="{x}" cy="{y}" {attributes}/>"#);
    let places = cells.iter().filter(|&&cell| layout.plan.get(cell).is_some());
    places.map(|&cell| layout.centre(cell)).map(circle).collect()
}
