//! Write a game's rules, and get a strong opponent, a solver, matches and a board to play on.
//!
//! This is the only crate that a game needs, and the [`prelude`] has most of what it will use. This
//! page takes a small game along the whole path. `docs/tutorial.md` in the repository does the same
//! for a real one.
//!
//! # Rules, check, opponent, solver
//!
//! A game is the six methods of [`Game`](prelude::Game). With those alone it can be
//! [checked](prelude::conformance::Check), played by an [`Opponent`] inside your own program, and
//! [solved](prelude::Solver).
//!
//! ```
//! use anyply::prelude::*;
//!
//! /// Take one to three sticks. Whoever takes the last one wins.
//! #[derive(Clone, Hash)]
//! struct Sticks { left: u8, turn: Side }
//!
//! impl Game for Sticks {
//!     type Move = u8;
//!     type Undo = ();
//!
//!     fn turn(&self) -> Side { self.turn }
//!     fn moves(&self, out: &mut Moves<u8>) { out.extend(1..=self.left.min(3)) }
//!     fn apply(&mut self, take: u8) { self.left -= take; self.turn = !self.turn }
//!     fn undo(&mut self, take: u8, (): ()) { self.left += take; self.turn = !self.turn }
//!     fn outcome(&self) -> Option<Outcome> { (self.left == 0).then_some(Outcome::Win(!self.turn)) }
//!     fn key(&self) -> u64 { key_of(self) }
//! }
//!
//! let game = Sticks { left: 10, turn: Side::First };
//!
//! // Check the rules. A fault panics, with the moves that lead to it and what to fix.
//! conformance::Check::new(game.clone()).assert_sound();
//!
//! // Embed an opponent. A frame loop calls `start` and `poll` in place of `choose`.
//! let mut opponent = Opponent::builder(&game).level(10).build()?;
//! assert_eq!(opponent.choose(&game)?, 2);
//!
//! // Solve the game, with a transposition table of 16 MiB.
//! let solution = Solver::new(16)?.solve(&game, &Limits::new())?;
//! assert_eq!(solution.score, Some(Score::win_in(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Play
//!
//! Name the moves with [`Notation`](prelude::Notation) and describe the board with
//! [`View`](prelude::View), and a `main` of one line gives the game every command.
//!
//! ```no_run
//! # use anyply::prelude::*;
//! # #[derive(Clone, Hash)]
//! # struct Sticks { left: u8, turn: Side }
//! # impl Game for Sticks {
//! #     type Move = u8;
//! #     type Undo = ();
//! #     fn turn(&self) -> Side { self.turn }
//! #     fn moves(&self, out: &mut Moves<u8>) { out.extend(1..=self.left.min(3)) }
//! #     fn apply(&mut self, take: u8) { self.left -= take; self.turn = !self.turn }
//! #     fn undo(&mut self, take: u8, (): ()) { self.left += take; self.turn = !self.turn }
//! #     fn outcome(&self) -> Option<Outcome> { (self.left == 0).then_some(Outcome::Win(!self.turn)) }
//! #     fn key(&self) -> u64 { key_of(self) }
//! # }
//! impl Notation for Sticks {
//!     fn write_move(&self, take: u8) -> String { take.to_string() }
//! }
//!
//! impl View for Sticks {
//!     fn picture(&self) -> Picture {
//!         Picture::new(self.left.into(), 1, |_| Some(Token::new(None, '|')))
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     Registry::new().game(Entry::new("sticks", Sticks { left: 21, turn: Side::First })).run()
//! }
//! ```
//!
//! ```sh
//! cargo run --release -- check
//! cargo run --release -- play --level 4
//! cargo run --release -- solve
//! cargo run --release -- match engine:time=20 mcts:time=20 --games 20
//! cargo run --release --features anyply/serve -- serve
//! ```
//!
//! # Train
//!
//! `engine` learns to judge positions from the picture, by playing itself for a few seconds before
//! its first game. Longer training makes it stronger:
//!
//! ```sh
//! cargo run --release -- train --selfplay --minutes 5 --out sticks.weights
//! ```
//!
//! Build the file into your program with [`Entry::weights`] or [`OpponentBuilder::weights`].
//!
//! # Further
//!
//! | To | See |
//! |---|---|
//! | Add dice, extra turns, or hints that speed up the search | [`Game`](prelude::Game) |
//! | Have secrets, or 1 to 8 seats | [`GeneralGame`](prelude::GeneralGame), [`Entry::general`], [`GeneralOpponent`], [`general`] |
//! | Say what you know of good play | [`Evaluator`](prelude::Evaluator), [`Tactics`](prelude::Tactics), [`Features`](prelude::Features) |
//! | Give the game options, a title or a file format | [`Entry`] |
//! | Call one algorithm, or write your own | [`search`], [`search::toolkit`] |
//! | Run matches from a program | [`arena`] |
//! | Draw a position | [`picture`] |
//!
//! # Features of the crate
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (the default) | The commands, on clap |
//! | `serve` | The command `serve`, a board in the browser, on an async runtime |
//! | `site` | The command `site`, which builds that page as static files |
//! | `png` | Pictures as PNG |
//! | `bench` | `benchmark`, on criterion |
//!
//! A program that only embeds an opponent sets `default-features = false`, and builds none of those.

mod opponent;

#[cfg(feature = "cli")]
pub use anyply_commands::{Command, Console, Program, clap};
pub use anyply_game_core::{AnyEvaluator, Colour, Symmetries};
#[doc(inline)]
pub use anyply_general as general;
pub use anyply_network::Model;
#[doc(inline)]
pub use anyply_search as search;
#[cfg(feature = "bench")]
pub use anyply_search::benchmark;
pub use anyply_session::{
    Analysis, Details, Entry, Error, Flag, GameInfo, GameOption, GameTree, GeneralEntry,
    LoadedGame, MoveId, MoveReader, NamedLine, NamedMove, Observation, Payoffs, RecordFormat,
    Registry, SavedGame, SavedGames, Seat, State, Turn, Viewer,
};
pub use opponent::{
    BuildOpponent, GeneralOpponent, GeneralOpponentBuilder, Opponent, OpponentBuilder,
    OpponentError,
};

/// Players of your own, and matches that tell which player is better.
pub mod arena {
    pub use anyply_arena::{
        Elo, Entrant, Estimate, Keys, Match, MatchError, MeanPayoffs, Pairing, PlayedGame, Player,
        PlayerError, PlayerSpec, Record, Request, Roster, RosterBuilder, Searcher, Seats, Sprt,
        Standings, Tally, TimeControl, Verdict, read_params,
    };
}

/// Positions as SVG, and as PNG with the feature `png`.
pub mod picture {
    #[cfg(feature = "png")]
    pub use anyply_picture::svg_to_png;
    pub use anyply_picture::{Draw, Drawing};
}

/// Everything needed to write a game, play against it and give it a command line.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use anyply_arena::Roster;
    pub use anyply_general::GeneralCheck;
    pub use anyply_search::prelude::*;

    #[cfg(feature = "cli")]
    pub use crate::Program;
    pub use crate::opponent::{BuildOpponent, GeneralOpponent, Opponent, OpponentError};
    pub use crate::{Entry, GeneralEntry, Registry};
}
