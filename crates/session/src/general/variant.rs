//! A general game with its options, in its own type.

use std::sync::{Arc, OnceLock};

use anyply_game_core::{GeneralGame, InputError, MAX_SEATS};
use anyply_general::{GeneralProfile, GeneralWeights, Learned, Shared};

use super::entry::{GeneralEntry, seat_names};
use crate::first_use::{Learner, general_learner};
use crate::info::VariantInfo;

pub(crate) struct GeneralVariant<G: GeneralGame> {
    pub entry: Arc<GeneralEntry<G>>,
    pub info: VariantInfo,
    /// The start of a new game.
    pub start: G,
    /// The name by which files of weights and strategies know it.
    pub name_in_files: String,
    shared: OnceLock<Arc<Shared>>,
    learner: OnceLock<Option<Arc<Learner>>>,
}

impl<G: GeneralGame> GeneralVariant<G> {
    pub fn new(entry: Arc<GeneralEntry<G>>, mut info: VariantInfo) -> Result<Self, InputError> {
        let start = entry.start(&info.options)?;
        let seats = start.seats();
        if !(1..=MAX_SEATS).contains(&seats) {
            return Err(InputError::new(format!("a game has 1 to {MAX_SEATS} seats, not {seats}")));
        }
        Arc::make_mut(&mut info.game).seat_names = seat_names(&start);
        let name_in_files = info.game.name_with(&info.game.or_defaults(&info.options));
        let (shared, learner) = Default::default();
        let variant = GeneralVariant { entry, info, start, name_in_files, shared, learner };
        if let Some(file) = variant.shipped_weights() {
            let weights = GeneralWeights::open(file, &variant.name_in_files, variant.profile());
            variant
                .shared()
                .offer(Learned::Weights(weights.map_err(|it| it.at("its weights"))?.into()));
        }
        Ok(variant)
    }

    fn shipped_weights(&self) -> Option<&'static [u8]> {
        let is_own = |file: &&[u8]| GeneralWeights::game_of(file) == Some(&self.name_in_files);
        self.entry.weights.iter().copied().find(is_own)
    }

    /// A static site hosts what ships with the game, or what was learned as the site was built.
    #[cfg(target_os = "unknown")]
    pub fn offer_hosted_file(&self) -> Result<(), InputError> {
        if let Some(file) = anyply_io::hosted::weights(&self.name_in_files)? {
            self.shared().offer(Learned::from_bytes(file, &self.name_in_files)?);
        }
        Ok(())
    }

    /// There is none for a game that ships with weights.
    pub fn learner(&self) -> Option<&Arc<Learner>> {
        let new = || general_learner(&self.start, self.shared(), self.info.game.has_slow_rules);
        self.learner.get_or_init(|| self.shipped_weights().is_none().then(new)?).as_ref()
    }

    /// What the game's engines share. The game is sampled when this is first needed.
    pub fn shared(&self) -> &Arc<Shared> {
        self.shared.get_or_init(|| Arc::new(Shared::new(&self.start)))
    }

    pub fn profile(&self) -> &GeneralProfile {
        self.shared().profile()
    }
}
