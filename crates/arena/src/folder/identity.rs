//! All that must be the same for games to belong to one match, but for the build.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Keys by name.
pub(crate) type NamedKeys = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Identity {
    /// The number of seats, in a game for payoffs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<usize>,
    #[serde(default)]
    pub settings: Value,
    /// For each player, a hash of each file of its outside program, and of the listing of each of
    /// its folders. Version 0.1.0 has none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub programs: BTreeMap<String, NamedKeys>,
    /// What the host has added. Versions up to 0.1.1 did not record it.
    pub depends_on: Option<NamedKeys>,
}

impl Identity {
    /// The first thing that differs from `old`, in words.
    pub fn change_from(&self, old: &Identity) -> Option<String> {
        let change = self.changed_setting(old).or_else(|| self.changed_file(old));
        let seats = || (self.seats != old.seats).then(|| "the seats have changed".to_owned());
        change.or_else(|| self.changed_dependency(old)).or_else(seats)
    }

    fn changed_setting(&self, old: &Identity) -> Option<String> {
        let mut settings = self.settings.as_object()?.iter();
        let (name, value) = settings.find(|(name, value)| old.settings[name] != **value)?;
        Some(format!("{} was {}, and is now {value}", name.replace('_', " "), old.settings[name]))
    }

    /// A file that `old` lacks was not there when the match began, so the program has written it.
    fn changed_file(&self, old: &Identity) -> Option<String> {
        old.programs.iter().find_map(|(player, files)| {
            let now = |name| self.programs.get(player)?.get(name);
            let (name, _) = files.iter().find(|&(name, key)| now(name) != Some(key))?;
            let file = match name.strip_suffix('/') {
                Some(folder) => format!("folder {folder}"),
                None if name == "cmd" => "program".to_owned(),
                None => format!("file {name}"),
            };
            Some(format!("the {file} of {player} has changed"))
        })
    }

    fn changed_dependency(&self, old: &Identity) -> Option<String> {
        let (now, then) = self.depends_on.as_ref().zip(old.depends_on.as_ref())?;
        let name = now.keys().chain(then.keys()).find(|&name| now.get(name) != then.get(name))?;
        Some(format!("{name} has changed"))
    }
}
