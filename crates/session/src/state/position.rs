//! What a [`State`] asks of its game's own type. Only this much is compiled for each game.

use std::any::Any;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{PlayedGame, Player, PlayerSpec, TimeControl};
use anyply_game_core::conformance::Findings;
use anyply_game_core::text::GameText;
use anyply_game_core::{
    Cell, Effect, FeatureSet, InputError, Outcome, Picture, Rng, Side, Standing,
};

use super::{General, LoadedGame, LoadedGames, MoveId, State};
use crate::first_use::Learner;
use crate::format::{Details, GameTree};
use crate::info::VariantInfo;
use crate::inputs::Learning;
use crate::two_sided::TwoSided;
use crate::{Payoffs, Seat, Turn, Viewer};

/// Methods with the names of those of [`State`] or of the game's traits do the same.
pub(crate) trait Position: Any + Send + Sync {
    fn variant(&self) -> &VariantInfo;
    fn name_in_files(&self) -> &str;
    fn copy(&self) -> Box<dyn Position>;
    fn new_game(&self) -> Box<dyn Position>;
    fn rewound(&self, plies: usize) -> Box<dyn Position>;
    fn plies(&self) -> usize;
    fn history(&self) -> Vec<MoveId>;

    fn turn(&self) -> Turn;
    fn move_count(&self) -> usize;
    fn play(&mut self, mv: MoveId);
    fn payoffs(&self) -> Option<Payoffs>;
    fn key(&self) -> u64;
    fn weight(&self, roll: MoveId) -> u32;
    fn perft(&self, depth: u32) -> u64;

    fn write_move(&self, mv: MoveId) -> String;
    fn picture(&self, viewer: Viewer) -> Picture;
    fn cells(&self, mv: MoveId) -> Vec<Cell>;
    fn other_cells(&self, mv: MoveId) -> Vec<Cell>;
    fn effect(&self, mv: MoveId, viewer: Viewer) -> Effect;
    fn standing(&self, seat: Seat) -> Option<Standing>;

    fn player_kinds(&self) -> Vec<&'static str>;
    fn player(
        &self,
        spec: &PlayerSpec,
        faces_person: bool,
    ) -> Result<Box<dyn Player<State>>, InputError>;

    fn shape(&self) -> Shape<'_>;
}

/// Which of the two traits of rules a game has, with what follows from that.
pub(crate) enum Shape<'a> {
    TwoSided(&'a dyn TwoSidedPosition),
    General(&'a dyn General),
}

/// What only a [`Game`](anyply_game_core::Game) has.
pub(crate) trait TwoSidedPosition: TwoSided {
    /// A new game from a random start, if the entry has those.
    fn random_start(&self, rng: &mut Rng) -> Option<Box<dyn Position>>;
    fn without_history(&self) -> Box<dyn Position>;
    fn outcome(&self) -> Option<Outcome>;

    fn read_move(&self, text: &str) -> Result<MoveId, InputError>;
    fn read_moves(&self, text: &str) -> Result<Vec<MoveId>, InputError>;
    fn write_position(&self) -> Option<String>;
    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<State, InputError>;
    fn read_record(
        &self,
        text: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<(State, Vec<MoveId>)>, InputError>;
    fn ending(&self) -> Option<&'static str>;
    fn timeout_is_draw(&self) -> bool;
    fn remarks(&self) -> Vec<String>;

    /// By the entry's `MoveReader`, if it has one.
    fn read_typed_move(&self, text: &str) -> Result<MoveId, InputError>;
    /// `None` if the entry has no `MoveReader`.
    fn read_typed_moves(&self, text: &str) -> Option<Result<Vec<MoveId>, InputError>>;
    /// Likewise.
    fn read_typed_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Option<Result<State, InputError>>;

    fn winning_cells(&self) -> Vec<Cell>;

    fn feature_set(&self) -> FeatureSet;
    fn features(&self, add: &mut dyn FnMut(Side, usize));
    fn phase(&self) -> u8;
    fn is_calm(&self, best: MoveId) -> bool;
    fn learning(&self) -> Result<Learning, InputError>;
    fn learner_for(&self, spec: &PlayerSpec) -> Option<&Arc<Learner>>;

    fn check(&self, positions: usize, time: Duration, seed: u64) -> Findings;
    /// The game's own file format, if it has one.
    fn format(&self) -> Option<&dyn StateFormat>;
}

/// A position's [`RecordFormat`](crate::RecordFormat), with the game's type erased.
pub(crate) trait StateFormat {
    fn extension(&self) -> &'static str;
    fn keeps_trees(&self) -> bool;
    fn move_number(&self) -> Option<u32>;
    fn longest_opening(&self) -> Option<usize>;
    fn write(&self, origin: &str, details: &Details, tree: Option<&GameTree>) -> String;
    fn write_played(&self, game: &PlayedGame, clock: Option<TimeControl>) -> String;
    fn read(&self, file: &[u8]) -> Result<LoadedGame, InputError>;
    fn recognises(&self, head: &[u8]) -> bool;
    fn read_all(&self, file: Box<dyn Read + Send>) -> LoadedGames;
}
