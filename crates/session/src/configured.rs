use std::sync::Arc;

use anyply_arena::{Player, PlayerSpec, Roster};
use anyply_game_core::conformance::Check;
use anyply_game_core::{AnyEvaluator, InputError, Rng, text};
use anyply_learn::selfplay::new_actor;
use anyply_network::board::Tracker;

use crate::any_game::AnyGame;
use crate::any_player::AnyPlayer;
use crate::inputs::{Inputs, PictureInputs};
use crate::learned::with_learned;
use crate::outside::with_outside_players;
use crate::setup::{BenchPlan, Learning, RandomStart, Setup};
use crate::{Entry, Playable};

/// A game with its options, as `NAME:OPTIONS` chose it.
pub(crate) struct ConfiguredGame<G: Playable> {
    pub entry: Arc<Entry<G>>,
    /// The name and the options, in canonical form.
    pub name: String,
    /// The start of a new game.
    pub start: G,
    /// The entry's players, which can read weights for these options.
    pub roster: Roster<G>,
    /// The name by which files of weights and data know it.
    name_in_files: String,
    picture: Arc<PictureInputs<G>>,
    inputs: Arc<dyn Inputs<G>>,
}

impl<G: Playable> ConfiguredGame<G> {
    pub fn new(entry: Arc<Entry<G>>, name: String, options: &[usize]) -> Result<Self, InputError> {
        let start = entry.start(options)?;
        let name_in_files = entry.name_in_files(&start, options);
        let picture = Arc::new(PictureInputs::new(&name_in_files, &start));
        let inputs = entry.own_inputs.clone().unwrap_or_else(|| picture.clone());
        let roster = inputs.clone().read_weights(entry.roster.clone(), &start);
        let roster = with_learned(roster, &name_in_files, &start, &entry.weights);
        let can_start_programs = cfg!(not(target_os = "unknown"));
        let roster =
            if can_start_programs { with_outside_players(roster, &name, &start) } else { roster };
        Ok(ConfiguredGame { entry, name, start, roster, name_in_files, picture, inputs })
    }

    /// Makes `check` cover all that the game has besides its rules.
    pub fn add_to(&self, check: Check<G>) -> Check<G> {
        let picture = Some(self.picture.clone()).filter(|_| !self.entry.has_slow_rules);
        let encoder =
            move || Some(AnyEvaluator::new(Tracker::new(picture.as_ref()?.board().ok()?)));
        self.roster.add_to(self.inputs.add_to(check.notation().view().encoder(encoder)))
    }

    /// The generator of random starts, if the game has one and no options were given.
    pub fn random_start(&self) -> Option<&RandomStart<G>> {
        self.entry.random_start.as_ref().filter(|_| !self.has_options())
    }

    fn has_options(&self) -> bool {
        self.name != self.entry.info.name
    }

    /// The position that `position` describes, or the start if it is blank.
    pub fn read(&self, position: &str, warnings: &mut Vec<String>) -> Result<G, InputError> {
        match text::trim(position) {
            "" => Ok(self.start.clone()),
            _ => self.entry.reader.read_position(&self.start, position, warnings),
        }
    }

    pub fn setup(self: &Arc<Self>, position: &G) -> Setup {
        let (entry, game, learned) = (&self.entry, self.clone(), self.clone());
        let erased = |game: &G| AnyGame::new(game.clone(), Some(self.inputs.clone()));
        let player = move |spec: &PlayerSpec| -> Result<Box<dyn Player<AnyGame>>, InputError> {
            Ok(Box::new(AnyPlayer(game.roster.player(spec)?)))
        };
        let random_start = self.random_start().cloned().map(|draw| -> RandomStart<AnyGame> {
            Arc::new(move |rng: &mut Rng| AnyGame::new(draw(rng), None))
        });
        Setup {
            name: self.name.clone(),
            start: erased(&self.start),
            position: erased(position),
            bench: if self.has_options() { BenchPlan::default() } else { entry.bench.clone() },
            players: Arc::new(player),
            random_start,
            match_format: entry.match_format.clone(),
            read_games: entry.read_games.clone(),
            learning: Box::new(move || learned.learning()),
        }
    }

    fn learning(&self) -> Result<Learning, InputError> {
        let (picture, start) = (self.picture.clone(), self.start.clone());
        Ok(Learning {
            name_in_files: self.name_in_files.clone(),
            trainer: self.inputs.trainer(&self.start)?,
            has_own_features: self.entry.own_inputs.is_some(),
            board: Box::new(move || picture.board()),
            actors: Arc::new(move |patterns| new_actor(&start, patterns)),
        })
    }
}
