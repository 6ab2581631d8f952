use std::fmt;
use std::str::FromStr;

use anyply_game_core::{InputError, text};

/// One of the 64 squares. It is read from and shown as its name, such as `e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) shakmaty::Square);

impl Square {
    /// The file, from 0 for `a` to 7 for `h`.
    pub fn file(self) -> usize {
        self.0.file().to_usize()
    }

    /// The rank, from 0 for White's back rank to 7 for Black's.
    pub fn rank(self) -> usize {
        self.0.rank().to_usize()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Square {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let square = text::trim(name).to_ascii_lowercase().parse().map(Square);
        square.map_err(|_| {
            InputError::new(format!("{} is not a square from a1 to h8", text::quote(name)))
        })
    }
}
