use anyply_arena::MAX_JOBS;
use clap::value_parser;

/// The flags that all three commands have.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct SharedArgs {
    /// The seed of every random choice; give each machine a different one
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Work on this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS as i64))]
    jobs: Option<u16>,
    /// Skip this many plies of a recorded game, and start self-play with up to this many random
    /// ones
    #[arg(long, value_name = "N", default_value_t = 8)]
    pub opening_plies: u16,
}

impl SharedArgs {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(anyply_search::available_cores, usize::from)
    }
}
