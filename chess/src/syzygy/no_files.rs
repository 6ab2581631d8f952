//! The file system of a platform that has none, such as a browser.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use shakmaty_syzygy::filesystem::{Filesystem, RandomAccessFile};

pub(super) struct NoFiles;

impl NoFiles {
    pub fn new() -> Self {
        NoFiles
    }
}

impl Filesystem for NoFiles {
    fn regular_file_size(&self, _: &Path) -> io::Result<u64> {
        Err(ErrorKind::Unsupported.into())
    }

    fn read_dir(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Err(ErrorKind::Unsupported.into())
    }

    fn open(&self, _: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        Err(ErrorKind::Unsupported.into())
    }
}
