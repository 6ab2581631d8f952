//! What the game loop prints.

use std::fmt::Display;
use std::ops::ControlFlow::Continue;

use anyply_game_core::Side;
use anyply_io::layout;
use anyply_session::json::{outcome_json, score_json, turn_json};
use anyply_session::{Analysis, Error, Turn, Viewer};
use serde_json::json;

use super::{Defeat, GameLoop, Step};
use crate::board;
use crate::commands::play::clocks::face;

/// The legal moves are listed with the board if there are no more than this.
const MAX_MOVES_LISTED: usize = 16;

impl GameLoop<'_> {
    /// Prints a line of text. With `--json` it goes to stderr, since stdout is for the objects.
    pub(super) fn say(&self, line: impl Display) -> Result<(), Error> {
        if !self.console.wants_json() {
            return self.console.line(line);
        }
        self.console.note(line);
        Ok(())
    }

    /// Prints why the input was rejected. The game continues unchanged.
    pub(super) fn reject(&self, cause: impl Display) -> Step {
        self.console.error(cause);
        Ok(Continue(()))
    }

    pub(super) fn print_header(&self) -> Result<(), Error> {
        let [first, second] = Side::BOTH.map(|side| {
            format!("{} ({})", self.state.seat_name(side), self.players.spec(side).name())
        });
        let (game, seed) = (self.state.name(), self.seed);
        self.say(format_args!("{game}: {first} against {second}, seed {seed}"))?;
        if self.players.has_human() {
            self.say("Type a move, or undo, reset, hint, resign, save FILE, help or quit.")?;
        }
        Ok(())
    }

    /// The person at the keyboard: of several, the one to move.
    fn viewer(&self) -> Viewer {
        let mut seats = std::iter::once(self.state.turn().seat()).chain(self.state.seats());
        seats.find(|seat| self.players.is_human(seat.side())).map_or(Viewer::Referee, Viewer::Seat)
    }

    /// Shows the board, unless it is unchanged since it was last shown.
    pub(super) fn show_board(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.board_is_shown, true) || self.console.wants_json() {
            return Ok(());
        }
        let seen = self.state.view(self.viewer());
        self.say(format_args!("\n{}", board::of(&seen, self.is_flipped, self.console)))?;
        match self.state.turn() {
            _ if self.outcome().is_some() => self.say(self.status()),
            Turn::Seat(seat) if self.players.is_human(seat.side()) => {
                self.list_moves(MAX_MOVES_LISTED)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn list_moves(&self, at_most: usize) -> Result<(), Error> {
        let moves = self.state.legal_moves();
        if moves.len() > at_most {
            return Ok(());
        }
        self.say(layout::wrap("Moves:", moves.iter().map(|mv| &mv.name)))
    }

    /// Prints the move or roll just made.
    pub(super) fn announce(&self, analysis: Option<&Analysis>) -> Result<(), Error> {
        let Some(mv) = self.state.history().last() else { return Ok(()) };
        if self.console.wants_json() {
            let score = analysis.filter(|a| a.is_searched()).map(|a| score_json(a.score));
            return self.console.line(json!({
                "event": "move",
                "turn": turn_json(mv.by),
                "move": mv.name,
                "score": score,
                "clocks": self.clocks.as_ref().map(|clocks| Side::BOTH.map(|side| clocks.of(side).remaining.as_secs_f64())),
                "position": self.state.position(),
            }));
        }
        let (side, verb) = match mv.by {
            Turn::Seat(side) => (side, "plays"),
            Turn::Chance(side) => (side, "gets"),
        };
        let (side, search_summary) =
            (self.state.seat_name(side), analysis.map(|it| self.search_summary(it)));
        self.say(format_args!("{side} {verb} {}{}", mv.name, search_summary.unwrap_or_default()))
    }

    /// The score, depth and time in brackets, or nothing for a move that was not searched.
    pub(super) fn search_summary(&self, analysis: &Analysis) -> String {
        if !analysis.is_searched() {
            return String::new();
        }
        let (score, time) = (self.state.describe(analysis.score), layout::time(analysis.elapsed));
        format!(" ({score}, depth {}, {time})", analysis.depth)
    }

    /// The time that each side has left, in brackets; or nothing without a clock.
    pub(super) fn clock_faces(&self) -> String {
        let Some(clocks) = &self.clocks else { return String::new() };
        let [first, second] = clocks.left(self.state.turn().side()).map(face);
        let names = Side::BOTH.map(|side| self.state.seat_name(side));
        format!(" [{} {first}, {} {second}]", names[0], names[1])
    }

    pub(super) fn status(&self) -> String {
        let Some((loser, defeat)) = self.loser else { return self.state.status() };
        let [loser, winner] = [loser, !loser].map(|side| self.state.seat_name(side));
        let how = if defeat == Defeat::Time { "is out of time" } else { "resigns" };
        format!("{winner} wins: {loser} {how}")
    }

    /// Prints the moves played, and how to resume the game.
    pub(super) fn print_summary(&self) -> Result<(), Error> {
        let moves: Vec<&str> = self.state.history().iter().map(|mv| &mv.name[..]).collect();
        if self.console.wants_json() {
            return self.console.line(json!({
                "event": "end",
                "outcome": self.outcome().map(outcome_json),
                "resigned": matches!(self.loser, Some((_, Defeat::Resignation))),
                "out_of_time": matches!(self.loser, Some((_, Defeat::Time))),
                "moves": moves,
                "position": self.state.position(),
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
                self.say(format_args!("To go on: --position \"{}\"", self.state.position()))
            }
            (None, _) => Ok(()),
        }
    }
}
