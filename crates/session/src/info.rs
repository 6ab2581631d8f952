//! A game's names and options.

use anyply_arena::PlayerSpec;
use anyply_game_core::InputError;
use anyply_game_core::text::{self, letters};

use crate::described::{OptionField, capitalised};

/// The description of a game in a [`Registry`](crate::Registry).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameInfo {
    /// Its name.
    pub name: String,
    /// The name that people know it by.
    pub title: String,
    /// How to play; possibly empty.
    pub rules: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// A line about it; possibly empty.
    pub about: String,
    /// The names of the numbers that may follow its name.
    pub options: Vec<String>,
    /// The names of its evaluators. The first is the default of a depth-first search.
    pub evaluators: Vec<String>,
    /// Whether it has dice.
    pub has_dice: bool,
    /// The extra players that the browser lists: see [`Entry::guest`](crate::Entry::guest).
    pub guests: Vec<PlayerSpec>,
    pub(crate) fields: Vec<OptionField>,
    /// The options of the default start, if they were declared.
    pub(crate) default_options: Vec<usize>,
    /// How many of the last options may be left out.
    pub(crate) optional_options: usize,
}

impl GameInfo {
    pub(crate) fn new(name: String, has_dice: bool) -> Self {
        GameInfo {
            title: capitalised(&name),
            rules: String::new(),
            fields: Vec::new(),
            name,
            aliases: Vec::new(),
            about: String::new(),
            options: Vec::new(),
            evaluators: Vec::new(),
            has_dice,
            guests: Vec::new(),
            default_options: Vec::new(),
            optional_options: 0,
        }
    }

    /// The name with those of the options, such as `connect4:COLUMNS,ROWS`.
    pub fn usage(&self) -> String {
        with_options(&self.name, self.options.iter().cloned())
    }

    /// The game's name with these options, in canonical form. Optional defaults are left
    /// out, so `kalah:6,4,1` is known as `kalah:6,4`.
    pub(crate) fn name_with(&self, numbers: &[usize]) -> String {
        let defaults = numbers.iter().rev().zip(self.optional().iter().rev());
        let kept = numbers.len() - defaults.take_while(|(given, default)| given == default).count();
        with_options(&self.name, numbers[..kept].iter().map(usize::to_string))
    }

    /// Whether the names `a` and `b`, each `NAME` or `NAME:OPTIONS`, are this game with the same options.
    pub(crate) fn are_same(&self, a: &str, b: &str) -> bool {
        let options = |game: &str| {
            let (name, options) = game.split_once(':').unwrap_or((game, ""));
            let numbers = self.read_options(options).ok().filter(|_| self.is_called(name))?;
            Some(if numbers.is_empty() { self.default_options.clone() } else { numbers })
        };
        text::trim(a).eq_ignore_ascii_case(b) || options(a).is_some_and(|a| Some(a) == options(b))
    }

    /// The defaults of the last options, which may be left out.
    fn optional(&self) -> &[usize] {
        let required = self.options.len().saturating_sub(self.optional_options);
        let are_known = self.default_options.len() == self.options.len();
        if are_known { &self.default_options[required..] } else { &[] }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        let wanted = letters(name);
        self.names().any(|name| letters(name) == wanted)
    }

    /// Reads `7,6`, `7x6` and the like: no numbers, or one for each option.
    pub(crate) fn read_options(&self, options: &str) -> Result<Vec<usize>, InputError> {
        let words = text::words(options).flat_map(|word| {
            word.split(move |c| "xX×:)".contains(c) || (c == '-' && !word.starts_with('-')))
        });
        let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let required = self.options.len() - self.optional().len();
        // A square board may be given both ways, as in `8x8`.
        if required == 1 && options.contains(['x', 'X', '×']) {
            words.dedup();
        }
        if words.is_empty() {
            return Ok(Vec::new());
        } else if !(required..=self.options.len()).contains(&words.len()) {
            return Err(InputError::new(match self.options.len() {
                0 => format!("{} takes no options", self.name),
                _ => format!("expected {}", self.usage()),
            }));
        }
        let read = |(word, name): (&&str, &String)| {
            // The limit keeps a game's product of sizes from overflowing.
            word.parse::<u16>().map(usize::from).map_err(|_| {
                let word = text::quote(word);
                InputError::new(format!("{name} is a whole number up to {}, not {word}", u16::MAX))
            })
        };
        let left_out = self.optional()[words.len() - required..].iter().copied().map(Ok);
        words.iter().zip(&self.options).map(read).chain(left_out).collect()
    }
}

fn with_options(name: &str, options: impl Iterator<Item = String>) -> String {
    match options.collect::<Vec<_>>().join(",") {
        options if options.is_empty() => name.to_owned(),
        options => format!("{name}:{options}"),
    }
}
