//! The page's requests. The API is stateless: each request carries its whole game. So memory is
//! bounded, and a response is always about the position that was sent.

mod board;
mod effects;
mod explore;
mod files;
mod learn;
mod limits;
mod moves;
mod open_games;
mod players;
mod positions;
mod review;
mod search_report;
mod steps;
mod think;
mod trees;
#[cfg(test)]
mod typescript;
mod which_game;

pub use explore::{ExploreRequest, Explored, explore};
pub use files::{Loaded, SaveRequest, Saved, load, save};
pub use learn::{LearnRequest, LearnStatus, learn};
pub use limits::MAX_FILE_BYTES;
pub use players::{Games, Site};
pub use positions::{Position, PositionRequest, position};
pub use search_report::SearchReport;
pub use think::{Search, ThinkRequest};
