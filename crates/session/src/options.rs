//! A game's options, as in `hex:7,0` or `hex:size=7,swap=off`.

use anyply_game_core::InputError;
use anyply_game_core::text::{self, advice, letters, quote};

/// One of the values that may follow a game's name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOption {
    /// Its name. Letter case does not matter.
    pub name: String,
    /// What the browser calls it.
    pub label: String,
    /// Whether it is on or off, rather than a whole number. The game gets 1 or 0.
    pub is_switch: bool,
    /// Its value in the default start, if that was declared.
    pub default: Option<usize>,
    /// Whether it may be left out of a list of values without names.
    pub is_optional: bool,
}

impl GameOption {
    fn read(&self, word: &str) -> Result<usize, InputError> {
        // The limit keeps a game's product of sizes from overflowing.
        let (value, wanted) = match self.is_switch {
            true => (text::switch(word).map(usize::from), "on or off, 1 or 0".to_owned()),
            false => (
                word.parse::<u16>().ok().map(usize::from),
                format!("a whole number up to {}", u16::MAX),
            ),
        };
        value.ok_or_else(|| {
            InputError::new(format!("{} is {wanted}, not {}", self.name, quote(word)))
        })
    }
}

/// What a game's entry says of its options, in any order.
#[derive(Default)]
pub(crate) struct Declared {
    pub names: Vec<String>,
    pub defaults: Vec<usize>,
    /// How many of the last may be left out.
    pub optional: usize,
    /// An option's name, its label, and whether it is a switch.
    pub labels: Vec<(String, String, bool)>,
}

impl Declared {
    pub fn options(&self) -> Vec<GameOption> {
        let has_defaults = self.defaults.len() == self.names.len();
        let option = |(index, name): (usize, &String)| {
            let own = self.labels.iter().rfind(|(other, ..)| letters(other) == letters(name));
            GameOption {
                name: name.clone(),
                label: own.map_or(capitalised(&name.to_lowercase()), |(_, label, _)| label.clone()),
                is_switch: own.is_some_and(|&(.., is_switch)| is_switch),
                default: has_defaults.then(|| self.defaults[index]),
                is_optional: has_defaults && index + self.optional >= self.names.len(),
            }
        };
        self.names.iter().enumerate().map(option).collect()
    }
}

/// `four_in-line` as `Four in line`.
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|c| if "_-".contains(c) { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Reads `7,6`, `7x6`, `rows=6,columns=7` or `7,swap=off`, and returns no values or one for each
/// option. `usage` shows their order.
pub(crate) fn read(
    options: &[GameOption],
    text: &str,
    usage: &str,
) -> Result<Vec<usize>, InputError> {
    let closed_up = Vec::from_iter(text.split('=').map(str::trim)).join("=");
    let (named, unnamed): (Vec<_>, Vec<_>) =
        text::words(&closed_up).partition(|word| word.contains('='));
    let is_separator = |word: &str, c| "xX×:)".contains(c) || (c == '-' && !word.starts_with('-'));
    let unnamed = unnamed.iter().flat_map(|word| word.split(move |c| is_separator(word, c)));
    let mut unnamed: Vec<&str> = unnamed.filter(|word| !word.is_empty()).collect();
    let required = options.iter().filter(|option| !option.is_optional).count();
    // A square board may be given both ways, as in `8x8`.
    if required == 1
        && unnamed.len() > 1
        && unnamed[0] == unnamed[1]
        && text.contains(['x', 'X', '×'])
    {
        unnamed.remove(0);
    }
    if unnamed.is_empty() && named.is_empty() {
        return Ok(Vec::new());
    } else if options.is_empty() {
        return Err(InputError::new(format!("{usage} takes no options")));
    } else if unnamed.len() > options.len() || named.is_empty() && unnamed.len() < required {
        return Err(InputError::new(format!("expected {usage}")));
    }
    let mut words: Vec<_> = (0..options.len()).map(|index| unnamed.get(index).copied()).collect();
    for (name, word) in named.iter().filter_map(|pair| pair.split_once('=')) {
        let Some(index) = options.iter().position(|it| letters(&it.name) == letters(name)) else {
            let names: Vec<_> = options.iter().map(|option| option.name.to_lowercase()).collect();
            let advice = advice(name, &Vec::from_iter(names.iter().map(String::as_str)));
            return Err(InputError::new(format!("there is no option {}; {advice}", quote(name))));
        };
        if words[index].replace(word.trim_end_matches(')')).is_some() {
            return Err(InputError::new(format!("{} is given twice", options[index].name)));
        }
    }
    let value = |(option, word): (&GameOption, Option<&str>)| match word {
        Some(word) => option.read(word),
        None => {
            option.default.ok_or_else(|| InputError::new(format!("{} is missing", option.name)))
        }
    };
    options.iter().zip(words).map(value).collect()
}
