//! The core that every front end shares: a [`Registry`] of games, and a [`State`] for a game in
//! progress, which hides the game's type and takes and returns moves as text.
//!
//! It knows nothing of terminals or HTTP, and builds for WebAssembly.

/// Starts what only the commands use, such as checks, matches and training. Most of it needs the
/// system's clock, files or threads, and this keeps its code out of a static site.
macro_rules! assert_has_system {
    () => {
        if cfg!(target_os = "unknown") {
            unimplemented!("this cannot run in a browser");
        }
    };
}

mod analyse;
mod analysis;
mod entry;
mod error;
pub mod explore;
mod first_use;
mod format;
mod general;
mod info;
mod inputs;
pub mod json;
mod learned;
mod monitor;
mod openings;
mod options;
mod pawns;
mod quick_training;
mod reader;
mod records;
mod registered;
mod registering;
mod registry;
mod solved;
mod state;
mod table_results;
mod training;
mod two_sided;
mod typed;
pub mod values;
mod variant;

pub use analyse::{AnalyseOptions, analyse, analyse_again, analyse_by};
pub use analysis::{Analysis, NamedLine};
pub use anyply_game_core::{Payoffs, Seat, Turn, Viewer};
pub use entry::{Entry, Playable, TwoSidedParts};
pub use error::Error;
pub use first_use::{
    BackgroundLearning, Knowledge, Learner, LearningStatus, LearningTask, general_learner,
    learning_cap, with_learner,
};
pub use format::{Details, GameTree, MoveNode, RecordFormat, SavedGame, SavedGames, Step};
pub use general::{GeneralEntry, GeneralParts};
pub use info::GameInfo;
pub use inputs::Learning;
pub use learned::with_weights;
pub use monitor::Monitor;
pub use openings::{MAX_OPENINGS, read_openings};
pub use options::GameOption;
pub use pawns::in_pawns;
pub use reader::MoveReader;
pub use records::{Records, fail_on_bad_records};
pub use registered::Flag;
pub use registry::Registry;
pub use solved::{NamedMates, Solved};
pub use state::{
    Equilibria, General, LoadedGame, LoadedGames, MoveId, NamedMove, Observation, State,
    payoff_text,
};
pub use table_results::TableResult;
pub use training::TrainingSetup;
pub use two_sided::TwoSided;

/// Everything needed to write a game, search it and register it.
pub mod prelude {
    pub use anyply_arena::Roster;
    pub use anyply_search::prelude::*;

    pub use crate::{Entry, GeneralEntry, Registry};
}
