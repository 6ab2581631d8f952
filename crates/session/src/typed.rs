//! A [`State`]'s game in its own type.

use std::any::Any;
use std::io::Read;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyply_arena::{PlayedGame, Player, PlayerError, PlayerSpec, Record, Request, TimeControl};
use anyply_game_core::conformance::{Check, Findings};
use anyply_game_core::text::GameText;
use anyply_game_core::{
    Cell, Effect, FeatureSet, InputError, Outcome, Picture, Rng, Side, Standing, perft,
};
use anyply_search::Report;

use crate::entry::Playable;
use crate::first_use::Learner;
use crate::format::{Details, GameTree, RecordFormat, SavedGame};
use crate::info::VariantInfo;
use crate::inputs::Learning;
use crate::state::{
    LoadedGame, LoadedGames, MoveId, Position, Shape, State, StateFormat, TwoSidedPosition,
};
use crate::two_sided::WithRoster;
use crate::variant::Variant;
use crate::{Payoffs, Seat, Turn, Viewer};

#[derive(Clone)]
pub(crate) struct Typed<G: Playable> {
    variant: Arc<Variant<G>>,
    record: Record<G>,
    /// Listed when they are first needed.
    legal: OnceLock<Vec<G::Move>>,
}

impl<G: Playable> Typed<G> {
    pub fn state(variant: &Arc<Variant<G>>, record: Record<G>) -> State {
        State::new(Self::boxed(variant, record))
    }

    fn boxed(variant: &Arc<Variant<G>>, record: Record<G>) -> Box<dyn Position> {
        Box::new(Typed { variant: variant.clone(), record, legal: OnceLock::new() })
    }

    fn legal(&self) -> &[G::Move] {
        self.legal.get_or_init(|| self.game().legal_moves())
    }

    fn own(&self, mv: MoveId) -> G::Move {
        self.legal()[mv.0]
    }

    /// The ids of a line of moves from here, up to the first that is not legal.
    fn ids(&self, moves: &[G::Move]) -> Vec<MoveId> {
        match moves {
            [only] => Vec::from_iter(id_among(self.legal(), *only)),
            _ => ids_from(self.game(), moves),
        }
    }

    fn ids_of_read(&self, moves: &[G::Move]) -> Result<Vec<MoveId>, InputError> {
        all_ids(self.ids(moves), moves.len())
    }

    fn own_format(&self) -> &dyn RecordFormat<G> {
        self.variant.entry.parts.format.as_deref().expect("a state is a format only if it has one")
    }
}

fn all_ids(ids: Vec<MoveId>, moves: usize) -> Result<Vec<MoveId>, InputError> {
    let unlisted = || InputError::new("the game read a move that it does not list as legal");
    Some(ids).filter(|ids| ids.len() == moves).ok_or_else(unlisted)
}

fn id_among<M: Eq>(legal: &[M], mv: M) -> Option<MoveId> {
    legal.iter().position(|other| *other == mv).map(MoveId)
}

fn ids_from<G: Playable>(start: &G, moves: &[G::Move]) -> Vec<MoveId> {
    let (mut game, mut ids) = (start.clone(), Vec::new());
    for &mv in moves {
        let Some(id) = id_among(&game.legal_moves(), mv) else { break };
        ids.push(id);
        game.apply(mv);
    }
    ids
}

impl<G: Playable> WithRoster for Typed<G> {
    type Game = G;

    fn game(&self) -> &G {
        self.record.position()
    }

    fn roster(&self) -> &anyply_arena::Roster<G> {
        &self.variant.roster
    }
}

impl<G: Playable> Position for Typed<G> {
    fn variant(&self) -> &VariantInfo {
        &self.variant.info
    }

    fn new_game(&self) -> Box<dyn Position> {
        Self::boxed(&self.variant, Record::new(self.variant.start.clone()))
    }

    fn name_in_files(&self) -> &str {
        &self.variant.name_in_files
    }

    fn copy(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn rewound(&self, plies: usize) -> Box<dyn Position> {
        let moves = self.record.moves().iter().copied().take(plies);
        Self::boxed(&self.variant, Record::with_moves(self.record.start().clone(), moves))
    }

    fn plies(&self) -> usize {
        self.record.moves().len()
    }

    fn history(&self) -> Vec<MoveId> {
        ids_from(self.record.start(), self.record.moves())
    }

    fn turn(&self) -> Turn {
        let seat = self.game().turn().into();
        if self.game().is_chance() { Turn::Chance(seat) } else { Turn::Seat(seat) }
    }

    fn move_count(&self) -> usize {
        self.legal().len()
    }

    fn play(&mut self, mv: MoveId) {
        self.record.play(self.own(mv));
        self.legal.take();
    }

    fn key(&self) -> u64 {
        self.game().key()
    }

    fn weight(&self, roll: MoveId) -> u32 {
        self.game().weight(self.own(roll))
    }

    fn write_move(&self, mv: MoveId) -> String {
        self.game().write_move(self.own(mv))
    }

    fn picture(&self, _: Viewer) -> Picture {
        self.game().picture()
    }

    fn other_cells(&self, mv: MoveId) -> Vec<Cell> {
        self.game().other_cells(self.own(mv))
    }

    fn cells(&self, mv: MoveId) -> Vec<Cell> {
        self.game().cells(self.own(mv))
    }

    fn effect(&self, mv: MoveId, _: Viewer) -> Effect {
        self.game().effect(self.own(mv))
    }

    fn standing(&self, Seat(seat): Seat) -> Option<Standing> {
        self.game().standing(Side::BOTH[seat])
    }

    fn player_kinds(&self) -> Vec<&'static str> {
        self.roster().kinds()
    }

    fn player(
        &self,
        spec: &PlayerSpec,
        faces_person: bool,
    ) -> Result<Box<dyn Player<State>>, InputError> {
        let roster = self.roster();
        let player = if faces_person { roster.opponent(spec) } else { roster.player(spec) };
        Ok(Box::new(TypedPlayer(player?)))
    }

    fn payoffs(&self) -> Option<Payoffs> {
        self.outcome().map(Payoffs::from)
    }

    fn perft(&self, depth: u32) -> u64 {
        assert_has_system!();
        perft(&mut self.game().clone(), depth)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::TwoSided(self)
    }
}

impl<G: Playable> TwoSidedPosition for Typed<G> {
    fn random_start(&self, rng: &mut Rng) -> Option<Box<dyn Position>> {
        let draw = self.variant.entry.parts.random_start.as_ref()?;
        Some(Self::boxed(&self.variant, Record::new(draw(rng))))
    }

    fn without_history(&self) -> Box<dyn Position> {
        Self::boxed(&self.variant, Record::new(self.game().clone()))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game().outcome()
    }

    fn read_move(&self, text: &str) -> Result<MoveId, InputError> {
        Ok(self.ids_of_read(&[self.game().read_move(text)?])?[0])
    }

    fn read_moves(&self, text: &str) -> Result<Vec<MoveId>, InputError> {
        self.ids_of_read(&self.game().read_moves(text)?)
    }

    fn write_position(&self) -> Option<String> {
        self.game().write_position()
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<State, InputError> {
        Ok(Self::state(&self.variant, Record::new(self.game().read_position(text, warnings)?)))
    }

    fn read_record(
        &self,
        text: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<(State, Vec<MoveId>)>, InputError> {
        let Some((start, moves)) = self.game().read_record(text, warnings)? else {
            return Ok(None);
        };
        let ids = all_ids(ids_from(&start, &moves), moves.len())?;
        Ok(Some((Self::state(&self.variant, Record::new(start)), ids)))
    }

    fn ending(&self) -> Option<&'static str> {
        self.game().ending()
    }

    fn timeout_is_draw(&self) -> bool {
        self.game().timeout_is_draw()
    }

    fn remarks(&self) -> Vec<String> {
        self.game().remarks()
    }

    fn read_typed_move(&self, text: &str) -> Result<MoveId, InputError> {
        let Some(reader) = &self.variant.entry.parts.reader else { return self.read_move(text) };
        Ok(self.ids_of_read(&[reader.read_move(self.game(), text)?])?[0])
    }

    fn read_typed_moves(&self, text: &str) -> Option<Result<Vec<MoveId>, InputError>> {
        let moves = self.variant.entry.parts.reader.as_ref()?.read_moves(self.game(), text);
        Some(moves.and_then(|moves| self.ids_of_read(&moves)))
    }

    fn read_typed_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Option<Result<State, InputError>> {
        let game =
            self.variant.entry.parts.reader.as_ref()?.read_position(self.game(), text, warnings);
        Some(game.map(|game| Self::state(&self.variant, Record::new(game))))
    }

    fn winning_cells(&self) -> Vec<Cell> {
        self.game().winning_cells()
    }

    fn feature_set(&self) -> FeatureSet {
        self.variant.inputs.feature_set(self.game())
    }

    fn features(&self, add: &mut dyn FnMut(Side, usize)) {
        self.variant.inputs.features(self.game(), add);
    }

    fn phase(&self) -> u8 {
        self.variant.inputs.phase(self.game())
    }

    fn is_calm(&self, best: MoveId) -> bool {
        self.variant.inputs.is_calm(self.game(), self.own(best))
    }

    fn learning(&self) -> Result<Learning, InputError> {
        assert_has_system!();
        self.variant.learning()
    }

    fn learner_for(&self, spec: &PlayerSpec) -> Option<&Arc<Learner>> {
        if cfg!(target_os = "unknown") {
            return None;
        }
        self.variant.learner.as_ref().filter(|_| self.roster().awaits_weights(spec))
    }

    fn check(&self, positions: usize, time: Duration, seed: u64) -> Findings {
        assert_has_system!();
        let check = Check::new(self.game().clone()).positions(positions).time(time).seed(seed);
        self.variant.add_to(check).run()
    }

    fn format(&self) -> Option<&dyn StateFormat> {
        self.variant.entry.parts.format.as_ref().map(|_| self as &dyn StateFormat)
    }
}

impl<G: Playable> StateFormat for Typed<G> {
    fn extension(&self) -> &'static str {
        self.own_format().extension()
    }

    fn keeps_trees(&self) -> bool {
        self.own_format().keeps_trees()
    }

    fn move_number(&self) -> Option<u32> {
        self.own_format().move_number(self.game())
    }

    fn longest_opening(&self) -> Option<usize> {
        self.own_format().longest_opening()
    }

    fn write(&self, origin: &str, details: &Details, tree: Option<&GameTree>) -> String {
        let mut saved = SavedGame::new(self.record.clone(), details.clone());
        (saved.origin, saved.tree) = (origin.to_owned(), tree.cloned());
        self.own_format().write(&self.variant.info.name, &saved)
    }

    fn write_played(&self, game: &PlayedGame, clock: Option<TimeControl>) -> String {
        assert_has_system!();
        self.own_format().write_played(&self.variant.info.name, &self.record, game, clock)
    }

    fn read(&self, mut file: &[u8]) -> Result<LoadedGame, InputError> {
        let (Variant { info, start, .. }, mut warnings) = (&*self.variant, Vec::new());
        let saved = self.own_format().read(&info.name, start, &mut file, &mut warnings)?;
        Ok(LoadedGame { warnings, ..loaded(&self.variant, saved) })
    }

    fn recognises(&self, head: &[u8]) -> bool {
        self.own_format().recognises(&self.variant.info.name, &self.variant.start, head)
    }

    fn read_all(&self, file: Box<dyn Read + Send>) -> LoadedGames {
        let variant = self.variant.clone();
        let games = self.own_format().read_all(&variant.info.name, &variant.start, file);
        Box::new(games.map(move |saved| Ok(loaded(&variant, saved?))))
    }
}

fn loaded<G: Playable>(variant: &Arc<Variant<G>>, saved: SavedGame<G>) -> LoadedGame {
    let SavedGame { record, details, origin, tree, line, warnings } = saved;
    let state = Typed::state(variant, record).with_origin(&origin);
    LoadedGame { details, tree, ..LoadedGame::new(state, line, warnings) }
}

/// Hands a player of `G` the game inside a [`State`].
struct TypedPlayer<G>(Box<dyn Player<G>>);

impl<G: Playable> Player<State> for TypedPlayer<G> {
    fn choose(
        &mut self,
        record: &Record<State>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<MoveId>),
    ) -> Result<Report<MoveId>, PlayerError> {
        let state = record.position();
        let Some(typed) = (state.erased() as &dyn Any).downcast_ref::<Typed<G>>() else {
            return Err(PlayerError::Failed(format!("it does not play {}", state.name())));
        };
        let erased = |report: &Report<G::Move>| {
            let length = if request.is_brief { 1 } else { usize::MAX };
            report.with_moves(|moves| typed.ids(&moves[..moves.len().min(length)]))
        };
        let report = self.0.choose(&typed.record, request, &mut |so_far| {
            erased(so_far).iter().for_each(&mut *progress);
        })?;
        erased(&report).ok_or_else(|| PlayerError::IllegalMove(format!("{:?}", report.best)))
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn default_command(&self) -> Option<&'static str> {
        self.0.default_command()
    }
}
