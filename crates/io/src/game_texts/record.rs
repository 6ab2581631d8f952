use crate::InputError;
use crate::movetext::{Token, first_token, main_line, split_tags};
use crate::words::trim;

/// One record of a file, whose moves are not yet read.
#[derive(Clone, Debug, Default)]
pub struct GameText {
    /// The line where it starts.
    pub line: usize,
    pub(super) tags: Vec<(String, String)>,
    /// Its position, or its moves with whatever stands among them.
    pub text: String,
    /// In SGF, GGF and psq: the main line, as SGF's properties `B`, `W`, `AB`, `AW`, `AE` and `PL`.
    pub properties: Option<Vec<(String, String)>>,
    /// What is wrong with its syntax.
    pub fault: Option<InputError>,
}

impl GameText {
    pub(super) fn at(line: usize) -> Self {
        GameText { line, ..GameText::default() }
    }

    /// All of `text` as one record, which may start with tags.
    pub fn whole(text: &str) -> Self {
        let labelled =
            text.split_once(':').filter(|(label, _)| label.chars().all(char::is_alphabetic));
        match split_tags(trim(labelled.map_or(text, |(_, rest)| rest))) {
            (tags, _) if tags.is_empty() => GameText { text: text.to_owned(), ..GameText::at(1) },
            (tags, moves) => GameText { tags, text: moves.to_owned(), ..GameText::at(1) },
        }
    }

    /// The value of a tag, whose name may be in either case. A blank one counts as missing.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let is_wanted = |tag: &&(String, String)| tag.0.eq_ignore_ascii_case(name);
        self.tags.iter().filter(is_wanted).map(|tag| &tag.1[..]).find(|value| !value.is_empty())
    }

    /// The name and value of each tag. In SGF and GGF, these are the properties before the moves.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// Whether it has a tag or is in a format of properties, and so is no title.
    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty() || self.properties.is_some()
    }

    /// Whether it has tags or numbered moves.
    pub fn is_pgn(&self) -> bool {
        self.has_tags() || matches!(first_token(&self.text), Some(Token::Number { number: 1, .. }))
    }

    /// Who played each side, given what the game calls its sides. An unknown name is empty.
    pub fn players(&self, side_names: [&str; 2]) -> [String; 2] {
        let tags = if self.properties.is_some() { ["PB", "PW"] } else { side_names };
        tags.map(|tag| self.tag(tag).filter(|&name| name != "?").unwrap_or_default().to_owned())
    }

    /// Its text without comments, variations, marks or the result. Move numbers stay.
    pub fn main_line(&self) -> Result<String, InputError> {
        main_line(&self.text, self.tag("Result"))
    }
}
