//! The slash commands: their definitions for Discord, and parsing them when they are used.

use anyply_arena::Level;
use anyply_session::Registry;
use anyply_session::prelude::Side;
use twilight_model::application::command::{Command, CommandType};
use twilight_model::application::interaction::application_command::{
    CommandData, CommandOptionValue,
};
use twilight_util::builder::command::{CommandBuilder, IntegerBuilder, StringBuilder};

const DEFAULT_LEVEL: i64 = 5;
const MAX_CHOICES: usize = 25;
const MAX_TEXT_LENGTH: u16 = 40;

pub enum SlashCommand {
    Play { game: String, level: Level, side: Side },
    Move(String),
    Undo,
    Hint,
    Resign,
    Board,
}

pub fn all(registry: &Registry) -> Vec<Command> {
    let command = |name, about| CommandBuilder::new(name, about, CommandType::ChatInput);
    let text = |name, about| StringBuilder::new(name, about).max_length(MAX_TEXT_LENGTH);
    let games = registry.two_sided_games().take(MAX_CHOICES).map(|info| (&info.name, &info.name));
    let level = IntegerBuilder::new("level", "The bot's strength, from 1 to 10; 5 by default");
    let sides = [("first", "first"), ("second", "second")];
    [
        command("play", "Start a game against the bot")
            .option(text("game", "Which game").choices(games).required(true))
            .option(level.min_value(1).max_value(Level::FULL.number().into()))
            .option(text("side", "Whether you move first or second").choices(sides))
            .option(text("options", "A size, such as 5,4 for connect4")),
        command("move", "Make a move in your game")
            .option(text("move", "Such as e4, or 4 in connect4").required(true)),
        command("undo", "Take back your last move"),
        command("hint", "Ask for a good move, which only you will see"),
        command("resign", "Resign your game"),
        command("board", "Show your game"),
    ]
    .map(CommandBuilder::build)
    .into()
}

impl SlashCommand {
    pub fn read(data: &CommandData) -> Result<SlashCommand, &'static str> {
        let value = |name| Some(&data.options.iter().find(|option| option.name == name)?.value);
        let text = |name| match value(name) {
            Some(CommandOptionValue::String(text)) => text,
            _ => "",
        };
        Ok(match &data.name[..] {
            "play" => {
                let level = match value("level") {
                    Some(&CommandOptionValue::Integer(level)) => level,
                    _ => DEFAULT_LEVEL,
                };
                let level = u8::try_from(level).ok().and_then(Level::new);
                let game = format!("{}:{}", text("game"), text("options"));
                let side = if text("side") == "second" { Side::Second } else { Side::First };
                SlashCommand::Play { game, level: level.ok_or("The level is from 1 to 10.")?, side }
            }
            "move" => SlashCommand::Move(text("move").to_owned()),
            "undo" => SlashCommand::Undo,
            "hint" => SlashCommand::Hint,
            "resign" => SlashCommand::Resign,
            "board" => SlashCommand::Board,
            _ => return Err("I do not know that command."),
        })
    }
}
