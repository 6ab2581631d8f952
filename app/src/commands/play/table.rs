//! The game's loop: whose turn it is, and what each order does.

use std::fmt::Display;
use std::io::{IsTerminal, stdin};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

use anyply_arena::{PlayerError, PlayerSpec, Request, write_atomically};
use anyply_game_core::text::{quote, trim};
use anyply_game_core::{Outcome, Rng, Side};
use anyply_io::layout;
use anyply_search::{Limits, Signal};
use serde_json::json;

use super::keyboard::{Keyboard, Order};
use super::narration::reasons;
use super::seats::Seats;
use super::{Args, holds_something};
use crate::{Analysis, Console, Details, Error, Session, Thinker, Turn, board};

/// Whether the sitting goes on.
pub(super) type Step = Result<ControlFlow<()>, Error>;

pub(super) struct Table<'a> {
    pub session: &'a mut dyn Session,
    pub console: &'a Console,
    pub seats: Seats,
    pub seed: u64,
    pub resigned: Option<Side>,
    /// The plies that `reset` keeps.
    opening: usize,
    pub file: Option<PathBuf>,
    pub upside_down: bool,
    pub board_is_shown: bool,
    keyboard: Keyboard,
    interrupt: Signal,
}

impl<'a> Table<'a> {
    pub fn new(
        args: &Args,
        session: &'a mut dyn Session,
        mut seats: Seats,
        seed: u64,
        resigned: Option<Side>,
        console: &'a Console,
    ) -> Self {
        seats.new_game(seed);
        let from_second = seats.is_person(Side::Second) && !seats.is_person(Side::First);
        Table {
            opening: if args.resume.is_some() { 0 } else { session.history().len() },
            file: args.save.clone(),
            upside_down: args.flip != (from_second && session.turns_round()),
            board_is_shown: false,
            keyboard: Keyboard::default(),
            interrupt: console.interrupt(),
            session,
            console,
            seats,
            seed,
            resigned,
        }
    }

    pub fn play(mut self) -> Result<(), Error> {
        if let Some(file) = &self.file {
            self.save_to(file).map_err(|error| Error::Input(error.to_string()))?;
        }
        self.greet()?;
        let mut step = self.step();
        while let Ok(Continue(())) = step {
            step = self.step();
        }
        let farewell = self.take_leave();
        step.and(farewell)?;
        if self.outcome().is_none() && !self.seats.has_person() {
            return Err(Error::Failed("interrupted".to_owned()));
        }
        Ok(())
    }

    fn step(&mut self) -> Step {
        if self.interrupt.is_raised() {
            return Ok(Break(()));
        }
        if self.outcome().is_some() {
            self.show_board()?;
            return self.ask("Game over: undo, reset or quit");
        }
        match self.session.turn() {
            Turn::Chance(_) => {
                // A roll depends only on its place, so a resumed game goes on as it would have.
                let place = self.session.history().len() as u64;
                self.session.play_random(&mut Rng::of(&[self.seed, place]));
                self.moved(None)
            }
            Turn::Side(side) if self.seats.is_person(side) => {
                self.show_board()?;
                self.ask(board::status(self.session, self.console))
            }
            Turn::Side(side) => self.let_think(side),
        }
    }

    fn let_think(&mut self, side: Side) -> Step {
        let last = self.session.history().last().map(|mv| mv.by.side());
        if last != Some(side) {
            self.show_board()?;
        }
        let Some(thinker) = self.seats.thinker(side) else { return Ok(Break(())) };
        match think(&mut **thinker, self.session, &self.interrupt, self.console) {
            _ if self.interrupt.is_raised() => Ok(Break(())),
            Ok(analysis) => {
                self.session.play(&analysis.best)?;
                self.moved(Some(&analysis))
            }
            Err(PlayerError::Resigned) => self.resign(side),
            Err(error) => Err(error.into()),
        }
    }

    /// Reads a line and acts on it.
    fn ask(&mut self, prompt: impl Display) -> Step {
        if !self.seats.has_person() {
            return Ok(Break(()));
        }
        let prompts = !self.console.wants_json();
        if prompts {
            self.console.text(format_args!("{prompt}> "))?;
        }
        let line = self.keyboard.line(&self.interrupt)?;
        // Only a terminal echoes the end of the line.
        if prompts && (line.is_none() || !stdin().is_terminal()) {
            self.console.line("")?;
        }
        let Some(line) = line else { return Ok(Break(())) };
        let (line, is_over) = (trim(&line), self.outcome().is_some());
        let meant = self.move_meant(line).filter(|_| !is_over);
        match Order::read(line) {
            Some((order, rest)) if meant.is_none() => self.obey(order, rest),
            _ if line.is_empty() => Ok(Continue(())),
            _ if is_over && !stdin().is_terminal() => Ok(Break(())),
            _ if is_over => self.refuse("the game is over"),
            _ => {
                let played = match meant {
                    Some(name) => self.session.play(&name),
                    None => self.session.play_typed(line),
                };
                match (played, Order::nearest(line)) {
                    (Ok(()), _) => self.moved(None),
                    (Err(_), Some(order)) => self.refuse(format_args!(
                        "{} is not a legal move; did you mean {order}?",
                        quote(line)
                    )),
                    (Err(error), None) => self.refuse(error),
                }
            }
        }
    }

    /// The one move whose name is a word that starts with `typed`, as `r` stands for `roll`.
    fn move_meant(&self, typed: &str) -> Option<String> {
        let names = self.session.legal_moves().into_iter().map(|mv| mv.name);
        let is_word = |name: &String| name.chars().all(char::is_lowercase);
        let start = typed.to_lowercase();
        let mut fitting = names.filter(is_word).filter(|name| name.starts_with(&start));
        let is_short_order = |name: &String| *name != start && Order::read(typed).is_some();
        fitting.next().filter(|name| fitting.next().is_none() && !is_short_order(name))
    }

    fn obey(&mut self, order: Order, file: &str) -> Step {
        let side = self.session.turn().side();
        match order {
            Order::Hint | Order::Resign | Order::Moves if self.outcome().is_some() => {
                return self.refuse("the game is over");
            }
            Order::Undo => return self.undo(),
            Order::Reset => return self.reset(),
            Order::Hint => self.hint()?,
            Order::Resign => return self.resign(side),
            Order::Moves => self.list_moves(usize::MAX)?,
            Order::Board => {
                self.board_is_shown = false;
                self.say(format_args!("Position: {}", self.session.position()))?;
            }
            Order::Flip => (self.upside_down, self.board_is_shown) = (!self.upside_down, false),
            Order::Save | Order::SaveOver => return self.save_as(file, order == Order::SaveOver),
            Order::Help => self.say(format_args!("Type a move, or:\n{}", Order::help()))?,
            Order::Quit => return Ok(Break(())),
        }
        Ok(Continue(()))
    }

    /// Goes back to the last choice that a person made.
    fn undo(&mut self) -> Step {
        if self.resigned.take_if(|side| self.seats.is_person(*side)).is_some() {
            self.say("The game goes on")?;
            return self.changed();
        }
        let history = self.session.history();
        let by_person = |by| matches!(by, Turn::Side(side) if self.seats.is_person(side));
        let Some(plies) = history.iter().rposition(|mv| by_person(mv.by)) else {
            return self.refuse("there is no move of yours to take back");
        };
        self.say(layout::wrap("Took back", history[plies..].iter().map(|mv| &mv.name)))?;
        self.rewind(plies)
    }

    fn reset(&mut self) -> Step {
        self.seed = self.seed.wrapping_add(1);
        self.seats.new_game(self.seed);
        self.say("New game")?;
        self.rewind(self.opening)
    }

    fn rewind(&mut self, plies: usize) -> Step {
        self.session.rewind(plies);
        self.opening = self.opening.min(plies);
        self.resigned = None;
        if self.console.wants_json() {
            self.console.line(json!({ "event": "rewind", "plies": plies }))?;
        }
        self.changed()
    }

    fn resign(&mut self, side: Side) -> Step {
        self.resigned = Some(side);
        self.say(self.status())?;
        self.keep_saved();
        Ok(Continue(()))
    }

    fn hint(&mut self) -> Result<(), Error> {
        let mut adviser = self.session.player(&PlayerSpec::new("engine"))?;
        let advice = think(&mut *adviser, self.session, &self.interrupt, self.console)?;
        self.say(format_args!("Hint: {}{}", advice.best, reasons(&advice)))
    }

    fn save_as(&mut self, name: &str, may_replace: bool) -> Step {
        let named = (!name.is_empty()).then(|| PathBuf::from(name));
        let Some(file) = named.or(self.file.clone()) else {
            return self.refuse("save needs the name of a file");
        };
        if !may_replace && self.file.as_ref() != Some(&file) && holds_something(&file) {
            return self.refuse(format_args!("{name} exists already; save! replaces it"));
        }
        if let Err(error) = self.save_to(&file) {
            return self.refuse(error);
        }
        self.say(format_args!("Saved to {}", file.display()))?;
        self.file = Some(file);
        Ok(Continue(()))
    }

    fn save_to(&self, path: &Path) -> std::io::Result<()> {
        let mut details = Details::default();
        details.players = Side::BOTH.map(|side| self.seats.spec(side).to_string());
        (details.seed, details.result) =
            (Some(self.seed), self.resigned.map(|side| Outcome::Win(!side)));
        write_atomically(path, |file| file.write_all(self.session.save(&details).as_bytes()))
    }

    /// A full disk does not end the game: it can be saved elsewhere.
    fn keep_saved(&mut self) {
        if let Some(Err(error)) = self.file.as_ref().map(|file| self.save_to(file)) {
            self.console.warn(format_args!("{error}; the game is no longer being saved"));
            self.file = None;
        }
    }

    fn moved(&mut self, analysis: Option<&Analysis>) -> Step {
        let step = self.changed();
        self.announce(analysis).and(step)
    }

    fn changed(&mut self) -> Step {
        self.board_is_shown = false;
        self.keep_saved();
        Ok(Continue(()))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.resigned.map(|side| Outcome::Win(!side)).or(self.session.outcome())
    }
}

fn think(
    thinker: &mut dyn Thinker,
    session: &dyn Session,
    interrupt: &Signal,
    console: &Console,
) -> Result<Analysis, PlayerError> {
    let request = Request::new().limits(Limits::new().stop_on(interrupt));
    // The line stays hidden: it would tell a person what to play.
    let mut show =
        |so_far: &Analysis| console.progress(format_args!("thinking: depth {}", so_far.depth));
    thinker.think(session, &request, &mut show)
}
