//! A part of a card table, laid out from its own top left corner, and the ways to join parts.

use anyply_game_core::{Cell, Token};

use crate::cards::{CARD_SIZE, is_card};
use crate::colour::{BLACK, Paint, WHITE};
use crate::glyphs;
use crate::layout::Point;

/// The size of words. On a phone they are about 12 pixels high.
pub const WORDS: f32 = 26.0;
pub const LINE: f32 = 34.0;
/// What a die or any other token takes.
const PIECE_SIZE: Point = (82.0, 82.0);
const SMALLEST_PIECE: f32 = 0.45;
/// The part of a card's width that shows its rank and suit, and the part of its height.
const INDEX: Point = (0.56, 0.72);
/// The part of each card that shows in a fan of backs.
const BACK_STRIP: f32 = 0.2;
/// More backs than this are hard to count, so they have their number on them.
const MOST_UNCOUNTED: usize = 5;
const CARD_GAP: f32 = 6.0;

/// Where a token lies.
pub struct Spot {
    pub cell: Cell,
    pub centre: Point,
    pub scale: f32,
    /// The left, top, width and height of what no other token covers.
    pub area: [f32; 4],
}

#[derive(Default)]
pub struct Block {
    pub size: Point,
    /// The lowest first.
    pub spots: Vec<Spot>,
    /// All that is no token, as SVG.
    pub ink: String,
}

impl Block {
    pub fn sized(size: Point) -> Self {
        Block { size, ..Block::default() }
    }

    /// A line of `text`, which shrinks to fit `room`.
    pub fn words(text: &str, room: f32, paint: Paint) -> Self {
        let width = glyphs::width(text, WORDS).min(room);
        let ink = glyphs::text(text, (width / 2.0, LINE / 2.0), WORDS, room, paint);
        Block { ink, ..Block::sized((width, LINE)) }
    }

    /// Dark words on a light pill.
    pub fn bubble(text: &str, room: f32) -> Self {
        let words = Block::words(text, room - LINE / 2.0, BLACK);
        let width = (words.size.0 + LINE * 0.6).max(LINE).round();
        let ink = format!(r#"<rect width="{width}" height="{LINE}" rx="17" fill="{WHITE}"/>"#);
        let mut bubble = Block { ink, ..Block::sized((width, LINE)) };
        bubble.centre(words, (width / 2.0, LINE / 2.0));
        bubble
    }

    /// Tokens side by side, in as many rows as they need to fit `room`. Standard cards overlap as far
    /// as their corners allow, unless they `stay_apart` to be picked.
    pub fn fan(tokens: &[(Cell, &Token)], room: f32, scale: f32, stay_apart: bool) -> Self {
        let all = |test: fn(&Token) -> bool| tokens.iter().all(|(_, token)| test(token));
        let (count, are_cards) = (tokens.len(), all(is_card));
        let are_backs = all(|token| token.symbol == Some(Token::CARD_BACK));
        let fitting = (room / (count as f32 * PIECE_SIZE.0)).max(SMALLEST_PIECE);
        let (scale, size) =
            if are_cards { (scale, CARD_SIZE) } else { (scale.min(fitting), PIECE_SIZE) };
        let (width, height) = (size.0 * scale, size.1 * scale);
        let (least, most) = match (are_backs, are_cards) {
            (true, _) if count > MOST_UNCOUNTED => (0.01, BACK_STRIP * width),
            (true, _) => (0.01, INDEX.0 * width),
            _ if !stay_apart && all(|token| token.standard_card().is_some()) => {
                (INDEX.0 * width, width + CARD_GAP)
            }
            (_, true) => (width, width + CARD_GAP),
            _ => (width, width),
        };
        // The hundredth keeps rounding from breaking a row that just fits.
        let rows = count.div_ceil(((room - width) / least + 0.01) as usize + 1).max(1);
        let across = count.div_ceil(rows).max(1);
        let step = most.min((room - width).max(0.0) / (across - 1).max(1) as f32);
        let drop = if are_cards { INDEX.1 * height } else { height };
        let mut fan =
            Block::sized((width + step * (across - 1) as f32, height + drop * (rows - 1) as f32));
        for (row, tokens) in tokens.chunks(across).enumerate() {
            let indent = step * (across - tokens.len()) as f32 / 2.0;
            for (place, &(cell, _)) in tokens.iter().enumerate() {
                let (left, top) = (indent + step * place as f32, drop * row as f32);
                let shown_width = if place + 1 < tokens.len() { step.min(width) } else { width };
                let area = [left, top, shown_width, if row + 1 < rows { drop } else { height }];
                let centre = (left + width / 2.0, top + height / 2.0);
                fan.spots.push(Spot { cell, centre, scale, area });
            }
        }
        if are_backs && count > MOST_UNCOUNTED {
            let place = (fan.size.0 / 2.0, height / 2.0);
            fan.centre(Block::bubble(&count.to_string(), room), place);
        }
        fan
    }

    /// Each under the last, and centred.
    pub fn column(blocks: impl IntoIterator<Item = Block>, gap: f32) -> Self {
        let blocks = Vec::from_iter(blocks);
        let width = blocks.iter().map(|block| block.size.0).fold(0.0, f32::max);
        let (mut column, mut top) = (Block::sized((width, 0.0)), 0.0);
        for block in blocks {
            column.size.1 = top + block.size.1;
            column.centre(block, (width / 2.0, top.midpoint(column.size.1)));
            top = column.size.1 + gap;
        }
        column
    }

    /// Side by side with their tops level, in as many rows as they need to fit `room`.
    pub fn flow(blocks: impl IntoIterator<Item = Block>, room: f32, gap: f32) -> Self {
        let mut rows: Vec<Block> = Vec::new();
        for block in blocks {
            let (width, height) = block.size;
            let left = rows.last().map(|row| row.size.0 + gap).filter(|left| left + width <= room);
            rows.extend(left.is_none().then(Block::default));
            let (left, last) = (left.unwrap_or(0.0), rows.len() - 1);
            rows[last].size = (left + width, rows[last].size.1.max(height));
            rows[last].centre(block, (left + width / 2.0, height / 2.0));
        }
        Block::column(rows, gap / 2.0)
    }

    /// Puts the middle of `block` at a point.
    pub fn centre(&mut self, block: Block, (x, y): Point) {
        let (left, top) = ((x - block.size.0 / 2.0).round(), (y - block.size.1 / 2.0).round());
        if !block.ink.is_empty() {
            self.ink += &format!(r#"<g transform="translate({left} {top})">{}</g>"#, block.ink);
        }
        self.spots.extend(block.spots.into_iter().map(|mut spot| {
            spot.centre = (spot.centre.0 + left, spot.centre.1 + top);
            (spot.area[0], spot.area[1]) = (spot.area[0] + left, spot.area[1] + top);
            spot
        }));
    }
}
