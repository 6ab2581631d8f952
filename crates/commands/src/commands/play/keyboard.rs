//! Reading moves and commands from standard input.

use std::time::Instant;

use anyply_game_core::InputError;
use anyply_game_core::text::{Lines, nearest, trim};

use crate::console::Console;
use crate::input::{Deadline, Input};

/// A command typed during a game, in place of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlayCommand {
    Undo,
    Reset,
    Hint,
    Resign,
    Moves,
    Board,
    Flip,
    Save,
    ForceSave,
    Help,
    Quit,
}

/// Each command with its names, the main one first, and its help text.
const COMMANDS: [(PlayCommand, &[&str], &str); 11] = [
    (PlayCommand::Undo, &["undo", "u", "back", "takeback"], "take back your last move"),
    (PlayCommand::Reset, &["reset", "new", "restart"], "start again"),
    (PlayCommand::Hint, &["hint"], "ask the engine for a move"),
    (PlayCommand::Resign, &["resign"], "give up"),
    (PlayCommand::Moves, &["moves", "legal"], "list the legal moves"),
    (PlayCommand::Board, &["board", "show"], "show the board and the position's text"),
    (PlayCommand::Flip, &["flip"], "turn the board upside down"),
    (PlayCommand::Save, &["save"], "save to the FILE that follows, now and after every move"),
    (PlayCommand::ForceSave, &["save!"], "the same, replacing a file that is there"),
    (PlayCommand::Help, &["help", "?"], "show this"),
    (PlayCommand::Quit, &["quit", "q", "exit"], "leave"),
];

impl PlayCommand {
    /// The command that `line` starts with, and the rest of the line.
    pub fn read(line: &str) -> Option<(PlayCommand, &str)> {
        let line = trim(line).trim_start_matches(['/', ':']);
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_named = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(word));
        let &(command, ..) = COMMANDS.iter().find(|(_, names, _)| is_named(names))?;
        (rest.is_empty() || matches!(command, PlayCommand::Save | PlayCommand::ForceSave))
            .then(|| (command, trim(rest)))
    }

    /// The command that `line` may be a typo for.
    pub fn nearest(line: &str) -> Option<&'static str> {
        nearest(line, COMMANDS.map(|(_, names, _)| names[0]))
    }

    pub fn help(has_undo: bool) -> String {
        let offered = COMMANDS.iter().filter(|it| has_undo || it.0 != PlayCommand::Undo);
        Vec::from_iter(offered.map(|(_, names, help)| format!("  {:7} {help}", names[0])))
            .join("\n")
    }
}

/// Standard input, which is not read until a line is needed.
#[derive(Default)]
pub(super) struct Keyboard(Option<(Deadline, Lines<Input>)>);

impl Keyboard {
    /// The next line, or `None` at the end of input and after an interrupt. It is empty if none has
    /// come by the time `until`.
    pub fn line(
        &mut self,
        console: &Console,
        until: Option<Instant>,
    ) -> Result<Option<String>, InputError> {
        let (deadline, lines) = self.0.get_or_insert_with(|| {
            let input = console.keyboard();
            (input.deadline.clone(), Lines::new(input))
        });
        deadline.set(until);
        let line = lines.next().filter(|_| !console.interrupt().is_raised()).transpose();
        Ok(line.map_err(|error| error.at("standard input"))?.map(|(_, line)| line))
    }
}
