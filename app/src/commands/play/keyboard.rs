//! What a person types.

use anyply_game_core::InputError;
use anyply_game_core::text::{Lines, nearest, trim};
use anyply_search::Signal;

use crate::input::Input;

/// Anything typed that is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Undo,
    Reset,
    Hint,
    Resign,
    Moves,
    Board,
    Flip,
    Save,
    SaveOver,
    Help,
    Quit,
}

/// Each order with its words, the usual one first, and what it does.
const ORDERS: [(Order, &[&str], &str); 11] = [
    (Order::Undo, &["undo", "u", "back", "takeback"], "take back your last move"),
    (Order::Reset, &["reset", "new", "restart"], "start again"),
    (Order::Hint, &["hint"], "ask the engine for a move"),
    (Order::Resign, &["resign"], "give up"),
    (Order::Moves, &["moves", "legal"], "list the legal moves"),
    (Order::Board, &["board", "show"], "show the board and the position's text"),
    (Order::Flip, &["flip"], "turn the board upside down"),
    (Order::Save, &["save"], "save to the FILE that follows, now and after every move"),
    (Order::SaveOver, &["save!"], "the same, replacing a file that is there"),
    (Order::Help, &["help", "?"], "show this"),
    (Order::Quit, &["quit", "q", "exit"], "leave"),
];

impl Order {
    /// The order that `line` starts with, and the rest of the line.
    pub fn read(line: &str) -> Option<(Order, &str)> {
        let line = trim(line).trim_start_matches(['/', ':']);
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_named = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        let &(order, ..) = ORDERS.iter().find(|(_, words, _)| is_named(words))?;
        (rest.is_empty() || matches!(order, Order::Save | Order::SaveOver))
            .then(|| (order, trim(rest)))
    }

    /// The order that `line` may be a slip for.
    pub fn nearest(line: &str) -> Option<&'static str> {
        nearest(line, ORDERS.map(|(_, words, _)| words[0]))
    }

    pub fn help() -> String {
        ORDERS.map(|(_, words, does)| format!("  {:7} {does}", words[0])).join("\n")
    }
}

/// Standard input, which is not touched until a line is wanted.
#[derive(Default)]
pub(super) struct Keyboard(Option<Lines<Input>>);

impl Keyboard {
    /// The next line, or `None` at the end of input and once `interrupt` is raised.
    pub fn line(&mut self, interrupt: &Signal) -> Result<Option<String>, InputError> {
        let lines = self.0.get_or_insert_with(|| Lines::new(Input::new(interrupt.clone())));
        let line = lines.next().filter(|_| !interrupt.is_raised()).transpose();
        Ok(line.map_err(|error| error.at("standard input"))?.map(|(_, line)| line))
    }
}
