//! A game of a registry, with its type erased.

use std::sync::Arc;

use anyply_game_core::InputError;

use crate::info::{GameInfo, VariantInfo};
use crate::options::GameOption;
use crate::state::State;

pub(crate) type Open = dyn Fn(VariantInfo) -> Result<State, InputError> + Send + Sync;
pub(crate) type WithFlag = dyn Fn(&str) -> Result<Registered, InputError> + Send + Sync;

/// A flag that a game adds to every command: see [`Entry::flag`](crate::Entry::flag).
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Its name, without the dashes before it.
    pub name: &'static str,
    /// What the help calls its value.
    pub value_name: &'static str,
    /// Its line in the help.
    pub help: &'static str,
}

/// An [`Entry`](crate::Entry) of either kind, with its type erased.
#[derive(Clone)]
pub struct Registered {
    pub(crate) info: Arc<GameInfo>,
    pub(crate) open: Arc<Open>,
    /// Each file, with the name of the game that it is for.
    pub(crate) weights: Vec<(&'static str, &'static [u8])>,
    pub(crate) flags: Vec<(Flag, Arc<WithFlag>)>,
    /// If the name stands for a general game too: the game of two sides alone.
    pub(crate) two_sided: Option<Arc<Registered>>,
}

/// The game of a state, without options.
impl From<State> for Registered {
    fn from(state: State) -> Self {
        let info = Arc::new(GameInfo { options: Vec::new(), ..state.info().clone() });
        let open = Arc::new(move |_: VariantInfo| Ok(state.new_game()));
        Registered { info, open, weights: Vec::new(), flags: Vec::new(), two_sided: None }
    }
}

impl Registered {
    /// See [`Entry::or_general`](crate::Entry::or_general).
    pub(crate) fn or_general(self, general: Registered) -> Registered {
        let (shared, mut info) = (self.info.options.len(), GameInfo::clone(&self.info));
        let further = general.info.options.iter().skip(shared).cloned();
        info.options.extend(further.map(|option| GameOption { is_optional: true, ..option }));
        info.type_names.extend(&general.info.type_names);
        assert!(
            info.option_names() == general.info.option_names()
                && info.options.len() > shared
                && info.options.iter().all(|option| option.default.is_some()),
            "{}: the general entry needs this one's options and more, with defaults for all",
            info.name
        );
        let GameInfo { name, title, rules, aliases, about, options, .. } = info.clone();
        let own = GameInfo::clone(&general.info);
        let general_info =
            Arc::new(GameInfo { name, title, rules, aliases, about, options, ..own });
        let (two_sided, weights) = (self.clone(), [&self.weights[..], &general.weights].concat());
        let open = move |variant: VariantInfo| {
            let mut further = variant.options.iter().zip(&variant.game.options).skip(shared);
            if further.any(|(&value, option)| Some(value) != option.default) {
                return (general.open)(VariantInfo { game: general_info.clone(), ..variant });
            }
            let options = variant.options.into_iter().take(shared).collect();
            (two_sided.open)(VariantInfo { game: two_sided.info.clone(), options, ..variant })
        };
        let (info, flags) = (Arc::new(info), self.flags.clone());
        Registered { info, open: Arc::new(open), weights, flags, two_sided: Some(Arc::new(self)) }
    }

    pub(crate) fn open(&self, options: Vec<usize>) -> Result<State, InputError> {
        let (game, name) = (self.info.clone(), self.info.name_with(&options));
        (self.open)(VariantInfo { game, name: name.clone(), options })
            .map_err(|error| error.at(name))
    }
}
