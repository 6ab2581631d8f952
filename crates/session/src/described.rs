//! What the browser tells a player about a game.

use crate::{Entry, Playable};

/// How the browser asks for one of a game's options.
#[derive(Clone, Debug)]
pub struct OptionField {
    pub name: String,
    pub label: String,
    /// Whether it is 0 or 1.
    pub is_switch: bool,
}

impl<G: Playable> Entry<G> {
    /// Gives the name that people know the game by, such as `Connect Four`.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.info.title = title.into();
        self
    }

    /// Tells how to play, in a few lines of plain text.
    pub fn rules(mut self, rules: impl Into<String>) -> Self {
        self.info.rules = rules.into();
        self
    }

    /// Labels the field of the [option](Entry::options) `name` in the browser. Otherwise `ROWS`
    /// is labelled `Rows`.
    pub fn option_label(self, name: &str, label: &str) -> Self {
        self.field(name, label, false)
    }

    /// Shows the [option](Entry::options) `name`, which is 0 or 1, as a labelled checkbox.
    pub fn option_switch(self, name: &str, label: &str) -> Self {
        self.field(name, label, true)
    }

    fn field(mut self, name: &str, label: &str, is_switch: bool) -> Self {
        self.info.fields.push(OptionField { name: name.into(), label: label.into(), is_switch });
        self
    }
}

impl crate::GameInfo {
    /// A field for each option, with its default if that was declared.
    #[doc(hidden)]
    pub fn option_fields(&self) -> impl Iterator<Item = (OptionField, Option<usize>)> {
        self.options.iter().enumerate().map(|(index, name)| {
            let label = capitalised(&name.to_lowercase());
            let plain = OptionField { name: name.clone(), label, is_switch: false };
            let own = self.fields.iter().rfind(|field| field.name == *name);
            (own.cloned().unwrap_or(plain), self.default_options.get(index).copied())
        })
    }
}

/// `four_in-line` as `Four in line`.
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|c| if "_-".contains(c) { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
