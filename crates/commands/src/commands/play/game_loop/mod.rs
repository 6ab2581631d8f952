//! The game loop: whose turn it is, and what each typed command does.

mod messages;
mod saving;
mod secrets;

use std::fmt::Display;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;
use std::time::Instant;

use anyply_arena::{Player, PlayerError, PlayerSpec, Request};
use anyply_game_core::text::{quote, trim};
use anyply_game_core::{Notation as _, Outcome, Rng, Seat, Side};
use anyply_io::layout;
use anyply_search::{Limits, Signal};
use anyply_session::{Analysis, Error, LearningTask, State, Turn, Viewer};
use serde_json::json;

use super::args::PlayOptions;
use super::clocks::Clocks;
use super::keyboard::{Keyboard, PlayCommand};
use super::players::Players;
use crate::board;
use crate::console::Console;

/// Whether the loop continues.
type Step = Result<ControlFlow<()>, Error>;

/// The tag of a saved game that was lost on time.
pub(super) const TIME_FORFEIT: (&str, &str) = ("Termination", "time forfeit");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Defeat {
    Resignation,
    /// Some games call that a draw in some positions.
    Time {
        is_draw: bool,
    },
}

/// A game being played in the terminal.
pub(super) struct GameLoop<'a> {
    state: State,
    console: &'a Console,
    players: Players,
    /// Goes on while a person thinks, until the first move of a program.
    learning: Option<LearningTask>,
    seed: u64,
    /// Whether the user chose the seed, and so knows it.
    is_seeded: bool,
    /// Of several people who keep secrets from each other, the one at the keyboard.
    holder: Option<Seat>,
    /// The plies that have been announced.
    announced: usize,
    /// A seat that has lost although the rules let the game go on. That ends it for all.
    pub loser: Option<(Seat, Defeat)>,
    pub clocks: Option<Clocks>,
    /// The plies that `reset` keeps.
    pub opening_plies: usize,
    file: Option<PathBuf>,
    is_flipped: bool,
    board_is_shown: bool,
    keyboard: Keyboard,
    interrupt: Signal,
}

impl<'a> GameLoop<'a> {
    pub fn new(
        args: &PlayOptions,
        state: State,
        mut players: Players,
        seed: u64,
        console: &'a Console,
    ) -> Self {
        players.new_game(seed);
        let from_second = players.humans().eq([Seat(1)]);
        GameLoop {
            opening_plies: 0,
            is_seeded: args.seed.is_some(),
            holder: None,
            // With secrets the board need not show all that a seat has learned.
            announced: if state.has_secrets() { 0 } else { state.plies() },
            file: args.save.clone(),
            is_flipped: args.flip != (from_second && state.info().turns_round),
            board_is_shown: false,
            keyboard: Keyboard::default(),
            interrupt: console.interrupt(),
            state,
            console,
            players,
            seed,
            learning: None,
            loser: None,
            clocks: None,
        }
    }

    pub fn play(mut self) -> Result<State, Error> {
        if let Some(file) = &self.file {
            self.save_to(file).map_err(|error| Error::Input(error.to_string()))?;
        }
        self.learning = self.players.start_learning(&self.state)?;
        self.print_header()?;
        self.announce(None)?;
        let mut step = self.step();
        while let Ok(Continue(())) = step {
            step = self.step();
        }
        self.save_unfinished_secrets();
        let summary = self.print_summary();
        step.and(summary)?;
        if self.outcome().is_none() && !self.players.has_human() {
            return Err(Error::Failed("interrupted".to_owned()));
        }
        Ok(self.state)
    }

    fn step(&mut self) -> Step {
        if self.interrupt.is_raised() {
            return Ok(Break(()));
        }
        if self.outcome().is_some() {
            self.show_board()?;
            return self
                .prompt_human(format!("Game over: {}reset or quit", self.undo_if_allowed()));
        }
        match self.state.turn() {
            Turn::Chance(_) => {
                // A roll depends only on the seed and the ply, so a resumed game gets the same
                // dice.
                let ply = self.state.plies() as u64;
                self.state.play_random(&mut Rng::of(&[self.seed, ply]));
                self.after_move(None)
            }
            Turn::Seat(seat) if self.must_pass_to(seat) => self.pass_keyboard(seat),
            Turn::Seat(seat) if self.players.is_human(seat) => {
                self.show_board()?;
                let seen = self.state.view(Viewer::Seat(seat));
                self.prompt_human(
                    board::status(&self.state, &seen, self.console) + &self.clock_faces(),
                )
            }
            Turn::Seat(seat) => self.engine_move(seat),
        }
    }

    fn engine_move(&mut self, seat: Seat) -> Step {
        let last = self.state.history().last().map(|mv| mv.by.seat());
        // Among many programs, a person wants the board only at their own turn.
        if last != Some(seat) && !(self.players.has_human() && self.state.general().is_some()) {
            self.show_board()?;
        }
        if let Some(mut learning) = self.learning.take() {
            if learning.wait(self.state.name(), self.console).is_none() {
                return Ok(Break(()));
            }
            self.clocks.iter_mut().for_each(Clocks::restart_turn);
        }
        let mut request = Request::new().limits(Limits::new().stop_on(&self.interrupt));
        request.limits.clock = self.clocks.as_ref().map(|clocks| clocks.of(seat));
        let next = seat.next(self.state.seats().len());
        request.opponent_clock = self.clocks.as_ref().map(|clocks| clocks.of(next));
        let Some(player) = self.players.player(seat) else { return Ok(Break(())) };
        match think(&mut **player, &self.state, &request, self.console) {
            _ if self.interrupt.is_raised() => Ok(Break(())),
            _ if self.is_out_of_time() => self.lose_on_time(),
            Ok(analysis) => {
                self.state.play(&analysis.best)?;
                self.after_move(Some(&analysis))
            }
            Err(PlayerError::Resigned) => self.lose(seat, Defeat::Resignation),
            Err(error) => Err(error.into()),
        }
    }

    /// Reads a line and acts on it.
    fn prompt_human(&mut self, prompt: impl Display) -> Step {
        if !self.players.has_human() {
            return Ok(Break(()));
        }
        let prompts = !self.console.wants_json();
        if prompts {
            self.console.text(format_args!("{prompt}> "))?;
        }
        let line = self.keyboard.line(self.console, self.deadline())?;
        let is_late = self.is_out_of_time();
        // Only a terminal echoes the end of the line.
        if prompts && (line.is_none() || is_late || !self.console.is_interactive()) {
            self.console.line("")?;
        }
        let Some(line) = line else { return Ok(Break(())) };
        if is_late {
            return self.lose_on_time();
        }
        let (line, is_over) = (trim(&line), self.outcome().is_some());
        let completed = self.complete_move(line).filter(|_| !is_over);
        match PlayCommand::read(line) {
            Some((command, rest)) if completed.is_none() => self.run_command(command, rest),
            _ if line.is_empty() => Ok(Continue(())),
            _ if is_over && !self.console.is_interactive() => Ok(Break(())),
            _ if is_over => self.reject("the game is over"),
            _ => {
                let played = match completed {
                    Some(name) => self.state.play(&name),
                    None => self.state.play_typed(line),
                };
                match (played, PlayCommand::nearest(line)) {
                    (Ok(()), _) => self.after_move(None),
                    (Err(_), Some(command)) => self.reject(format_args!(
                        "{} is not a legal move; did you mean {command}?",
                        quote(line)
                    )),
                    (Err(error), None) => self.reject(error),
                }
            }
        }
    }

    /// The only legal move whose name is a word that starts with `typed`, such as `roll` for `r`.
    fn complete_move(&self, typed: &str) -> Option<String> {
        let names = self.state.legal_moves().into_iter().map(|mv| mv.name);
        let is_word = |name: &String| name.chars().all(char::is_lowercase);
        let start = typed.to_lowercase();
        let mut candidates = names.filter(is_word).filter(|name| name.starts_with(&start));
        let is_command_prefix =
            |name: &String| *name != start && PlayCommand::read(typed).is_some();
        candidates.next().filter(|name| candidates.next().is_none() && !is_command_prefix(name))
    }

    fn run_command(&mut self, command: PlayCommand, file: &str) -> Step {
        let seat = self.state.turn().seat();
        match command {
            PlayCommand::Hint | PlayCommand::Resign | PlayCommand::Moves
                if self.outcome().is_some() =>
            {
                return self.reject("the game is over");
            }
            PlayCommand::Undo => return self.undo(),
            PlayCommand::Reset => return self.reset(),
            PlayCommand::Hint => self.hint()?,
            PlayCommand::Resign => return self.lose(seat, Defeat::Resignation),
            PlayCommand::Moves => self.list_moves(usize::MAX)?,
            PlayCommand::Board => {
                self.board_is_shown = false;
                self.print_position()?;
            }
            PlayCommand::Flip => (self.is_flipped, self.board_is_shown) = (!self.is_flipped, false),
            PlayCommand::Save | PlayCommand::ForceSave => {
                return self.save_as(file, command == PlayCommand::ForceSave);
            }
            PlayCommand::Help => {
                let commands = PlayCommand::help(!self.state.has_secrets());
                self.say(format_args!("Type a move, or:\n{commands}"))?
            }
            PlayCommand::Quit => return Ok(Break(())),
        }
        Ok(Continue(()))
    }

    /// Takes back the last human move, and everything after it.
    fn undo(&mut self) -> Step {
        if self.state.has_secrets() {
            return self.reject(
                "a game with secrets has no undo: you would play again knowing what was revealed since",
            );
        }
        let has_resigned = |&mut (seat, defeat): &mut _| {
            self.players.is_human(seat) && defeat == Defeat::Resignation
        };
        if self.loser.take_if(has_resigned).is_some() {
            self.clocks.iter_mut().for_each(|clocks| clocks.rewind(self.state.plies()));
            self.say("The game goes on")?;
            return self.after_change();
        }
        let history = self.state.history();
        let by_human = |by| matches!(by, Turn::Seat(seat) if self.players.is_human(seat));
        let Some(plies) = history.iter().rposition(|mv| by_human(mv.by)) else {
            return self.reject("there is no move of yours to take back");
        };
        self.say(layout::wrap("Took back", history[plies..].iter().map(|mv| &mv.name)))?;
        self.rewind(plies)
    }

    fn reset(&mut self) -> Step {
        let has_secrets = self.state.has_secrets();
        // The end of a game shows its seed, which must not give away the next deal.
        self.seed = match has_secrets && !self.is_seeded {
            true => super::fresh_seed(&self.state),
            false => self.seed.wrapping_add(1),
        };
        self.holder = None;
        self.players.new_game(self.seed);
        self.say("New game")?;
        self.rewind(if has_secrets { 0 } else { self.opening_plies })
    }

    fn rewind(&mut self, plies: usize) -> Step {
        self.state.rewind(plies);
        self.opening_plies = self.opening_plies.min(plies);
        (self.loser, self.announced) = (None, plies);
        self.clocks.iter_mut().for_each(|clocks| clocks.rewind(plies));
        if self.console.wants_json() {
            self.console.line(json!({ "event": "rewind", "plies": plies }))?;
        }
        self.after_change()
    }

    /// When the mover's time runs out, while a game on a clock goes on.
    fn deadline(&self) -> Option<Instant> {
        let clocks = self.clocks.as_ref().filter(|_| self.outcome().is_none());
        clocks.map(|clocks| clocks.deadline(self.state.turn().seat()))
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= Instant::now())
    }

    fn lose_on_time(&mut self) -> Step {
        self.lose(self.state.turn().seat(), Defeat::Time { is_draw: self.state.timeout_is_draw() })
    }

    fn lose(&mut self, seat: Seat, defeat: Defeat) -> Step {
        self.loser = Some((seat, defeat));
        self.say(self.status())?;
        self.autosave();
        Ok(Continue(()))
    }

    fn hint(&mut self) -> Result<(), Error> {
        let spec = PlayerSpec::new("engine");
        match self.state.recall_for(&spec)? {
            Some(_) if self.learning.is_some() => {
                self.console
                    .warn("engine is still learning, so this hint is weaker than its play will be");
            }
            warning => warning.into_iter().for_each(|warning| self.console.warn(warning)),
        }
        let mut engine = self.state.player(&spec)?;
        if self.state.has_secrets() {
            // One draw from the mix for each turn, and not the same one in every game.
            engine.new_game(Rng::of(&[!self.seed, self.state.plies() as u64]).bits());
        }
        let request = Request::new().limits(Limits::new().stop_on(&self.interrupt));
        let analysis = think(&mut *engine, &self.state, &request, self.console)?;
        self.say(format_args!("Hint: {}{}", analysis.best, self.search_summary(&analysis)))
    }

    fn after_move(&mut self, analysis: Option<&Analysis>) -> Step {
        if let (Some(clocks), [earlier @ .., last]) = (&mut self.clocks, self.state.history())
            && let Turn::Seat(mover) = last.by
        {
            clocks.press(mover, earlier.len());
        }
        let step = self.after_change();
        self.announce(analysis).and(step)
    }

    fn after_change(&mut self) -> Step {
        self.board_is_shown = false;
        self.autosave();
        Ok(Continue(()))
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = |loser| if loser == Seat(0) { Side::Second } else { Side::First };
        match self.loser {
            Some((_, Defeat::Time { is_draw: true })) => Some(Outcome::Draw),
            Some((seat, _)) => Some(Outcome::Win(winner(seat))),
            None => self.state.outcome(),
        }
    }
}

fn think(
    player: &mut dyn Player<State>,
    state: &State,
    request: &Request,
    console: &Console,
) -> Result<Analysis, PlayerError> {
    // The principal variation is not shown: it would tell the human what to play.
    let mut show =
        |so_far: &Analysis| console.progress(format_args!("thinking: depth {}", so_far.depth));
    state.think(player, request, &mut show)
}
