//! Parses the command line, runs a command on a [`Registry`], and gives the exit status.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyply_session::{Error, Flag, Registry};
use clap::{Arg, ArgAction, ArgMatches, FromArgMatches, Subcommand};

use crate::commands::{GameCommand, RegistryCommand};
use crate::console::Console;

const JSON: &str = "json";
/// The name of the argument that chooses the game, in every command that has one.
const GAME: &str = "game";
/// The arguments that may name a game.
const GAME_ARGUMENTS: [&str; 4] = [GAME, "more_games", "games", "leaves"];
/// In the help, a program's own commands come after the generic ones, and before `completions`.
const CUSTOM_COMMANDS_ORDER: usize = 100;
const HELP_FOOTER: &str = "Example:
  {program} play {game}

`{program} help COMMAND` describes a command, with an example.";

/// A command that a program adds to the generic ones. Its arguments are a [`clap::Args`] of clap 4.
///
/// In its `after_help`, `{program}` stands for the program's name and `{game}` for a game's.
///
/// ```no_run
/// use anyply_commands::{Command, Console, Program};
/// use anyply_session::{Error, Registry};
///
/// /// Says how many moves a game starts with
/// #[derive(clap::Args)]
/// struct Choices {
///     game: String,
/// }
///
/// impl Command for Choices {
///     fn run(self, registry: &Registry, console: &Console) -> Result<(), Error> {
///         console.line(registry.session(&self.game)?.legal_moves().len())
///     }
/// }
///
/// Registry::new().command::<Choices>("choices").run();
/// ```
pub trait Command: clap::Args {
    /// Runs the command. `--json` is a global flag: see [`Console::wants_json`].
    fn run(self, registry: &Registry, console: &Console) -> Result<(), Error>;
}

struct CustomCommand {
    name: &'static str,
    describe: fn(clap::Command) -> clap::Command,
    run: fn(&ArgMatches, &Registry, &Console) -> Result<(), Error>,
}

/// Makes a program of a [`Registry`], with every command for each of its games.
pub trait Program {
    /// Adds a command. It replaces any other of that name, so a later release's cannot clash with it.
    fn command<C: Command>(self, name: &'static str) -> Self;

    /// Runs the command that the program was started with. In a static site, it offers the games
    /// to the page instead.
    fn run(&self) -> ExitCode;

    /// Runs the command in `arguments`, of which the first is the program's name.
    fn run_with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode;
}

impl Program for Registry {
    fn command<C: Command>(self, name: &'static str) -> Self {
        // A browser has no command line, and would only have to download the code.
        if cfg!(target_os = "unknown") {
            return self;
        }
        let run = |matches: &ArgMatches, registry: &Registry, console: &Console| {
            read::<C>(matches)?.run(registry, console)
        };
        self.with_extension(CustomCommand { name, describe: C::augment_args, run })
    }

    fn run(&self) -> ExitCode {
        #[cfg(all(feature = "site", target_os = "unknown"))]
        return {
            anyply_web::host::offer(self.clone());
            ExitCode::SUCCESS
        };
        #[cfg(not(all(feature = "site", target_os = "unknown")))]
        self.run_with(std::env::args_os())
    }

    fn run_with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        exit_status(self, arguments.into_iter().map(Into::into).collect()).into()
    }
}

/// [`Program::run_with`], for a host that needs the status as a number.
pub fn exit_status(registry: &Registry, arguments: Vec<OsString>) -> u8 {
    CommandLine::new(registry).run(arguments)
}

/// What a command line asks for, so that a host can add the games that it names before it is run.
#[derive(serde::Serialize)]
pub struct Invocation {
    command: String,
    games: Vec<String>,
    /// The last value of each argument that has one.
    values: BTreeMap<String, String>,
}

impl Invocation {
    /// `None` if the `arguments` are wrong, or ask for help.
    pub fn of(registry: &Registry, arguments: &[OsString]) -> Option<Self> {
        let program = CommandLine::new(registry).program("anyply");
        let matches = program.try_get_matches_from(arguments).ok()?;
        let (command, given) = matches.subcommand()?;
        let values = |id: &str| {
            let raw = given.try_get_raw(id).into_iter().flatten().flatten();
            Vec::from_iter(raw.map(|value| value.to_string_lossy().into_owned()))
        };
        let last = |id: &clap::Id| Some((id.to_string(), values(id.as_str()).pop()?));
        Some(Invocation {
            command: command.to_owned(),
            games: GAME_ARGUMENTS.into_iter().flat_map(values).collect(),
            values: given.ids().filter_map(last).collect(),
        })
    }
}

struct CommandLine<'a> {
    registry: &'a Registry,
    commands: Vec<&'a CustomCommand>,
}

impl<'a> CommandLine<'a> {
    fn new(registry: &'a Registry) -> Self {
        let mut commands: Vec<&CustomCommand> = Vec::new();
        for command in registry.extensions::<CustomCommand>() {
            commands.retain(|earlier| earlier.name != command.name);
            commands.push(command);
        }
        CommandLine { registry, commands }
    }

    fn run(&self, mut arguments: Vec<OsString>) -> u8 {
        let name = arguments.first().and_then(|path| Path::new(path).file_stem());
        let program = self.program(&name.map_or("anyply".into(), |name| name.to_string_lossy()));
        self.insert_only_game(&program, &mut arguments);
        let matches = match program.clone().try_get_matches_from(arguments) {
            Ok(matches) => matches,
            Err(usage) => {
                // If the help cannot be printed, there is nowhere to report that.
                let _ = usage.print();
                return usage.exit_code() as u8;
            }
        };
        let console = Console::new(matches.get_flag(JSON));
        let Err(error) = self.dispatch(program, &matches, &console) else {
            return 0;
        };
        if error.status() != 0 {
            console.error(&error);
        }
        error.status()
    }

    fn dispatch(
        &self,
        program: clap::Command,
        matches: &ArgMatches,
        console: &Console,
    ) -> Result<(), Error> {
        let Some((name, arguments)) = matches.subcommand() else { return Ok(()) };
        let mut registry = self.registry.clone();
        for Flag { name, .. } in self.registry.flags() {
            if let Some(value) = matches.get_one::<String>(name) {
                registry =
                    registry.with_flag(name, value).map_err(|it| it.at(format!("--{name}")))?;
            }
        }
        if let Some(own) = self.commands.iter().find(|own| own.name == name) {
            (own.run)(arguments, &registry, console)
        } else if GameCommand::has_subcommand(name) {
            let game = arguments.get_one::<String>(GAME).map_or("", String::as_str);
            read::<GameCommand>(matches)?.run(registry.session(game)?, &registry, console)
        } else {
            read::<RegistryCommand>(matches)?.run(&registry, program, console)
        }
    }

    /// The whole command line, as clap describes it.
    fn program(&self, name: &str) -> clap::Command {
        let json = Arg::new(JSON).long(JSON).global(true).action(ArgAction::SetTrue);
        let flag = |Flag { name, value_name, help }| {
            let flag = Arg::new(name).long(name).global(true).value_name(value_name);
            flag.help(help).display_order(usize::MAX - 1)
        };
        let generic = RegistryCommand::augment_subcommands(clap::Command::new(""));
        let generic = GameCommand::augment_subcommands(generic);
        let is_kept = |command: &&clap::Command| {
            self.commands.iter().all(|own| own.name != command.get_name())
        };
        let own = self.commands.iter().map(|own| (own.describe)(clap::Command::new(own.name)));
        let own = own.map(|command| command.display_order(CUSTOM_COMMANDS_ORDER));
        let program = clap::Command::new(name.to_owned())
            .subcommands(generic.get_subcommands().filter(is_kept).cloned())
            .subcommands(own)
            .about("Plays, analyses and solves turn-based games")
            .long_about(None)
            .version(env!("CARGO_PKG_VERSION"))
            .arg(json.help("Print results as JSON, one object a line").display_order(usize::MAX))
            .args(self.registry.flags().into_iter().map(flag))
            .after_help(HELP_FOOTER)
            .subcommand_required(true)
            .arg_required_else_help(true);
        self.fill_in_help(program, name)
    }

    /// Puts this program's name and games into the help of `command` and those under it.
    fn fill_in_help(&self, mut command: clap::Command, program: &str) -> clap::Command {
        let game = self.registry.games().next().map_or("GAME", |info| &info.name);
        if let Some(help) = command.get_after_help().map(ToString::to_string) {
            command =
                command.after_help(help.replace("{program}", program).replace("{game}", game));
        }
        if takes_game(&command) {
            let names: Vec<&str> = self.registry.games().map(|info| &info.name[..]).collect();
            let help = match names[..] {
                [only] => format!("{only}, which may be left out, or {only}:OPTIONS"),
                _ => format!("NAME or NAME:OPTIONS; the names are {}", names.join(", ")),
            };
            // `mut_arg` would move the game behind the other positional arguments.
            command = command.mut_args(|arg| if is_game(&arg) { arg.help(&help) } else { arg });
        }
        command.mut_subcommands(|inner| self.fill_in_help(inner, program))
    }

    /// Inserts the GAME argument if it was left out and the program has only one game.
    fn insert_only_game(&self, program: &clap::Command, arguments: &mut Vec<OsString>) {
        let (1, Some(only)) = (self.registry.games().len(), self.registry.games().next()) else {
            return;
        };
        let mut words = arguments.iter().map(|word| word.to_string_lossy()).enumerate().skip(1);
        let Some((index, name)) = words.find(|(_, word)| !word.starts_with('-')) else { return };
        let needs_game = program.find_subcommand(&*name).is_some_and(takes_game);
        if needs_game && !words.any(|(_, word)| self.registry.knows(&word)) {
            arguments.insert(index + 1, only.name.clone().into());
        }
    }
}

fn is_game(argument: &Arg) -> bool {
    argument.get_id() == GAME && argument.is_positional()
}

fn takes_game(command: &clap::Command) -> bool {
    command.get_arguments().any(is_game)
}

fn read<A: FromArgMatches>(matches: &ArgMatches) -> Result<A, Error> {
    A::from_arg_matches(matches).map_err(|error| Error::Input(error.to_string()))
}
