//! Playing cards, each drawn around the origin.

use anyply_game_core::Token;

use crate::colour::{BLACK, Paint, WHITE};
use crate::glyphs;

const PAPER: Paint = Paint(0xfd_fc_f7);
const RED: Paint = Paint(0xc8_1e_2b);
const BACK: Paint = Paint(0x2b_4a_8b);
/// The width that text may take.
const ROOM: f32 = 56.0;

pub fn face(token: &Token, owner: Option<Paint>) -> String {
    let print = match token.standard_card() {
        Some(card) => {
            let ink = if card.suit().is_red() { RED } else { BLACK };
            let rank = if card.rank() == 10 { "10".into() } else { card.letters()[0].to_string() };
            glyphs::text(&rank, (0.0, -25.0), 35.0, ROOM, ink)
                + &glyphs::text(&card.suit().symbol().to_string(), (0.0, 15.0), 44.0, ROOM, ink)
        }
        None => glyphs::text(&token.text, (0.0, -2.0), 42.0, ROOM, BLACK),
    };
    blank(owner) + &print
}

pub fn back(owner: Option<Paint>) -> String {
    let line = BACK.towards(WHITE, 0.45);
    let pattern = format!(
        r#"<rect x="-28" y="-41" width="56" height="76" rx="4" fill="{BACK}"/><path d="M0-33L21-3L0 27L-21-3zM0-18L10-3L0 12L-10-3z" fill="none" stroke="{line}" stroke-width="2.5"/>"#
    );
    blank(owner) + &pattern
}

/// Its foot has its owner's colour.
fn blank(owner: Option<Paint>) -> String {
    let foot = |paint| {
        format!(r#"<path d="M-33 37h66v2a7 7 0 0 1-7 7h-52a7 7 0 0 1-7-7z" fill="{paint}"/>"#)
    };
    let edge = PAPER.towards(BLACK, 0.6);
    format!(
        r#"<rect x="-33" y="-46" width="66" height="92" rx="7" fill="{PAPER}" stroke="{edge}" stroke-width="1.5"/>{}"#,
        owner.map_or(String::new(), foot)
    )
}
