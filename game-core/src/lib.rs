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

pub mod conformance;
mod counter;
mod cpu;
mod effect;
mod evaluator;
mod features;
mod game;
mod general;
mod grooves;
mod key;
mod knowledge;
mod moves;
mod notation;
mod outcome;
mod owner;
mod perft;
mod picture;
mod picture_text;
mod plan;
pub mod proof;
mod records;
mod rng;
mod rows;
mod runs;
mod score;
mod sgf;
mod sheet;
mod symmetries;
mod tactics;
pub mod text;
mod token;
mod view;
mod zones;

pub use anyply_io::InputError;
pub use counter::Counter;
pub use effect::{Effect, MoveStep, Standing};
pub use evaluator::{AnyEvaluator, Blind, Evaluator, Playouts};
pub use features::{FeatureSet, Features};
pub use game::Game;
pub use general::{
    Card, Cards, CardsIter, Deck, Facts, GeneralGame, History, MAX_SEATS, Payoffs, Resampler, Seat,
    SeatView, Seen, Sight, Suit, Turn, Viewer,
};
pub use key::{KeyMap, key_of, mix, stable_key};
pub use knowledge::{Book, Tablebase};
pub use moves::Moves;
pub use notation::Notation;
pub use outcome::{Outcome, Side};
pub use owner::Owner;
pub use perft::perft;
pub use picture::{Colour, Picture, Surface};
pub use plan::{Place, Plan, Spot};
pub use rng::Rng;
pub use rows::Rows;
pub use score::{Score, ScoreKind};
pub use symmetries::Symmetries;
pub use tactics::{NoTactics, Tactics};
pub use token::{Shape, Token};
pub use view::{Cell, View};
pub use zones::{PlacedZone, Zone, ZoneKind};
