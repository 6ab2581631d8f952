//! Atomic file writes, by `tempfile`, and file locks, by the standard library. What is added here is
//! what a command needs around them: links and pipes as outputs, and keeping the finished part.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, PersistError};

use crate::InputError;

/// The extensions by which other programs decide how to read a file.
const KNOWN_FORMATS: [&str; 23] = [
    "7z", "bmp", "bz2", "csv", "epd", "eps", "gif", "gz", "html", "jpeg", "jpg", "json", "jsonl",
    "pdf", "pgn", "png", "svg", "svgz", "tiff", "webp", "xz", "zip", "zst",
];

/// How the name of every temporary file starts.
const DRAFT_PREFIX: &str = ".tmp-anyply-";

/// Replaces the file at `path` with what `write` writes. If anything fails, or the program is
/// killed, the old file stays as it was. If `write` fails after a `flush`, what it had flushed is kept
/// with `.partial` added to the name.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("notes.txt");
/// anyply_io::files::write_atomically(&path, |file| writeln!(file, "all or nothing"))?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // The work is in a function that is compiled once, and not for each caller.
    let (path, mut write) = (path.as_ref(), Some(write));
    replace(path, &mut |file| write.take().map_or(Ok(()), |write| write(file)))
        .map_err(|error| cannot_write(path, &error))
}

type Writer<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

fn replace(path: &Path, write: Writer<'_>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A rename would replace a device or a pipe with a plain file.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&fs::File::create(path)?, &mut 0, write);
    }
    let (target, temp_file) = target_and_temp_file(path)?;
    if let Some(old) = old {
        temp_file.as_file().set_permissions(old.permissions())?;
    }
    let mut flushed = 0;
    if let Err(error) = fill(temp_file.as_file(), &mut flushed, write) {
        let names = (1..).map(|n| if n == 1 { "partial".into() } else { format!("partial{n}") });
        let mut names = names.map(|name| target.with_added_extension(name));
        let partial = names.find(|name| !name.exists()).unwrap_or_default();
        if flushed == 0
            || temp_file.as_file().set_len(flushed).is_err()
            || temp_file.persist_noclobber(&partial).is_err()
        {
            return Err(error);
        }
        let message = format!("{error}; what was finished is in {}", partial.display());
        return Err(io::Error::new(error.kind(), message));
    }
    temp_file.as_file().sync_all()?;
    publish(temp_file, &target)?;
    Ok(())
}

/// Fails now if [`write_atomically`] would fail to make `path`, so that no work is spent on a result
/// that cannot be kept. It leaves `path` as it is.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// assert!(anyply_io::files::check_writable(&folder.join("book.bin")).is_ok());
/// assert!(anyply_io::files::check_writable(&folder.join("missing/book.bin")).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn check_writable(path: &Path) -> io::Result<()> {
    let names_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let checked = match fs::metadata(path) {
        _ if names_folder => Err(io::Error::new(io::ErrorKind::IsADirectory, "it names a folder")),
        // Opening a pipe would wait for its reader, and closing it would end that reader's input.
        Ok(old) if !old.is_file() => Ok(()),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => target_and_temp_file(path).map(drop),
    };
    checked.map_err(|error| cannot_write(path, &error))
}

/// The rule for every output that holds work. A job may write to `path` if nothing is there, if the
/// user has `forced` it, or if the same kind of job wrote it for the same game. `is_own` judges
/// that, and its error says what `path` holds instead, such as `weights for hex:7`.
///
/// ```
/// use anyply_io::files::check_replaceable;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("my.params");
/// let is_own = || Err("no parameters".to_owned());
/// assert!(check_replaceable(&path, false, is_own).is_ok());
/// std::fs::write(&path, "my notes")?;
/// assert!(check_replaceable(&path, false, is_own).is_err());
/// assert!(check_replaceable(&path, true, is_own).is_ok());
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn check_replaceable(
    path: &Path,
    forced: bool,
    is_own: impl FnOnce() -> Result<(), String>,
) -> Result<(), InputError> {
    if forced || !holds_anything(path) {
        return Ok(());
    }
    is_own().map_err(|held| {
        let path = path.display();
        InputError::new(format!("{path} holds {held}; choose another name, or add --force"))
    })
}

/// Devices and pipes hold nothing, and neither do the hidden files that a desktop leaves in a folder.
fn holds_anything(path: &Path) -> bool {
    let is_shown = |entry: fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().any(is_shown),
        Err(_) => path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0),
    }
}

/// Refuses a file name whose extension is a well-known format that is not in `written`, a list of
/// lower-case extensions. Any other extension passes.
///
/// ```
/// use anyply_io::files::check_extension;
///
/// assert!(check_extension("board.SVG".as_ref(), &["svg"]).is_ok());
/// assert!(check_extension("board.old".as_ref(), &["svg"]).is_ok());
/// assert!(check_extension("board.jpg".as_ref(), &["svg"]).is_err());
/// ```
pub fn check_extension(path: &Path, written: &[&str]) -> Result<(), InputError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if written.contains(&&extension[..]) || !KNOWN_FORMATS.contains(&&extension[..]) {
        return Ok(());
    }
    let (path, endings) = (path.display(), written.join(" or ."));
    Err(InputError::new(format!("cannot write {path} as .{extension}; end its name in .{endings}")))
}

/// A new empty file in the system's temporary folder, which only this user can read, and which stays.
pub fn new_temporary(extension: &str) -> io::Result<PathBuf> {
    let suffix = format!(".{extension}");
    Ok(tempfile::Builder::new().prefix("anyply-").suffix(&suffix).tempfile()?.keep()?.1)
}

/// Makes `folder` and those above it, with an error that names it.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot make {}: {error}", folder.display()))
    })
}

/// Locks `file` for as long as it is open, and returns false if another program has locked it. On a
/// file system that has no locks, work goes on without one.
pub fn lock(file: &fs::File) -> bool {
    !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
}

/// The file that writing to `path` replaces, and a new one beside it.
fn target_and_temp_file(path: &Path) -> io::Result<(PathBuf, NamedTempFile)> {
    // A rename would replace a link, and not the file behind it.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let temp_file = draft_in(target.parent().unwrap_or(&target))?;
    Ok((target, temp_file))
}

/// A hidden temporary file with the usual permissions, which is removed unless it is published.
///
/// A killed program cannot remove its drafts, but it does lose its locks. So a draft is locked
/// while it is in use, and each new one clears `folder` of those that are not.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    remove_abandoned_drafts(folder);
    tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |name| {
        let file = fs::File::create_new(name)?;
        // Until it was locked, another writer could take it for abandoned. This error asks for
        // another name.
        if lock(&file) && name.exists() {
            Ok(file)
        } else {
            Err(io::ErrorKind::AlreadyExists.into())
        }
    })
}

/// Renames a draft to `path`, and returns it still open.
pub fn publish(draft: NamedTempFile, path: &Path) -> Result<fs::File, PersistError> {
    // On Windows, the lock would keep readers out.
    draft.persist(path).inspect(|file| _ = file.unlock())
}

fn remove_abandoned_drafts(folder: &Path) {
    let is_draft = |entry: &fs::DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for draft in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_draft) {
        if let Ok(file) = fs::File::open(draft.path())
            && file.try_lock_shared().is_ok()
        {
            _ = fs::remove_file(draft.path());
        }
    }
}

/// `error`, with the file that it is about.
pub fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

fn fill(file: &fs::File, flushed: &mut u64, write: Writer<'_>) -> io::Result<()> {
    let mut counted = CountingWriter { buffer: BufWriter::new(file), written: 0, flushed };
    write(&mut counted)?;
    counted.flush()
}

struct CountingWriter<'a> {
    buffer: BufWriter<&'a fs::File>,
    written: u64,
    flushed: &'a mut u64,
}

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes).inspect(|&length| self.written += length as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush().inspect(|()| *self.flushed = self.written)
    }
}
