//! The players that come with the library, and what modifies them.

mod level;
mod misjudging;
mod modified;
mod random;
mod searcher;
mod style;

pub use level::Level;
pub(crate) use misjudging::Misjudging;
pub(crate) use modified::Modified;
pub use random::RandomPlayer;
pub use searcher::Searcher;
pub(crate) use style::{Style, Styled};
