use anyply_game_core::InputError;

use crate::{Console, Session};

/// The position that a command starts from. Flatten it in before any other positional argument.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct StartArgs {
    game: String,
    /// Start from this position, as `show` prints it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, visible_alias = "fen")]
    pub position: Option<String>,
    /// Play these moves first
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
}

impl StartArgs {
    /// Applies `--position` and `--moves` to a new `session`.
    pub fn set_up(&self, session: &mut dyn Session, console: &Console) -> Result<(), InputError> {
        if let Some(position) = &self.position {
            let warnings = session.set_position(position).map_err(|e| e.at("--position"))?;
            warnings.iter().for_each(|warning| console.warn(format_args!("--position: {warning}")));
        }
        let moves = self.moves.as_deref().unwrap_or_default();
        session.play_all(moves).map_err(|error| error.at("--moves"))
    }
}
