//! Pawns, stacks, dice, blocks and walls, each drawn around the origin.

use anyply_game_core::Cell;

use crate::colour::{BLACK, Paint, WHITE};
use crate::layout::{LANE, SQUARE};
use crate::{CELL, glyphs};

const BONE: Paint = Paint(0xfd_fc_f7);
const TIMBER: Paint = Paint(0xff_f6_e0);
/// A higher stack shows its height only as a number.
const MOST_DISCS_DRAWN: u32 = 8;

fn solid(paint: Paint) -> String {
    format!(r#"fill="{paint}" stroke="{}" stroke-width="2.5""#, paint.towards(BLACK, 0.65))
}

pub fn pawn(paint: Paint) -> String {
    format!(
        r#"<g {}><path d="M-8-10Q-10 14-27 27v7Q0 48 27 34v-7Q10 14 8-10z"/><circle cy="-22" r="18"/></g><circle cx="-6" cy="-28" r="5" fill="{WHITE}" opacity="0.4"/>"#,
        solid(paint)
    )
}

/// Seen from above and in front, with its height on top.
pub fn stack(height: u32, paint: Paint) -> String {
    let discs = height.clamp(1, MOST_DISCS_DRAWN);
    let thickness = (50 / discs).min(10) as f32;
    let top = -thickness * discs as f32 / 2.0;
    let rim = |disc: u32| {
        let y = top + thickness * disc as f32;
        format!(r#"<path d="M-39 {y}v{thickness}a39 22 0 0 0 78 0v-{thickness}z"/>"#)
    };
    let number = if height == 1 { String::new() } else { height.to_string() };
    format!(
        r#"<g {}>{}</g><ellipse cy="{top}" rx="39" ry="22" {}/>{}"#,
        solid(paint.towards(paint.ink(), 0.15)),
        (0..discs).rev().map(rim).collect::<String>(),
        solid(paint),
        glyphs::text(&number, (0.0, top), 34.0, 56.0, paint.ink())
    )
}

/// Faces from 1 to 6 have pips, 0 is blank, and any other shows `text`.
pub fn die(face: Option<u32>, text: &str, owner: Option<Paint>) -> String {
    let paint = owner.unwrap_or(BONE);
    let print = match face {
        Some(face @ 0..=6) => {
            let pairs = [(19, -19), (19, 19), (19, 0)].into_iter().take(face as usize / 2);
            let pips = pairs.flat_map(|(x, y)| [(x, y), (-x, -y)]);
            pips.chain((face % 2 == 1).then_some((0, 0)))
                .map(|(x, y)| {
                    format!(r#"<circle cx="{x}" cy="{y}" r="7" fill="{}"/>"#, paint.ink())
                })
                .collect()
        }
        _ => glyphs::text(text, (0.0, 0.0), 44.0, 60.0, paint.ink()),
    };
    format!(r#"<rect x="-35" y="-35" width="70" height="70" rx="13" {}/>{print}"#, solid(paint))
}

pub fn block(paint: Paint) -> String {
    format!(
        r#"<rect x="-40" y="-40" width="80" height="80" rx="10" {}/><path d="M-17-17L17 17M17-17L-17 17" stroke="{}" stroke-width="6" stroke-linecap="round"/>"#,
        solid(paint),
        paint.towards(paint.ink(), 0.3)
    )
}

/// The part of a wall in one cell. It reaches a little into the next, so that no seam shows.
pub fn wall((column, row): Cell, owner: Option<Paint>) -> String {
    let [width, height] = [column, row].map(|at| [CELL + LANE - SQUARE, SQUARE + 4.0][at % 2]);
    let (left, top, paint) = (width / 2.0, height / 2.0, owner.unwrap_or(TIMBER));
    format!(r#"<rect x="-{left}" y="-{top}" width="{width}" height="{height}" fill="{paint}"/>"#)
}
