//! The rounds of one variant so far, in `FILE.unfinished/N.jsonl`: a header, and then a line for each.
//! Lines are only appended, and a damaged one costs only its round.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyply_io::files::{cannot_write, check_replaceable, write_atomically};
use anyply_io::lines::Lines;
use anyply_session::Error;
use serde::{Deserialize, Serialize};

use super::exact::Exact;
use super::round::{LEAST_NODES, MOST_NODES, Round};

pub const VERSION: u32 = 1;
pub const EXTENSION: &str = ".jsonl";

/// What is settled before the first round.
#[derive(Deserialize, Serialize)]
pub struct Header {
    #[serde(rename = "anyply_playtest")]
    pub version: u32,
    /// A hash of how the rules behave, and of what the engine has learned.
    pub subject: u64,
    /// Those of the strongest player.
    pub nodes: u64,
    pub exact: Exact,
}

#[derive(Deserialize, Serialize)]
pub struct Entry {
    /// All that had been spent on the variant when the round ended.
    pub seconds: f64,
    pub round: Round,
}

/// Without a path, it keeps nothing.
pub struct Journal(pub Option<PathBuf>);

impl Journal {
    /// What an earlier run has left. Games of another `subject` are dropped only if `forced`.
    pub fn read(&self, subject: u64, forced: bool) -> Result<(Option<Header>, Vec<Entry>), Error> {
        let Some(path) = self.0.as_ref().filter(|path| path.exists()) else {
            return Ok((None, Vec::new()));
        };
        let mut lines = Lines::open(path)?.map_while(Result::ok).map(|(_, line)| line);
        let header = lines.next().and_then(|line| serde_json::from_str::<Header>(&line).ok());
        let held = match header
            .filter(|it| it.version == VERSION && (LEAST_NODES..=MOST_NODES).contains(&it.nodes))
        {
            Some(header) if header.subject == subject => {
                let entries = lines.filter_map(|line| serde_json::from_str(&line).ok());
                return Ok((Some(header), entries.collect()));
            }
            Some(_) => "games by other rules, or by an engine that had learned otherwise",
            None => "no playtest that this program can resume",
        };
        check_replaceable(path, forced, || Err(held.to_owned()))?;
        Ok((None, Vec::new()))
    }

    /// Starts the file anew.
    pub fn begin(&self, header: &Header) -> io::Result<()> {
        let Some(path) = &self.0 else { return Ok(()) };
        write_atomically(path, |file| Ok(serde_json::to_writer(file, header)?))
    }

    pub fn add(&self, entry: &Entry) -> io::Result<()> {
        let Some(path) = &self.0 else { return Ok(()) };
        // The line break comes first, to end whatever a killed run has left.
        let line = format!("\n{}", serde_json::to_string(entry)?);
        let file = File::options().append(true).open(path);
        let written = file.and_then(|mut file| file.write_all(line.as_bytes()));
        written.map_err(|error| cannot_write(path, &error))
    }
}
