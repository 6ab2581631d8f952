//! What the game loop prints.

use std::fmt::Display;
use std::ops::ControlFlow::Continue;

use anyply_game_core::Seat;
use anyply_io::layout;
use anyply_session::json::score_json;
use anyply_session::{Analysis, Error, NamedMove, Turn, Viewer};
use serde_json::json;

use super::{Defeat, GameLoop, Step};
use crate::board;
use crate::commands::play::clocks::{Clocks, face};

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
        let seat =
            |seat| format!("{} ({})", self.state.seat_name(seat), self.players.spec(seat).name());
        let seats = Vec::from_iter(self.state.seats().map(seat));
        let seats = seats.join(if seats.len() == 2 { " against " } else { ", " });
        let seed = if self.is_hiding() { String::new() } else { format!(", seed {}", self.seed) };
        self.say(format_args!("{}: {seats}{seed}", self.state.name()))?;
        if self.players.has_human() {
            let undo = self.undo_if_allowed();
            self.say(format_args!(
                "Type a move, or {undo}reset, hint, resign, save FILE, help or quit."
            ))?;
        }
        Ok(())
    }

    pub(super) fn print_position(&self) -> Result<(), Error> {
        if !self.is_hiding() {
            return self.say(format_args!("Position: {}", self.state.position()));
        }
        let seen = self.state.history_for(self.viewer());
        self.say(layout::wrap("Seen:", seen.iter().map(NamedMove::with_fact)))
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
            Turn::Seat(seat) if self.players.is_human(seat) => self.list_moves(MAX_MOVES_LISTED),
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

    /// Prints the moves and rolls that are news, as the viewer saw them. `analysis` is of the last.
    pub(super) fn announce(&mut self, analysis: Option<&Analysis>) -> Result<(), Error> {
        let is_dealing = self.state.turn().is_chance() && self.state.general().is_some();
        let is_last_a_roll = self.state.history().last().is_some_and(|mv| mv.by.is_chance());
        if is_dealing && is_last_a_roll && self.outcome().is_none() {
            return Ok(());
        }
        // A score tells of the hand that it was found for, and a time of how many moves it had.
        let analysis = analysis.filter(|it| it.is_searched() && !self.is_hiding());
        let (seen, first) = (self.state.history_for(self.viewer()), self.announced);
        self.announced = seen.len();
        if self.console.wants_json() {
            return seen[first..].iter().try_for_each(|mv| self.print_event(mv, analysis));
        }
        let public = self.state.has_secrets().then(|| self.state.history_for(Viewer::Public));
        let plies = Vec::from_iter(first..seen.len());
        for run in plies.chunk_by(|&a, &b| seen[a].by.is_chance() && seen[b].by.is_chance()) {
            let mv = &seen[run[0]];
            if let Turn::Seat(seat) = mv.by {
                let summary = analysis.map(|it| self.search_summary(it)).unwrap_or_default();
                let name = self.state.seat_name(seat);
                self.say(format_args!("{name} plays {}{summary}", mv.with_fact()))?;
                continue;
            }
            // A card that all see may be for no seat.
            let owner = |ply: usize| match &public {
                Some(public) if public[ply].is_seen() => None,
                _ => Some(seen[ply].by.seat()),
            };
            for seat in self.state.seats().map(Some).chain([None]) {
                let rolls = run.iter().filter(|&&ply| owner(ply) == seat).map(|&ply| &seen[ply]);
                self.print_rolls(seat, rolls.collect())?;
            }
        }
        Ok(())
    }

    /// A deal takes a line for each seat, and not one for each card.
    fn print_rolls(&self, seat: Option<Seat>, rolls: Vec<&NamedMove>) -> Result<(), Error> {
        let told = rolls.iter().filter(|roll| roll.is_seen() || roll.fact.is_some());
        let mut words = Vec::from_iter(told.map(|roll| roll.with_fact()));
        let unseen = rolls.len() - words.len();
        words.extend((unseen > 0).then(|| format!("{unseen} unseen")));
        let label = seat
            .map_or("Chance gives".to_owned(), |it| format!("{} gets", self.state.seat_name(it)));
        if words.is_empty() { Ok(()) } else { self.say(layout::wrap(&label, words)) }
    }

    fn print_event(&self, mv: &NamedMove, analysis: Option<&Analysis>) -> Result<(), Error> {
        let seconds = |clocks: &Clocks| {
            Vec::from_iter(self.state.seats().map(|seat| clocks.of(seat).remaining.as_secs_f64()))
        };
        self.console.line(json!({
            "event": "move",
            "turn": self.state.turn_json(mv.by),
            "seat": mv.by.seat().0,
            "move": mv.name,
            "fact": mv.fact,
            "score": analysis.map(|it| score_json(it.score)),
            "payoff": analysis.and_then(|it| it.payoff),
            "clocks": self.clocks.as_ref().map(seconds),
            "position": (!self.is_hiding()).then(|| self.state.position()),
        }))
    }

    /// The score, depth and time in brackets, or nothing for a move that was not searched.
    pub(super) fn search_summary(&self, analysis: &Analysis) -> String {
        let (score, time) = (self.state.describe(analysis.score), layout::time(analysis.elapsed));
        match analysis.payoff {
            Some(payoff) => format!(" (payoff {payoff:+.2}, {time})"),
            None if !analysis.is_searched() || self.state.general().is_some() => String::new(),
            None => format!(" ({score}, depth {}, {time})", analysis.depth),
        }
    }

    /// The time that each seat has left, in brackets; or nothing without a clock.
    pub(super) fn clock_faces(&self) -> String {
        let Some(clocks) = &self.clocks else { return String::new() };
        let mover = self.state.turn().seat();
        let shown =
            |seat| format!("{} {}", self.state.seat_name(seat), face(clocks.left(seat, mover)));
        format!(" [{}]", Vec::from_iter(self.state.seats().map(shown)).join(", "))
    }

    pub(super) fn status(&self) -> String {
        let Some((loser, defeat)) = self.loser else { return self.state.status() };
        let how = if defeat == Defeat::Resignation { "resigns" } else { "is out of time" };
        let verdict = match self.state.seats().len() {
            _ if defeat == (Defeat::Time { is_draw: true }) => "Draw".to_owned(),
            2 => format!("{} wins", self.state.seat_name(loser.next(2))),
            _ => "Game over".to_owned(),
        };
        format!("{verdict}: {} {how}", self.state.seat_name(loser))
    }

    /// Prints the moves played, and how to resume the game.
    pub(super) fn print_summary(&self) -> Result<(), Error> {
        // Whoever of several people reads this, it is left on the screen for the rest.
        let viewer =
            if self.is_hiding() && self.is_shared() { Viewer::Public } else { self.viewer() };
        let (seen, is_open) = (self.state.history_for(viewer), !self.is_hiding());
        let moves: Vec<&str> = seen.iter().map(|mv| &mv.name[..]).collect();
        if self.console.wants_json() {
            return self.console.line(json!({
                "event": "end",
                "file": self.file.as_ref().map(|file| file.display().to_string()),
                "outcome": self.outcome().map(|outcome| self.state.outcome_json(outcome)),
                "payoffs": self.state.payoffs().map(|payoffs| payoffs.0),
                "forfeit": self.loser.map(|(seat, _)| seat.0),
                "resigned": matches!(self.loser, Some((_, Defeat::Resignation))),
                "out_of_time": matches!(self.loser, Some((_, Defeat::Time { .. }))),
                "moves": moves,
                "position": is_open.then(|| self.state.position()),
                "seed": is_open.then_some(self.seed),
            }));
        }
        if !moves.is_empty() {
            self.say(layout::wrap("Played:", moves.iter()))?;
        }
        if is_open && self.state.has_secrets() && self.players.has_human() {
            self.say(format_args!("Seed: {}", self.seed))?;
        }
        match (&self.file, self.outcome()) {
            // Only the command line has these flags.
            (file, _) if self.console.is_hosted() => file
                .iter()
                .try_for_each(|file| self.say(format_args!("Saved to {}", file.display()))),
            (Some(file), Some(_)) => self.say(format_args!("Saved to {}", file.display())),
            (Some(file), None) => {
                self.say(format_args!("Saved; to go on: --resume {0} --save {0}", file.display()))
            }
            (None, None) if is_open && !moves.is_empty() => {
                self.say(format_args!("To go on: --position \"{}\"", self.state.position()))
            }
            (None, _) => Ok(()),
        }
    }
}
