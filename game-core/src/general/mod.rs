//! Games of any number of seats, with secrets.

mod deck;
mod facts;
mod history;
mod seen;

use std::fmt::Debug;
use std::hash::Hash;

use crate::{Cell, Moves, Payoffs, Picture, Rng, Seat, Turn, Viewer};
pub use deck::Deck;
pub use facts::Facts;
pub use history::{History, SeatView};
pub use seen::{Seen, Sight};

/// Draws the moves that a seat did not see: see [`GeneralGame::resampler`].
pub type Resampler<M> = Box<dyn FnMut(&mut Rng, &mut Vec<M>) + Send>;

/// The rules of a game of 1 to 8 seats, with any payoffs, teams, secrets and simultaneous moves.
///
/// Five methods are required, and a game with secrets adds [`sees`](GeneralGame::sees). The start
/// is known to all, so nothing is shuffled beforehand: a deal is a series of chance moves, each of
/// which one seat sees. A simultaneous move is one that the others see later.
///
/// A player is never given the game itself, only a [`SeatView`]: the list of what its seat saw.
///
/// ```
/// use anyply_game_core::*;
///
/// /// The prize is hidden, a door is picked, an empty one is opened, and a door is picked again.
/// #[derive(Clone, Default)]
/// struct MontyHall(Vec<u8>);
///
/// impl GeneralGame for MontyHall {
///     type Move = u8;
///
///     fn seats(&self) -> usize { 1 }
///     fn turn(&self) -> Turn {
///         if self.0.len() % 2 == 0 { Turn::Chance(Seat(0)) } else { Turn::Seat(Seat(0)) }
///     }
///     fn moves(&self, out: &mut Moves<u8>) {
///         let barred = if self.0.len() == 3 { &self.0[2..] } else if self.0.len() == 2 { &self.0[..] } else { &[] };
///         out.extend((0..3).filter(|door| !barred.contains(door)));
///     }
///     fn apply(&mut self, door: u8) { self.0.push(door) }
///     fn payoffs(&self) -> Option<Payoffs> {
///         (self.0.len() == 4).then(|| [u8::from(self.0[0] == self.0[3])].into())
///     }
///     fn sees(&self, _: u8, _: Seat) -> Seen { Seen::the_move_if(!self.0.is_empty()) }
/// }
///
/// let behind = |prize| History::with_moves(MontyHall::default(), [prize, 0, 1]).view(Seat(0));
/// assert_eq!(behind(0).key(), behind(2).key());
/// ```
pub trait GeneralGame: Clone + Send + Sync + 'static {
    /// A move, a roll of the dice, or a card that is dealt.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// The number of seats, from 1 to [`MAX_SEATS`](crate::MAX_SEATS). It never changes.
    fn seats(&self) -> usize;

    /// Who moves next in an unfinished game. Every seat is told this.
    fn turn(&self) -> Turn;

    /// Adds every legal move of an unfinished game to `out`, which arrives empty.
    fn moves(&self, out: &mut Moves<Self::Move>);

    /// Plays a legal move. There is no undo: searches clone the game.
    fn apply(&mut self, mv: Self::Move);

    /// What each seat gets, or `None` while the game goes on.
    fn payoffs(&self) -> Option<Payoffs>;

    /// The probability of a chance move, relative to the others here. At least 1.
    #[inline]
    fn weight(&self, _roll: Self::Move) -> u32 {
        1
    }

    /// What `seat` learns when `mv` is made here, asked before it is applied. By default, the move.
    /// A seat always knows its own choices, and who has moved.
    #[inline]
    fn sees(&self, _mv: Self::Move, _seat: Seat) -> Seen {
        Seen::the_move()
    }

    /// The name of a legal move: one word, unlike that of any other move here.
    fn write_move(&self, mv: Self::Move) -> String {
        format!("{mv:?}").replace(' ', "")
    }

    /// What the button of a legal move says, if its name would not be understood. It holds only
    /// what the seat to move knows.
    fn move_label(&self, _mv: Self::Move) -> Option<String> {
        None
    }

    /// What players call a seat.
    fn seat_name(&self, seat: Seat) -> &'static str {
        Seat::NAMES[seat.0]
    }

    /// The table, with no more than `viewer` knows.
    fn picture(&self, _viewer: Viewer) -> Picture {
        Picture::new(0, 0, |_| None)
    }

    /// The cells of the picture that a legal move is about, from where it starts to where it ends.
    fn cells(&self, _mv: Self::Move) -> Vec<Cell> {
        Vec::new()
    }

    /// Other [`cells`](GeneralGame::cells) that a player may pick to make a legal move. No other
    /// move may have them.
    fn other_cells(&self, _mv: Self::Move) -> Vec<Cell> {
        Vec::new()
    }

    /// What a legal move does, with no more than `viewer` knows after it. It is asked only for a
    /// viewer who sees the move.
    fn effect(&self, _mv: Self::Move, _viewer: Viewer) -> crate::Effect {
        crate::Effect::new()
    }

    /// The score or the captures of `seat`, which everyone is shown beside its name.
    fn standing(&self, _seat: Seat) -> Option<crate::Standing> {
        None
    }

    /// An estimate of the payoffs of an unfinished game. It is only ever asked of games that a
    /// search has imagined, so it may look at every hand.
    #[inline]
    fn evaluate(&self) -> Option<Payoffs> {
        None
    }

    /// Adds what `seat` knows of the position, for `engine` to learn from. Without this it learns from
    /// what the seat saw, or from the picture of a game with no secrets.
    #[inline]
    fn facts(&self, _seat: Seat, _out: &mut Facts) {}

    /// Adds what the seat to move knows of a legal move, such as whether it takes the trick. Without
    /// this `engine` knows only which move it is.
    #[inline]
    fn move_facts(&self, _mv: Self::Move, _out: &mut Facts) {}

    /// A faster way to draw games that fit `view`; no game needs one. Each call of the result adds to
    /// an empty list one move for each that the seat did not see, in order. Every list that fits
    /// must come up as often as chance would bring it about. [`Deck`] does that for cards.
    fn resampler(_view: &SeatView<Self>) -> Option<Resampler<Self::Move>> {
        None
    }

    /// The legal moves in a new list; none if the game is over.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Moves::new();
        if self.payoffs().is_none() {
            self.moves(&mut moves);
        }
        moves.into()
    }
}

impl Rng {
    /// One of `game`'s `moves`: by weight where chance moves, and uniformly elsewhere.
    #[inline]
    pub fn pick_general<G: GeneralGame>(&mut self, game: &G, moves: &[G::Move]) -> Option<G::Move> {
        match game.turn() {
            Turn::Chance(_) => self.weighted(moves, |roll| game.weight(roll)),
            Turn::Seat(_) => moves.get(self.below(moves.len())).copied(),
        }
    }
}
