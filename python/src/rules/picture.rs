//! Reads how a position looks.

mod looks;

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use anyply_game_core::{Cell, Owner, Picture, Seat, Surface, Token, Zone};
use anyply_search::lock;
use pyo3::prelude::*;
use pyo3::types::PyString;

use self::looks::Looks;
use super::collections::{MAX_ITEMS, items, pairs};
use super::{Hooks, Move, Node, Rules};
use crate::job::value_error;
use crate::outcome::seat_of;

/// An item of `picture_hands`.
#[derive(Clone, PartialEq)]
pub struct Hand {
    name: String,
    /// `None` lies face down.
    cards: Vec<Option<String>>,
}

impl Hand {
    fn zone(self) -> Zone {
        let token = |card: Option<String>| card.map_or_else(Token::face_down, Token::card);
        Zone::new(self.name, self.cards.into_iter().map(token))
    }

    /// Every card that any seat is shown. A name such as "Yours" gets a row for each seat.
    pub fn of_all(by_seat: &[Vec<Hand>]) -> Vec<Hand> {
        let mut all = Vec::new();
        let mut names = HashSet::new();
        for first in by_seat.iter().flatten().filter(|hand| names.insert(&hand.name)) {
            let seats = by_seat.iter().zip(Seat::NAMES);
            let open =
                |hand: &&Hand| hand.name == first.name && hand.cards.iter().any(Option::is_some);
            let open =
                Vec::from_iter(seats.filter_map(|(it, seat)| Some((it.iter().find(open)?, seat))));
            match open.first() {
                None => all.push(first.clone()),
                Some((one, _)) if open.iter().all(|(other, _)| other == one) => {
                    all.push((*one).clone())
                }
                Some(_) => all.extend(open.into_iter().map(|(hand, seat)| Hand {
                    name: format!("{} ({seat})", hand.name),
                    cards: hand.cards.clone(),
                })),
            }
        }
        all
    }

    /// The first seat's, but face down where another seat is shown something else.
    pub fn shared(by_seat: &[Vec<Hand>]) -> Vec<Hand> {
        let shared = |hand: &Hand| match by_seat.iter().all(|hands| hands.contains(hand)) {
            true => hand.clone(),
            false => Hand { name: hand.name.clone(), cards: vec![None; hand.cards.len()] },
        };
        by_seat[0].iter().map(shared).collect()
    }
}

impl Rules {
    /// The cards that `seat` is shown.
    pub(super) fn hands(&self, node: &Arc<Node>, seat: Option<Seat>) -> Vec<Hand> {
        self.listed(node, (self.hooks.hands.as_ref(), "picture_hands"), seat, hand_of)
    }

    /// The position of `node` as `seat` may see it, with these `hands`. A game of two sides looks the
    /// same to both.
    pub(super) fn picture(
        &self,
        node: &Arc<Node>,
        seat: Option<Seat>,
        hands: Vec<Hand>,
    ) -> Picture {
        let Hooks { picture, marks, markers, counters, general, .. } = &self.hooks;
        let seats = general.as_ref().map_or(2, |general| general.players);
        let (looks, marks) = (self.looks(node), &marks[..seats.min(marks.len())]);
        let token = |cell: &Bound<'_, PyAny>| match cell.is_none() {
            true => Ok(None),
            false => Ok(looks.token(cell.str()?.to_str()?, marks)),
        };
        let rows = self.listed(node, (Some(picture), "picture"), seat, |row| {
            items(row, "picture")?.iter().map(token).collect::<PyResult<Vec<_>>>()
        });
        let least = usize::from(seat.is_none());
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0).max(least);
        if columns * rows.len() > MAX_ITEMS {
            let job = lock(&self.driver).job.clone();
            job.fail(value_error(format_args!("a picture has over {MAX_ITEMS} cells")));
        }
        let picture = match hands.is_empty() {
            true => Picture::new(columns, rows.len().max(least), |(column, row)| {
                rows.get(row)?.get(column)?.clone()
            })
            .surface(looks.surface),
            false => Picture::zones(
                rows.into_iter()
                    .map(|row| Zone::new("", row))
                    .chain(hands.into_iter().map(Hand::zone)),
            ),
        };
        let markers = self.listed(node, (markers.as_ref(), "picture_markers"), seat, marker_of);
        let counters = self.listed(node, (counters.as_ref(), "picture_counters"), seat, |item| {
            counter_of(item, seats)
        });
        let add = |picture: Picture, (name, owner, value)| match looks.dice.contains(&name) {
            true => picture.die(name, owner, value),
            false => picture.counter(name, owner, value),
        };
        let picture = match picture.surface {
            Surface::Cards => picture,
            _ => looks.with_plan(picture),
        };
        counters.into_iter().fold(picture.markers(markers), add)
    }

    /// What `picture_plan` gives at the start. A thread asks again only after it has drawn another game.
    fn looks(&self, node: &Arc<Node>) -> Rc<Looks> {
        thread_local!(static LAST: RefCell<(Weak<Node>, Rc<Looks>)> = RefCell::default());
        let (root, looks) = LAST.with_borrow(Clone::clone);
        if root.as_ptr() == Arc::as_ptr(&self.root) {
            return looks;
        }
        let looks = Rc::new(self.ask(node, "picture_plan", |_, game| {
            let start = self.hooks.game.bind(game.py());
            match start.getattr_opt("picture_plan")?.filter(|method| !method.is_none()) {
                Some(method) => Looks::read(&method.call0()?),
                None => Ok(Looks::default()),
            }
        }));
        LAST.set((Arc::downgrade(&self.root), looks.clone()));
        looks
    }

    pub(super) fn cells(&self, node: &Arc<Node>, mv: Move) -> Vec<Cell> {
        let Some(cells) = &self.hooks.cells else { return Vec::new() };
        self.ask(node, "cells", |driver, game| {
            let cells = cells.bind(game.py()).call1((game, driver.moves.object(mv)))?;
            let cell =
                |cell: &Bound<'_, PyAny>| cell.extract().map(|[row, column]: [_; 2]| (column, row));
            items(&cells, "cells")?.iter().map(cell).collect()
        })
    }

    /// The items that an optional method gives for `seat`, each as `read` takes it.
    fn listed<T>(
        &self,
        node: &Arc<Node>,
        (hook, method): (Option<&Py<PyAny>>, &'static str),
        seat: Option<Seat>,
        read: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Vec<T> {
        let Some(hook) = hook else { return Vec::new() };
        self.ask(node, method, |_, game| {
            match hook.bind(game.py()).call1((game, seat.map(|seat| seat.0)))? {
                returned if returned.is_none() => Ok(Vec::new()),
                returned if method == "picture_hands" => {
                    pairs(&returned, method)?.iter().map(read).collect()
                }
                returned => items(&returned, method)?.iter().map(read).collect(),
            }
        })
    }
}

fn seat_marked(text: &str, marks: &[String]) -> Option<Seat> {
    marks.iter().position(|mark| mark.eq_ignore_ascii_case(text)).map(Seat)
}

fn marker_of(item: &Bound<'_, PyAny>) -> PyResult<Cell> {
    item.extract().map(|[row, column]: [usize; 2]| (column, row)).map_err(|_| {
        value_error(format!("`picture_markers` must give (row, column) from 0, not {item:?}"))
    })
}

fn counter_of(item: &Bound<'_, PyAny>, seats: usize) -> PyResult<(String, Owner, i32)> {
    let read = || -> PyResult<_> {
        let (name, seat, value): (String, Option<i64>, i32) = item.extract()?;
        Ok((name, owner_of(seat.map(|seat| seat_of(seat, seats)).transpose()?), value))
    };
    read().map_err(|_| {
        let owner = if seats == 2 { "a side (0, 1 or None)" } else { "a seat or None," };
        let wanted = format!("tuples of a name, {owner} and a whole number of 32 bits");
        value_error(format!("`picture_counters` must give {wanted}, not {item:?}"))
    })
}

fn hand_of(item: &Bound<'_, PyAny>) -> PyResult<Hand> {
    let (name, cards): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract().map_err(|_| {
        value_error(format!("`picture_hands` must give a dict of names and cards, not {item:?}"))
    })?;
    let token = |card: &Bound<'_, PyAny>| match card.is_none() {
        true => Ok(None),
        false => card.str().map(|name| Some(name.to_string())),
    };
    // A text is one card.
    let cards = match cards.is_instance_of::<PyString>() {
        true => vec![cards],
        false => items(&cards, "picture_hands")?,
    };
    Ok(Hand {
        name: name.str()?.to_string(),
        cards: cards.iter().map(token).collect::<PyResult<_>>()?,
    })
}

fn owner_of(seat: Option<Seat>) -> Owner {
    seat.map_or(None.into(), Owner::from)
}

fn token_of(text: &str, marks: &[String]) -> Option<Token> {
    let seat = seat_marked(text, marks);
    // On a board whose marks are numbers, 0 is an empty cell.
    let is_zero = || text == "0" && marks.first().is_some_and(|it| it.parse::<i64>().is_ok());
    let is_empty = seat.is_none() && (matches!(text.trim(), "" | "." | "-" | "_") || is_zero());
    (!is_empty).then(|| Token::new(owner_of(seat), text))
}
