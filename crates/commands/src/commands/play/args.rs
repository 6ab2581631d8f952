use std::path::PathBuf;

use anyply_arena::PlayerSpec;
use anyply_session::values::{Within, all_parsed, parsed};
use serde::Deserialize;

use crate::commands::matches::ClockOrNone;
use crate::commands::start::StartArgs;

/// Plays one game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} play {game} --level 3
  {program} play {game} --first engine --second human --save mine.game
  {program} play {game} --first mcts --second engine:time=200
  {program} play {game} --players human human

Type a move, or one of: undo, reset, hint, resign, moves, board, flip, save FILE, help, quit.")]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) start: StartArgs,
    /// Resume a saved game, with its players unless others are given
    #[arg(long, value_name = "FILE", visible_alias = "load", conflicts_with = "position")]
    pub(super) resume: Option<PathBuf>,
    #[command(flatten)]
    pub(super) options: PlayOptions,
}

/// How a game is played.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct PlayOptions {
    /// Who moves first: human, or KIND[:key=value,...] [default: human]
    #[arg(long, visible_alias = "white", value_name = "PLAYER")]
    #[serde(deserialize_with = "parsed")]
    pub first: Option<PlayerSpec>,
    /// Who moves second [default: engine]
    #[arg(long, visible_alias = "black", value_name = "PLAYER")]
    #[serde(deserialize_with = "parsed")]
    pub second: Option<PlayerSpec>,
    /// Who takes the next seat that is not named above; may be repeated, or followed by several
    #[arg(long = "player", visible_alias = "players", value_name = "PLAYER", num_args = 1..)]
    #[serde(deserialize_with = "all_parsed")]
    pub players: Vec<PlayerSpec>,
    /// The strength of the engines, from 1 to 10
    #[arg(long, value_name = "N")]
    pub level: Option<Within<1, 10>>,
    /// Play on a clock: seconds per game plus an increment per move, as in 300+2, 5min+2 or 40/1:30; inf for none
    #[arg(long, value_name = "TIME", visible_alias = "clock")]
    #[serde(deserialize_with = "parsed")]
    pub tc: Option<ClockOrNone>,
    /// The seed of the dice and of every other random choice [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Save the game here after every move, with any secrets
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Let --save overwrite a file whose contents would be lost
    #[arg(long, requires = "save")]
    pub force: bool,
    /// Flip the board
    #[arg(long)]
    pub flip: bool,
}
