//! Writes games in the standard's export format.

use std::fmt::{self, Write};

use shakmaty::san::SanPlus;
use shakmaty::{Chess as Board, Position};

use super::raw_game::castling_mode;
use super::{PgnGame, PgnMove};
use crate::Chess;
use crate::text::tags::KNOWN_TAGS;

/// The Seven Tag Roster: the tags that every game has, in order, with their values when unknown.
const SEVEN_TAG_ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
const LINE_WIDTH: usize = 79;

impl fmt::Display for PgnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tags(f, self)?;
        let mut words = Words::default();
        words.comments(&self.comments);
        words.moves(self.start.to_shakmaty(), &self.moves);
        words.push(self.result());
        writeln!(f, "\n{}\n", words.wrapped())
    }
}

fn write_tags(f: &mut fmt::Formatter<'_>, game: &PgnGame) -> fmt::Result {
    for (name, unknown) in SEVEN_TAG_ROSTER {
        let value = if name == "Result" { Some(game.result()) } else { game.tag(name) };
        write_tag(f, name, value.unwrap_or(unknown))?;
    }
    let mode = game.start.position().castling_mode;
    match game.tag("Variant").filter(|name| castling_mode(name) == Some(mode)) {
        Some(name) => write_tag(f, "Variant", name)?,
        None if mode.is_chess960() => write_tag(f, "Variant", "Chess960")?,
        None => {}
    }
    let fen = game.start.fen();
    if mode.is_chess960() || fen != Chess::default().fen() {
        write_tag(f, "SetUp", "1")?;
        write_tag(f, "FEN", &fen)?;
    }
    let mut others = game.tags.iter().filter(|(name, _)| !KNOWN_TAGS.contains(&name.as_str()));
    others.try_for_each(|(name, value)| write_tag(f, name, value))
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    write!(f, "[{} \"", if name.is_empty() { "_" } else { &name })?;
    for c in value.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            _ => f.write_char(if is_printable(c) { c } else { ' ' })?,
        }
    }
    writeln!(f, "\"]")
}

fn is_printable(c: char) -> bool {
    !c.is_control() && c != '\u{feff}'
}

/// Movetext as the pieces between which a line may break.
#[derive(Default)]
struct Words {
    words: Vec<String>,
    /// Whether the next piece joins the last one.
    is_open: bool,
}

impl Words {
    fn push(&mut self, word: &str) {
        match self.words.last_mut() {
            Some(last) if self.is_open => last.push_str(word),
            _ => self.words.push(word.to_owned()),
        }
        self.is_open = false;
    }

    fn open(&mut self, start: &str) {
        self.push(start);
        self.is_open = true;
    }

    fn append(&mut self, end: &str) {
        self.is_open = true;
        self.push(end);
    }

    fn moves(&mut self, mut position: Board, moves: &[PgnMove]) {
        let mut is_interrupted = true;
        for played in moves {
            if position.turn().is_white() || is_interrupted {
                let dots = position.turn().fold_wb(".", "...");
                self.open(&format!("{}{dots} ", position.fullmoves()));
            }
            let before = position.clone();
            let name =
                SanPlus::from_move_and_play_unchecked(&mut position, played.mv.to_shakmaty());
            self.push(&name.to_string());
            played.glyphs.iter().for_each(|glyph| self.push(&format!("${glyph}")));
            self.comments(&played.comments);
            for variation in &played.variations {
                self.open("(");
                self.comments(&variation.comments);
                self.moves(before.clone(), &variation.moves);
                self.append(")");
                self.comments(&variation.comments_after);
            }
            is_interrupted = !played.comments.is_empty() || !played.variations.is_empty();
        }
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            // A comment has no way to escape its closing brace.
            let comment = comment.replace('}', ")");
            let words = comment.split(|c: char| c.is_whitespace() || !is_printable(c));
            let mut in_command = false;
            self.open("{");
            for word in words.filter(|word| !word.is_empty()) {
                // At the start of a line these would be read as an escape or as the next game.
                if !self.is_open && (in_command || word.starts_with('%') || word == "[Event") {
                    self.append(&format!(" {word}"));
                } else {
                    self.push(word);
                }
                in_command = word.starts_with("[%") && !word.contains(']');
            }
            self.append("}");
        }
    }

    fn wrapped(&self) -> String {
        let mut text = String::new();
        let mut line_start = 0;
        for word in &self.words {
            if text.len() - line_start + word.len() >= LINE_WIDTH && !text.is_empty() {
                text.push('\n');
                line_start = text.len();
            } else if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(word);
        }
        text
    }
}
