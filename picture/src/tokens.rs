//! Discs, marks, figures and heaps, each drawn around the origin.

use std::collections::BTreeMap;

use anyply_game_core::{Picture, Token, key_of};

use crate::board::HOLE_RADIUS;
use crate::centre;
use crate::colour::{BLACK, Paint, WHITE};
use crate::glyphs::{self, Outline};

const NEUTRAL: Paint = Paint(0x9a_9c_a3);
const MOST_SEEDS_DRAWN: u32 = 24;
/// Seeds that turn by this much each lie evenly, as in a sunflower.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// Every token of `picture`. The browser's board finds each by its `data-cell`, to drag it.
pub fn all(picture: &Picture) -> String {
    let (mut shapes, mut uses) = (BTreeMap::new(), String::new());
    for (row, tokens) in picture.rows.iter().enumerate() {
        for (column, token) in tokens.iter().enumerate() {
            let Some(token) = token else { continue };
            // Several drawings may share a page, so equal names must mean equal shapes.
            let id = key_of(&(token, picture.side_colours, picture.board_colour));
            shapes
                .entry(id)
                .or_insert_with(|| format!(r#"<g id="t{id:x}">{}</g>"#, shape(picture, token)));
            let (x, y) = centre((column, row));
            uses +=
                &format!(r##"<use href="#t{id:x}" x="{x}" y="{y}" data-cell="{column},{row}"/>"##);
        }
    }
    format!("<defs>{}</defs>{uses}", shapes.into_values().collect::<String>())
}

fn shape(picture: &Picture, token: &Token) -> String {
    let paint = token.side.map_or(NEUTRAL, |side| Paint(picture.side_colours[side.index()]));
    let stroke =
        format!(r#"fill="none" stroke="{paint}" stroke-width="11" stroke-linecap="round""#);
    match (token.count, token.symbol) {
        (Some(count), _) => heap(count, &token.text, paint, Paint(picture.board_colour)),
        (_, Some('●')) => disc(paint) + &groove(paint),
        (_, Some('✕')) => format!(r#"<path d="M-24-24L24 24M24-24L-24 24" {stroke}/>"#),
        (_, Some('○')) => format!(r#"<circle r="27" {stroke}/>"#),
        (_, Some(symbol)) if let Some(outline) = Outline::figure(symbol, 104.0, 39.0) => {
            figure(&outline, paint)
        }
        _ => disc(paint) + &glyphs::text(&token.text, (0.0, 0.0), 36.0, 62.0, paint.ink()),
    }
}

fn disc(paint: Paint) -> String {
    let edge = paint.towards(BLACK, 0.5);
    format!(
        r#"<circle r="{}" fill="{paint}" stroke="{edge}" stroke-width="2"/>"#,
        HOLE_RADIUS - 1.0
    )
}

fn groove(paint: Paint) -> String {
    let shade = paint.towards(paint.ink(), 0.14);
    format!(r#"<circle r="29" fill="none" stroke="{shade}" stroke-width="3"/>"#)
}

/// A solid glyph has its inner lines cut out. Each contour is filled first, to back them.
fn figure(outline: &Outline, paint: Paint) -> String {
    let whole = outline.contours.concat();
    let lines = paint.ink().towards(paint, 0.15);
    let backing: String = outline.contours.iter().map(|d| format!(r#"<path d="{d}"/>"#)).collect();
    format!(
        r#"<path d="{whole}" fill="none" stroke="{BLACK}" stroke-width="5" stroke-linejoin="round"/><g fill="{lines}">{backing}</g><path d="{whole}" fill="{paint}" stroke="{paint}" stroke-width="0.8"/>"#
    )
}

fn heap(count: u32, text: &str, paint: Paint, board: Paint) -> String {
    let (pit, edge) = (board.towards(BLACK, 0.5), paint.towards(BLACK, 0.6));
    let drawn = count.min(MOST_SEEDS_DRAWN);
    let spacing = 27.0 / (drawn.max(12) as f32).sqrt();
    let seed = |index: u32| {
        let (distance, angle) =
            (spacing * (index as f32 + 0.5).sqrt(), index as f32 * GOLDEN_ANGLE);
        let (x, y) = (distance * angle.cos(), distance * angle.sin() - 8.0);
        format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}"/>"#, 0.8 * spacing)
    };
    let seeds: String = (0..drawn).map(seed).collect();
    let badge = board.towards(BLACK, 0.8);
    format!(
        r#"<circle r="43" fill="{pit}"/><g fill="{paint}" stroke="{edge}">{seeds}</g><rect x="-19" y="18" width="38" height="26" rx="13" fill="{badge}"/>{}"#,
        glyphs::text(text, (0.0, 31.0), 22.0, 30.0, WHITE)
    )
}
