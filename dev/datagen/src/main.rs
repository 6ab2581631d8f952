//! Makes the training data of the chess network: quick games are played from varied starts, and an
//! outside engine scores positions from them, and from inside our engine's searches.

mod greedy;
mod sampler;
mod scorer;
mod selfplay;
mod starts;
mod walker;

use std::error::Error;
use std::path::PathBuf;

use anyply_chess::Chess;
use anyply_game_core::{Features, Rng};
use anyply_learn::{is_whole_shard, write_move_trees};
use clap::Parser;

use scorer::StaticScorer;
use selfplay::SelfPlay;
use starts::Starts;

/// About 220,000 positions.
const GAMES_PER_SHARD: usize = 5000;

/// Makes chess training data on one core. Run the same command again to resume
#[derive(Parser)]
struct Args {
    /// The folder for the shards
    #[arg(long)]
    out: PathBuf,
    /// A PGN file, from whose games most of the starts are taken
    #[arg(long)]
    games: PathBuf,
    /// The UCI engine that scores the positions
    #[arg(long, default_value = "stockfish")]
    engine: String,
    /// The number of shards, of about 220,000 positions each
    #[arg(long, default_value_t = 1000)]
    shards: u64,
    /// The seed; give each core a different one
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let (set, starts) = (Chess::default().feature_set(), Starts::read(&args.games)?);
    let mut self_play = SelfPlay::new(StaticScorer::start(&args.engine)?)?;
    std::fs::create_dir_all(&args.out)?;
    for number in 1..=args.shards {
        let path = args.out.join(format!("static-{}-{number:06}.shard", args.seed));
        if is_whole_shard(&set, &path) {
            continue;
        }
        let (mut rng, mut trees, mut positions) = (Rng::of(&[args.seed, number]), Vec::new(), 0);
        self_play.reset(rng.bits());
        for _ in 0..GAMES_PER_SHARD {
            let (tree, scored) = self_play.game(starts.draw(&mut rng), &mut rng)?;
            trees.push(tree);
            positions += scored;
        }
        write_move_trees(&set, rng.bits(), trees, &path)?;
        println!("{}: {positions} positions", path.display());
    }
    Ok(())
}
