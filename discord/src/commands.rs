//! The slash commands: as Discord is told of them, and as they come back.

use anyply_arena::Level;
use anyply_session::Registry;
use anyply_session::prelude::Side;
use twilight_model::application::command::{Command, CommandType};
use twilight_model::application::interaction::application_command::{
    CommandData, CommandOptionValue,
};
use twilight_util::builder::command::{CommandBuilder, IntegerBuilder, StringBuilder};

const USUAL_LEVEL: i64 = 5;
const MOST_CHOICES: usize = 25;
const LONGEST_TEXT: u16 = 40;

pub enum Order {
    Play { game: String, level: Level, side: Side },
    Move(String),
    Undo,
    Hint,
    Resign,
    Board,
}

pub fn all(registry: &Registry) -> Vec<Command> {
    let command = |name, about| CommandBuilder::new(name, about, CommandType::ChatInput);
    let text = |name, about| StringBuilder::new(name, about).max_length(LONGEST_TEXT);
    let games = registry.games().take(MOST_CHOICES).map(|info| (&info.name, &info.name));
    let level =
        IntegerBuilder::new("level", "How strong the bot is, from 1 to 10; 5 unless you say");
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
        command("resign", "Give your game up"),
        command("board", "Show your game"),
    ]
    .map(CommandBuilder::build)
    .into()
}

impl Order {
    pub fn read(data: &CommandData) -> Result<Order, &'static str> {
        let value = |name| Some(&data.options.iter().find(|option| option.name == name)?.value);
        let text = |name| match value(name) {
            Some(CommandOptionValue::String(text)) => text,
            _ => "",
        };
        Ok(match &data.name[..] {
            "play" => {
                let level = match value("level") {
                    Some(&CommandOptionValue::Integer(level)) => level,
                    _ => USUAL_LEVEL,
                };
                let level = u8::try_from(level).ok().and_then(Level::new);
                let game = format!("{}:{}", text("game"), text("options"));
                let side = if text("side") == "second" { Side::Second } else { Side::First };
                Order::Play { game, level: level.ok_or("The level is from 1 to 10.")?, side }
            }
            "move" => Order::Move(text("move").to_owned()),
            "undo" => Order::Undo,
            "hint" => Order::Hint,
            "resign" => Order::Resign,
            "board" => Order::Board,
            _ => return Err("I do not know that command."),
        })
    }
}
