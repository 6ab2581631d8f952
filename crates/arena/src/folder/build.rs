//! Tells one build of this program from another, by a hash of the file that holds its code.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use crate::player_files::content_key;

static LIBRARY: OnceLock<io::Result<File>> = OnceLock::new();

/// Opens the library at once, since a rebuild may put another in its place before the first match.
pub(crate) fn set_library(path: &Path) {
    LIBRARY.get_or_init(|| File::open(path));
}

/// This build's key. Code that cannot be read gets a random one, which passes for no other build.
pub(super) fn key() -> &'static str {
    static KEY: OnceLock<String> = OnceLock::new();
    KEY.get_or_init(|| {
        let key = match LIBRARY.get() {
            Some(library) => library.as_ref().ok().and_then(|file| content_key(file).ok()),
            None => open_executable().and_then(content_key).ok(),
        };
        key.unwrap_or_else(|| format!("{:016x}", anyply_io::fresh_seed()))
    })
}

fn open_executable() -> io::Result<File> {
    // This name opens the file that is running, even after a rebuild has replaced it.
    if cfg!(target_os = "linux") {
        File::open("/proc/self/exe")
    } else {
        File::open(std::env::current_exe()?)
    }
}
