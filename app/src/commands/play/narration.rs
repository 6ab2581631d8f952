//! What the table tells the people at it.

use std::fmt::Display;
use std::ops::ControlFlow::Continue;

use anyply_game_core::Side;
use anyply_io::layout;
use anyply_session::json::{outcome_json, score_json, turn_json};
use serde_json::json;

use super::table::{Step, Table};
use crate::{Analysis, Error, Turn, board};

/// The legal moves are listed unasked if there are no more than this.
const MOST_MOVES_OFFERED: usize = 16;

impl Table<'_> {
    /// With `--json`, words make way for the objects on stdout.
    pub fn say(&self, line: impl Display) -> Result<(), Error> {
        if !self.console.wants_json() {
            return self.console.line(line);
        }
        self.console.note(line);
        Ok(())
    }

    /// Says why nothing was done. The game goes on from where it was.
    pub fn refuse(&self, cause: impl Display) -> Step {
        self.console.error(cause);
        Ok(Continue(()))
    }

    pub fn greet(&self) -> Result<(), Error> {
        let [first, second] = Side::BOTH.map(|side| {
            format!("{} ({})", self.session.side_name(side), self.seats.spec(side).name())
        });
        self.say(format_args!(
            "{}: {first} against {second}, seed {}",
            self.session.name(),
            self.seed
        ))?;
        if self.seats.has_person() {
            self.say("Type a move, or undo, reset, hint, resign, save FILE, help or quit.")?;
        }
        Ok(())
    }

    /// Shows the board, unless it is unchanged since it was last shown.
    pub fn show_board(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.board_is_shown, true) || self.console.wants_json() {
            return Ok(());
        }
        self.say(format_args!("\n{}", board::of(self.session, self.upside_down, self.console)))?;
        match self.session.turn() {
            _ if self.outcome().is_some() => self.say(self.status()),
            Turn::Side(side) if self.seats.is_person(side) => self.list_moves(MOST_MOVES_OFFERED),
            _ => Ok(()),
        }
    }

    pub fn list_moves(&self, at_most: usize) -> Result<(), Error> {
        let moves = self.session.legal_moves();
        if moves.len() > at_most {
            return Ok(());
        }
        self.say(layout::wrap("Moves:", moves.iter().map(|mv| &mv.name)))
    }

    /// Tells of the move or roll just made.
    pub fn announce(&self, analysis: Option<&Analysis>) -> Result<(), Error> {
        let Some(mv) = self.session.history().last() else { return Ok(()) };
        if self.console.wants_json() {
            let score = analysis.filter(|a| a.is_searched()).map(|a| score_json(a.score));
            return self.console.line(json!({
                "event": "move",
                "turn": turn_json(mv.by),
                "move": mv.name,
                "score": score,
                "position": self.session.position(),
            }));
        }
        let (side, verb) = match mv.by {
            Turn::Side(side) => (side, "plays"),
            Turn::Chance(side) => (side, "gets"),
        };
        let (side, reasons) = (self.session.side_name(side), analysis.map(reasons));
        self.say(format_args!("{side} {verb} {}{}", mv.name, reasons.unwrap_or_default()))
    }

    pub fn status(&self) -> String {
        let Some(loser) = self.resigned else { return self.session.status() };
        let [loser, winner] = [loser, !loser].map(|side| self.session.side_name(side));
        format!("{winner} wins: {loser} resigns")
    }

    /// Leaves what is needed to go on with the game another time.
    pub fn take_leave(&self) -> Result<(), Error> {
        let moves: Vec<&str> = self.session.history().iter().map(|mv| &mv.name[..]).collect();
        if self.console.wants_json() {
            return self.console.line(json!({
                "event": "end",
                "outcome": self.outcome().map(outcome_json),
                "resigned": self.resigned.is_some(),
                "moves": moves,
                "position": self.session.position(),
                "seed": self.seed,
            }));
        }
        if !moves.is_empty() {
            self.say(layout::wrap("Played:", moves.iter()))?;
        }
        match (&self.file, self.outcome()) {
            (Some(file), Some(_)) => self.say(format_args!("Saved to {}", file.display())),
            (Some(file), None) => {
                self.say(format_args!("Saved; to go on: --resume {0} --save {0}", file.display()))
            }
            (None, None) if !moves.is_empty() => {
                self.say(format_args!("To go on: --position \"{}\"", self.session.position()))
            }
            (None, _) => Ok(()),
        }
    }
}

/// What stands behind a move, in brackets, if anything does.
pub(super) fn reasons(analysis: &Analysis) -> String {
    let Analysis { score, depth, elapsed, .. } = analysis;
    match analysis.is_searched() {
        true => format!(" ({score}, depth {depth}, {})", layout::time(*elapsed)),
        false => String::new(),
    }
}
