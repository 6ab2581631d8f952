use std::time::Duration;

use anyply_search::Limits;

/// The flags that limit a search.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct LimitArgs {
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = read_nodes)]
    nodes: Option<u64>,
    /// Stop after this many milliseconds, or after a time such as 2.5s or 10m
    #[arg(long, value_name = "MS", value_parser = read_time)]
    time: Option<Duration>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::new();
        (limits.nodes, limits.time) = (self.nodes, self.time);
        limits
    }
}

/// Parses a depth within the range that every search accepts.
pub(crate) fn depth_parser() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(anyply_search::MAX_DEPTH))
}

fn read_nodes(text: &str) -> Result<u64, &'static str> {
    let nodes = anyply_game_core::text::count(text).filter(|&nodes| nodes > 0);
    nodes.ok_or("expected a whole number above zero, such as 20000 or 20k")
}

fn read_time(text: &str) -> Result<Duration, &'static str> {
    anyply_game_core::text::duration(text, Duration::from_millis(1))
        .filter(|time| !time.is_zero())
        .ok_or("expected a time above zero, such as 500, 2.5s or 10m")
}
