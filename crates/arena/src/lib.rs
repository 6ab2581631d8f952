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
mod params_file;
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

pub use chart::{Chart, Panel};
pub use jobs::{around_jobs, run_jobs};
pub use matches::{
    Assignment, Ending, Entrant, GameResult, MAX_JOBS, Match, MatchError, MeanPayoffs, Pairing,
    PlayedGame, PlayerTotals, Ply, Seats, Standings, TimeControl, Workers,
};
pub use params_file::read_params;
pub use player::{Player, PlayerError, Request};
pub use players::{Level, RandomPlayer, Searcher};
pub use program::{Program, locate_program};
pub use record::Record;
pub use roster::{
    AnyEngine, FirstUseWeights, Learned, LearnedSearch, Players, Roster, RosterBuilder, make_player,
};
pub use spec::{Keys, PlayerSpec};
pub use spreadsheet::{csv_line, csv_text};
pub use stats::{Elo, EloModel, Estimate, Sprt, Tally, Verdict};
pub use tuning::Tuner;
