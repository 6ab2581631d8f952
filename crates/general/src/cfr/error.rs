//! The limits of a game's tree, and why one was not built.

use std::fmt;

/// A game that can last longer than this is taken to have no end.
pub(super) const MAX_PLIES: usize = 5_000;
/// The most memory that a tree and its solver may take.
pub(super) const MAX_BYTES: u64 = if usize::BITS < 64 { 1 << 30 } else { 3 << 30 };

/// Why a [`GameTree`](super::GameTree) was not built.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TreeError {
    /// It has more histories than the limit.
    TooLarge {
        /// An estimate of their number, if the probes foresaw it.
        estimate: Option<f64>,
        /// The limit.
        limit: u64,
    },
    /// It would not fit in the memory that a tree may take.
    OutOfMemory {
        /// The histories that did fit.
        histories: u64,
    },
    /// Some line of play seems to have no end.
    TooLong,
    /// The rules break the contract of [`GeneralGame`](anyply_game_core::GeneralGame).
    BadRules {
        /// What is wrong.
        fault: &'static str,
        /// The names of the moves that lead to it.
        moves: String,
    },
    /// The time ran out, or a signal was raised.
    Stopped,
}

impl fmt::Display for TreeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let too_large = "the game is too large to solve";
        match self {
            Self::TooLarge { estimate, limit } => {
                let size = match *estimate {
                    Some(size) if size.is_finite() => format!("about {size:.1e}"),
                    Some(_) => "over 1e308".to_owned(),
                    None => format!("over {limit}"),
                };
                write!(f, "{too_large}: it has {size} histories, and the limit is {limit}")
            }
            Self::OutOfMemory { histories } => {
                write!(
                    f,
                    "{too_large}: its first {histories} histories fill {} MiB",
                    MAX_BYTES >> 20
                )
            }
            Self::TooLong => write!(f, "{too_large}: it can go on for over {MAX_PLIES} plies"),
            Self::BadRules { fault, moves } => {
                write!(f, "after the moves '{moves}', {fault}; run `check` on the game")
            }
            Self::Stopped => write!(f, "stopped before the game's tree was built"),
        }
    }
}

impl std::error::Error for TreeError {}
