//! What is known of a game without its type.

use std::sync::Arc;

use anyply_arena::PlayerSpec;
use anyply_game_core::InputError;
use anyply_game_core::text::{self, letters};

use crate::options::{self, GameOption};

/// The description of a game in a [`Registry`](crate::Registry). [`Entry`](crate::Entry) sets it.
#[derive(Clone, Debug, Default)]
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
    /// The values that may follow its name.
    pub options: Vec<GameOption>,
    /// The names of its evaluators. The first is the default of a depth-first search.
    pub evaluators: Vec<String>,
    /// Whether it is a [`GeneralGame`](anyply_game_core::GeneralGame).
    pub is_general: bool,
    /// What players call each seat. In a [`State`](crate::State), those that its options give it.
    pub seat_names: Vec<&'static str>,
    /// Whether it is a game of two sides with dice. [`has_chance`](crate::State::has_chance) is for any.
    pub has_dice: bool,
    /// Whether a game without options begins at a random start.
    pub has_random_starts: bool,
    /// Whether its rules run in an interpreter, and so gain nothing from threads.
    pub has_slow_rules: bool,
    /// Whether the board is flipped for the second side.
    pub turns_round: bool,
    /// Whether a forced win is shown in the winner's moves, and not in plies.
    pub counts_mates: bool,
    /// Whether the page opens with it.
    pub opens_first: bool,
    /// The paths of the Rust types that implement it, without their generic arguments.
    pub type_names: Vec<&'static str>,
    /// The extra players that the browser lists.
    pub guests: Vec<PlayerSpec>,
    /// The depth of `bench`; `None` for a fixed number of nodes.
    pub bench_depth: Option<u32>,
    /// The positions of `bench`; empty for some from random play.
    pub bench_positions: Vec<String>,
}

/// A game with its options, as `NAME:OPTIONS` chose it.
pub(crate) struct VariantInfo {
    pub game: Arc<GameInfo>,
    /// In canonical form.
    pub name: String,
    /// Empty, or one for each of the game's.
    pub options: Vec<usize>,
}

impl GameInfo {
    /// The names of its options.
    pub fn option_names(&self) -> Vec<&str> {
        self.options.iter().map(|option| &option.name[..]).collect()
    }

    /// The name with those of the options, such as `connect4:COLUMNS,ROWS`.
    pub fn usage(&self) -> String {
        with_options(&self.name, self.option_names().join(","))
    }

    /// The game's name with these options, in canonical form. Optional defaults are left
    /// out, so `kalah:6,4,1` is known as `kalah:6,4`.
    pub(crate) fn name_with(&self, values: &[usize]) -> String {
        let is_implied = |(value, option): &(&usize, &GameOption)| {
            option.is_optional && option.default == Some(**value)
        };
        let implied = values.iter().zip(&self.options).rev().take_while(is_implied).count();
        let kept = values[..values.len() - implied].iter().map(usize::to_string);
        with_options(&self.name, Vec::from_iter(kept).join(","))
    }

    /// `values`, or if there are none, the defaults if those were declared.
    pub(crate) fn or_defaults(&self, values: &[usize]) -> Vec<usize> {
        let defaults = self.options.iter().filter_map(|option| option.default);
        if values.is_empty() { defaults.collect() } else { values.to_vec() }
    }

    /// Whether the names `a` and `b`, each `NAME` or `NAME:OPTIONS`, are this game with the same options.
    pub fn are_same(&self, a: &str, b: &str) -> bool {
        let options = |game: &str| {
            let (name, options) = game.split_once(':').unwrap_or((game, ""));
            let values = self.read_options(options).ok().filter(|_| self.is_called(name))?;
            Some(self.or_defaults(&values))
        };
        text::trim(a).eq_ignore_ascii_case(b) || options(a).is_some_and(|a| Some(a) == options(b))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        let wanted = letters(name);
        self.names().any(|name| letters(name) == wanted)
    }

    pub(crate) fn read_options(&self, text: &str) -> Result<Vec<usize>, InputError> {
        options::read(&self.options, text, &self.usage())
    }
}

fn with_options(name: &str, options: String) -> String {
    if options.is_empty() { name.to_owned() } else { format!("{name}:{options}") }
}
