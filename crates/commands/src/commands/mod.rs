//! The generic commands, one per module. To add one, add its variant and its match arm here.

mod analyse;
mod bench;
mod check;
mod compare;
mod completions;
mod games;
mod gtp;
mod learn;
mod limits;
mod matches;
mod perft;
mod play;
mod serve;
mod show;
mod site;
mod solve;
mod start;
mod tree;
mod tune;
mod work;

use anyply_session::{Registry, Session};

use crate::{Console, Error};

/// The commands about one game. Each has a positional argument `game`, and is given a session of
/// the game that it names.
#[derive(clap::Subcommand)]
pub(crate) enum GameCommand {
    Play(play::Args),
    Show(show::Args),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Solve(solve::Args),
    Verify(solve::proof::Args),
    Match(matches::Args),
    Perft(perft::Args),
    Check(check::Args),
    Compare(compare::Args),
    Gtp(gtp::Args),
    #[command(flatten)]
    Learn(learn::Command),
    Tune(tune::Args),
}

impl GameCommand {
    pub fn run(
        &self,
        session: &mut dyn Session,
        registry: &Registry,
        console: &Console,
    ) -> Result<(), Error> {
        match self {
            GameCommand::Play(args) => play::run(args, session, console),
            GameCommand::Show(args) => show::run(args, session, console),
            GameCommand::Analyse(args) => analyse::run(args, session, console),
            GameCommand::Solve(args) => solve::run(args, session, console),
            GameCommand::Verify(args) => solve::proof::verify(args, session, registry, console),
            GameCommand::Match(args) => matches::run(args, session, console),
            GameCommand::Learn(command) => command.run(&session.setup().learner()?, console),
            GameCommand::Tune(args) => tune::run(args, session, console),
            GameCommand::Perft(args) => perft::run(args, session, console),
            GameCommand::Check(args) => check::run(args, session, console),
            GameCommand::Compare(args) => compare::run(args, session, registry, console),
            GameCommand::Gtp(args) => gtp::run(args, session, registry, console),
        }
    }
}

/// The commands about all games, or none.
#[derive(clap::Subcommand)]
pub(crate) enum RegistryCommand {
    Games(games::Args),
    Serve(serve::Args),
    Site(site::Args),
    #[command(display_order = 50)]
    Bench(bench::Args),
    #[command(display_order = 51)]
    Tree(tree::Args),
    #[command(display_order = 900)]
    Completions(completions::Args),
}

impl RegistryCommand {
    pub fn run(
        &self,
        registry: &Registry,
        program: clap::Command,
        console: &Console,
    ) -> Result<(), Error> {
        match self {
            RegistryCommand::Games(_) => games::run(registry, console),
            RegistryCommand::Serve(args) => serve::run(args, registry, console),
            RegistryCommand::Site(args) => site::run(args, registry, console),
            RegistryCommand::Bench(args) => bench::run(args, registry, console),
            RegistryCommand::Tree(args) => tree::run(args, console),
            RegistryCommand::Completions(args) => {
                completions::run(args, registry, program, console)
            }
        }
    }
}
