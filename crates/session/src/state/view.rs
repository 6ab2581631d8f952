//! A [`State`] as one viewer knows it.

use anyply_game_core::{Cell, Effect, Notation, Outcome, Picture, Standing};
use anyply_picture::Drawing;
use serde_json::{Value, json};

use super::{MoveId, State};
use crate::json::{outcome_json, turn_json};
use crate::{Payoffs, Seat, Turn, Viewer};

/// A move or a roll, as a front end sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedMove {
    /// Its name, which [`State::play`] reads.
    pub name: String,
    /// Who makes it.
    pub by: Turn,
    /// The cells of the picture that it touches.
    pub cells: Vec<Cell>,
    /// Other cells that make the same move, if any.
    pub other_cells: Vec<Cell>,
    /// For a roll, how likely it is beside the others.
    pub weight: Option<u32>,
    /// What else a viewer learned from it, in words.
    pub fact: Option<String>,
}

impl NamedMove {
    /// The name of a move that the viewer did not see.
    pub const UNSEEN: &str = "?";

    /// Whether the viewer saw which move it was.
    pub fn is_seen(&self) -> bool {
        self.name != Self::UNSEEN
    }

    /// Its name, with its fact in brackets.
    pub fn with_fact(&self) -> String {
        self.fact.as_ref().map_or(self.name.clone(), |fact| format!("{} ({fact})", self.name))
    }
}

/// A game as one viewer knows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Observation {
    /// The board.
    pub picture: Picture,
    /// The moves and rolls so far.
    pub history: Vec<NamedMove>,
    /// The legal moves or possible rolls. A seat is given only its own, and in a general game no
    /// rolls, which would show what is left in the deck.
    pub legal_moves: Vec<NamedMove>,
    /// The cells that show how the game was won.
    pub winning_cells: Vec<Cell>,
    /// Who is to move, or how the game ended, in words.
    pub status: String,
    /// What the owners of the picture's counters are called.
    pub seat_names: Vec<&'static str>,
    /// The seat at the near side of a card table: at first the viewer's, if it has one.
    pub near_seat: Option<Seat>,
    /// The seat that chooses the next move, if any does.
    pub to_move: Option<Seat>,
}

impl Observation {
    /// The board in plain text, ending in a line break.
    pub fn plain(&self) -> String {
        self.picture.plain_with_names(&[], &self.seat_names)
    }

    /// The board, highlighting the last move that touched any cell.
    pub fn drawing(&self) -> Drawing {
        let last = self.history.iter().rfind(|mv| !mv.cells.is_empty());
        let cells = last.into_iter().flat_map(|mv| mv.cells.clone());
        let drawing = Drawing::new(self.picture.clone()).side_names(&self.seat_names);
        let drawing = drawing.highlight(cells).seen_from(self.near_seat.unwrap_or(Seat(0)));
        let playable = self.legal_moves.iter().filter_map(|mv| mv.cells.first().copied());
        match self.to_move {
            Some(seat) => drawing.mover(seat, playable),
            None => drawing,
        }
    }
}

/// A payoff for people to read: at most three decimals, and none that it does not need.
pub fn payoff_text(payoff: f64) -> String {
    // Adding zero turns -0 into 0.
    ((payoff * 1e3).round() / 1e3 + 0.0).to_string()
}

impl State {
    /// As [`turn_json`], but in a general game a seat is its number.
    pub fn turn_json(&self, turn: Turn) -> Value {
        match turn {
            Turn::Seat(seat) if self.general().is_some() => json!(seat.0),
            _ => turn_json(turn),
        }
    }

    /// As [`outcome_json`], but `over` in a general game, whose payoffs say the rest.
    pub fn outcome_json(&self, outcome: Outcome) -> Value {
        if self.general().is_some() { json!("over") } else { outcome_json(outcome) }
    }

    /// What `viewer` may be shown.
    ///
    /// # Panics
    ///
    /// If the viewer is a seat that the game does not have.
    pub fn view(&self, viewer: Viewer) -> Observation {
        if let Viewer::Seat(seat) = viewer {
            assert!(seat.0 < self.seats().len(), "{} has no seat {}", self.name(), seat.0);
        }
        let may_move = match self.turn() {
            Turn::Chance(_) if self.general().is_some() => viewer == Viewer::Referee,
            turn => viewer.may_see(turn.seat()),
        };
        let (names, won) = (&self.info().seat_names, self.sided().filter(|_| self.is_over()));
        let picture = self.position.picture(viewer);
        let mut legal_moves = if may_move { self.legal_moves() } else { Vec::new() };
        // A card is played by picking it, with no word from the game's author.
        for mv in legal_moves.iter_mut().filter(|mv| mv.cells.is_empty() && !mv.by.is_chance()) {
            mv.cells.extend(picture.card_named(&mv.name, mv.by.seat()));
        }
        Observation {
            picture,
            history: self.history_for(viewer),
            legal_moves,
            winning_cells: won.map_or(Vec::new(), |it| it.winning_cells()),
            status: self.status(),
            seat_names: names.to_vec(),
            to_move: Some(self.turn().seat())
                .filter(|_| !self.is_over() && !self.turn().is_chance()),
            near_seat: self.seats().find(|&seat| viewer == Viewer::Seat(seat)),
        }
    }

    /// The board alone, as `viewer` sees it.
    pub fn picture_for(&self, viewer: Viewer) -> Picture {
        self.position.picture(viewer)
    }

    /// What the legal move `mv` does. It may be shown only to a `viewer` who sees that move.
    pub fn effect_for(&self, mv: MoveId, viewer: Viewer) -> Effect {
        self.position.effect(mv, viewer)
    }

    /// The score or the captures of one of the game's seats.
    pub fn standing_of(&self, seat: Seat) -> Option<Standing> {
        self.position.standing(seat)
    }

    /// The moves and rolls so far, as `viewer` saw them.
    pub fn history_for(&self, viewer: Viewer) -> Vec<NamedMove> {
        let mut history = self.history().to_vec();
        let Some(game) = self.general() else { return history };
        let mut has_missed_any = false;
        for (mv, (is_seen, fact)) in history.iter_mut().zip(game.sights(viewer)) {
            has_missed_any |= !is_seen;
            // Where a card lay in a hand, or how likely it was, tells of the cards that are hidden.
            let is_own = matches!(mv.by, Turn::Seat(seat) if viewer.may_see(seat));
            if has_missed_any && !is_own {
                (mv.cells, mv.weight) = (Vec::new(), None);
            }
            if !is_seen {
                mv.name = NamedMove::UNSEEN.to_owned();
            }
            mv.fact = fact;
        }
        history
    }

    /// Who is to move, or how the game ended, in words.
    pub fn status(&self) -> String {
        if let Some(payoffs) = self.general().and_then(|_| self.payoffs()) {
            return self.result_in_words(&payoffs);
        }
        let Some(outcome) = self.outcome() else {
            return match self.turn() {
                Turn::Seat(seat) => format!("{} to move", self.seat_name(seat)),
                Turn::Chance(seat) if self.has_secrets() => {
                    format!("Dealing to {}", self.seat_name(seat))
                }
                Turn::Chance(seat) => format!("{} is rolling", self.seat_name(seat)),
            };
        };
        let result = match (outcome.winner().map(|side| self.seat_name(side)), outcome) {
            (Some(winner), Outcome::Margin(lead)) => format!("{winner} wins by {}", lead.abs()),
            (Some(winner), _) => format!("{winner} wins"),
            (None, _) => "Draw".to_owned(),
        };
        self.ending().map_or(result.clone(), |rule| format!("{result}: {rule}"))
    }

    /// Who has the best payoff, and what each seat gets unless that says no more.
    fn result_in_words(&self, Payoffs(payoffs): &Payoffs) -> String {
        let seats = || self.info().seat_names.iter().zip(payoffs);
        let best = payoffs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let winners = Vec::from_iter(seats().filter(|it| *it.1 == best).map(|it| *it.0));
        let result = match &winners[..] {
            _ if payoffs.len() == 1 => return format!("Game over: payoff {}", payoff_text(best)),
            [only] => format!("{only} wins"),
            [rest @ .., last] if winners.len() < payoffs.len() => {
                format!("{} and {last} win", rest.join(", "))
            }
            _ => "Draw".to_owned(),
        };
        if payoffs.iter().all(|&payoff| payoff == 0.0 || payoff == 1.0) {
            return result;
        }
        let each = seats().map(|(name, &payoff)| format!("{name} {}", payoff_text(payoff)));
        format!("{result}: {}", Vec::from_iter(each).join(", "))
    }
}
