//! Discs, marks, figures, heaps, lines and boxes, each drawn around the origin.

use std::collections::BTreeMap;

use anyply_game_core::{Cell, Picture, Shape, Surface, Token, key_of};

use crate::colour::{BLACK, Paint, WHITE};
use crate::glyphs::{self, Outline};
use crate::layout::{LANE, Layout, SQUARE};
use crate::surfaces::HOLE_RADIUS;
use crate::{CELL, cards, pieces};

const NEUTRAL: Paint = Paint(0x9a_9c_a3);
const CROWN: Paint = Paint(0xe0_a5_1b);
pub const STONE_RADIUS: f32 = 47.0;
/// In a pit of one cell.
const MOST_SEEDS_DRAWN: f32 = 24.0;
/// Seeds that turn by this much each lie evenly, as in a sunflower.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// Every token of `picture`. The page finds each group by its `data-cell`, to move it.
pub fn all(picture: &Picture, layout: &Layout) -> String {
    let (mut shapes, mut uses) = (BTreeMap::new(), String::new());
    for (row, tokens) in picture.rows.iter().enumerate() {
        for (column, token) in tokens.iter().enumerate() {
            let Some((token, place)) = token.as_ref().zip(layout.plan.get((column, row))) else {
                continue;
            };
            let ((wide, high), shrink) = (place.size, layout.token_scale());
            // Several drawings may share a page, so equal names must mean equal shapes.
            let shape = sized(picture, token, (column, row), (wide * shrink, high * shrink));
            let id = key_of(&shape);
            shapes.entry(id).or_insert_with(|| format!(r#"<g id="t{id:x}">{shape}</g>"#));
            let (x, y) = layout.centre((column, row));
            uses += &format!(
                r##"<g class="token" data-cell="{column},{row}"><use href="#t{id:x}" x="{x}" y="{y}"/></g>"##
            );
        }
    }
    format!("<defs>{}</defs>{uses}", shapes.into_values().collect::<String>())
}

/// A pit takes the form of its place. Any other token grows or shrinks to fit.
fn sized(picture: &Picture, token: &Token, cell: Cell, (width, height): (f32, f32)) -> String {
    let is_square = picture.surface == Surface::Grooves && cell.0 % 2 + cell.1 % 2 == 2;
    let least = width.min(height);
    let shape = shape(picture, token, cell, (width / least, height / least));
    match least * if is_square { SQUARE / CELL } else { 1.0 } {
        1.0 => shape,
        scale => format!(r#"<g transform="scale({scale})">{shape}</g>"#),
    }
}

pub fn shape(picture: &Picture, token: &Token, cell: Cell, size: (f32, f32)) -> String {
    if picture.surface == Surface::Dots {
        return line_or_box(picture, token, cell);
    }
    let owner = token.seat().map(|seat| Paint(picture.colour_of(seat)));
    let paint = owner.unwrap_or(NEUTRAL);
    let board = Paint(picture.board_colour);
    if picture.surface == Surface::Grooves && cell.0 % 2 + cell.1 % 2 < 2 {
        return pieces::wall(cell, owner);
    }
    match token.shape {
        Shape::Pawn => return pieces::pawn(paint),
        Shape::Stack => return pieces::stack(token.count.unwrap_or(1), paint),
        Shape::Die => return pieces::die(token.count, &token.text, owner),
        Shape::Block => return pieces::block(owner.unwrap_or(board.towards(BLACK, 0.62))),
        _ => {}
    }
    let stroke =
        format!(r#"fill="none" stroke="{paint}" stroke-width="11" stroke-linecap="round""#);
    match (token.count, token.symbol) {
        (Some(count), _) => heap(count, &token.text, paint, board, size),
        (_, Some('●')) if picture.surface == Surface::Points => stone(paint, STONE_RADIUS),
        (_, Some('●')) if picture.surface == Surface::Hexagons => stone(paint, HOLE_RADIUS - 3.0),
        (_, Some(Token::CARD)) => cards::face(token, owner),
        (_, Some(Token::CARD_BACK)) => cards::back(owner),
        (_, Some('◉')) => disc(paint) + &groove(paint) + &crown(),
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

fn stone(paint: Paint, radius: f32) -> String {
    let (edge, gleam) = (paint.towards(BLACK, 0.5), radius / 3.0);
    format!(
        r#"<circle r="{radius}" fill="{paint}" stroke="{edge}" stroke-width="2"/><circle cx="-{gleam:.0}" cy="-{gleam:.0}" r="{gleam:.0}" fill="{WHITE}" opacity="0.16"/>"#
    )
}

fn crown() -> String {
    let edge = CROWN.towards(BLACK, 0.5);
    format!(
        r#"<path d="M-16 14L-21-11L-9-1L0-18L9-1L21-11L16 14z" fill="{CROWN}" stroke="{edge}" stroke-width="2" stroke-linejoin="round"/>"#
    )
}

/// A line reaches from dot to dot. A box has its token's text, for eyes that colours do not serve.
fn line_or_box(picture: &Picture, token: &Token, (column, row): Cell) -> String {
    let ink = Paint(picture.board_colour).ink();
    let paint = token.seat().map_or(ink, |seat| Paint(picture.colour_of(seat)));
    let (length, inside) = (CELL + LANE, CELL + LANE / 3.0);
    let stroke = format!(r#"stroke="{paint}" stroke-width="13""#);
    match (column % 2, row % 2) {
        (0, 0) => format!(r#"<circle r="{}" fill="{paint}"/>"#, LANE / 2.0),
        (1, 0) => format!(r#"<path d="M-{} 0h{length}" {stroke}/>"#, length / 2.0),
        (0, 1) => format!(r#"<path d="M0-{}v{length}" {stroke}/>"#, length / 2.0),
        _ => format!(
            r#"<rect x="-{corner:.0}" y="-{corner:.0}" width="{inside:.0}" height="{inside:.0}" rx="12" fill="{paint}"/>{}"#,
            glyphs::text(&token.text.to_uppercase(), (0.0, 0.0), 48.0, CELL, paint.ink()),
            corner = inside / 2.0,
        ),
    }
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

fn heap(count: u32, text: &str, paint: Paint, board: Paint, (wide, high): (f32, f32)) -> String {
    let (pit, edge) = (board.towards(BLACK, 0.5), paint.towards(BLACK, 0.6));
    let cells = (wide * high).min(4.0);
    let drawn = count.min((MOST_SEEDS_DRAWN * cells) as u32);
    let spacing = 27.0 / (drawn as f32 / cells).max(12.0).sqrt();
    // A larger pit has more room than its size alone says, since its rim is no wider.
    let stretch = |side: f32| (1.25 * side - 0.25) / cells.sqrt();
    let seed = |index: u32| {
        let (distance, angle) =
            (spacing * (index as f32 + 0.5).sqrt(), index as f32 * GOLDEN_ANGLE);
        let x = distance * angle.cos() * stretch(wide);
        let y = distance * angle.sin() * stretch(high) - 8.0;
        format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}"/>"#, 0.8 * spacing)
    };
    let seeds: String = (0..drawn).map(seed).collect();
    let (badge, [right, bottom]) =
        (board.towards(BLACK, 0.8), [wide, high].map(|side| (side * CELL / 2.0 - 7.0).round()));
    format!(
        r#"<rect x="-{right}" y="-{bottom}" width="{}" height="{}" rx="43" fill="{pit}"/><g fill="{paint}" stroke="{edge}">{seeds}</g><rect x="-19" y="{}" width="38" height="26" rx="13" fill="{badge}"/>{}"#,
        2.0 * right,
        2.0 * bottom,
        bottom - 25.0,
        glyphs::text(text, (0.0, bottom - 12.0), 22.0, 30.0, WHITE)
    )
}
