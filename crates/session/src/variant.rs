//! A game with its options, in its own type.

use std::sync::Arc;

use anyply_arena::Roster;
use anyply_game_core::conformance::Check;
use anyply_game_core::{AnyEvaluator, InputError};
use anyply_learn::selfplay::{move_tree, new_actor};
use anyply_network::board::{Board, Tracker};

use crate::entry::{Entry, Playable};
use crate::first_use::{Learner, with_learner};
use crate::info::VariantInfo;
use crate::inputs::{Inputs, Learning, PictureInputs};
use crate::learned::with_learned;

pub(crate) struct Variant<G: Playable> {
    pub entry: Arc<Entry<G>>,
    pub info: VariantInfo,
    /// The start of a new game.
    pub start: G,
    /// The entry's players, which can read weights for these options.
    pub roster: Roster<G>,
    pub inputs: Arc<dyn Inputs<G>>,
    /// The name by which files of weights and data know it.
    pub name_in_files: String,
    pub learner: Option<Arc<Learner>>,
    picture: Arc<PictureInputs<G>>,
}

impl<G: Playable> Variant<G> {
    pub fn new(entry: Arc<Entry<G>>, info: VariantInfo) -> Result<Self, InputError> {
        let start = entry.start(&info.options)?;
        let name_in_files = entry.name_in_files(&start, &info.options);
        let picture = Arc::new(PictureInputs::new(&name_in_files, &start));
        let inputs = entry.parts.own_inputs.clone().unwrap_or_else(|| picture.clone());
        let roster = inputs.clone().read_weights(entry.parts.roster.clone(), &start);
        // A static site also hosts what was learned as it was built, so any game may have a file.
        let may_be_hosted = cfg!(target_os = "unknown") && !entry.is_trained;
        let shipped = if may_be_hosted { &[&[][..]] } else { &entry.weights[..] };
        let roster = with_learned(roster, &name_in_files, &start, shipped);
        let roster =
            if info.game.has_slow_rules { roster.slow_from(start.clone()) } else { roster };
        let (roster, learner) = match entry.is_trained {
            true => (roster, None),
            false => with_learner(roster, &start, info.game.has_slow_rules),
        };
        Ok(Variant { entry, info, start, roster, name_in_files, learner, picture, inputs })
    }

    /// Makes `check` cover all that the game has besides its rules.
    pub fn add_to(&self, check: Check<G>) -> Check<G> {
        // With slow rules, the survey of the board would take longer than the check may.
        let picture = Some(self.picture.clone()).filter(|_| !self.info.game.has_slow_rules);
        let encoder =
            move || Some(AnyEvaluator::new(Tracker::new(picture.as_ref()?.board().ok()?)));
        self.roster.add_to(self.inputs.add_to(check.notation().view().encoder(encoder)))
    }

    pub fn learning(&self) -> Result<Learning, InputError> {
        let (picture, start, roster) =
            (self.picture.clone(), self.start.clone(), self.roster.clone());
        let (own_start, own_roster) = (start.clone(), roster.clone());
        Ok(Learning {
            name_in_files: self.name_in_files.clone(),
            trainer: self.inputs.trainer(&self.start)?,
            has_own_features: self.entry.parts.own_inputs.is_some(),
            board: Box::new(move || picture.board()),
            survey: Box::new(move |is_late| {
                Board::survey_all(&own_start, own_roster.inputs(), is_late)
            }),
            actors: Arc::new(move |patterns| {
                new_actor(&start, patterns, &roster.inputs(), Some(move_tree))
            }),
        })
    }
}
