//! Draws the zones of a picture as a card table.

mod block;
mod seating;

use std::collections::{BTreeMap, HashSet};

use anyply_game_core::{Cell, MAX_SEATS, Picture, PlacedZone, Seat, Token, ZoneKind, key_of};

use crate::cards::{self, CARD_SIZE, is_card};
use crate::colour::{BLACK, Paint, WHITE};
use crate::marks::{ALERT, ARROW, HIGHLIGHT, MARKER};
use crate::{Drawing, tokens};
use block::{Block, LINE, Spot};
use seating::WIDTH;

const GOLD: Paint = Paint(0xff_d7_5e);
const RIM: f32 = 8.0;
const PIXELS_A_UNIT: f32 = 0.75;

pub struct Table<'a> {
    drawing: &'a Drawing,
    picture: &'a Picture,
    /// Each seat's hand. If no seat has one, none is drawn and this is empty.
    hands: Vec<Option<&'a PlacedZone>>,
    near: Seat,
}

impl<'a> Table<'a> {
    /// `None` if the picture has no zones.
    pub fn of(drawing: &'a Drawing) -> Option<Self> {
        let picture = Some(&drawing.picture).filter(|picture| !picture.zones.is_empty())?;
        let hand = |seat: usize| {
            let is_own = |zone: &&PlacedZone| zone.kind == ZoneKind::Owned(Seat(seat));
            let is_named = |zone: &&PlacedZone| {
                drawing.seat_names.get(seat).is_some_and(|name| zone.name == name)
                    && (is_own(zone) || zone.kind == ZoneKind::Pile)
            };
            picture.zones.iter().find(is_named).or_else(|| picture.zones.iter().find(is_own))
        };
        let mut hands = Vec::from_iter((0..MAX_SEATS).map(hand));
        let last = hands.iter().rposition(Option::is_some);
        hands.truncate(last.map_or(0, |last| drawing.seat_names.len().max(last + 1)));
        // Unless it is told, the table is seen from the first hand that is open.
        let is_open = |cell| picture.token(cell).is_some_and(|it| it.symbol == Some(Token::CARD));
        let open = hands.iter().position(|hand| hand.is_some_and(|it| it.cells().any(is_open)));
        let near = drawing.near_seat.filter(|seat| seat.0 < hands.len());
        Some(Table { drawing, picture, hands, near: near.unwrap_or(Seat(open.unwrap_or(0))) })
    }

    pub fn areas(&self) -> Vec<Vec<[f32; 4]>> {
        let (columns, rows) = self.picture.size();
        let mut areas = vec![vec![[0.0; 4]; columns]; rows];
        for Spot { cell: (column, row), area, .. } in self.lay_out().spots {
            areas[row][column] = area;
        }
        areas
    }

    pub fn svg(&self) -> String {
        let Block { size: (_, height), spots, ink } = self.lay_out();
        let (felt, frame) = (self.felt(), self.felt().towards(BLACK, 0.72));
        let lines = self.lines_below().into_iter();
        let lines = lines.map(|line| Block::words(&line, WIDTH, frame.towards(WHITE, 0.85)));
        let (lines, mut below) = (Block::column(lines, 0.0), Block::default());
        let lines_height = lines.size.1.max(LINE);
        below.centre(lines, (WIDTH / 2.0, height + RIM / 2.0 + lines_height / 2.0));
        let (whole_width, whole_height) = (WIDTH + 2.0 * RIM, height + lines_height + 2.0 * RIM);
        let [pixels_across, pixels_down] = [whole_width, whole_height].map(|it| it * PIXELS_A_UNIT);
        let root = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_across:.0}" height="{pixels_down:.0}" viewBox="-{RIM} -{RIM} {whole_width} {whole_height}">"#
        );
        let backdrop = format!(
            r#"<rect x="-{RIM}" y="-{RIM}" width="{whole_width}" height="{whole_height}" rx="22" fill="{frame}"/><rect width="{WIDTH}" height="{height}" rx="16" fill="{felt}"/>"#
        );
        format!("{root}{backdrop}{}{ink}{}</svg>\n", self.draw_tokens(&spots), below.ink)
    }

    /// The caption, and the counters that are at no seat.
    fn lines_below(&self) -> Vec<String> {
        let mut rest = self.picture.clone();
        rest.counters.retain(|it| it.seat().is_none_or(|seat| seat.0 >= self.hands.len()));
        let counters = rest.counter_lines(&self.drawing.seat_names);
        self.picture.drawn_caption().into_iter().chain(counters).collect()
    }

    fn draw_tokens(&self, spots: &[Spot]) -> String {
        let in_hands: HashSet<Cell> =
            self.hands.iter().flatten().flat_map(|hand| hand.cells()).collect();
        let is_offered = |cell| self.drawing.playable.contains(&cell);
        let hand_to_move = self.drawing.to_move.and_then(|seat| *self.hands.get(seat.0)?);
        let hand_to_move = hand_to_move.filter(|hand| hand.cells().any(is_offered));
        let (mut shapes, mut uses) = (BTreeMap::new(), String::new());
        for &Spot { cell: cell @ (column, row), centre: (x, y), scale, .. } in spots {
            let Some(token) = self.picture.token(cell) else { continue };
            // A hand lies at its seat, so its cards need not say whose they are.
            let shape = match is_card(token) && in_hands.contains(&cell) {
                true => self.shape(&token.clone().owned_by(None)),
                false => self.shape(token),
            };
            let id = key_of(&shape);
            shapes.entry(id).or_insert_with(|| format!(r#"<g id="t{id:x}">{shape}</g>"#));
            let (width, height) = if is_card(token) { CARD_SIZE } else { (74.0, 74.0) };
            let cover = |style: String| {
                let (left, top) = (width / 2.0, height / 2.0);
                format!(
                    r#"<rect x="-{left}" y="-{top}" width="{width}" height="{height}" rx="8" {style}/>"#
                )
            };
            let is_barred = hand_to_move.is_some_and(|hand| hand.cells().any(|it| it == cell))
                && !is_offered(cell);
            let shade = is_barred.then(|| format!(r#"fill="{}" opacity="0.5""#, self.felt()));
            let ring = |colour| format!(r#"fill="none" stroke="{colour}" stroke-width="6""#);
            // In a hand, the shade on the others already shows which cards may be played.
            let is_invited = is_offered(cell) && !in_hands.contains(&cell);
            let colour = self.ring(cell).or(is_invited.then_some(ARROW));
            let marks: String = shade.into_iter().chain(colour.map(ring)).map(cover).collect();
            uses += &format!(
                r##"<g class="token" data-cell="{column},{row}"><g transform="translate({x:.1} {y:.1}) scale({scale:.2})"><use href="#t{id:x}"/>{marks}</g></g>"##
            );
        }
        format!("<defs>{}</defs>{uses}", shapes.into_values().collect::<String>())
    }

    fn shape(&self, token: &Token) -> String {
        let owner = token.seat().map(|seat| Paint(self.picture.colour_of(seat)));
        cards::table_piece(token, owner)
            .unwrap_or_else(|| tokens::shape(self.picture, token, (0, 0), (1.0, 1.0)))
    }

    /// The colour of the ring around a token that stands out, as the card that took a trick does.
    fn ring(&self, cell: Cell) -> Option<&'static str> {
        let took_it = |zone: &PlacedZone| match zone.kind {
            ZoneKind::Trick(Some(taker)) => zone.cells().nth(taker.0) == Some(cell),
            _ => false,
        };
        let is_lit =
            self.drawing.highlights.contains(&cell) || self.picture.zones.iter().any(took_it);
        let rings = [
            (self.drawing.arrows.iter().any(|cells| cells.contains(&cell)), ARROW),
            (self.picture.alerts.contains(&cell), ALERT),
            (is_lit, HIGHLIGHT),
            (self.picture.markers.contains(&cell), MARKER),
        ];
        rings.into_iter().find(|ring| ring.0).map(|ring| ring.1)
    }

    fn name(&self, Seat(seat): Seat) -> &str {
        let of_hand = || Some(&(*self.hands.get(seat)?)?.name[..]).filter(|name| !name.is_empty());
        let named = self.drawing.seat_names.get(seat).copied().or_else(of_hand);
        named.or(Seat::NAMES.get(seat).copied()).unwrap_or_default()
    }

    fn felt(&self) -> Paint {
        Paint(self.picture.board_colour)
    }

    fn faint_ink(&self) -> Paint {
        self.felt().towards(WHITE, 0.88)
    }
}
