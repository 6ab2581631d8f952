//! A diagram as SVG. Leaves stand side by side, and each other node over the middle of its children.

use std::fmt::Write;

use super::{Diagram, Role};

const ROW: f32 = 110.0;
const MARGIN: f32 = 50.0;
const GAP: f32 = 10.0;
const HALF_HEIGHT: f32 = 15.0;
/// How far the sides of the maximiser's and the minimiser's nodes lean.
const SLANT: f32 = 8.0;
const LARGE_TEXT: f32 = 16.0;
const SMALL_TEXT: f32 = 12.0;
/// A generous width of a character, as a part of the font's size.
const CHARACTER: f32 = 0.62;

#[derive(Default)]
struct Page {
    /// Drawn first, so that nodes cover their ends.
    edges: String,
    nodes: String,
    width: f32,
    height: f32,
}

pub fn picture(root: &Diagram) -> String {
    let mut page = Page { width: MARGIN, ..Page::default() };
    page.add(root, MARGIN);
    let (width, height) = (page.width + MARGIN, page.height + MARGIN);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{}{}</svg>\n",
        page.edges, page.nodes
    )
}

impl Page {
    /// Draws `node` at the height `y`, and returns where its middle is from the left.
    fn add(&mut self, node: &Diagram, y: f32) -> f32 {
        let slant = if node.role == Role::Leaf { 0.0 } else { SLANT };
        let half = (width_of(&node.value, LARGE_TEXT) / 2.0 + GAP / 2.0).max(HALF_HEIGHT) + slant;
        let room =
            width_of(&node.edge, SMALL_TEXT).max(width_of(&node.note, SMALL_TEXT)).max(2.0 * half)
                + GAP;
        let left = self.width;
        let below: Vec<f32> = node.children.iter().map(|child| self.add(child, y + ROW)).collect();
        let x = below
            .first()
            .zip(below.last())
            .map_or(0.0, |(first, last)| first.midpoint(*last))
            .max(left + room / 2.0);
        (self.width, self.height) = (self.width.max(x + room / 2.0), self.height.max(y));
        for (child, &end) in node.children.iter().zip(&below) {
            let (top, bottom) = (
                y + HALF_HEIGHT + SMALL_TEXT + GAP,
                y + ROW - HALF_HEIGHT - SMALL_TEXT - GAP / 2.0,
            );
            let top = if node.note.is_empty() { y + HALF_HEIGHT } else { top };
            let bottom = if child.edge.is_empty() { y + ROW - HALF_HEIGHT } else { bottom };
            let _ =
                writeln!(self.edges, r#"<path d="M{x} {top}L{end} {bottom}" {}/>"#, stroke(child));
        }
        self.draw_shape(node, (x, y), half);
        self.draw_text(node, &node.value, (x, y + LARGE_TEXT / 3.0), LARGE_TEXT);
        self.draw_text(node, &node.edge, (x, y - HALF_HEIGHT - GAP / 2.0), SMALL_TEXT);
        self.draw_text(node, &node.note, (x, y + HALF_HEIGHT + SMALL_TEXT + GAP / 4.0), SMALL_TEXT);
        x
    }

    fn draw_shape(&mut self, node: &Diagram, (x, y): (f32, f32), half: f32) {
        let (top, bottom, colour) = match node.role {
            Role::Max => (half - SLANT, half, "#cfe6f7"),
            Role::Min => (half, half - SLANT, "#fbdcc4"),
            Role::Chance => (half, half, "#d2efe2"),
            Role::Leaf => (half, half, "#f2f2f2"),
        };
        let (fill, style) = (if node.is_pruned { "white" } else { colour }, stroke(node));
        let (above, under) = (y - HALF_HEIGHT, y + HALF_HEIGHT);
        let _ = match node.role {
            Role::Chance => writeln!(
                self.nodes,
                r#"<ellipse cx="{x}" cy="{y}" rx="{half}" ry="{HALF_HEIGHT}" fill="{fill}" {style}/>"#
            ),
            _ => writeln!(
                self.nodes,
                r#"<path d="M{} {above}H{}L{} {under}H{}Z" fill="{fill}" {style}/>"#,
                x - top,
                x + top,
                x + bottom,
                x - bottom
            ),
        };
    }

    fn draw_text(&mut self, node: &Diagram, text: &str, (x, y): (f32, f32), size: f32) {
        if !text.is_empty() {
            let text = escaped(text);
            let fill = if node.is_pruned { "#808080" } else { "black" };
            let _ = writeln!(
                self.nodes,
                r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="middle" fill="{fill}">{text}</text>"#
            );
        }
    }
}

/// `text` as the content of an element, in SVG or HTML.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace(char::is_control, " ")
}

fn stroke(node: &Diagram) -> &'static str {
    if node.is_pruned { r##"stroke="#999" stroke-dasharray="4 3""## } else { r#"stroke="black""# }
}

fn width_of(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * size * CHARACTER
}
