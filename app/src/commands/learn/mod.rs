//! The commands for games that list their features.

mod generate;
mod records;
mod train;

use anyply_arena::{MAX_JOBS, MatchError, Roster};
use anyply_game_core::Features;
use anyply_learn::LearnError;
use anyply_network::Model;
use clap::value_parser;

use crate::entry::Chosen;
use crate::{Console, Error, Playable};
pub use records::RecordedGames;
pub(crate) use records::{GameReader, read_move_lists};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Selfplay(generate::SelfplayArgs),
    Label(generate::LabelArgs),
    Train(train::Args),
}

/// What can be done only with [`Features`], kept as plain functions so that an entry needs none.
pub(crate) struct Learning<G: Playable> {
    /// Lets a roster read weights for the game that begins at this start.
    pub admit_weights: fn(Roster<G>, &G) -> Roster<G>,
    run: fn(&Command, &Chosen<G>, &Console) -> Result<(), Error>,
}

impl<G: Playable + Features> Default for Learning<G> {
    fn default() -> Self {
        Learning {
            admit_weights: |roster, start| {
                let set = start.feature_set();
                roster.evaluator_loader(move |path| Model::open(path, &set))
            },
            run: |command, game, console| match command {
                Command::Selfplay(args) => generate::selfplay(args, game, console),
                Command::Label(args) => generate::label(args, game, console),
                Command::Train(args) => train::run(args, game, console),
            },
        }
    }
}

pub(super) fn run<G: Playable>(
    command: &Command,
    game: &Chosen<G>,
    console: &Console,
) -> Result<(), Error> {
    let Some(learning) = &game.entry.learning else {
        let advice = "implement Features for it, and call learns() on its entry";
        return Err(Error::Input(format!(
            "{} lists no features to learn from; {advice}",
            game.name
        )));
    };
    (learning.run)(command, game, console)
}

/// The flags that all three commands have.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
struct SharedFlags {
    /// Draw every random choice from this; give each machine its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Work on this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS as i64))]
    jobs: Option<u16>,
    /// Skip this many moves of a recorded game, and open self-play with up to this many at random
    #[arg(long, value_name = "N", default_value_t = 8)]
    opening_plies: u16,
}

impl SharedFlags {
    fn jobs(&self) -> usize {
        self.jobs.map_or_else(anyply_search::available_cores, usize::from)
    }
}

impl From<LearnError> for Error {
    fn from(error: LearnError) -> Self {
        match error {
            LearnError::Input(error) | LearnError::Match(MatchError::Input(error)) => error.into(),
            LearnError::Player(error) => error.into(),
            LearnError::Interrupted => {
                Error::Failed("interrupted; the same command goes on from here".to_owned())
            }
            _ => Error::Failed(error.to_string()),
        }
    }
}
