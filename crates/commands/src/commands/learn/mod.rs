//! The training commands.

mod generate;
mod options;
mod train;

use anyply_session::Learner;

use crate::{Console, Error};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Selfplay(generate::SelfplayArgs),
    Label(generate::LabelArgs),
    Train(train::TrainOptions),
}

impl Command {
    pub fn run(&self, learner: &Learner, console: &Console) -> Result<(), Error> {
        match self {
            Command::Selfplay(args) => generate::selfplay(args, learner, console),
            Command::Label(args) => generate::label(args, learner, console),
            Command::Train(args) => train::run(args, learner, console),
        }
    }
}
