//! Finds the program that `cmd` names.

use std::env;
use std::path::{Path, PathBuf};

use anyply_game_core::InputError;
use anyply_game_core::text::quote;

/// Debian puts game programs here, which is often not on the PATH.
const GAME_FOLDERS: [&str; 2] = ["/usr/games", "/usr/local/games"];

/// A program and its arguments.
#[derive(Clone, Debug)]
pub struct Program {
    /// The file to run.
    pub path: PathBuf,
    /// What follows its name.
    pub arguments: Vec<String>,
}

/// `command` is a path, which may hold spaces, or else a program followed by arguments.
pub fn locate_program(command: &str) -> Result<Program, InputError> {
    let name_ends = command.rmatch_indices(' ').map(|(at, _)| at);
    for end in std::iter::once(command.len()).chain(name_ends) {
        let (name, arguments) = command.split_at(end);
        if let Some(path) = candidates(name).into_iter().find(|path| is_program(path)) {
            let arguments = arguments.split_whitespace().map(String::from).collect();
            return Ok(Program { path, arguments });
        }
    }
    let advice = if Path::new(command).exists() {
        "it is not a file that may be run".to_owned()
    } else if command.contains(['/', '\\', ' ']) {
        "there is no such file".to_owned()
    } else {
        format!("it is not on the PATH or in {}. Give its path, or install it", GAME_FOLDERS[0])
    };
    Err(InputError::new(format!("cannot run {}: {advice}", quote(command))))
}

fn candidates(name: &str) -> Vec<PathBuf> {
    if let Some((rest, home)) = name.strip_prefix("~/").zip(env::home_dir()) {
        return vec![home.join(rest)];
    }
    if name.contains(std::path::is_separator) {
        return vec![name.into(), format!("{name}{}", env::consts::EXE_SUFFIX).into()];
    }
    let on_path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&on_path).chain(GAME_FOLDERS.map(PathBuf::from));
    let names = [name.to_owned(), name.to_lowercase() + env::consts::EXE_SUFFIX];
    folders.flat_map(|folder| names.clone().map(|name| folder.join(name))).collect()
}

fn is_program(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run =
        |file: &std::fs::Metadata| std::os::unix::fs::MetadataExt::mode(file) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_: &std::fs::Metadata| true;
    path.metadata().is_ok_and(|file| file.is_file() && may_run(&file))
}
