//! Erases the type of an [`Entry`] of either kind.

use std::sync::Arc;

use anyply_arena::Record;
use anyply_game_core::{GeneralGame, InputError};
use anyply_general::GeneralWeights;
use anyply_network::Weights;

use crate::entry::{Entry, Playable};
use crate::general::{self, GeneralEntry};
use crate::info::VariantInfo;
use crate::registered::{Registered, WithFlag};
use crate::state::State;
use crate::typed::Typed;
use crate::variant::Variant;

type OpenEntry<G, P> = fn(Arc<Entry<G, P>>, VariantInfo) -> Result<State, InputError>;

impl<G: Playable> Entry<G> {
    /// Lets the name stand for `general` too, as `pig:players=4` does. That entry has this one's
    /// options and then some more, with [defaults](Entry::default_options) for all. It is played
    /// when any of its further options is not at its default. It takes this one's names and texts.
    ///
    /// # Panics
    ///
    /// When the game is added to a registry, if the options are not so.
    pub fn or_general<H: GeneralGame>(mut self, general: GeneralEntry<H>) -> Self {
        self.parts.general = Some(general.into());
        self
    }
}

impl<G: Playable> From<Entry<G>> for Registered {
    fn from(mut entry: Entry<G>) -> Self {
        let general = entry.parts.general.take();
        entry.info.options = entry.options.options();
        entry.finish_info();
        let two_sided = Registered::new(entry, |entry, info| {
            let variant = Arc::new(Variant::new(entry, info)?);
            Ok(Typed::state(&variant, Record::new(variant.start.clone())))
        });
        general.into_iter().fold(two_sided, Registered::or_general)
    }
}

impl<G: GeneralGame> From<GeneralEntry<G>> for Registered {
    fn from(mut entry: GeneralEntry<G>) -> Self {
        entry.info.options = entry.options.options();
        Registered::new(entry, general::new_game)
    }
}

impl Registered {
    fn new<G: 'static, P: 'static>(mut entry: Entry<G, P>, open: OpenEntry<G, P>) -> Self
    where
        Entry<G, P>: Into<Registered> + Send + Sync,
    {
        let mut flags = Vec::new();
        for (flag, replace) in std::mem::take(&mut entry.flags) {
            let with_flag = move |value: &str| replace(value).map(Into::into);
            flags.push((flag, Arc::new(with_flag) as Arc<WithFlag>));
        }
        let game_of = |file| Weights::game_of(file).or_else(|| GeneralWeights::game_of(file));
        let learned = entry.weights.iter().filter_map(|&file| Some((game_of(file)?, file)));
        let weights = learned.chain(entry.hosted_weights.iter().copied()).collect();
        entry.info.type_names = Vec::from_iter(std::any::type_name::<G>().split('<').next());
        let (info, entry) = (Arc::new(entry.info.clone()), Arc::new(entry));
        let open = Arc::new(move |info| open(entry.clone(), info));
        Registered { info, open, weights, flags, two_sided: None }
    }
}
