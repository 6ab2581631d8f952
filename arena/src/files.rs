use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Replaces the file at `path` with what `write` writes. If anything fails, or the program is
/// killed, the old file stays as it was.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("notes.txt");
/// anyply_arena::write_atomically(&path, |file| writeln!(file, "all or nothing"))?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = path.as_ref();
    let replace = || {
        let old = fs::metadata(path).ok();
        // A rename would put a plain file in the place of a device or a pipe.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fill(&fs::File::create(path)?, write);
        }
        // It would replace a link too, and not the file behind it.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file(), write)?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    replace().map_err(|error| cannot_write(path, error))
}

/// `error`, with the file that it is about.
pub(crate) fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

fn fill(file: &fs::File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffer = BufWriter::new(file);
    write(&mut buffer)?;
    buffer.flush()
}
