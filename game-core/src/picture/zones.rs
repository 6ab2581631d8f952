//! Pictures of cards: hands, piles and tricks.

use std::ops::Range;

use compact_str::{CompactString, ToCompactString};

use crate::{Cell, Colour, Owner, Picture, Seat, Surface, Token, Viewer};

const FELT: Colour = 0x2e6b4f;
/// The usual colours of the first two seats would not show on a card.
const FIRST_SEATS: [Colour; 2] = [0xf7ce46, 0xd6409f];
/// A longer zone goes on in the next row.
const MOST_COLUMNS: usize = 13;
/// Leaves room for a caption.
const FEWEST_COLUMNS: usize = 5;

/// A named row of cards, for [`Picture::zones`]. A card is anything that prints as its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    name: CompactString,
    places: Vec<Option<Token>>,
    kind: ZoneKind,
    note: Option<String>,
}

/// Where a zone belongs on a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ZoneKind {
    /// In the middle, as a stock or a pot does.
    Pile,
    /// With this seat, as its hand does.
    Owned(Seat),
    /// A place before each seat, with the seat that took the trick if it is finished.
    Trick(Option<Seat>),
}

/// A zone as a [`Picture`] keeps it. Its tokens are in the picture's rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedZone {
    /// Its name.
    pub name: CompactString,
    /// Where it belongs.
    pub kind: ZoneKind,
    /// See [`Zone::note`].
    pub note: Option<String>,
    rows: Range<usize>,
    places: usize,
}

impl PlacedZone {
    /// The cell of each of its places, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        let top = self.rows.start;
        (0..self.places).map(move |place| (place % MOST_COLUMNS, top + place / MOST_COLUMNS))
    }
}

impl Zone {
    /// Any tokens, with `None` for a place that is empty.
    pub fn new(
        name: impl ToString,
        places: impl IntoIterator<Item = impl Into<Option<Token>>>,
    ) -> Self {
        let places = places.into_iter().map(Into::into).collect();
        Zone {
            name: name.to_string().to_compact_string(),
            places,
            kind: ZoneKind::Pile,
            note: None,
        }
    }

    /// Cards that everyone sees.
    pub fn face_up(name: impl ToString, cards: impl IntoIterator<Item = impl ToString>) -> Self {
        Zone::new(name, cards.into_iter().map(Token::card))
    }

    /// So many cards that nobody sees.
    pub fn face_down(name: impl ToString, count: usize) -> Self {
        Zone::new(name, std::iter::repeat_n(Token::face_down(), count))
    }

    /// The cards of `seat`: face up if `viewer` may see its secrets, and else face down.
    pub fn hand(
        name: impl ToString,
        seat: Seat,
        cards: impl IntoIterator<Item = impl ToString>,
        viewer: Viewer,
    ) -> Self {
        let zone = match viewer.may_see(seat) {
            true => Zone::face_up(name, cards),
            false => Zone::face_down(name, cards.into_iter().count()),
        };
        zone.owned_by(seat)
    }

    /// The card that each seat has played, from the first seat on. Each lies before its seat.
    pub fn trick(
        name: impl ToString,
        cards: impl IntoIterator<Item = Option<impl ToString>>,
    ) -> Self {
        let played = |(seat, card): (_, Option<_>)| Some(Token::card(card?).owned_by(Seat(seat)));
        let zone = Zone::new(name, cards.into_iter().enumerate().map(played));
        Zone { kind: ZoneKind::Trick(None), ..zone }
    }

    /// The same [trick](Zone::trick), which `seat` has taken. It stays in the middle of the table
    /// until a card is played to another.
    pub fn taken_by(self, seat: impl Into<Option<Seat>>) -> Self {
        Zone { kind: ZoneKind::Trick(seat.into()), ..self }
    }

    /// The same with a few words beside it, such as the bid of a hand's seat. Empty words are none.
    pub fn note(self, words: impl ToString) -> Self {
        Zone { note: Some(words.to_string()).filter(|words| !words.is_empty()), ..self }
    }

    /// The same with every token marked as this seat's.
    pub fn owned_by(self, owner: impl Into<Owner>) -> Self {
        let owner = owner.into();
        let places = self.places.into_iter().map(|place| Some(place?.owned_by(owner))).collect();
        let seat = Token::face_down().owned_by(owner).seat();
        Zone { places, kind: seat.map_or(ZoneKind::Pile, ZoneKind::Owned), ..self }
    }

    /// A pile with a place for each of so many `seats`, which holds only that seat's card, is a trick.
    fn kind_among(&self, seats: usize) -> ZoneKind {
        let is_own = |(seat, place): (usize, &Option<Token>)| {
            place.as_ref().is_none_or(|token| token.seat() == Some(Seat(seat)))
        };
        let has_places = seats > 1 && self.places.len() == seats;
        match self.kind {
            ZoneKind::Pile if has_places && self.places.iter().enumerate().all(is_own) => {
                ZoneKind::Trick(None)
            }
            kind => kind,
        }
    }
}

impl Picture {
    /// A card table. Text has a row for each zone, from the top, and a drawing has each seat's zones
    /// at its side of the table.
    ///
    /// ```
    /// use anyply_game_core::{Picture, Seat, Viewer, Zone};
    ///
    /// let viewer = Viewer::Seat(Seat(0));
    /// let table = Picture::zones([
    ///     Zone::hand("Ann", Seat(0), ["2C", "QS"], viewer),
    ///     Zone::hand("Bob", Seat(1), ["TD", "AH"], viewer),
    ///     Zone::face_up("Pile", ["7H"]),
    /// ]);
    /// assert_eq!(table.to_string(), " Ann  2C  QS\n Bob  ##  ##\nPile  7H\n");
    /// ```
    pub fn zones(zones: impl IntoIterator<Item = Zone>) -> Self {
        let zones = Vec::from_iter(zones);
        let seats = zones.iter().fold(0, |seats, zone| match zone.kind {
            ZoneKind::Owned(Seat(seat)) => seats.max(seat + 1),
            _ => seats,
        });
        let (mut rows, mut placed) = (Vec::new(), Vec::new());
        for zone @ Zone { name, places, note, .. } in &zones {
            let (mut parts, top) = (places.chunks(MOST_COLUMNS), rows.len());
            rows.push((&name[..], parts.next().unwrap_or_default()));
            rows.extend(parts.map(|part| ("", part)));
            placed.push(PlacedZone {
                name: name.clone(),
                kind: zone.kind_among(seats),
                note: note.clone(),
                rows: top..rows.len(),
                places: places.len(),
            });
        }
        let columns = rows.iter().map(|row| row.1.len()).fold(FEWEST_COLUMNS, usize::max);
        let mut table =
            Picture::new(columns, rows.len(), |(column, row)| rows[row].1.get(column)?.clone())
                .row_labels(rows.iter().map(|row| row.0))
                .surface(Surface::Cards)
                .colours(FELT, FIRST_SEATS);
        table.zones = placed;
        table
    }

    /// The cell of the card that a move called `name` plays for `seat`: the first of that name among
    /// the seat's own, or else the only one in a pile.
    pub fn card_named(&self, name: &str, seat: Seat) -> Option<Cell> {
        let is_card = |token: &Token| token.symbol == Some(Token::CARD) && token.text == name;
        let among = |kind| {
            let cells =
                self.zones.iter().filter(move |it| it.kind == kind).flat_map(|it| it.cells());
            cells.filter(move |&cell| self.token(cell).is_some_and(is_card))
        };
        let in_piles = Vec::from_iter(among(ZoneKind::Pile));
        among(ZoneKind::Owned(seat)).next().or_else(|| (in_piles.len() == 1).then(|| in_piles[0]))
    }

    /// What text says after `row`, if a zone ends there.
    pub(crate) fn note_after(&self, row: usize, seat_names: &[&str]) -> Option<String> {
        let zone = self.zones.iter().find(|zone| zone.rows.end == row + 1)?;
        let note = match zone.kind {
            ZoneKind::Trick(Some(Seat(seat))) if zone.note.is_none() => {
                format!("taken by {}", seat_names.get(seat).or(Seat::NAMES.get(seat))?)
            }
            _ => zone.note.clone()?,
        };
        Some(note.replace(char::is_control, " "))
    }
}
