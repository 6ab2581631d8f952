//! A type-erased game, so that matches and self-play are compiled only once. Searches never see it:
//! each player is given the concrete game.

use std::any::Any;
use std::sync::Arc;

use anyply_arena::Record;
use anyply_game_core::{
    Cell, FeatureSet, Features, Game, InputError, Moves, Notation, Outcome, Picture, Side, View,
};

use crate::Playable;
use crate::inputs::Inputs;

/// A position of any game, with the moves that led to it. A move is an index into the legal moves.
pub struct AnyGame(Box<dyn Position>);

/// `None` where nothing is learned from the position.
pub(crate) type MaybeInputs<G> = Option<Arc<dyn Inputs<G>>>;

impl AnyGame {
    pub(crate) fn new<G: Playable>(game: G, inputs: MaybeInputs<G>) -> Self {
        AnyGame(Box::new(Typed { legal: game.legal_moves(), record: Record::new(game), inputs }))
    }

    /// Converts `moves`, played from `start`, to the moves of an `AnyGame`.
    pub(crate) fn move_indices<G: Game>(
        start: &G,
        moves: &[G::Move],
    ) -> Result<Vec<usize>, InputError> {
        let (mut game, mut move_indices) = (start.clone(), Vec::new());
        for &mv in moves {
            move_indices.push(index_of(&game.legal_moves(), mv).ok_or_else(illegal)?);
            game.apply(mv);
        }
        Ok(move_indices)
    }

    /// The concrete game's record since this `AnyGame` was made, and its current legal moves.
    ///
    /// # Panics
    /// If this is a game of another type.
    pub(crate) fn typed<G: Playable>(&self) -> (&Record<G>, &[G::Move]) {
        let typed = self.downcast();
        (&typed.record, &typed.legal)
    }

    pub(crate) fn inputs<G: Game>(&self) -> MaybeInputs<G> {
        self.downcast().inputs.clone()
    }

    fn downcast<G: Game>(&self) -> &Typed<G> {
        let typed = (&*self.0 as &dyn Any).downcast_ref();
        typed.expect("a game is given only to its own players and formats")
    }
}

pub(crate) fn index_of<M: Eq>(legal: &[M], mv: M) -> Option<usize> {
    legal.iter().position(|other| *other == mv)
}

fn illegal() -> InputError {
    InputError::new("the game read a move that it does not list as legal")
}

trait Position: Any + Send + Sync {
    fn copy(&self) -> AnyGame;
    fn turn(&self) -> Side;
    fn move_count(&self) -> usize;
    fn apply(&mut self, mv: usize);
    fn undo(&mut self);
    fn outcome(&self) -> Option<Outcome>;
    fn key(&self) -> u64;
    fn is_chance(&self) -> bool;
    fn weight(&self, roll: usize) -> u32;
    fn write_move(&self, mv: usize) -> String;
    fn read_move(&self, text: &str) -> Result<usize, InputError>;
    fn read_moves(&self, text: &str) -> Result<Vec<usize>, InputError>;
    fn write_position(&self) -> Option<String>;
    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<AnyGame, InputError>;
    fn ending(&self) -> Option<&'static str>;
    fn picture(&self) -> Picture;
    fn cells(&self, mv: usize) -> Vec<Cell>;
    fn feature_set(&self) -> FeatureSet;
    fn features(&self, add: &mut dyn FnMut(Side, usize));
    fn phase(&self) -> u8;
    fn is_calm(&self, best: usize) -> bool;
}

#[derive(Clone)]
struct Typed<G: Game> {
    record: Record<G>,
    legal: Vec<G::Move>,
    inputs: MaybeInputs<G>,
}

impl<G: Game> Typed<G> {
    fn game(&self) -> &G {
        self.record.position()
    }
}

impl<G: Playable> Position for Typed<G> {
    fn copy(&self) -> AnyGame {
        AnyGame(Box::new(self.clone()))
    }

    fn turn(&self) -> Side {
        self.game().turn()
    }

    fn move_count(&self) -> usize {
        self.legal.len()
    }

    fn apply(&mut self, mv: usize) {
        self.record.play(self.legal[mv]);
        self.legal = self.game().legal_moves();
    }

    fn undo(&mut self) {
        self.record.undo();
        self.legal = self.game().legal_moves();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game().outcome()
    }

    fn key(&self) -> u64 {
        self.game().key()
    }

    fn is_chance(&self) -> bool {
        self.game().is_chance()
    }

    fn weight(&self, roll: usize) -> u32 {
        self.game().weight(self.legal[roll])
    }

    fn write_move(&self, mv: usize) -> String {
        self.game().write_move(self.legal[mv])
    }

    fn read_move(&self, text: &str) -> Result<usize, InputError> {
        index_of(&self.legal, self.game().read_move(text)?).ok_or_else(illegal)
    }

    fn read_moves(&self, text: &str) -> Result<Vec<usize>, InputError> {
        AnyGame::move_indices(self.game(), &self.game().read_moves(text)?)
    }

    fn write_position(&self) -> Option<String> {
        self.game().write_position()
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<AnyGame, InputError> {
        Ok(AnyGame::new(self.game().read_position(text, warnings)?, self.inputs.clone()))
    }

    fn ending(&self) -> Option<&'static str> {
        self.game().ending()
    }

    fn picture(&self) -> Picture {
        self.game().picture()
    }

    fn cells(&self, mv: usize) -> Vec<Cell> {
        self.game().cells(self.legal[mv])
    }

    fn feature_set(&self) -> FeatureSet {
        let none = || FeatureSet::new("", "", 0);
        self.inputs.as_ref().map_or_else(none, |inputs| inputs.feature_set(self.game()))
    }

    fn features(&self, add: &mut dyn FnMut(Side, usize)) {
        if let Some(inputs) = &self.inputs {
            inputs.features(self.game(), add);
        }
    }

    fn phase(&self) -> u8 {
        self.inputs.as_ref().map_or(0, |inputs| inputs.phase(self.game()))
    }

    fn is_calm(&self, best: usize) -> bool {
        self.inputs.as_ref().is_none_or(|inputs| inputs.is_calm(self.game(), self.legal[best]))
    }
}

impl Clone for AnyGame {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}

impl Game for AnyGame {
    type Move = usize;
    type Undo = ();

    const HAS_CHANCE: bool = true;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self, out: &mut Moves<usize>) {
        out.extend(0..self.0.move_count());
    }

    fn apply(&mut self, mv: usize) {
        self.0.apply(mv);
    }

    fn undo(&mut self, _: usize, (): ()) {
        self.0.undo();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn is_chance(&self) -> bool {
        self.0.is_chance()
    }

    fn weight(&self, roll: usize) -> u32 {
        self.0.weight(roll)
    }
}

impl Notation for AnyGame {
    fn write_move(&self, mv: usize) -> String {
        self.0.write_move(mv)
    }

    fn read_move(&self, text: &str) -> Result<usize, InputError> {
        self.0.read_move(text)
    }

    fn read_moves(&self, text: &str) -> Result<Vec<usize>, InputError> {
        self.0.read_moves(text)
    }

    fn write_position(&self) -> Option<String> {
        self.0.write_position()
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<Self, InputError> {
        self.0.read_position(text, warnings)
    }

    fn ending(&self) -> Option<&'static str> {
        self.0.ending()
    }
}

impl View for AnyGame {
    fn picture(&self) -> Picture {
        self.0.picture()
    }

    fn cells(&self, mv: usize) -> Vec<Cell> {
        self.0.cells(mv)
    }
}

impl Features for AnyGame {
    fn feature_set(&self) -> FeatureSet {
        self.0.feature_set()
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        self.0.features(&mut add);
    }

    fn phase(&self) -> u8 {
        self.0.phase()
    }

    fn is_calm(&self, best: usize) -> bool {
        self.0.is_calm(best)
    }
}
