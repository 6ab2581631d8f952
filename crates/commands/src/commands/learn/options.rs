use std::path::Path;

use anyply_arena::{MAX_JOBS, PlayerSpec};
use anyply_learn::Generator;
use anyply_session::{AnyGame, Learner};
use clap::value_parser;

use crate::Console;

/// The options that all three commands have.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct SharedOptions {
    /// The seed of every random choice; give each machine a different one
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Work on this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS as i64))]
    pub jobs: Option<u16>,
    /// Skip this many plies of a recorded game, and start self-play with up to this many random
    /// ones
    #[arg(long, value_name = "N", default_value_t = 8)]
    pub opening_plies: u16,
    /// Write to --out even if it holds other work
    #[arg(long)]
    pub force: bool,
}

impl SharedOptions {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(anyply_search::available_cores, usize::from)
    }

    /// Makes training data in `folder`, which `player` plays or scores.
    pub fn generator(
        &self,
        learner: &Learner,
        folder: &Path,
        player: Option<&PlayerSpec>,
        console: &Console,
    ) -> Generator<AnyGame> {
        Generator {
            start: learner.setup.start.clone(),
            folder: folder.into(),
            player: player.map(|spec| (learner.setup.players.clone(), spec.clone())),
            seed: self.seed,
            jobs: self.jobs(),
            opening_plies: self.opening_plies.into(),
            stop: console.interrupt(),
        }
    }
}
