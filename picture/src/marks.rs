//! What points at cells: highlights, alerts and arrows.

use anyply_game_core::{Cell, Picture, Surface};

use crate::board::square;
use crate::centre;

const HIGHLIGHT: &str = "#ffe14d";
const ALERT: &str = "#f0262d";
const ARROW: &str = "#12a37f";
const SHAFT_WIDTH: f32 = 16.0;
const HEAD_LENGTH: f32 = 36.0;

pub fn highlights(picture: &Picture, cells: &[Cell]) -> String {
    if let Surface::Rack | Surface::Bare = picture.surface {
        return circles(cells, r##"r="46" fill="#fff" opacity="0.85""##);
    }
    let tinted = |path| format!(r#"<path fill="{HIGHLIGHT}" opacity="0.42" d="{path}"/>"#);
    cells.iter().copied().map(square).map(tinted).collect()
}

/// A glow, of circles that add up towards the middle.
pub fn alerts(cells: &[Cell]) -> String {
    let layer = |radius| circles(cells, &format!(r#"r="{radius}" fill="{ALERT}" opacity="0.35""#));
    [49, 44, 38].map(layer).concat()
}

pub fn arrow(cells: &[Cell]) -> String {
    let [.., before, last] = *cells else { return ring(cells) };
    let (from, tip) = (centre(before), centre(last));
    let length = (tip.0 - from.0).hypot(tip.1 - from.1);
    if length == 0.0 {
        return ring(&[last]);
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

fn ring(cells: &[Cell]) -> String {
    circles(cells, &format!(r#"r="43" fill="none" stroke="{ARROW}" stroke-width="9""#))
}

fn circles(cells: &[Cell], attributes: &str) -> String {
    let circle = |(x, y)| format!(r#"<circle cx="{x}" cy="{y}" {attributes}/>"#);
    cells.iter().copied().map(centre).map(circle).collect()
}
