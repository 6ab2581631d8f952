//! The container format of weights, training data and checkpoints.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyply_game_core::{FeatureSet, InputError, text};
use serde::Serialize;
use serde::de::DeserializeOwned;

const MAX_FILE_BYTES: u64 = 1 << 30;
/// The first line is no longer than this.
const MAX_SIGNATURE_BYTES: usize = 64;

/// A kind of file that belongs to one game's features.
///
/// It holds the line `anyply KIND VERSION`; the game, the feature set and the contents, in
/// [postcard](https://postcard.jamesmunns.com)'s encoding; and the CRC-32 of all that.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    kind: &'static str,
    version: u32,
}

impl Envelope {
    /// Files of `kind`, a single word, in their current `version`.
    pub const fn new(kind: &'static str, version: u32) -> Self {
        Envelope { kind, version }
    }

    /// The bytes of a file that holds `contents`.
    pub fn seal(self, set: &FeatureSet, contents: &impl Serialize) -> Vec<u8> {
        let signature = format!("anyply {} {}\n", self.kind, self.version).into_bytes();
        let all = (&set.game, &set.name, set.count, contents);
        let mut bytes = postcard::to_extend(&all, signature).expect("plain data can be encoded");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The contents of `bytes`, if they are undamaged, of this kind, and for `set`.
    pub fn open<T: DeserializeOwned>(
        self,
        set: &FeatureSet,
        bytes: &[u8],
    ) -> Result<T, InputError> {
        let start = self.check_signature(bytes)?;
        let damaged = || InputError::new("the file is truncated or damaged: its checksum is wrong");
        let (sealed, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        let body = sealed
            .get(start..)
            .filter(|_| crc32fast::hash(sealed) == u32::from_le_bytes(*checksum));
        let malformed = |error| InputError::new(format!("the file is malformed: {error}"));
        let ((game, name, count), contents): ((&str, &str, usize), _) =
            postcard::take_from_bytes(body.ok_or_else(damaged)?).map_err(malformed)?;
        if game != set.game {
            let cause = format!("the file is for {}, not {}", text::quote(game), set.game);
            return Err(InputError::new(cause));
        }
        Self::check_features(set, name, count)?;
        postcard::from_bytes(contents).map_err(malformed)
    }

    /// Like [`open`](Envelope::open), and then `check`, from a file that any error names.
    pub fn read<T: DeserializeOwned, U>(
        self,
        set: &FeatureSet,
        path: &Path,
        check: impl FnOnce(T) -> Result<U, InputError>,
    ) -> Result<U, InputError> {
        let contents = self.read_bytes(path).and_then(|bytes| self.open(set, &bytes));
        contents.and_then(check).map_err(|error| error.at(path.display()))
    }

    /// A file of another kind is refused before all of it is read.
    pub(crate) fn read_bytes(self, path: &Path) -> Result<Vec<u8>, InputError> {
        let failed = |error: std::io::Error| InputError::new(error.to_string());
        let (file, mut bytes) = (&File::open(path).map_err(failed)?, Vec::new());
        file.take(MAX_SIGNATURE_BYTES as u64).read_to_end(&mut bytes).map_err(failed)?;
        self.check_signature(&bytes)?;
        match file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(failed)? as u64 {
            MAX_FILE_BYTES => Err(InputError::new("the file is larger than 1 GiB")),
            _ => Ok(bytes),
        }
    }

    /// Refuses a file whose features, of this `name` and `count`, are not those of `set`.
    pub fn check_features(set: &FeatureSet, name: &str, count: usize) -> Result<(), InputError> {
        if (name, count) == (&set.name, set.count) {
            return Ok(());
        }
        let (theirs, ours) = (text::quote(name), text::quote(&set.name));
        Err(InputError::new(format!(
            "the file has the {count} features {theirs}, not the {} features {ours}",
            set.count
        )))
    }

    /// Whether `bytes` start as a file of this kind and version does.
    pub(crate) fn starts(self, bytes: &[u8]) -> bool {
        self.check_signature(bytes).is_ok()
    }

    /// The game that `bytes` name, if they start as they should.
    pub fn game_of(self, bytes: &[u8]) -> Option<&str> {
        postcard::from_bytes(&bytes[self.check_signature(bytes).ok()?..]).ok()
    }

    /// Whether the file at `path` can be read, and starts as one of this kind and version does.
    pub fn is_at(self, path: &Path) -> bool {
        self.starts(&read_start(path))
    }

    /// The kind and the game of the file at `path`, if it starts as an envelope of any version does.
    pub fn label_at(path: &Path) -> Option<(String, String)> {
        let start = read_start(path);
        let (line, rest) = start.split_at(start.iter().position(|&byte| byte == b'\n')? + 1);
        let (kind, _) = str::from_utf8(line).ok()?.strip_prefix("anyply ")?.split_once(' ')?;
        Some((kind.to_owned(), postcard::from_bytes(rest).ok()?))
    }

    /// Returns the length of the first line.
    fn check_signature(self, bytes: &[u8]) -> Result<usize, InputError> {
        let Envelope { kind, version } = self;
        let end =
            bytes.iter().take(MAX_SIGNATURE_BYTES).position(|&byte| byte == b'\n').unwrap_or(0);
        let line = String::from_utf8_lossy(&bytes[..end]);
        Err(InputError::new(match line.split(' ').collect::<Vec<_>>()[..] {
            ["anyply", other, _] if other != kind => {
                format!("this file holds {}, not {kind}", text::quote(other))
            }
            ["anyply", _, found] if found.parse() == Ok(version) => return Ok(end + 1),
            ["anyply", _, found] => {
                format!(
                    "the file is of version {}, which this program does not read here",
                    text::quote(found)
                )
            }
            _ => format!("this is not an anyply {kind} file"),
        }))
    }
}

/// Enough of a file to hold its first line and its game, or as much as can be read.
fn read_start(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    start
}
