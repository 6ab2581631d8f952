use std::path::PathBuf;

use anyply_arena::{PlayerSpec, TimeControl};

use crate::commands::start::StartArgs;

/// Plays one game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} play {game} --level 3
  {program} play {game} --first engine --second human --save mine.game
  {program} play {game} --first mcts --second engine:time=200

Type a move, or one of: undo, reset, hint, resign, moves, board, flip, save FILE, help, quit.")]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) start: StartArgs,
    /// Who moves first: human, or KIND[:key=value,...] [default: human]
    #[arg(long, visible_alias = "white", value_name = "PLAYER")]
    pub(super) first: Option<PlayerSpec>,
    /// Who moves second [default: engine]
    #[arg(long, visible_alias = "black", value_name = "PLAYER")]
    pub(super) second: Option<PlayerSpec>,
    /// The strength of the engines, from 1 to 10
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=10))]
    pub(super) level: Option<u8>,
    /// Play on a clock: seconds per game plus an increment per move, as in 300+2, 5min+2 or 40/1:30
    #[arg(long, value_name = "TIME", visible_alias = "clock")]
    pub(super) tc: Option<TimeControl>,
    /// The seed of the dice and of every other random choice [default: a new one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Save the game here after every move
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Resume a saved game, with its players unless others are given
    #[arg(long, value_name = "FILE", visible_alias = "load", conflicts_with = "position")]
    pub(super) resume: Option<PathBuf>,
    /// Let --save overwrite a file whose contents would be lost
    #[arg(long, requires = "save")]
    pub(super) force: bool,
    /// Flip the board
    #[arg(long)]
    pub(super) flip: bool,
}
