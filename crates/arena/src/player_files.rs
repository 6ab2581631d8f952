//! The files that decide how a player plays, so that saved work is not mixed with another player's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyply_game_core::text::quote;
use anyply_game_core::{InputError, stable_key};

use crate::{Keys, PlayerSpec, locate_program};

/// A file is hashed this much at a time. Match folders hold the result, so it never changes.
const CHUNK_BYTES: u64 = 1 << 20;

#[derive(Clone, Default)]
pub(crate) struct PlayerFiles {
    /// Its program, evaluator, book and parameters, each with its stamp when this was made.
    own: Vec<(PathBuf, Stamp)>,
    /// What its program is given: a script, a network, its settings.
    given: Vec<PathBuf>,
    has_program: bool,
    /// Its folders of tables, which are too large to hash.
    folders: Vec<PathBuf>,
}

/// A file's length and modification time, which cost less to compare than its contents.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

impl PlayerFiles {
    pub fn of(spec: &PlayerSpec, default_command: Option<&str>) -> Self {
        let command = spec.get("cmd").or(default_command);
        let program = command.and_then(|command| locate_program(command).ok());
        let arguments = program.as_ref().map_or(&[][..], |program| &program.arguments);
        let settings = flags_and_values(arguments).chain(Keys::new(spec).options());
        // A program writes its log, and plays no differently for it.
        let given = settings.filter(|(name, value)| !is_log(name, value)).map(|(_, value)| value);
        let given = given.map(PathBuf::from).filter(|path| path.is_file()).collect();
        let keyed = ["eval", "book", "params"]
            .into_iter()
            .filter_map(|key| spec.get(key).map(PathBuf::from));
        let has_program = program.is_some();
        let own = program.map(|program| program.path).into_iter().chain(keyed);
        let own = own.filter(|path| path.is_file()).map(|path| (path.clone(), stamp(&path)));
        let lists = spec.path_lists().filter(|(key, list)| !is_log(key, list));
        let paths = lists.flat_map(|(_, list)| list.split(';')).flat_map(std::env::split_paths);
        let folders = paths.filter(|path| path.is_dir()).collect();
        PlayerFiles { own: own.collect(), given, has_program, folders }
    }

    /// A hash of the contents of the program and of each file that it is given. The program goes by
    /// the name `cmd`, since the same one may be found in another folder of the PATH.
    pub fn program_keys(&self) -> BTreeMap<String, String> {
        let program = self.own.first().filter(|_| self.has_program);
        let program = program.map(|(path, _)| ("cmd".to_owned(), path));
        let given = self.given.iter().map(|path| (path.display().to_string(), path));
        // An executable program need not be readable.
        let keyed = |(name, path): (_, &PathBuf)| {
            Some((name, File::open(path).and_then(content_key).ok()?))
        };
        program.into_iter().chain(given).filter_map(keyed).collect()
    }

    /// A hash of the names and lengths of the files in each of its folders.
    pub fn folder_keys(&self) -> impl Iterator<Item = (String, String)> {
        self.folders.iter().filter_map(|folder| {
            let line = |file: fs::DirEntry| {
                Some(format!("{} {}\n", file.file_name().display(), stamp(&file.path())?.0))
            };
            let lines = BTreeSet::from_iter(fs::read_dir(folder).ok()?.flatten().filter_map(line));
            let key = stable_key(String::from_iter(lines));
            Some((format!("{}/", folder.display()), format!("{key:016x}")))
        })
    }

    /// Refuses files that no longer have their stamps.
    pub fn check_unchanged(&self) -> Result<(), InputError> {
        let changed = self.own.iter().find(|(path, earlier)| stamp(path) != *earlier);
        let Some((path, _)) = changed else { return Ok(()) };
        let path = quote(&path.to_string_lossy());
        Err(InputError::new(format!("{path} has changed since the match began")))
    }
}

impl PlayerSpec {
    /// The [`identity`](PlayerSpec::identity), which also differs once an outside program, or a
    /// file that it is given, has changed.
    pub fn identity_with_program(&self) -> String {
        let keys = PlayerFiles::of(self, None).program_keys();
        keys.iter().fold(self.identity(), |all, (name, key)| format!("{all} ({name} {key})"))
    }
}

/// Each argument with the flag that it belongs to, if any: `--net=FILE`, `--net FILE` or `FILE`.
fn flags_and_values(arguments: &[String]) -> impl Iterator<Item = (&str, &str)> {
    let flags = arguments.iter().map(|word| word.as_str());
    let flags =
        flags.map(|word| if word.starts_with('-') && !word.contains('=') { word } else { "" });
    let before = std::iter::once("").chain(flags);
    before.zip(arguments).map(|(flag, word)| word.split_once('=').unwrap_or((flag, &word[..])))
}

fn is_log(setting: &str, value: &str) -> bool {
    let setting = setting.to_lowercase();
    let mut words = setting.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.starts_with("log") || word.ends_with("log") || word.ends_with("logfile"))
        || value.to_lowercase().ends_with(".log")
}

pub(crate) fn content_key(mut file: impl Read) -> io::Result<String> {
    let mut key = 0u64;
    loop {
        let mut chunk = key.to_le_bytes().to_vec();
        if (&mut file).take(CHUNK_BYTES).read_to_end(&mut chunk)? == 0 {
            return Ok(format!("{key:016x}"));
        }
        key = stable_key(chunk);
    }
}
