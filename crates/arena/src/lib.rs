//! Players for any game, and matches that tell which is better.
//!
//! A [`Player`] chooses moves. Implement the trait, or let a game's [`Roster`] make one from a
//! [`PlayerSpec`] such as `alphabeta:depth=3`. A [`Match`] plays them against each other, and its
//! [`Standings`] say how far the result can be trusted.

mod chart;
mod folder;
mod jobs;
mod matches;
pub mod outside;
mod player;
mod player_files;
mod players;
mod program;
mod record;
mod roster;
mod spec;
mod spreadsheet;
mod stats;
mod tuning;

pub use anyply_io::files::write_atomically;
pub use chart::{Chart, Panel};
pub use jobs::{around_jobs, run_jobs};
pub use matches::{
    Ending, Entrant, GameResult, MAX_JOBS, Match, MatchError, MatchFormat, OpeningFile, PlayedGame,
    Ply, TimeControl,
};
pub use player::{Player, PlayerError, Request};
pub use players::{Level, RandomPlayer, Searcher};
pub use program::{Program, locate_program};
pub use record::Record;
pub use roster::{
    AnyEngine, Basic, Heuristics, HeuristicsOf, Learned, LearnedSearch, NoEvaluator, Players,
    Roster, RosterBuilder,
};
pub use spec::{Keys, PlayerSpec};
pub use spreadsheet::{csv_line, csv_text};
pub use stats::{Elo, EloModel, Pairing, PlayerTotals, Sprt, Standings, Tally, Verdict};
pub use tuning::{Spsa, Tuner, read_params};
