//! The folder that a site is written to, and the record of which files in it are the site's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyply_game_core::InputError;
use anyply_io::files::{check_replaceable, make_folder, write_atomically};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const RECORD: &str = "anyply-site.json";

/// Each file's path within the site, and its contents.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Where the site of a program goes.
pub struct Folder<'a> {
    pub path: &'a Path,
    /// The name of the site's npm package.
    pub package: &'a str,
    pub program: &'a str,
    pub is_forced: bool,
}

#[derive(Deserialize, Serialize)]
struct Record {
    package: String,
    program: String,
    /// Paths with their CRC-32, so that a file that the user has changed is the user's.
    files: BTreeSet<(String, u32)>,
}

impl Folder<'_> {
    /// Fails unless the folder is empty, or is this program's site with no other file at `names`.
    pub fn check<'a>(&self, mut names: impl Iterator<Item = &'a str>) -> Result<(), InputError> {
        check_replaceable(self.path, self.is_forced, || {
            let record = self.record().ok_or("files that are no site of anyply's")?;
            if (&record.package[..], &record.program[..]) != (self.package, self.program) {
                return Err(format!("the site of {}, from {}", record.program, record.package));
            }
            let is_own = |name| self.stamp(name).is_some_and(|file| record.files.contains(&file));
            names.find(|name| self.has(name) && !is_own(name)).map_or(Ok(()), |name| {
                Err(format!("a file {name} that `site` did not write, or that has been changed"))
            })
        })
    }

    pub fn write(&self, files: &Files) -> Result<(), InputError> {
        self.check(files.keys().map(String::as_str))?;
        // The record comes first and keeps the old files, so that an interrupted run can be repeated.
        let old = self.record().into_iter().flat_map(|record| record.files);
        let old = old.filter(|file| self.stamp(&file.0).as_ref() == Some(file));
        let new = files.iter().map(|(name, bytes)| (name.clone(), crc32fast::hash(bytes)));
        let (package, program) = (self.package.to_owned(), self.program.to_owned());
        let record =
            serde_json::json!(Record { package, program, files: old.chain(new).collect() });
        self.put(RECORD, record.to_string().as_bytes())?;
        files.iter().try_for_each(|(name, bytes)| self.put(name, bytes))
    }

    fn put(&self, name: &str, bytes: &[u8]) -> Result<(), InputError> {
        let path = self.path.join(name);
        let made = path.parent().map_or(Ok(()), make_folder);
        let written = made.and_then(|()| write_atomically(&path, |file| file.write_all(bytes)));
        written.map_err(|error| InputError::new(error.to_string()))
    }

    fn record(&self) -> Option<Record> {
        if self.has(RECORD) { self.read_json(RECORD) } else { self.record_of_release_0_1() }
    }

    /// That release kept no record, but its sites list their files in two places.
    fn record_of_release_0_1(&self) -> Option<Record> {
        let manifest: Value = self.read_json("engine/package.json")?;
        let mut names: Vec<String> = self.read_json("offline.json")?;
        let hosted = fs::read_to_string(self.path.join("engine/files.js")).ok()?;
        let hosted = hosted.split('"').filter_map(|text| text.strip_prefix("./"));
        let unlisted = ["README.md", "index.d.ts", "package.json"];
        names.extend(hosted.chain(unlisted).map(|name| format!("engine/{name}")));
        names.push("offline.json".to_owned());
        let package = manifest["name"].as_str()?;
        Some(Record {
            package: package.to_owned(),
            program: if package == self.package { self.program } else { package }.to_owned(),
            files: names.iter().filter_map(|name| self.stamp(name)).collect(),
        })
    }

    fn has(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok()
    }

    fn stamp(&self, name: &str) -> Option<(String, u32)> {
        Some((name.to_owned(), crc32fast::hash(&fs::read(self.path.join(name)).ok()?)))
    }

    fn read_json<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.path.join(name)).ok()?).ok()
    }
}
