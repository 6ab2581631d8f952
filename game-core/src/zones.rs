//! Pictures of cards: hands, piles and tricks.

use compact_str::{CompactString, ToCompactString};

use crate::{Colour, Owner, Picture, Seat, Surface, Token, Viewer};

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
}

impl Zone {
    /// Any tokens, with `None` for a place that is empty.
    pub fn new(
        name: impl ToString,
        places: impl IntoIterator<Item = impl Into<Option<Token>>>,
    ) -> Self {
        let places = places.into_iter().map(Into::into).collect();
        Zone { name: name.to_string().to_compact_string(), places }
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

    /// The same with every token marked as this seat's.
    pub fn owned_by(self, owner: impl Into<Owner>) -> Self {
        let owner = owner.into();
        let places = self.places.into_iter().map(|place| Some(place?.owned_by(owner))).collect();
        Zone { places, ..self }
    }
}

impl Picture {
    /// A card table, with a row for each zone, from the top.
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
        let mut rows = Vec::new();
        for Zone { name, places } in &zones {
            let mut parts = places.chunks(MOST_COLUMNS);
            rows.push((&name[..], parts.next().unwrap_or_default()));
            rows.extend(parts.map(|part| ("", part)));
        }
        let columns = rows.iter().map(|row| row.1.len()).fold(FEWEST_COLUMNS, usize::max);
        Picture::new(columns, rows.len(), |(column, row)| rows[row].1.get(column)?.clone())
            .row_labels(rows.iter().map(|row| row.0))
            .surface(Surface::Cards)
            .colours(FELT, FIRST_SEATS)
    }
}
