use std::any::Any;
use std::io::Read;

use anyply_arena::{PlayerSpec, Record};
use anyply_game_core::{InputError, Outcome, Picture, Rng, Side};

use super::thinker::Seated;
use super::{NamedMove, Session, Thinker, Turn, sealed};
use crate::entry::Chosen;
use crate::saved::PlainFormat;
use crate::{Details, Playable, RecordFormat, SavedGame};

/// The [`Session`] of a game of type `G`.
#[derive(Clone)]
pub(crate) struct Sitting<G: Playable> {
    chosen: Chosen<G>,
    record: Record<G>,
    history: Vec<NamedMove>,
    /// The text of the record's start, for a game that cannot write positions.
    origin: String,
}

impl<G: Playable> Sitting<G> {
    pub fn new(chosen: Chosen<G>) -> Self {
        let record = Record::new(chosen.start.clone());
        Sitting { chosen, record, history: Vec::new(), origin: String::new() }
    }

    /// `session` with its type again, if it is of this game.
    pub fn behind(session: &dyn Session) -> Option<&Self> {
        (session as &dyn Any).downcast_ref()
    }

    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    pub fn game(&self) -> &G {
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
        }
    }

    fn with_format<T>(&self, work: impl FnOnce(&dyn RecordFormat<G>) -> T) -> T {
        match &self.chosen.entry.format {
            Some(format) => work(&**format),
            None => work(&PlainFormat(self.chosen.clone())),
        }
    }

    fn push(&mut self, mv: G::Move) {
        self.history.push(self.named(mv));
        self.record.play(mv);
    }
}

impl<G: Playable> sealed::Sealed for Sitting<G> {}

impl<G: Playable> Session for Sitting<G> {
    fn name(&self) -> &str {
        &self.chosen.name
    }

    fn side_name(&self, side: Side) -> &'static str {
        G::side_name(side)
    }

    fn has_dice(&self) -> bool {
        G::HAS_CHANCE
    }

    fn turns_round(&self) -> bool {
        self.chosen.entry.turns_round
    }

    fn turn(&self) -> Turn {
        let side = self.game().turn();
        if self.game().is_chance() { Turn::Chance(side) } else { Turn::Side(side) }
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
        self.restart(self.chosen.read(position, &mut warnings)?, position);
        Ok(warnings)
    }

    fn deal(&mut self, rng: &mut Rng) {
        let Chosen { entry, start, .. } = &self.chosen;
        let draw = entry.random_start.as_ref().filter(|_| !self.chosen.has_options());
        self.restart(draw.map_or_else(|| start.clone(), |draw| draw(rng)), "");
    }

    fn play(&mut self, mv: &str) -> Result<(), InputError> {
        self.push(self.game().read_move(mv)?);
        Ok(())
    }

    fn play_typed(&mut self, text: &str) -> Result<(), InputError> {
        self.push(self.chosen.entry.reader.read_move(self.game(), text)?);
        Ok(())
    }

    fn play_all(&mut self, moves: &str) -> Result<(), InputError> {
        let moves = self.chosen.entry.reader.read_moves(self.game(), moves)?;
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
        self.chosen.roster.kinds()
    }

    fn player(&self, spec: &PlayerSpec) -> Result<Box<dyn Thinker>, InputError> {
        Ok(Box::new(Seated(self.chosen.roster.player(spec)?)))
    }

    fn opponent(&self, spec: &PlayerSpec) -> Result<Box<dyn Thinker>, InputError> {
        Ok(Box::new(Seated(self.chosen.roster.opponent(spec)?)))
    }

    fn file_extension(&self) -> &'static str {
        self.with_format(|format| format.extension())
    }

    fn save(&self, details: &Details) -> String {
        let mut saved = SavedGame::new(self.record.clone(), details.clone());
        saved.origin.clone_from(&self.origin);
        self.with_format(|format| format.write(&self.chosen.name, &saved))
    }

    fn load(
        &mut self,
        saved: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<Details, InputError> {
        let Chosen { name, start, .. } = &self.chosen;
        let saved = self.with_format(|format| format.read(name, start, saved, warnings))?;
        self.restart(saved.record.start().clone(), &saved.origin);
        saved.record.moves().iter().for_each(|&mv| self.push(mv));
        Ok(saved.details)
    }
}
