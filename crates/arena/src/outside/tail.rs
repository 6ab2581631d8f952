//! The last lines that a program wrote, which often say why it failed.

use std::collections::VecDeque;
use std::fmt::{self, Display, Write};

/// Stockfish takes five lines to say that its network is missing.
const LINES_KEPT: usize = 5;
const CHARACTERS_SHOWN: usize = 200;

#[derive(Default)]
pub(super) struct Tail(VecDeque<String>);

impl Tail {
    pub fn push(&mut self, line: &str) {
        let line = line.trim();
        if line.is_empty() {
            return;
        }
        if self.0.len() == LINES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(line.to_owned());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// One line with no control characters, since it goes into terminals, PGN and CSV.
impl Display for Tail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, line) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "'" } else { ", '" })?;
            let mut characters = line.chars().map(|c| if c.is_control() { ' ' } else { c });
            characters.by_ref().take(CHARACTERS_SHOWN).try_for_each(|c| f.write_char(c))?;
            f.write_str(if characters.next().is_some() { "...'" } else { "'" })?;
        }
        Ok(())
    }
}
