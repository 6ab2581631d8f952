//! The training commands.

mod generate;
mod options;
mod train;

use anyply_session::{Error, State, TrainingSetup};

use crate::console::Console;

pub use train::{TrainOptions, Training, train};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Selfplay(generate::SelfplayArgs),
    Label(generate::LabelArgs),
    Train(train::Args),
}

impl Command {
    pub fn run(&self, game: &State, console: &Console) -> Result<(), Error> {
        match self {
            Command::Selfplay(args) => {
                generate::selfplay(args, &TrainingSetup::new(game)?, console)
            }
            Command::Label(args) => generate::label(args, &TrainingSetup::new(game)?, console),
            Command::Train(args) => train::run(args, game, console),
        }
    }
}
