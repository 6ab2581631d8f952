//! The folder that keeps what `engine` has learned. Nothing here fails: at worst it misses.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use anyply_game_core::stable_key;
use anyply_io::files::{lock, make_folder, write_atomically};
use etcetera::BaseStrategy;

/// A file is this line, a checksum of the rest, and the rest.
const FIRST_LINE: &[u8] = b"anyply learned 1\n";
const EXTENSION: &str = "learned";
/// That of an empty file, which is locked while its game is being learned.
const CLAIM_EXTENSION: &str = "learning";
const KEY_DIGITS: usize = 16;
const MOST_BYTES: u64 = 200 << 20;
/// The least that a file takes of a disk.
const BLOCK_BYTES: u64 = 4096;

pub(super) struct Cache {
    pub folder: PathBuf,
    pub most_bytes: u64,
}

/// Tells other processes that a game is being learned, until it is dropped.
pub(super) struct Claim(Option<(PathBuf, File)>);

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.iter().for_each(|(path, _)| _ = fs::remove_file(path));
    }
}

impl Cache {
    /// `None` if the user has no home folder.
    pub fn of_user() -> Option<Self> {
        let named = std::env::var_os("ANYPLY_CACHE").filter(|name| !name.is_empty());
        let usual = || etcetera::base_strategy::choose_native_strategy().ok();
        let folder = named.map(PathBuf::from).or_else(|| Some(usual()?.cache_dir().join("anyply")));
        Some(Cache { folder: folder?, most_bytes: MOST_BYTES })
    }

    pub fn path(&self, key: u64) -> PathBuf {
        self.folder.join(format!("{key:0KEY_DIGITS$x}.{EXTENSION}"))
    }

    /// What was written under `key`, if it is whole. It then counts as recently used.
    pub fn read(&self, key: u64) -> Option<Vec<u8>> {
        let path = self.path(key);
        fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() <= self.most_bytes)?;
        let file = fs::read(&path).ok()?;
        let (checksum, contents) = file.strip_prefix(FIRST_LINE)?.split_first_chunk()?;
        _ = File::options()
            .write(true)
            .open(path)
            .and_then(|it| it.set_modified(SystemTime::now()));
        (u64::from_le_bytes(*checksum) == stable_key(contents)).then(|| contents.to_vec())
    }

    /// Whether the key of some file `fits`.
    pub fn has_key(&self, fits: impl Fn(u64) -> bool) -> bool {
        let mut entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.any(|entry| entry.file_name().to_str().and_then(key_in_name).is_some_and(&fits))
    }

    /// Also drops the least recently used files that no longer fit.
    pub fn write(&self, key: u64, contents: &[u8]) -> io::Result<()> {
        make_folder(&self.folder)?;
        let parts = [FIRST_LINE, &stable_key(contents).to_le_bytes(), contents];
        write_atomically(self.path(key), |file| file.write_all(&parts.concat()))?;
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let own =
            entries.filter(|entry| entry.file_name().to_str().and_then(key_in_name).is_some());
        let mut files = Vec::from_iter(own.flat_map(|it| it.metadata().map(|about| (about, it))));
        files.sort_by_key(|(about, _)| Reverse(about.modified().ok()));
        let mut total = 0;
        for (about, file) in files {
            total += about.len().max(BLOCK_BYTES);
            if total > self.most_bytes {
                _ = fs::remove_file(file.path());
            }
        }
        Ok(())
    }

    /// `None` while another process has the claim. A folder that cannot be written gives it to all.
    pub fn claim(&self, key: u64) -> Option<Claim> {
        let path = self.path(key).with_extension(CLAIM_EXTENSION);
        let open = |()| File::options().append(true).create(true).open(&path);
        let Ok(file) = make_folder(&self.folder).and_then(open) else { return Some(Claim(None)) };
        lock(&file).then(|| Claim(Some((path, file))))
    }
}

/// `None` for a file that is not ours.
fn key_in_name(name: &str) -> Option<u64> {
    let (key, extension) = name.split_once('.')?;
    let is_own = key.len() == KEY_DIGITS && [EXTENSION, CLAIM_EXTENSION].contains(&extension);
    u64::from_str_radix(key, 16).ok().filter(|_| is_own)
}
