//! A [`State`] as a game. That lets records and readers hold a general game too, in which seat 0
//! then stands against the rest. No search is run on it.

use anyply_game_core::text::{self, GameText};
use anyply_game_core::{
    Cell, FeatureSet, Features, Game, InputError, Moves, Notation, Outcome, Picture, Side, View,
};

use super::{MoveId, State, TwoSidedPosition};
use crate::{Seat, Viewer};

impl Game for State {
    type Move = MoveId;
    type Undo = ();

    const HAS_CHANCE: bool = true;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        if self.position.turn().seat() == Seat(0) { Side::First } else { Side::Second }
    }

    fn moves(&self, out: &mut Moves<MoveId>) {
        out.extend((0..self.position.move_count()).map(MoveId));
    }

    fn apply(&mut self, mv: MoveId) {
        self.play_move(mv);
    }

    fn undo(&mut self, _: MoveId, (): ()) {
        self.rewind(self.plies() - 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        State::outcome(self)
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn is_chance(&self) -> bool {
        self.position.turn().is_chance()
    }

    fn weight(&self, roll: MoveId) -> u32 {
        self.position.weight(roll)
    }
}

impl Notation for State {
    fn write_move(&self, mv: MoveId) -> String {
        self.position.write_move(mv)
    }

    fn read_move(&self, text: &str) -> Result<MoveId, InputError> {
        self.sided().map_or_else(|| text::find_move(self, text), |it| it.read_move(text))
    }

    fn read_moves(&self, text: &str) -> Result<Vec<MoveId>, InputError> {
        self.sided().map_or_else(|| text::find_moves(self, text), |it| it.read_moves(text))
    }

    fn write_position(&self) -> Option<String> {
        self.sided()?.write_position()
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<Self, InputError> {
        match self.sided() {
            Some(position) => Ok(position.read_position(text, warnings)?.with_origin(text)),
            None => Ok(text::position_after(self, &self.read_moves(text)?)),
        }
    }

    fn read_record(
        &self,
        text: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<(Self, Vec<MoveId>)>, InputError> {
        let Some(position) = self.sided() else { return Ok(None) };
        let line = position.read_record(text, warnings)?;
        Ok(line.map(|(start, moves)| match start.key() == self.key() {
            true => (State { origin: self.origin.clone(), ..start }, moves),
            false => (start.with_origin(text.tag("FEN").unwrap_or_default()), moves),
        }))
    }

    fn ending(&self) -> Option<&'static str> {
        self.sided()?.ending()
    }

    fn timeout_is_draw(&self) -> bool {
        self.sided().is_some_and(|game| game.timeout_is_draw())
    }

    fn remarks(&self) -> Vec<String> {
        self.sided().map_or(Vec::new(), |it| it.remarks())
    }
}

impl View for State {
    fn picture(&self) -> Picture {
        self.position.picture(Viewer::Public)
    }

    fn cells(&self, mv: MoveId) -> Vec<Cell> {
        self.position.cells(mv)
    }
}

/// Training asks for `learning` first, which a general game does not have.
impl Features for State {
    fn feature_set(&self) -> FeatureSet {
        self.with_features().feature_set()
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        self.with_features().features(&mut add);
    }

    fn phase(&self) -> u8 {
        self.with_features().phase()
    }

    fn is_calm(&self, best: MoveId) -> bool {
        self.with_features().is_calm(best)
    }
}

impl State {
    fn with_features(&self) -> &dyn TwoSidedPosition {
        self.sided().expect("only a game of two sides has features")
    }
}
