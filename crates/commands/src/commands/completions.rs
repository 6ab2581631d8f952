use anyply_session::{Error, Registry};
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::console::Console;

/// Prints a script that completes commands, games and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <({program} completions bash)")]
pub(crate) struct Args {
    /// The shell that will run the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(
    args: &Args,
    registry: &Registry,
    program: clap::Command,
    console: &Console,
) -> Result<(), Error> {
    let games = PossibleValuesParser::new(registry.games().map(|info| info.name.clone()));
    let complete_games = |arg: clap::Arg| match arg.get_id().as_str() {
        "game" | "games" if arg.is_positional() => arg.value_parser(games.clone()),
        _ => arg,
    };
    let mut program = program.mut_subcommands(|command| command.mut_args(complete_games));
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    console.text(String::from_utf8_lossy(&script))
}
