//! [`Session`] and [`Thinker`] for a concrete game type. Only this part of them is compiled for
//! each game.

use std::any::Any;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{Player, PlayerError, PlayerSpec, Record, Request};
use anyply_game_core::conformance::{Check, Findings};
use anyply_game_core::{Cell, InputError, Outcome, Picture, Rng, Side, perft};
use anyply_search::{Algorithm, Limits, MoveOrder, Report, Textbook};

use crate::configured::ConfiguredGame;
use crate::explore::{Exploration, Method, explore};
use crate::saved::plain::PlainFormat;
use crate::session::sealed;
use crate::solved::TypedSolving;
use crate::table_results::{TableResult, table_results};
use crate::tree::GameTree;
use crate::{
    Analysis, Details, NamedMove, Playable, RecordFormat, SavedGame, Session, Setup, Solving,
    Thinker, Turn,
};

const TREE_IS_LOST: &str = "its variations, marks and other tags are not kept";

/// The [`Session`] of a game of type `G`.
#[derive(Clone)]
pub(crate) struct TypedSession<G: Playable> {
    configured: Arc<ConfiguredGame<G>>,
    record: Record<G>,
    history: Vec<NamedMove>,
    /// The text of the record's start, for a game that cannot write positions.
    origin: String,
}

impl<G: Playable> TypedSession<G> {
    pub fn new(configured: ConfiguredGame<G>) -> Self {
        let record = Record::new(configured.start.clone());
        TypedSession {
            configured: Arc::new(configured),
            record,
            history: Vec::new(),
            origin: String::new(),
        }
    }

    fn game(&self) -> &G {
        self.record.position()
    }

    fn restart(&mut self, start: G, origin: &str) {
        self.record = Record::new(start);
        self.history.clear();
        self.origin = origin.trim().to_owned();
    }

    fn named(&self, mv: G::Move) -> NamedMove {
        NamedMove {
            name: self.game().write_move(mv),
            by: self.turn(),
            cells: self.game().cells(mv),
            other_cells: self.game().other_cells(mv),
            weight: self.game().is_chance().then(|| self.game().weight(mv)),
        }
    }

    fn with_format<T>(&self, work: impl FnOnce(&dyn RecordFormat<G>) -> T) -> T {
        match &self.configured.entry.format {
            Some(format) => work(&**format),
            None => work(&PlainFormat(self.configured.entry.info.clone())),
        }
    }

    fn read(
        &self,
        file: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<SavedGame<G>, InputError> {
        let ConfiguredGame { name, start, .. } = &*self.configured;
        self.with_format(|format| format.read(name, start, file, warnings))
    }

    fn resume(&mut self, saved: &SavedGame<G>) {
        self.restart(saved.record.start().clone(), &saved.origin);
        saved.record.moves().iter().for_each(|&mv| self.push(mv));
    }

    fn push(&mut self, mv: G::Move) {
        self.history.push(self.named(mv));
        self.record.play(mv);
    }
}

impl<G: Playable> sealed::Sealed for TypedSession<G> {}

impl<G: Playable> Session for TypedSession<G> {
    fn name(&self) -> &str {
        &self.configured.name
    }

    fn side_name(&self, side: Side) -> &'static str {
        G::side_name(side)
    }

    fn has_dice(&self) -> bool {
        G::HAS_CHANCE
    }

    fn turns_round(&self) -> bool {
        self.configured.entry.turns_round
    }

    fn turn(&self) -> Turn {
        Turn::of(self.game())
    }

    fn legal_moves(&self) -> Vec<NamedMove> {
        self.game().legal_moves().into_iter().map(|mv| self.named(mv)).collect()
    }

    fn history(&self) -> &[NamedMove] {
        &self.history
    }

    fn position(&self) -> String {
        self.game().write_position().unwrap_or_else(|| {
            let moves = self.history.iter().map(|mv| &mv.name[..]);
            let words: Vec<&str> = self.origin.split_whitespace().chain(moves).collect();
            words.join(" ")
        })
    }

    fn picture(&self) -> Picture {
        self.game().picture()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game().outcome()
    }

    fn ending(&self) -> Option<&'static str> {
        self.game().ending()
    }

    fn remarks(&self) -> Vec<String> {
        self.game().remarks()
    }

    fn set_position(&mut self, position: &str) -> Result<Vec<String>, InputError> {
        let mut warnings = Vec::new();
        self.restart(self.configured.read(position, &mut warnings)?, position);
        Ok(warnings)
    }

    fn deal(&mut self, rng: &mut Rng) {
        let (draw, start) = (self.configured.random_start(), &self.configured.start);
        self.restart(draw.map_or_else(|| start.clone(), |draw| draw(rng)), "");
    }

    fn play(&mut self, mv: &str) -> Result<(), InputError> {
        self.push(self.game().read_move(mv)?);
        Ok(())
    }

    fn play_typed(&mut self, text: &str) -> Result<(), InputError> {
        self.push(self.configured.entry.reader.read_move(self.game(), text)?);
        Ok(())
    }

    fn play_all(&mut self, moves: &str) -> Result<(), InputError> {
        let moves = self.configured.entry.reader.read_moves(self.game(), moves)?;
        moves.into_iter().for_each(|mv| self.push(mv));
        Ok(())
    }

    fn play_random(&mut self, rng: &mut Rng) {
        if let Some(mv) = rng.pick_move(self.game(), &self.game().legal_moves()) {
            self.push(mv);
        }
    }

    fn rewind(&mut self, plies: usize) {
        let mut record = Record::new(self.record.start().clone());
        record.extend(self.record.moves().iter().copied().take(plies));
        self.record = record;
        self.history.truncate(plies);
    }

    fn fork(&self) -> Box<dyn Session> {
        Box::new(self.clone())
    }

    fn player_kinds(&self) -> Vec<&'static str> {
        self.configured.roster.kinds()
    }

    fn player(&self, spec: &PlayerSpec) -> Result<Box<dyn Thinker>, InputError> {
        Ok(Box::new(TypedThinker(self.configured.roster.player(spec)?)))
    }

    fn opponent(&self, spec: &PlayerSpec) -> Result<Box<dyn Thinker>, InputError> {
        Ok(Box::new(TypedThinker(self.configured.roster.opponent(spec)?)))
    }

    fn file_extension(&self) -> &'static str {
        self.with_format(|format| format.extension())
    }

    fn save(&self, details: &Details) -> String {
        let mut saved = SavedGame::new(self.record.clone(), details.clone());
        saved.origin.clone_from(&self.origin);
        self.with_format(|format| format.write(&self.configured.name, &saved))
    }

    fn load(
        &mut self,
        saved: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<Details, InputError> {
        let saved = self.read(saved, warnings)?;
        if saved.tree.as_ref().is_some_and(|tree| *tree != saved.line()) {
            warnings.push(TREE_IS_LOST.to_owned());
        }
        self.resume(&saved);
        Ok(saved.details)
    }

    fn load_tree(
        &mut self,
        saved: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<(Details, GameTree, Vec<Turn>), InputError> {
        let mut saved = self.read(saved, warnings)?;
        let tree = saved.tree.take().unwrap_or_else(|| saved.line());
        let turns = tree.moves(saved.record.start())?.into_iter().map(|(_, by)| by).collect();
        self.resume(&saved);
        Ok((saved.details, tree, turns))
    }

    fn save_tree(
        &self,
        details: &Details,
        tree: GameTree,
        warnings: &mut Vec<String>,
    ) -> Result<String, InputError> {
        let (start, line) = (self.record.start(), tree.main_line());
        let moves = tree.moves(start)?;
        let record = Record::with_moves(start.clone(), line.iter().map(|&index| moves[index].0));
        let mut saved = SavedGame::new(record, details.clone());
        saved.origin.clone_from(&self.origin);
        if !self.with_format(|format| format.keeps_trees()) && !tree.is_bare() {
            warnings.push(TREE_IS_LOST.to_owned());
        }
        saved.tree = Some(tree);
        Ok(self.with_format(|format| format.write(&self.configured.name, &saved)))
    }

    fn winning_cells(&self) -> Vec<Cell> {
        self.outcome().map_or(Vec::new(), |_| self.game().winning_cells())
    }

    fn counts_mates(&self) -> bool {
        self.configured.entry.counts_mates
    }

    fn table_results(&self, spec: &PlayerSpec) -> Result<Vec<TableResult>, InputError> {
        assert_has_system!();
        let tables = self.configured.roster.tablebase_of(spec)?;
        Ok(tables.map_or(Vec::new(), |tables| table_results(self.game(), &*tables)))
    }

    fn own_searches(&self) -> Vec<&'static str> {
        self.configured.roster.iterations().iter().map(|&(name, _)| name).collect()
    }

    fn perft(&self, depth: u32) -> u64 {
        assert_has_system!();
        perft(&mut self.game().clone(), depth)
    }

    fn check(&self, positions: usize, time: Duration, seed: u64) -> Findings {
        assert_has_system!();
        let check = Check::new(self.game().clone()).positions(positions).time(time).seed(seed);
        self.configured.add_to(check).run()
    }

    fn solving(&self, eval: Option<&str>) -> Result<Box<dyn Solving + '_>, InputError> {
        assert_has_system!();
        Ok(Box::new(TypedSolving::new(self.game(), &self.configured.roster, eval)?))
    }

    fn explore(
        &self,
        method: &Method,
        eval: Option<&str>,
        depth: u32,
        limits: &Limits,
        tree_nodes: Option<u64>,
    ) -> Result<Exploration, InputError> {
        explore(&self.configured.roster, self.game(), method, eval, depth, limits, tree_nodes)
    }

    fn minimal_tree(&self, eval: Option<&str>, depth: u32, limits: &Limits) -> Option<u64> {
        assert_has_system!();
        let search =
            Textbook::new(Algorithm::AlphaBeta, self.configured.roster.evaluator(eval).ok()?);
        search.ordering(MoveOrder::Hints).minimal_tree(self.game(), depth, limits)
    }

    fn setup(&self) -> Setup {
        assert_has_system!();
        self.configured.setup(self.game())
    }
}

struct TypedThinker<G>(Box<dyn Player<G>>);

impl<G> sealed::Sealed for TypedThinker<G> {}

impl<G: Playable> Thinker for TypedThinker<G> {
    fn think(
        &mut self,
        session: &dyn Session,
        request: &Request,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, PlayerError> {
        let Some(typed) = (session as &dyn Any).downcast_ref::<TypedSession<G>>() else {
            return Err(PlayerError::Failed(format!("it does not play {}", session.name())));
        };
        let named = |report: &Report<G::Move>| Analysis::of(typed.game(), report);
        let report = self.0.choose(&typed.record, request, &mut |so_far| progress(&named(so_far)));
        Ok(named(&report?))
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }
}
