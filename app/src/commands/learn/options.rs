use anyply_arena::MAX_JOBS;
use clap::value_parser;

/// The flags that all three commands have.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct SharedFlags {
    /// Draw every random choice from this; give each machine its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Work on this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS as i64))]
    jobs: Option<u16>,
    /// Skip this many moves of a recorded game, and open self-play with up to this many at random
    #[arg(long, value_name = "N", default_value_t = 8)]
    pub opening_plies: u16,
}

impl SharedFlags {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(anyply_search::available_cores, usize::from)
    }
}
