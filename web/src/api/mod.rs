//! The page's requests. The API is stateless: each request carries its whole game. So memory is
//! bounded, and a response is always about the position that was sent.

mod explore;
mod files;
mod limits;
mod players;
mod positions;
mod think;
mod trees;
mod which_game;

pub use explore::{ExploreRequest, explore};
pub use files::{SaveRequest, load, save};
pub use limits::MAX_FILE_BYTES;
pub use players::Site;
pub use positions::{PositionRequest, position};
pub use think::{Search, ThinkRequest};
