//! The generic commands, one per module. To add one, add its variant and its match arm here.

mod analyse;
mod bench;
pub(crate) mod check;
pub(crate) mod compare;
mod completions;
pub(crate) mod first_use;
mod games;
mod gtp;
pub(crate) mod learn;
pub(crate) mod matches;
mod perft;
pub(crate) mod play;
pub(crate) mod playtest;
mod random_positions;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod review;
pub(crate) mod serve;
mod show;
mod site;
pub(crate) mod solve;
mod start;
pub(crate) mod tree;
pub(crate) mod tune;
mod work;

use anyply_session::{Error, Registry, State};

use crate::console::Console;

/// The commands about one game. Each has a positional argument `game`, and is given a new game
/// of what that names.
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
    Learn(first_use::Args),
    Selfplay(learn::generate::SelfplayArgs),
    Label(learn::generate::LabelArgs),
    Train(learn::train::Args),
    Tune(tune::Args),
}

impl GameCommand {
    pub fn run(&self, state: State, registry: &Registry, console: &Console) -> Result<(), Error> {
        match self {
            GameCommand::Play(args) => play::run(args, state, console),
            GameCommand::Show(args) => show::run(args, state, console),
            GameCommand::Analyse(args) => analyse::run(args, state, console),
            GameCommand::Solve(args) => solve::run(args, state, console),
            GameCommand::Verify(args) => solve::proof::verify(args, &state, registry, console),
            GameCommand::Match(args) => matches::run(args, state, console),
            GameCommand::Learn(_) => first_use::run(&state, console),
            GameCommand::Selfplay(args) => learn::generate::selfplay(args, &state, console),
            GameCommand::Label(args) => learn::generate::label(args, &state, console),
            GameCommand::Train(args) => learn::train::run(args, &state, console),
            GameCommand::Tune(args) => tune::run(args, &state, console),
            GameCommand::Perft(args) => perft::run(args, state, console),
            GameCommand::Check(args) => check::run(args, state, console),
            GameCommand::Compare(args) => compare::run(args, state, registry, console),
            GameCommand::Gtp(args) => gtp::run(args, &state, registry, console),
        }
    }
}

/// The commands about all games, several or none.
#[derive(clap::Subcommand)]
pub(crate) enum RegistryCommand {
    Games(games::Args),
    Playtest(playtest::Args),
    Serve(serve::Args),
    Site(site::Args),
    #[command(display_order = 50)]
    Bench(bench::Args),
    #[command(display_order = 51)]
    Tree(tree::Args),
    #[cfg(not(target_arch = "wasm32"))]
    #[command(display_order = 52)]
    Review(review::Args),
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
            RegistryCommand::Playtest(args) => playtest::run(args, registry, console),
            RegistryCommand::Serve(args) => serve::run(args, registry, console),
            RegistryCommand::Site(args) => site::run(args, registry, console),
            RegistryCommand::Bench(args) => bench::run(args, registry, console),
            RegistryCommand::Tree(args) => tree::run(args, registry, console),
            #[cfg(not(target_arch = "wasm32"))]
            RegistryCommand::Review(args) => review::run(args, registry, console),
            RegistryCommand::Completions(args) => {
                completions::run(args, registry, program, console)
            }
        }
    }
}
