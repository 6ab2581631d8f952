//! Lays out a card table: the seats around it, the trick in the middle, and the piles.
//!
//! Each part has room for what it usually holds, so the table keeps its size as a hand is played.

use std::f32::consts::TAU;

use anyply_game_core::{Cell, PlacedZone, Seat, Token, ZoneKind};

use super::block::{Block, LINE, WORDS};
use super::{GOLD, Table};
use crate::cards::CARD_SIZE;
use crate::colour::{BLACK, Paint, WHITE};
use crate::glyphs;

pub const WIDTH: f32 = 700.0;
const GAP: f32 = 12.0;
/// The width of a seat at the left or the right.
const SIDE: f32 = 184.0;
/// The width of the piles at either side of the near seat.
const SHELF: f32 = 240.0;
const PLATE_WIDTH: f32 = 172.0;
/// The least heights of the parts.
const FAR_SEAT: f32 = 172.0;
const MIDDLE: f32 = 270.0;
const SHELF_HEIGHT: f32 = 104.0;
const NEAR_HAND: f32 = 226.0;
/// The scales of cards. Seven of the near seat's fill a row, and are each as wide as a finger.
const FAR_CARD: f32 = 0.72;
const NEAR_CARD: f32 = 1.4;
const LARGEST_CARD: f32 = 1.9;
const PILE_CARDS: [f32; 4] = [1.3, 1.0, 0.85, FAR_CARD];
/// Up to this many of the near seat's cards lie in two rows, with no card over its neighbour.
const MOST_APART: usize = 14;

impl Table<'_> {
    pub(super) fn lay_out(&self) -> Block {
        let zones = || self.picture.zones.iter();
        let is_trick = |zone: &&PlacedZone| matches!(zone.kind, ZoneKind::Trick(_));
        if self.hands.is_empty() {
            let piles = self.piles(&Vec::from_iter(zones()), (WIDTH - GAP, 2.0 * MIDDLE));
            let mut table = Block::sized((WIDTH, piles.size.1.max(2.0 * MIDDLE) + 2.0 * GAP));
            table.centre(piles, (WIDTH / 2.0, table.size.1 / 2.0));
            return table;
        }
        // A finished trick stays until a card is played to the next.
        let next_trick = zones().rfind(is_trick);
        let trick = zones().filter(is_trick).rfind(|zone| !self.tokens(zone).is_empty());
        let is_pile = |zone: &&PlacedZone| !self.hands.contains(&Some(zone));
        let piles = Vec::from_iter(zones().filter(is_pile).filter(|&it| Some(it) != next_trick));

        // Clockwise from the near seat: up the left side, along the top, and down the right side.
        let seats = self.hands.len();
        let others = Vec::from_iter((1..seats).map(|step| Seat((self.near.0 + step) % seats)));
        let per_side = [0, 0, 0, 1, 1, 1, 2, 2][others.len()];
        let (left, rest) = others.split_at(per_side);
        let (top, right) = rest.split_at(rest.len() - per_side);
        let top_room = WIDTH / top.len().max(1) as f32;
        let top = Vec::from_iter(top.iter().map(|&it| self.far_seat(it, top_room - 2.0 * GAP)));
        let sides = [Vec::from_iter(left.iter().rev()), Vec::from_iter(right)].map(|seats| {
            Block::column(seats.into_iter().map(|&seat| self.far_seat(seat, SIDE)), 0.0)
        });
        let least = if per_side == 2 { 2.0 * FAR_SEAT } else { MIDDLE };
        let room = (WIDTH - 2.0 * GAP - if per_side > 0 { 2.0 * (SIDE + GAP) } else { 0.0 }, least);

        // With a trick in the middle, the piles lie to its sides, or under the seats that are there.
        let middle = match next_trick {
            Some(_) => self.trick(trick, least),
            None => self.piles(&piles, room),
        };
        let beside = if next_trick.is_some() { &piles[..] } else { &[] };
        let shelves = <[_; 2]>::from(beside.split_at(beside.len().div_ceil(2))).map(|half| {
            let half = Vec::from_iter(half.iter().copied().filter(|&zone| Some(zone) != trick));
            self.piles(&half, (SHELF, if per_side > 0 { SHELF_HEIGHT } else { least }))
        });

        let tallest = |blocks: &[Block]| blocks.iter().map(|it| it.size.1).fold(0.0, f32::max);
        let middle_top = GAP + tallest(&top);
        let middle_bottom = middle_top + least.max(middle.size.1).max(tallest(&sides));
        let shelf_top = if per_side > 0 { middle_bottom } else { middle_top };
        let hand_top = (middle_bottom + SHELF_HEIGHT).max(shelf_top + tallest(&shelves)) + GAP;
        let hand = self.near_hand();
        let mut table = Block::sized((WIDTH, hand_top + hand.size.1.max(NEAR_HAND) + GAP));

        for (place, seat) in top.into_iter().enumerate() {
            let centre = (top_room * (place as f32 + 0.5), GAP + seat.size.1 / 2.0);
            table.centre(seat, centre);
        }
        let middle_y = middle_top.midpoint(middle_bottom);
        let from_edges = |width: f32| [(GAP + width) / 2.0, WIDTH - (GAP + width) / 2.0];
        for (side, x) in sides.into_iter().zip(from_edges(SIDE + GAP)) {
            table.centre(side, (x, middle_y));
        }
        for (shelf, x) in shelves.into_iter().zip(from_edges(SHELF)) {
            table.centre(shelf, (x, shelf_top.midpoint(hand_top - GAP)));
        }
        table.centre(middle, (WIDTH / 2.0, middle_y));
        let plate = self.note(self.near, SIDE).into_iter().chain([self.plate(self.near)]);
        let plate = Block::column(plate, 4.0);
        let plate_y = hand_top - GAP - plate.size.1 / 2.0;
        table.centre(plate, (WIDTH / 2.0, plate_y));
        table.centre(hand, (WIDTH / 2.0, hand_top.midpoint(table.size.1 - GAP)));
        table
    }

    fn tokens(&self, zone: &PlacedZone) -> Vec<(Cell, &Token)> {
        zone.cells().filter_map(|cell| Some((cell, self.picture.token(cell)?))).collect()
    }

    /// Standard cards are sorted by rank, with the suits in the order in which they first come.
    fn hand(&self, seat: Seat) -> Vec<(Cell, &Token)> {
        let mut hand = self.hands[seat.0].map_or(Vec::new(), |zone| self.tokens(zone));
        let cards: Option<Vec<_>> = hand.iter().map(|(_, token)| token.standard_card()).collect();
        if let Some(cards) = cards {
            let suit_of = |token: &Token| token.standard_card().map(|card| card.suit());
            hand.sort_by_key(|(_, token)| {
                let first = cards.iter().position(|card| Some(card.suit()) == suit_of(token));
                (first, token.standard_card())
            });
        }
        hand
    }

    fn near_hand(&self) -> Block {
        let (hand, room) = (self.hand(self.near), WIDTH - GAP);
        let one_row = room / hand.len().max(1) as f32 / (CARD_SIZE.0 + 4.0);
        Block::fan(&hand, room, one_row.clamp(NEAR_CARD, LARGEST_CARD), hand.len() <= MOST_APART)
    }

    fn far_seat(&self, seat: Seat, room: f32) -> Block {
        let hand = Block::fan(&self.hand(seat), room, FAR_CARD, false);
        let parts = [self.plate(seat), hand].into_iter().chain(self.note(seat, room));
        let mut block = Block::column(parts, 4.0);
        block.size.1 = block.size.1.max(FAR_SEAT);
        block
    }

    fn note(&self, seat: Seat, room: f32) -> Option<Block> {
        Some(Block::bubble(self.hands[seat.0]?.note.as_deref()?, room))
    }

    /// The seat's colour, name and counters. It has a gold edge when the seat is to move.
    fn plate(&self, seat: Seat) -> Block {
        let own = self.picture.counters.iter().filter(|counter| counter.seat() == Some(seat));
        let counters = Vec::from_iter(own.map(|it| format!("{} {}", it.name, it.value))).join(", ");
        let (height, room) = (if counters.is_empty() { 40.0 } else { 62.0 }, PLATE_WIDTH - 36.0);
        let (fill, x) = (self.felt().towards(BLACK, 0.62), PLATE_WIDTH / 2.0 + 8.0);
        let edge = if self.drawing.to_move == Some(seat) { GOLD } else { fill };
        let colour = Paint(self.picture.colour_of(seat));
        let ink = format!(
            r#"<rect width="{PLATE_WIDTH}" height="{height}" rx="12" fill="{fill}" stroke="{edge}" stroke-width="4"/><rect x="9" y="9" width="9" height="{}" rx="4.5" fill="{colour}"/>{}{}"#,
            height - 18.0,
            glyphs::text(self.name(seat), (x, 20.0), WORDS, room, WHITE),
            glyphs::text(&counters, (x, 46.0), WORDS - 3.0, room, self.faint_ink()),
        );
        Block { ink, ..Block::sized((PLATE_WIDTH, height)) }
    }

    /// Each card lies towards its seat, and what became of the trick is written between them.
    fn trick(&self, zone: Option<&PlacedZone>, height: f32) -> Block {
        let seats = self.hands.len();
        let (scale, across) = if seats > 4 { (0.9, 116.0) } else { (1.15, 112.0) };
        let down = (height - CARD_SIZE.1 * scale) / 2.0;
        let mut middle = Block::sized((0.0, height));
        let Some(zone) = zone else { return middle };
        for (seat, cell) in zone.cells().enumerate() {
            let Some(token) = self.picture.token(cell) else { continue };
            let turns = Seat(seat % seats).places_after(self.near, seats) as f32 / seats as f32;
            let (sine, cosine) = (TAU * turns).sin_cos();
            let card = Block::fan(&[(cell, token)], SIDE, scale, true);
            middle.centre(card, (-across * sine, height / 2.0 + down * cosine));
        }
        if let Some(words) = self.verdict(zone) {
            let between = 2.0 * across - CARD_SIZE.0 * scale - GAP;
            let room = if seats > 2 { between } else { WIDTH - 2.0 * SHELF - 4.0 * GAP };
            middle.centre(Block::words(&words, room, GOLD), (0.0, height / 2.0));
        }
        middle
    }

    fn verdict(&self, zone: &PlacedZone) -> Option<String> {
        let ZoneKind::Trick(Some(taker)) = zone.kind else { return zone.note.clone() };
        zone.note.clone().or_else(|| Some(format!("{} took", self.name(taker))))
    }

    /// Each under its name, as large as fits `room`.
    fn piles(&self, zones: &[&PlacedZone], (width, height): (f32, f32)) -> Block {
        let mut piles = Block::default();
        for scale in PILE_CARDS {
            let each = zones.iter().filter_map(|zone| self.pile(zone, width, scale));
            piles = Block::flow(each, width, 2.0 * GAP);
            if piles.size.1 <= height {
                break;
            }
        }
        piles
    }

    fn pile(&self, zone: &PlacedZone, room: f32, scale: f32) -> Option<Block> {
        let (tokens, is_trick) = (self.tokens(zone), matches!(zone.kind, ZoneKind::Trick(_)));
        let mut cards = Block::fan(&tokens, room, scale, false);
        if tokens.is_empty() {
            let ((width, height), line) = (cards.size, self.felt().towards(WHITE, 0.3));
            cards.ink = (!is_trick).then_some(format!(
                r#"<rect width="{width}" height="{height}" rx="7" fill="none" stroke="{line}" stroke-width="2.5" stroke-dasharray="7 6"/>"#
            ))?;
        }
        let (name, note) = match self.verdict(zone) {
            Some(verdict) if is_trick => (verdict, None),
            note => (zone.name.to_string(), note),
        };
        let name = (!name.is_empty()).then(|| Block::words(&name, room, self.faint_ink()));
        let note = note.map(|note| Block::bubble(&note, room));
        Some(Block::column(name.into_iter().chain([cards]).chain(note), LINE / 16.0))
    }
}
