//! Keeps the number of open table files small. A set of five pieces has 290 files, each player has
//! its own set, and macOS lets a program open 256. Each file is verified when it is first read.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, Weak};

#[cfg(any(unix, windows))]
use shakmaty_syzygy::filesystem::OsFilesystem;
use shakmaty_syzygy::filesystem::{Filesystem, RandomAccessFile, ReadHint};

use super::checksum;
#[cfg(not(any(unix, windows)))]
use super::no_files::NoFiles as OsFilesystem;

/// The most that are open in the whole program.
const MAX_OPEN: usize = 96;

static POOL: Mutex<Pool> = Mutex::new(Pool { in_use: BTreeMap::new(), open: VecDeque::new() });

/// The system's files, shared among all sets of tables, and closed and opened again as needed.
#[derive(Clone, Debug, Default)]
pub(super) struct PooledFiles {
    /// While this is set, a read cannot wait for its file to be verified.
    pub is_timed: Arc<AtomicBool>,
}

struct Pool {
    in_use: BTreeMap<PathBuf, Weak<TableFile>>,
    /// The one that has been open longest is first.
    open: VecDeque<Weak<TableFile>>,
}

struct TableFile {
    path: PathBuf,
    handle: RwLock<Option<Box<dyn RandomAccessFile>>>,
    /// Whether its checksum matches, once that is known.
    is_sound: OnceLock<bool>,
    /// Whether a thread has been started to find out.
    is_queued: AtomicBool,
}

struct SharedFile(Arc<TableFile>);

struct VerifiedFile {
    file: SharedFile,
    is_timed: Arc<AtomicBool>,
}

fn pool() -> MutexGuard<'static, Pool> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Filesystem for PooledFiles {
    fn regular_file_size(&self, path: &Path) -> io::Result<u64> {
        OsFilesystem::new().regular_file_size(path)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        OsFilesystem::new().read_dir(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        let (file, is_timed) = (SharedFile::open(path)?, self.is_timed.clone());
        Ok(Box::new(VerifiedFile { file, is_timed }))
    }
}

/// Fails if the table at `path` does not have the checksum that it ends in. It is closed again, so
/// that a set of tables does not fill the pool before its first probe.
pub(super) fn verify(path: &Path) -> io::Result<()> {
    let is_sound = checksum::matches(&*OsFilesystem::new().open(path)?, path.metadata()?.len())?;
    is_sound.then_some(()).ok_or_else(damaged)
}

/// Runs `work`, which opens files outside the pool. If it fails, the pool may hold all that the
/// system allows, so it is tried again while the pool holds none.
pub(super) fn with_room<T>(work: impl Fn() -> io::Result<T>) -> io::Result<T> {
    work().or_else(|_| {
        let mut pool = pool();
        pool.close_down_to(0);
        work()
    })
}

fn damaged() -> io::Error {
    io::Error::other("it is damaged, since its checksum does not match")
}

impl SharedFile {
    fn open(path: &Path) -> io::Result<Self> {
        let (path, mut pool) = (std::path::absolute(path)?, pool());
        let known = pool.in_use.entry(path.clone()).or_default();
        let (handle, is_sound, is_queued) = Default::default();
        let new = || TableFile { path, handle, is_sound, is_queued };
        let file = known.upgrade().unwrap_or_else(|| Arc::new(new()));
        *known = Arc::downgrade(&file);
        Ok(SharedFile(file))
    }

    fn verify(&self) -> io::Result<()> {
        _ = self.0.is_sound.set(checksum::matches(self, self.0.path.metadata()?.len())?);
        Ok(())
    }

    /// Files are verified one at a time, to leave the search its cores and the disk.
    fn verify_in_background(&self) {
        static BUSY: Mutex<()> = Mutex::new(());
        if !self.0.is_queued.load(Relaxed) && !self.0.is_queued.swap(true, Relaxed) {
            let file = Arc::downgrade(&self.0);
            let verify = move || {
                let _turn = BUSY.lock();
                file.upgrade().map(|file| SharedFile(file).verify())
            };
            // Without a thread, the next search that is not timed verifies the file.
            _ = std::thread::Builder::new().spawn(verify);
        }
    }
}

impl RandomAccessFile for VerifiedFile {
    fn read_at(&self, buffer: &mut [u8], offset: u64, hint: ReadHint) -> io::Result<usize> {
        let is_sound = &self.file.0.is_sound;
        match is_sound.get() {
            None if self.is_timed.load(Relaxed) => self.file.verify_in_background(),
            None => self.file.verify()?,
            Some(_) => {}
        }
        if is_sound.get() == Some(&false) {
            return Err(damaged());
        }
        self.file.read_at(buffer, offset, hint)
    }
}

impl RandomAccessFile for SharedFile {
    fn read_at(&self, buffer: &mut [u8], offset: u64, hint: ReadHint) -> io::Result<usize> {
        loop {
            if let Some(handle) = &*self.0.handle.read().unwrap_or_else(PoisonError::into_inner) {
                return handle.read_at(buffer, offset, hint);
            }
            pool().open(&self.0)?;
        }
    }
}

impl Pool {
    fn open(&mut self, file: &Arc<TableFile>) -> io::Result<()> {
        self.open.retain(|other| other.strong_count() > 0);
        if self.open.iter().any(|other| other.as_ptr() == Arc::as_ptr(file)) {
            return Ok(());
        }
        self.close_down_to(MAX_OPEN - 1);
        let open = || OsFilesystem::new().open(&file.path);
        // The system may allow fewer than we hold.
        let handle = open().or_else(|_| {
            self.close_down_to(0);
            open()
        })?;
        file.set_handle(Some(handle));
        self.open.push_back(Arc::downgrade(file));
        Ok(())
    }

    fn close_down_to(&mut self, count: usize) {
        let oldest = self.open.drain(..self.open.len().saturating_sub(count));
        oldest.filter_map(|file| file.upgrade()).for_each(|file| file.set_handle(None));
    }
}

impl TableFile {
    fn set_handle(&self, handle: Option<Box<dyn RandomAccessFile>>) {
        *self.handle.write().unwrap_or_else(PoisonError::into_inner) = handle;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_files_are_read_than_are_ever_open() {
        let folder = tempfile::tempdir().unwrap();
        let make = |number: u8| {
            let path = folder.path().join(number.to_string());
            std::fs::write(&path, [0, number]).unwrap();
            SharedFile::open(&path).unwrap()
        };
        let files: Vec<_> = (0..=u8::MAX).map(make).collect();
        let read_all = || {
            for (number, file) in (0..=u8::MAX).zip(&files) {
                assert_eq!(file.read_u8_at(1, ReadHint::Data).unwrap(), number);
            }
        };
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(read_all))));
        let pool = pool();
        let in_use = pool.in_use.values().filter_map(Weak::upgrade);
        assert_eq!(in_use.filter(|file| file.handle.read().unwrap().is_some()).count(), MAX_OPEN);
    }
}
