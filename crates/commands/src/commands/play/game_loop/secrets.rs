//! Who may see what, and passing the keyboard between people who keep secrets from each other.

use std::ops::ControlFlow::{Break, Continue};

use anyply_session::{Seat, Turn, Viewer};
use serde_json::json;

use super::{GameLoop, Step};
use crate::commands::play::clocks::Clocks;
use crate::commands::play::keyboard::PlayCommand;

impl GameLoop<'_> {
    /// Whether anything is kept from the screen, as it is until a person's game with secrets is over.
    pub(super) fn is_hiding(&self) -> bool {
        self.players.has_human() && self.outcome().is_none() && self.state.has_secrets()
    }

    /// Whether several people use the keyboard.
    pub(super) fn is_shared(&self) -> bool {
        self.players.humans().count() > 1
    }

    /// Whose knowledge the screen may show.
    pub(super) fn viewer(&self) -> Viewer {
        if !self.is_hiding() {
            return Viewer::Referee;
        }
        let seat = if self.is_shared() { self.holder } else { self.players.humans().next() };
        seat.map_or(Viewer::Public, Viewer::Seat)
    }

    /// The start of a list of commands.
    pub(super) fn undo_if_allowed(&self) -> &'static str {
        if self.state.has_secrets() { "" } else { "undo, " }
    }

    pub(super) fn must_pass_to(&self, seat: Seat) -> bool {
        self.players.is_human(seat) && self.is_hiding() && self.viewer() != Viewer::Seat(seat)
    }

    /// Clears the screen, waits for the person in `seat`, and tells them what they saw since they
    /// last moved.
    pub(super) fn pass_keyboard(&mut self, seat: Seat) -> Step {
        if self.holder.take().is_some() {
            self.console.clear_screen()?;
        }
        if self.console.wants_json() {
            self.console.line(json!({ "event": "pass", "seat": seat.0 }))?;
        }
        let name = self.state.seat_name(seat);
        self.say(format_args!("Pass the keyboard to {name}, who presses Enter when alone."))?;
        let Some(line) = self.keyboard.line(self.console, None)? else { return Ok(Break(())) };
        if let Some((PlayCommand::Quit, _)) = PlayCommand::read(&line) {
            return Ok(Break(()));
        }
        let last_choice = self.state.history().iter().rposition(|mv| mv.by == Turn::Seat(seat));
        (self.holder, self.announced) = (Some(seat), last_choice.unwrap_or(0));
        self.board_is_shown = false;
        self.clocks.iter_mut().for_each(Clocks::restart_turn);
        self.announce(None).map(Continue)
    }
}
