use anyply_io::layout;
use anyply_io::layout::Column::Left;
use anyply_session::{Error, GameInfo, Registry};
use serde_json::json;

use crate::console::Console;

/// Lists the games, their options and their evaluators
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} games")]
pub(crate) struct Args {}

pub(super) fn run(registry: &Registry, console: &Console) -> Result<(), Error> {
    if console.wants_json() {
        return registry.games().try_for_each(|info| {
            let game = registry.session(&info.name)?;
            console.line(json!({
                "game": info.name,
                "aliases": info.aliases,
                "about": info.about,
                "options": info.option_names(),
                "evaluators": info.evaluators,
                "dice": game.has_chance(),
                "seats": game.seats().len(),
                "secrets": game.has_secrets(),
                "general": info.is_general,
            }))
        });
    }
    let row = |info: &GameInfo| {
        [
            info.name.clone(),
            info.option_names().join(","),
            info.evaluators.join(", "),
            info.about.clone(),
        ]
    };
    let heading = ["GAME", ":OPTIONS", "EVALUATORS", ""].map(String::from);
    let rows: Vec<_> = std::iter::once(heading).chain(registry.games().map(row)).collect();
    console.line(layout::table([Left(0); 4], &rows))
}
