use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Replaces the file at `path` with what `write` writes. If anything fails, or the program is
/// killed, the old file stays as it was. If `write` fails after a `flush`, what it had flushed is kept
/// with `.partial` added to the name.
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
            return fill(&fs::File::create(path)?, &mut 0, write);
        }
        // It would replace a link too, and not the file behind it.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let mut flushed = 0;
        if let Err(error) = fill(draft.as_file(), &mut flushed, write) {
            let names =
                (1..).map(|n| if n == 1 { "partial".into() } else { format!("partial{n}") });
            let mut names = names.map(|name| target.with_added_extension(name));
            let partial = names.find(|name| !name.exists()).unwrap_or_default();
            if flushed == 0
                || draft.as_file().set_len(flushed).is_err()
                || draft.persist_noclobber(&partial).is_err()
            {
                return Err(error);
            }
            return Err(io::Error::new(
                error.kind(),
                format!("{error}; what was finished is in {}", partial.display()),
            ));
        }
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

fn fill(
    file: &fs::File,
    flushed: &mut u64,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut counted = Counted { buffer: BufWriter::new(file), written: 0, flushed };
    write(&mut counted)?;
    counted.flush()
}

struct Counted<'a> {
    buffer: BufWriter<&'a fs::File>,
    written: u64,
    flushed: &'a mut u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes).inspect(|&length| self.written += length as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush().inspect(|()| *self.flushed = self.written)
    }
}
