//! The traits that a game implements, and the types that they use.
//!
//! Only [`Game`] is needed to search a game. The others are optional:
//!
//! | Trait | Gives |
//! |---|---|
//! | [`Evaluator`] | A static evaluation of unfinished positions |
//! | [`Notation`] | Moves and positions as text |
//! | [`View`] | A picture of the board |
//! | [`Tactics`] | What a selective search needs to know |
//! | [`Features`] | The inputs of a learned evaluator |
//! | [`Book`], [`Tablebase`] | Stored knowledge of openings and endings |
//!
//! [`conformance`] tests an implementation of them. A game with secrets, or with other than two
//! sides, implements [`GeneralGame`] in their place.

mod cards;
pub mod conformance;
mod cpu;
mod effect;
mod evaluator;
mod features;
mod game;
mod general;
mod key;
mod knowledge;
mod moves;
mod notation;
mod outcome;
mod perft;
mod picture;
pub mod proof;
mod records;
mod rng;
mod score;
mod seats;
mod sgf;
mod symmetries;
mod tactics;
pub mod text;
mod view;

pub use anyply_io::InputError;
pub use cards::{Card, Cards, CardsIter, Suit};
pub use effect::{Effect, MoveStep, Standing};
pub use evaluator::{AnyEvaluator, Blind, Evaluator, Playouts};
pub use features::{FeatureSet, Features};
pub use game::Game;
pub use general::{Deck, Facts, GeneralGame, History, Resampler, SeatView, Seen, Sight};
pub use key::{KeyMap, key_of, mix, stable_key};
pub use knowledge::{Book, Tablebase};
pub use moves::Moves;
pub use notation::Notation;
pub use outcome::{Outcome, Side};
pub use perft::perft;
pub use picture::{
    Cell, Colour, Counter, Owner, Picture, Place, PlacedZone, Plan, Rows, Shape, Spot, Surface,
    Token, Zone, ZoneKind,
};
pub use rng::Rng;
pub use score::{Score, ScoreKind};
pub use seats::{MAX_SEATS, Payoffs, Seat, Turn, Viewer};
pub use symmetries::Symmetries;
pub use tactics::{NoTactics, Tactics};
pub use view::View;
