//! The syntax of SGF, which GGF shares: `(;GM[11]SZ[7];B[c2](;W[d4])(;W[e3]))`.

use super::cursor::{Cursor, Source};
use super::record::GameText;
use crate::InputError;

/// The properties that change the position.
const PLAY: [&str; 6] = ["B", "W", "AB", "AW", "AE", "PL"];
/// Archives put a count before a record, and programs a command.
const MAX_PREFIX_BYTES: usize = 16;
const MAX_NAME_BYTES: usize = 8;
/// A new game shows what it is within this many bytes.
const SAMPLE_BYTES: usize = 200;

/// Where a record starts in `line`, if at its start or after a word or two.
pub(super) fn start(line: &str) -> Option<usize> {
    let (before, _) = line[..line.floor_char_boundary(MAX_PREFIX_BYTES)].split_once('(')?;
    let after = line[before.len() + 1..].trim_start();
    let is_prefix = before.chars().all(|c| c.is_alphanumeric() || " :=\"".contains(c));
    (line == "(" || (is_prefix && after.starts_with(';'))).then_some(before.len())
}

/// Whether `line` starts a game, and not a variation.
fn starts_root(line: &str) -> bool {
    let sample = &line[..line.floor_char_boundary(SAMPLE_BYTES)];
    start(line).is_some() && (sample.contains("GM[") || sample.contains("FF["))
}

#[derive(Default)]
struct Parser {
    depth: usize,
    name: String,
    /// Whether `name` has had a value, so that a letter starts another.
    is_name_used: bool,
    /// The value that is open.
    value: Option<String>,
    is_escaped: bool,
    has_moves: bool,
    /// The main line takes every first variation, and so ends at the first `)`.
    is_past_main_line: bool,
}

pub(super) fn gather(cursor: &mut Cursor<impl Source>, game: &mut GameText) {
    let mut parser = Parser::default();
    game.properties = Some(Vec::new());
    while cursor.is_within_limits(game) {
        let next = cursor.rest().chars().next();
        match next {
            Some(c) => game.text += cursor.take(c.len_utf8()),
            None if cursor.next_line() && !starts_root(cursor.rest()) => game.text.push('\n'),
            None => {
                let bracket = if parser.value.is_some() { '[' } else { '(' };
                game.fault = Some(InputError::new(format!("a {bracket} is never closed")));
                return;
            }
        }
        parser.read(next.unwrap_or('\n'), game);
        if parser.depth == 0 {
            return;
        }
    }
}

impl Parser {
    fn read(&mut self, c: char, game: &mut GameText) {
        if let Some(value) = &mut self.value {
            match (c, std::mem::take(&mut self.is_escaped)) {
                ('\\', false) => self.is_escaped = true,
                (']', false) => self.end_value(game),
                ('\n', true) => {}
                _ => value.push(if c.is_whitespace() { ' ' } else { c }),
            }
            return;
        }
        let lacks_value = !self.name.is_empty() && !self.is_name_used;
        let mut is_stray = lacks_value && "();".contains(c);
        match c {
            '[' => {
                is_stray = self.name.is_empty();
                (self.value, self.is_name_used) = (Some(String::new()), true);
            }
            '(' => self.depth += 1,
            ')' => self.depth -= 1,
            'A'..='Z' => {
                if std::mem::take(&mut self.is_name_used) {
                    self.name.clear();
                }
                self.name.extend((self.name.len() < MAX_NAME_BYTES).then_some(c));
            }
            // Old versions spell names out, as in `AddBlack`.
            'a'..='z' => is_stray = !lacks_value,
            _ => is_stray |= c != ';' && !c.is_whitespace(),
        }
        // Some sites do not escape the brackets in a player's name, so those may leave strays.
        let may_be_name = !self.has_moves && self.is_name_used && !self.name.is_empty();
        if is_stray && !may_be_name && !self.is_past_main_line && game.fault.is_none() {
            let cause = format!("{c:?} is out of place; a move looks like ;B[c2]");
            game.fault = Some(InputError::new(cause));
        }
        if "();".contains(c) {
            self.name.clear();
        }
        self.is_past_main_line |= c == ')';
    }

    fn end_value(&mut self, game: &mut GameText) {
        let property = (self.name.clone(), self.value.take().unwrap_or_default().trim().to_owned());
        if self.is_past_main_line {
            return;
        }
        if PLAY.contains(&&self.name[..]) {
            self.has_moves |= self.name.len() == 1;
            game.properties.get_or_insert_default().push(property);
        } else if !self.has_moves {
            game.tags.push(property);
        }
    }
}
