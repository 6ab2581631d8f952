//! A game of any number of seats, perhaps with secrets, answered by Python.

use std::iter::successors;
use std::sync::Arc;

use anyply_game_core::{
    Cell, Facts, GeneralGame, Moves, Payoffs, Picture, Rng, Seat, Seen, Sight, Turn, Viewer,
};
use anyply_search::lock;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use super::answers::{Choices, Glimpse, Progress};
use super::collections::{as_mapping, items, pairs};
use super::picture::Hand;
use super::sights::{Evidence, Shown, Survey, Value};
use super::{Driver, Move, Node, Reopen, Rules, digest_of};
use crate::job::value_error;
use crate::outcome::{Outcome, payoffs, seat_of};

/// A survey ends after so many games, or once it has asked `sees` so often.
const SURVEYED_GAMES: usize = 300;
const SURVEYED_SIGHTS: usize = 30_000;
/// It tries so many of a position's moves.
const SURVEYED_MOVES: usize = 6;
/// The words of so many facts are kept.
const REMEMBERED_FACTS: usize = 1 << 14;

/// An `anyply._general.GeneralHooks`.
#[derive(FromPyObject)]
pub struct GeneralHooks {
    pub players: usize,
    has_sees: bool,
    /// Without one, `sees` gives a pair: whether the seat learns the move, and a value.
    survey: Option<Py<Survey>>,
    /// For each ply of the first deal, the seat that gets the card, if that is always the same.
    receivers: Vec<Option<usize>>,
    fact_name: Py<PyAny>,
    facts: Option<Py<PyAny>>,
    move_facts: Option<Py<PyAny>>,
}

#[derive(Clone)]
pub struct PythonTable {
    pub rules: Arc<Rules>,
    pub node: Arc<Node>,
}

impl PythonTable {
    fn hooks(&self) -> &GeneralHooks {
        self.rules.hooks.general.as_ref().expect("the game is a general one")
    }

    /// Nearly every position is asked for its moves too, so that is done in the same visit.
    fn progress(&self) -> &Progress {
        self.rules.known(&self.node, &self.node.progress, "outcome", |driver, game| {
            if let Some(outcome) = Outcome::ask(game)? {
                return outcome.for_seats(self.seats()).map(Progress::Over);
            }
            let choices = Choices::ask(game, driver, &self.rules.hooks)?;
            let is_chance = self.node.choices.get_or_init(|| choices).is_chance();
            driver.method = "turn";
            let returned = game.call_method0(intern!(game.py(), "turn"))?;
            let seat = returned.extract().and_then(|index| seat_of(index, self.seats()));
            Ok(Progress::Going(match seat {
                // A deal need not be for anyone.
                _ if is_chance => {
                    let receiver = self.hooks().receivers.get(self.node.depth).copied().flatten();
                    Turn::Chance(receiver.map(Seat).or(seat.ok()).unwrap_or(Seat(0)))
                }
                Ok(seat) => Turn::Seat(seat),
                Err(_) => {
                    let wanted = format!("a seat from 0 to {}", self.seats() - 1);
                    return Err(value_error(format!(
                        "`turn` must return {wanted}, not {returned:?}"
                    )));
                }
            }))
        })
    }

    pub fn choices(&self) -> &Choices {
        self.progress();
        self.node.choices.get().unwrap_or(Choices::NONE)
    }

    /// Has `read` take what `sees` returns, with the digest of the move.
    fn ask_sees<T>(
        &self,
        mv: Move,
        seat: Seat,
        read: impl FnOnce(&mut Driver, Bound<'_, PyAny>, u64) -> PyResult<T>,
    ) -> T {
        self.rules.ask(&self.node, "sees", |driver, game| {
            let arguments = (driver.moves.object(mv), seat.0);
            let value = game.call_method1(intern!(game.py(), "sees"), arguments)?;
            read(driver, value, driver.moves.digest(mv))
        })
    }

    fn glimpse(&self, mv: Move, seat: Seat) -> Glimpse {
        let (by, survey) = (self.turn(), self.hooks().survey.as_ref().map(Py::get));
        let evidence = survey.map(|survey| self.evidence(survey));
        self.ask_sees(mv, seat, |driver, value, mv| {
            let Some((survey, evidence)) = survey.zip(evidence) else {
                let (has_move, value): (bool, Bound<'_, PyAny>) = value.extract()?;
                let fact = (!value.is_none()).then(|| self.fact(driver, &value, digest_of(&value)?));
                return Ok(Glimpse { has_move, fact: fact.transpose()? });
            };
            if value.is_none() {
                return Ok(Glimpse { has_move: false, fact: None });
            }
            let read = Value::read(&value, by, seat)?;
            let has_move = match survey.shown(evidence, &read, mv) {
                Some(Shown::TheMove) => return Ok(Glimpse { has_move: true, fact: None }),
                Some(shown) => matches!(shown, Shown::TheMoveAndMore),
                None => {
                    return Err(Reopen::new_err(format!(
                        "`sees` gave {value:?}, which has one move where it had always had the move \
                         that was made; give that fact a name, as in (\"peek\", card)"
                    )));
                }
            };
            Ok(Glimpse { has_move, fact: Some(self.fact(driver, &value, read.digest)?) })
        })
    }

    fn fact(
        &self,
        driver: &mut Driver,
        value: &Bound<'_, PyAny>,
        digest: u64,
    ) -> PyResult<Arc<(u64, String)>> {
        if let Some(fact) = driver.facts.get(&digest) {
            return Ok(fact.clone());
        }
        if driver.facts.len() == REMEMBERED_FACTS {
            driver.facts.clear();
        }
        let words = self.hooks().fact_name.bind(value.py()).call1((value,))?.extract()?;
        Ok(driver.facts.entry(digest).or_insert(Arc::new((digest, words))).clone())
    }

    /// Plays seeded random games, the first time.
    fn evidence<'a>(&self, survey: &'a Survey) -> &'a Evidence {
        // Waiting for another call's survey could hold that one up, so both may make one.
        if let Some(evidence) = survey.evidence.get() {
            return evidence;
        }
        let (mut evidence, mut rng, mut sights) = (Evidence::default(), Rng::new(0), 0);
        for _ in 0..SURVEYED_GAMES {
            let mut game = PythonTable { rules: self.rules.clone(), node: self.rules.root.clone() };
            while sights < SURVEYED_SIGHTS {
                let moves = &game.choices().moves;
                let Some(next) = rng.pick_general(&game, moves) else { break };
                let (by, first) = (game.turn(), rng.below(moves.len()));
                for &mv in moves.iter().cycle().skip(first).take(moves.len().min(SURVEYED_MOVES)) {
                    for seat in (0..self.seats()).map(Seat) {
                        sights += 1;
                        game.ask_sees(mv, seat, |_, value, mv| {
                            let read = (!value.is_none()).then(|| Value::read(&value, by, seat));
                            evidence.add(mv, by, read.transpose()?.as_ref());
                            Ok(())
                        });
                    }
                }
                game.apply(next);
            }
        }
        survey.evidence.get_or_init(|| evidence.conclude())
    }

    /// Random games may miss the kind of position that this one went through. So wherever the seat to
    /// move saw a move, some others are tried, in case they look the same.
    pub fn survey_history(&self) {
        let (Some(_), Turn::Seat(seat)) = (&self.hooks().survey, self.turn()) else { return };
        for (game, made) in self.history() {
            if Sight::of(&game, made, seat).mv.is_some() {
                let moves = &game.choices().moves;
                let others = moves.iter().step_by(moves.len().div_ceil(SURVEYED_MOVES));
                others.for_each(|&mv| drop(game.sees(mv, seat)));
            }
        }
    }

    /// Each earlier position from the start, with the move that was made there.
    fn history(&self) -> impl Iterator<Item = (Self, Move)> {
        let steps = successors(self.node.parent.as_ref(), |(node, _)| node.parent.as_ref());
        let step = |(node, mv): &(Arc<Node>, Move)| {
            (PythonTable { rules: self.rules.clone(), node: node.clone() }, *mv)
        };
        Vec::from_iter(steps).into_iter().rev().map(step)
    }

    /// Whether every seat has seen every move, so that there is no secret yet.
    fn is_all_seen(&self) -> bool {
        let is_seen = |(game, mv): (Self, Move)| {
            (0..self.seats()).all(|seat| Sight::of(&game, mv, Seat(seat)).mv.is_some())
        };
        !self.hooks().has_sees || self.history().all(is_seen)
    }

    /// Adds what `hook` returns, given the game and an `argument`.
    fn add_facts(
        &self,
        (hook, method): (&Option<Py<PyAny>>, &'static str),
        argument: impl for<'py> FnOnce(&Driver, Python<'py>) -> Bound<'py, PyAny>,
        out: &mut Facts,
    ) {
        let Some(hook) = hook else { return };
        self.rules.ask(&self.node, method, |driver, game| {
            let returned = hook.bind(game.py()).call1((game, argument(driver, game.py())))?;
            if returned.is_none() {
                return Ok(());
            }
            if as_mapping(&returned).is_none() {
                let mut facts = items(&returned, method)?.into_iter();
                return facts.try_for_each(|fact| digest_of(&fact).map(|fact| out.add(fact)));
            }
            for pair in pairs(&returned, method)? {
                let (name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = pair.extract()?;
                if value.is_exact_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
                    out.number(digest_of(&name)?, value.extract::<f64>()?.round() as i32);
                } else {
                    out.add(digest_of(&pair)?);
                }
            }
            Ok(())
        });
    }
}

impl GeneralGame for PythonTable {
    type Move = Move;

    fn seats(&self) -> usize {
        self.hooks().players
    }

    fn turn(&self) -> Turn {
        if let Progress::Going(turn) = self.progress() { *turn } else { Turn::Seat(Seat(0)) }
    }

    fn moves(&self, out: &mut Moves<Move>) {
        out.extend(self.choices().moves.iter().copied());
    }

    fn apply(&mut self, mv: Move) {
        self.node = self.rules.child(&self.node, mv, true);
    }

    fn payoffs(&self) -> Option<Payoffs> {
        if let Progress::Over(payoffs) = self.progress() { Some(payoffs.clone()) } else { None }
    }

    fn weight(&self, roll: Move) -> u32 {
        self.choices().weight(roll)
    }

    fn sees(&self, mv: Move, seat: Seat) -> Seen {
        if !self.hooks().has_sees {
            return Seen::the_move();
        }
        let key = mv.index << 3 | seat.0 as u32;
        let place = |known: &[(u32, Glimpse)]| known.binary_search_by_key(&key, |it| it.0);
        let known = {
            let known = lock(&self.node.glimpses);
            place(&known).ok().map(|place| known[place].1.clone())
        };
        let Glimpse { has_move, fact } = match known {
            Some(glimpse) => glimpse,
            // The author's code is never given an illegal move.
            None if !self.choices().moves.contains(&mv) => return Seen::nothing(),
            None => {
                let (glimpse, mut known) = (self.glimpse(mv, seat), lock(&self.node.glimpses));
                if let Err(place) = place(&known) {
                    known.insert(place, (key, glimpse.clone()));
                }
                glimpse
            }
        };
        let seen = Seen::the_move_if(has_move);
        if let Some(fact) = fact { seen.and_keyed(fact.0, &fact.1[..]) } else { seen }
    }

    fn write_move(&self, mv: Move) -> String {
        lock(&self.rules.driver).moves.name(mv).to_owned()
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        // The author's methods are only ever given a seat.
        let hands = |seat| self.rules.hands(&self.node, Some(seat));
        let by_seat = || Vec::from_iter((0..self.seats()).map(Seat).map(hands));
        let (seat, hands) = match viewer {
            Viewer::Seat(seat) => (seat, hands(seat)),
            Viewer::Referee => (self.turn().seat(), Hand::of_all(&by_seat())),
            Viewer::Public if self.is_all_seen() => (self.turn().seat(), Hand::shared(&by_seat())),
            Viewer::Public => return Picture::new(0, 0, |_| None),
        };
        self.rules.picture(&self.node, Some(seat), hands)
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        self.rules.cells(&self.node, mv)
    }

    fn evaluate(&self) -> Option<Payoffs> {
        let evaluate = self.rules.hooks.evaluate.as_ref()?;
        let estimate = self.rules.known(&self.node, &self.node.estimate, "evaluate", |_, game| {
            let returned = evaluate.bind(game.py()).call1((game,))?;
            let outcome = match returned.extract::<Option<Outcome>>() {
                Ok(outcome) => outcome,
                Err(_) => Some(payoffs(&returned)?),
            };
            outcome.map(|outcome| outcome.for_seats(self.seats())).transpose()
        });
        estimate.clone()
    }

    fn facts(&self, seat: Seat, out: &mut Facts) {
        self.add_facts(
            (&self.hooks().facts, "facts"),
            |_, py| PyInt::new(py, seat.0).into_any(),
            out,
        );
    }

    fn move_facts(&self, mv: Move, out: &mut Facts) {
        let hook = (&self.hooks().move_facts, "move_facts");
        self.add_facts(hook, |driver, py| driver.moves.object(mv).bind(py).clone(), out);
    }
}
