//! The page's requests. Each brings the whole of a game and nothing is kept, so memory is bounded, and
//! an answer can never be about another position than the one asked.

mod explore;
mod files;
mod limits;
mod players;
mod positions;
mod think;

pub use explore::{ExploreRequest, explore};
pub use files::{SaveRequest, load, save};
pub use players::Site;
pub use positions::{PositionRequest, position};
pub use think::{Search, ThinkRequest};
