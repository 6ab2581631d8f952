//! Playing cards, chips and the sign of a suit, each drawn around the origin.

use anyply_game_core::{Shape, Suit, Token};

use crate::colour::{BLACK, Paint, WHITE};
use crate::glyphs;
use crate::layout::Point;

pub const CARD_SIZE: Point = (66.0, 92.0);
const PAPER: Paint = Paint(0xfd_fc_f7);
const RED: Paint = Paint(0xc8_1e_2b);
const BACK: Paint = Paint(0x2b_4a_8b);
const MOST_CHIPS_DRAWN: u32 = 4;
/// The width that text may take.
const ROOM: f32 = 56.0;

pub fn is_card(token: &Token) -> bool {
    matches!(token.symbol, Some(Token::CARD | Token::CARD_BACK))
}

/// A standard card has its rank and suit in the corner that shows in a fan.
pub fn face(token: &Token, owner: Option<Paint>) -> String {
    let print = match token.standard_card() {
        Some(card) => {
            let (suit, ink) = (card.suit().symbol().to_string(), ink_of(card.suit()));
            let rank = if card.rank() == 10 { "10".into() } else { card.letters()[0].to_string() };
            glyphs::text(&rank, (-14.0, -28.0), 32.0, 33.0, ink)
                + &glyphs::text(&suit, (-17.0, 0.0), 28.0, 30.0, ink)
                + &glyphs::text(&suit, (13.0, 20.0), 40.0, ROOM, ink)
        }
        None => glyphs::text(&token.text, (0.0, -2.0), 42.0, ROOM, BLACK),
    };
    blank(owner) + &print
}

fn ink_of(suit: Suit) -> Paint {
    if suit.is_red() { RED } else { BLACK }
}

/// On a card table a heap is a stack of chips, and the symbol of a suit is a button, as for trumps.
pub fn table_piece(token: &Token, owner: Option<Paint>) -> Option<String> {
    if let Some(suit) = Suit::ALL.into_iter().find(|suit| token.symbol == Some(suit.symbol())) {
        let sign = glyphs::text(&suit.symbol().to_string(), (0.0, 0.0), 60.0, ROOM, ink_of(suit));
        return Some(format!(r#"<circle r="39" fill="{PAPER}"/>{sign}"#));
    }
    let (count, paint) =
        (token.count.filter(|_| token.shape == Shape::Flat)?, owner.unwrap_or(RED));
    let chips = count.clamp(1, MOST_CHIPS_DRAWN);
    let height = |chip: u32| 2.0 * (chips - 1) as f32 - 4.0 * chip as f32;
    let chip = |chip| {
        let (y, edge) = (height(chip), paint.towards(BLACK, 0.6));
        format!(
            r#"<circle cy="{y}" r="34" fill="{paint}" stroke="{edge}" stroke-width="1.5"/><circle cy="{y}" r="29.5" fill="none" stroke="{PAPER}" stroke-width="7" stroke-dasharray="9 14.17"/>"#
        )
    };
    let number = glyphs::text(&token.text, (0.0, height(chips - 1)), 32.0, 42.0, paint.ink());
    Some((0..chips).map(chip).collect::<String>() + &number)
}

pub fn back(owner: Option<Paint>) -> String {
    let line = BACK.towards(WHITE, 0.45);
    let pattern = format!(
        r#"<rect x="-28" y="-41" width="56" height="82" rx="4" fill="{BACK}"/><path d="M0-30L21 0L0 30L-21 0zM0-15L10 0L0 15L-10 0z" fill="none" stroke="{line}" stroke-width="2.5"/>"#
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
