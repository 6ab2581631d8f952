//! A [`State`] as a game.

use anyply_game_core::text::GameText;
use anyply_game_core::{
    Cell, FeatureSet, Features, Game, InputError, Moves, Notation, Outcome, Picture, Side, View,
};

use super::{MoveId, State};

impl Game for State {
    type Move = MoveId;
    type Undo = ();

    const HAS_CHANCE: bool = true;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        self.position.turn().side()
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
        self.position.outcome()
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
        self.position.read_move(text)
    }

    fn read_moves(&self, text: &str) -> Result<Vec<MoveId>, InputError> {
        self.position.read_moves(text)
    }

    fn write_position(&self) -> Option<String> {
        self.position.write_position()
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<Self, InputError> {
        Ok(self.position.read_position(text, warnings)?.with_origin(text))
    }

    fn read_record(
        &self,
        text: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<(Self, Vec<MoveId>)>, InputError> {
        let line = self.position.read_record(text, warnings)?;
        Ok(line.map(|(start, moves)| match start.key() == self.key() {
            true => (State { origin: self.origin.clone(), ..start }, moves),
            false => (start.with_origin(text.tag("FEN").unwrap_or_default()), moves),
        }))
    }

    fn ending(&self) -> Option<&'static str> {
        self.position.ending()
    }

    fn remarks(&self) -> Vec<String> {
        self.position.remarks()
    }
}

impl View for State {
    fn picture(&self) -> Picture {
        self.position.picture()
    }

    fn cells(&self, mv: MoveId) -> Vec<Cell> {
        self.position.cells(mv)
    }
}

impl Features for State {
    fn feature_set(&self) -> FeatureSet {
        self.position.feature_set()
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        self.position.features(&mut add);
    }

    fn phase(&self) -> u8 {
        self.position.phase()
    }

    fn is_calm(&self, best: MoveId) -> bool {
        self.position.is_calm(best)
    }
}
