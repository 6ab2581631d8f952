//! A general game as its author registers it.

use anyply_arena::Keys;
use anyply_game_core::{GeneralGame, InputError, MAX_SEATS, Seat};
use anyply_general::GeneralSearch;

use crate::entry::Entry;

/// The [`Entry`] of a [`GeneralGame`].
pub type GeneralEntry<G> = Entry<G, GeneralParts<G>>;

pub(super) type MadeSearch<G> = Result<Box<dyn GeneralSearch<G>>, InputError>;
type Maker<G> = Box<dyn Fn(&G, &mut Keys) -> MadeSearch<G> + Send + Sync>;

/// What only a [`GeneralEntry`] has.
pub struct GeneralParts<G: GeneralGame> {
    /// The author's own kinds of player.
    pub(super) kinds: Vec<(&'static str, Maker<G>)>,
}

impl<G: GeneralGame> GeneralEntry<G> {
    /// The game called `name`, with secrets or any number of seats, which begins at `start`.
    /// It takes [`title`](Entry::title), [`options`](Entry::options) and the like as any entry does.
    pub fn general(name: impl Into<String>, start: G) -> Self {
        let seat_names = seat_names(&start);
        let mut entry = Entry::of(name.into(), start, GeneralParts { kinds: Vec::new() });
        (entry.info.seat_names, entry.info.is_general) = (seat_names, true);
        entry
    }

    /// Adds a kind of player, or replaces one. `make` is given the start of the game, and asks for
    /// the keys that it can honour. `name` and `epsilon` are handled already, and `depth`, `nodes`
    /// and `time` reach the search as its limits.
    #[doc(alias = "player")]
    pub fn kind<S: GeneralSearch<G> + 'static>(
        mut self,
        name: &'static str,
        make: impl Fn(&G, &mut Keys) -> Result<S, InputError> + Send + Sync + 'static,
    ) -> Self {
        self.parts
            .kinds
            .push((name, Box::new(move |start, keys| Ok(Box::new(make(start, keys)?)))));
        self
    }
}

/// A game with too many seats is refused when it is opened.
pub(super) fn seat_names(game: &impl GeneralGame) -> Vec<&'static str> {
    (0..game.seats().min(MAX_SEATS)).map(|seat| game.seat_name(Seat(seat))).collect()
}
