use std::path::Path;

use anyply_arena::PlayerSpec;
use anyply_learn::Generator;
use anyply_session::values::{Jobs, Within};
use anyply_session::{Monitor, State, TrainingSetup};
use serde::Deserialize;

/// The options that all three commands have.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct SharedOptions {
    /// The seed of every random choice; give each machine a different one
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Work on this many threads [default: all cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<Jobs>,
    /// Skip this many plies of a recorded game, and start self-play with up to this many random
    /// ones [default: 8]
    #[arg(long, value_name = "N")]
    pub opening_plies: Option<Within<0, 65_535>>,
    /// Write to --out even if it holds other work
    #[arg(long)]
    pub force: bool,
}

impl SharedOptions {
    pub(super) fn opening_plies(&self) -> usize {
        self.opening_plies.map_or(8, usize::from)
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(anyply_search::available_cores, usize::from)
    }

    /// Makes training data in `folder`, which `player` plays or scores.
    pub(super) fn generator(
        &self,
        setup: &TrainingSetup,
        folder: &Path,
        player: Option<&PlayerSpec>,
        monitor: &dyn Monitor,
    ) -> Generator<State> {
        Generator {
            start: setup.start.clone(),
            folder: folder.into(),
            player: player.map(|spec| (setup.start.players(), spec.clone())),
            seed: self.seed,
            jobs: self.jobs(),
            opening_plies: self.opening_plies(),
            stop: monitor.stop_signal(),
        }
    }
}
