use anyply_game_core::InputError;
use anyply_session::State;

use crate::console::Console;

/// The position that a command starts from. Flatten it in before any other positional argument.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct StartArgs {
    pub game: String,
    /// Start from this position, as `show` prints it, or from the end of this game
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, visible_alias = "fen")]
    pub position: Option<String>,
    /// Play these moves first
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
}

impl StartArgs {
    /// `state` after `--position` and `--moves`.
    pub fn set_up(&self, mut state: State, console: &Console) -> Result<State, InputError> {
        if let Some(position) = &self.position {
            let warnings = state.set_position(position).map_err(|e| e.at("--position"))?;
            warnings.iter().for_each(|warning| console.warn(format_args!("--position: {warning}")));
        }
        if let Some(moves) = &self.moves {
            let warnings = state.play_all(moves).map_err(|error| error.at("--moves"))?;
            warnings.iter().for_each(|warning| console.warn(format_args!("--moves: {warning}")));
        }
        Ok(state)
    }
}
