//! Finds and loads the table files one by one, so that a bad one does not affect the rest.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyply_game_core::text;
use shakmaty_syzygy::{Syzygy as _, TableType};

use super::Tablebases;
use super::handles::{PooledFiles, verify, with_room};

pub(super) const WDL: &str = shakmaty::Chess::TBW.ext;
pub(super) const DTZ: &str = shakmaty::Chess::TBZ.ext;
/// The order in which a table's name lists each side's pieces.
const PIECE_ORDER: &str = "KQRBNP";
/// Tables of up to this many pieces, 4 MB in all, are verified as they are found, so that a timed
/// search can trust them too.
const MAX_SMALL_PIECES: usize = 4;
/// A warning names no more missing files than this.
const MAX_NAMED: usize = 8;

pub(super) struct Found {
    pub tables: Tablebases,
    pub filesystem: PooledFiles,
    /// The names of the files in use, such as `KQvK.rtbw`.
    pub names: BTreeSet<String>,
    pub faults: Vec<String>,
    /// The names of the files that `faults` already mentions.
    refused: BTreeSet<String>,
}

pub(super) fn load(paths: &str) -> Found {
    let (names, refused) = Default::default();
    let filesystem = PooledFiles::default();
    let tables = Tablebases::with_filesystem(Arc::new(filesystem.clone()));
    let mut found = Found { tables, filesystem, names, faults: Vec::new(), refused };
    let paths = text::trim(paths);
    // A name that exists is taken whole, whatever characters it has.
    let is_whole = Path::new(paths).exists();
    let is_separator = |c| !is_whole && (c == ';' || (c == ':' && !cfg!(windows)));
    let paths = paths.split(is_separator).map(text::trim);
    for path in paths.filter(|path| !path.is_empty() && *path != "<empty>") {
        match with_room(|| table_files(Path::new(path))) {
            Ok(files) if files.is_empty() => {
                found.faults.push(format!("{path} holds no Syzygy tables (.{WDL}, .{DTZ})"));
            }
            Ok(files) => files.iter().for_each(|file| found.add(file)),
            Err(error) => found.faults.push(format!("cannot read {path}: {error}")),
        }
    }
    found
}

impl Found {
    fn add(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_small = name.matches(|c| PIECE_ORDER.contains(c)).count() <= MAX_SMALL_PIECES;
        let check =
            || check_magic(path).and_then(|()| if is_small { verify(path) } else { Ok(()) });
        let added = with_room(check).and_then(|()| self.tables.add_file(path));
        let cause = match added {
            Ok(()) => {
                self.names.insert(name);
                return;
            }
            Err(error) => match error.kind() {
                io::ErrorKind::InvalidInput => "it is not named like KQvKR.rtbw".to_owned(),
                io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => {
                    "it is cut short or damaged".to_owned()
                }
                _ => error.to_string(),
            },
        };
        self.faults.push(format!("cannot use {}: {cause}", path.display()));
        self.refused.insert(name);
    }

    /// A warning about the tables that the others lead to, or that are half of a pair, and are absent.
    pub fn gaps(&self) -> Option<String> {
        let materials = self.names.iter().filter_map(|name| name.split('.').next());
        let needed =
            materials.flat_map(|material| successors(material).chain([material.to_owned()]));
        let needed = needed.flat_map(|material| [WDL, DTZ].map(|ext| format!("{material}.{ext}")));
        let is_absent = |name: &String| {
            let known = |name: &String| self.names.contains(name) || self.refused.contains(name);
            !name.starts_with("KvK.") && !known(name)
        };
        let missing: BTreeSet<String> = needed.filter(is_absent).collect();
        let named: Vec<&str> = missing.iter().take(MAX_NAMED).map(String::as_str).collect();
        let more = match missing.len() - named.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        (!named.is_empty()).then(|| format!("the Syzygy tables lack {}{more}", named.join(", ")))
    }
}

fn table_type(path: &Path) -> Option<TableType> {
    let types = [shakmaty::Chess::TBW, shakmaty::Chess::TBZ];
    types.into_iter().find(|kind| path.extension().is_some_and(|ext| ext == kind.ext))
}

fn table_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = if fs::metadata(path)?.is_dir() {
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?
    } else {
        vec![path.to_owned()]
    };
    // macOS leaves a hidden `._NAME` beside each file that it copies.
    let is_hidden =
        |file: &Path| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    files.retain(|file| table_type(file).is_some() && !is_hidden(file));
    files.sort();
    Ok(files)
}

fn check_magic(path: &Path) -> io::Result<()> {
    let mut magic = [0; 4];
    if path.is_file() {
        File::open(path)?.read_exact(&mut magic)?;
    }
    match table_type(path) {
        Some(kind) if kind.magic == magic => Ok(()),
        _ => Err(io::Error::other("it is not a Syzygy table")),
    }
}

/// The materials that one capture or one promotion leads to from `material`, such as `KPvK`.
fn successors(material: &str) -> impl Iterator<Item = String> {
    let pieces = material.char_indices().filter(|&(_, piece)| piece != 'K' && piece != 'v');
    pieces.flat_map(move |(index, piece)| {
        let replacements: &[&str] = if piece == 'P' { &["", "Q", "R", "B", "N"] } else { &[""] };
        let replace =
            move |new| standard_name(&[&material[..index], new, &material[index + 1..]].concat());
        replacements.iter().copied().map(replace)
    })
}

/// A table's name has the side with more pieces first, or else the one with the better pieces.
fn standard_name(material: &str) -> String {
    let ranks = |side: &str| {
        let mut ranks: Vec<usize> =
            side.chars().filter_map(|piece| PIECE_ORDER.find(piece)).collect();
        ranks.sort_unstable();
        ranks
    };
    let mut sides: Vec<Vec<usize>> = material.split('v').map(ranks).collect();
    sides.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
    let name = |side: &Vec<usize>| side.iter().map(|&rank| &PIECE_ORDER[rank..=rank]).collect();
    sides.iter().map(name).collect::<Vec<String>>().join("v")
}
