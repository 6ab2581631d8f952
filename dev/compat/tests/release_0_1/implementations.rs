//! Every trait that a user may implement: with the required items alone, and with all.

use anyply_app::{Command, Console, RecordFormat, Registry, SavedGame};
use anyply_arena::{MatchFormat, OpeningFile, PlayedGame, Player, PlayerError, Record, Request, TimeControl};
use anyply_game_core::{Book, Cell, Evaluator, FeatureSet, Features, Game, InputError, Moves, Notation, Outcome, Picture, Score, Side, Tablebase, Tactics, View};
use anyply_search::{Conclusion, Limits, Observer, Report, Search, SearchError};
use std::io::{Read};
use std::path::{Path};

use crate::any;

#[derive(Clone, anyply_app::clap::Args)]
struct Least {}

#[derive(Clone, anyply_app::clap::Args)]
struct Most {}

impl Command for Least {
    fn run(self, _: &Registry, _: &Console) -> Result<(), anyply_app::Error> { any() }
}

impl Command for Most {
    fn run(self, _: &Registry, _: &Console) -> Result<(), anyply_app::Error> { any() }
}

impl<G: Game> RecordFormat<G> for Least {
    fn write(&self, _: &str, _: &SavedGame<G>) -> String { any() }
    fn read(&self, _: &str, _: &G, _: &mut dyn Read, _: &mut Vec<String>) -> Result<SavedGame<G>, InputError> { any() }
}

impl<G: Game> RecordFormat<G> for Most {
    fn extension(&self) -> &'static str { any() }
    fn write(&self, _: &str, _: &SavedGame<G>) -> String { any() }
    fn read(&self, _: &str, _: &G, _: &mut dyn Read, _: &mut Vec<String>) -> Result<SavedGame<G>, InputError> { any() }
}

impl<G: Game> MatchFormat<G> for Least {
    fn extension(&self) -> &'static str { any() }
    fn write(&self, _: &Record<G>, _: &PlayedGame, _: Option<TimeControl>) -> String { any() }
    fn read_openings(&self, _: &Path, _: &G, _: Option<usize>) -> Result<OpeningFile<G>, InputError> { any() }
}

impl<G: Game> MatchFormat<G> for Most {
    fn extension(&self) -> &'static str { any() }
    fn write(&self, _: &Record<G>, _: &PlayedGame, _: Option<TimeControl>) -> String { any() }
    fn read_openings(&self, _: &Path, _: &G, _: Option<usize>) -> Result<OpeningFile<G>, InputError> { any() }
}

impl<G: Game> Player<G> for Least {
    fn choose(&mut self, _: &Record<G>, _: &Request, _: &mut dyn FnMut(&Report<G::Move>)) -> Result<Report<G::Move>, PlayerError> { any() }
}

impl<G: Game> Player<G> for Most {
    fn choose(&mut self, _: &Record<G>, _: &Request, _: &mut dyn FnMut(&Report<G::Move>)) -> Result<Report<G::Move>, PlayerError> { any() }
    fn new_game(&mut self, _: u64) { any() }
}

impl<G: Game> Book<G> for Least {
    fn entries(&self, _: &G) -> Vec<(G::Move, u32)> { any() }
}

impl<G: Game> Book<G> for Most {
    fn entries(&self, _: &G) -> Vec<(G::Move, u32)> { any() }
}

impl<G: Game> Evaluator<G> for Least {
    fn evaluate(&mut self, _: &G) -> Score { any() }
}

impl<G: Game> Evaluator<G> for Most {
    fn evaluate(&mut self, _: &G) -> Score { any() }
    fn reset(&mut self, _: &G) { any() }
    fn push(&mut self, _: &G, _: Option<G::Move>) { any() }
    fn pop(&mut self) { any() }
    fn ending(&mut self, _: &G, _: Score) -> Score { any() }
}

impl Features for Least {
    fn feature_set(&self) -> FeatureSet { any() }
    fn features(&self, _: impl FnMut(Side, usize)) { any() }
}

impl Features for Most {
    fn feature_set(&self) -> FeatureSet { any() }
    fn features(&self, _: impl FnMut(Side, usize)) { any() }
    fn feature_changes(&self, _: Self::Move, _: impl FnMut(Side, usize, i32)) -> bool { any() }
    fn phase(&self) -> u8 { any() }
    fn is_calm(&self, _: Self::Move) -> bool { any() }
}

impl Game for Least {
    type Move = ();
    type Undo = ();
    fn turn(&self) -> Side { any() }
    fn moves(&self, _: &mut Moves<Self::Move>) { any() }
    fn apply(&mut self, _: Self::Move) -> Self::Undo { any() }
    fn undo(&mut self, _: Self::Move, _: Self::Undo) { any() }
    fn outcome(&self) -> Option<Outcome> { any() }
    fn key(&self) -> u64 { any() }
}

impl Game for Most {
    type Move = ();
    type Undo = ();
    const ALTERNATES: bool = true;
    const HAS_CHANCE: bool = true;
    const HISTORY_MATTERS: bool = true;
    fn turn(&self) -> Side { any() }
    fn moves(&self, _: &mut Moves<Self::Move>) { any() }
    fn apply(&mut self, _: Self::Move) -> Self::Undo { any() }
    fn undo(&mut self, _: Self::Move, _: Self::Undo) { any() }
    fn outcome(&self) -> Option<Outcome> { any() }
    fn key(&self) -> u64 { any() }
    fn quick_outcome(&self) -> Option<Outcome> { any() }
    fn is_chance(&self) -> bool { any() }
    fn weight(&self, _: Self::Move) -> u32 { any() }
    fn priority(&self, _: Self::Move) -> i16 { any() }
    fn move_code(&self, _: Self::Move) -> u16 { any() }
    fn bounds(&self) -> (Score, Score) { any() }
    fn candidate_moves(&self, _: &mut Moves<Self::Move>) { any() }
    fn symmetric_key(&self) -> u64 { any() }
    fn settled_lead(&self) -> i32 { any() }
    fn legal_moves(&self) -> Vec<Self::Move> { any() }
}

impl Notation for Least {
    fn write_move(&self, _: Self::Move) -> String { any() }
}

impl Notation for Most {
    fn write_move(&self, _: Self::Move) -> String { any() }
    fn read_move(&self, _: &str) -> Result<Self::Move, InputError> { any() }
    fn read_moves(&self, _: &str) -> Result<Vec<Self::Move>, InputError> { any() }
    fn write_moves(&self, _: &[Self::Move]) -> Vec<String> { any() }
    fn write_position(&self) -> Option<String> { any() }
    fn read_position(&self, _: &str, _: &mut Vec<String>) -> Result<Self, InputError> { any() }
    fn side_name(_: Side) -> &'static str { any() }
    fn ending(&self) -> Option<&'static str> { any() }
    fn remarks(&self) -> Vec<String> { any() }
}

impl<G: Game> Tablebase<G> for Least {
    fn probe(&self, _: &G) -> Option<Score> { any() }
    fn best_moves(&self, _: &G, _: &[G::Move]) -> Option<(Score, Vec<G::Move>)> { any() }
}

impl<G: Game> Tablebase<G> for Most {
    fn probe(&self, _: &G) -> Option<Score> { any() }
    fn best_moves(&self, _: &G, _: &[G::Move]) -> Option<(Score, Vec<G::Move>)> { any() }
}

impl<G: Game> Tactics<G> for Least {
}

impl<G: Game> Tactics<G> for Most {
    const SELECTIVE: bool = true;
    const HAS_NOISY: bool = true;
    const SLOTS: usize = 1;
    const VICTIMS: usize = 1;
    fn unit(&self) -> Option<i32> { any() }
    fn is_noisy(&self, _: &G, _: G::Move) -> bool { any() }
    fn noisy_moves(&self, _: &G, _: &mut Moves<G::Move>) { any() }
    fn quiet_moves(&self, _: &G, _: &mut Moves<G::Move>) { any() }
    fn decode(&self, _: &G, _: u16) -> Option<G::Move> { any() }
    fn likely_key(&self, _: &G, _: G::Move) -> Option<u64> { any() }
    fn in_check(&self, _: &G) -> bool { any() }
    fn gives_check(&self, _: &G, _: G::Move) -> bool { any() }
    fn exchange(&self, _: &G, _: G::Move) -> i32 { any() }
    fn exchange_reaches(&self, _: &G, _: G::Move, _: i32) -> bool { any() }
    fn allows_null(&self, _: &G) -> bool { any() }
    fn apply_null(&self, _: &mut G) -> Option<G::Undo> { any() }
    fn undo_null(&self, _: &mut G, _: G::Undo) { any() }
    fn slot(&self, _: &G, _: G::Move) -> usize { any() }
    fn victim(&self, _: &G, _: G::Move) -> usize { any() }
    fn structure_key(&self, _: &G) -> Option<u64> { any() }
    fn simple_ending(&self, _: &G) -> Option<Score> { any() }
    fn repeats_within(&self, _: &G, _: u32) -> bool { any() }
    fn plies_until_draw(&self, _: &G) -> u32 { any() }
}

impl View for Least {
    fn picture(&self) -> Picture { any() }
}

impl View for Most {
    fn picture(&self) -> Picture { any() }
    fn cells(&self, _: Self::Move) -> Vec<Cell> { any() }
}

impl<G: Game> Observer<G> for Least {
}

impl<G: Game> Observer<G> for Most {
    fn apply(&mut self, _: &G, _: G::Move) { any() }
    fn conclude(&mut self, _: &G, _: Conclusion) { any() }
    fn undo(&mut self) { any() }
}

impl<G: Game> Search<G> for Least {
    fn search_with(&mut self, _: &G, _: &Limits, _: &mut dyn FnMut(&Report<G::Move>)) -> Result<Report<G::Move>, SearchError> { any() }
    fn reset(&mut self, _: Option<u64>) { any() }
}

impl<G: Game> Search<G> for Most {
    fn search_with(&mut self, _: &G, _: &Limits, _: &mut dyn FnMut(&Report<G::Move>)) -> Result<Report<G::Move>, SearchError> { any() }
    fn search(&mut self, _: &G, _: &Limits) -> Result<Report<G::Move>, SearchError> { any() }
    fn reset(&mut self, _: Option<u64>) { any() }
}
