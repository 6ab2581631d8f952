//! A folder of files for one test, in which the program runs.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;

use crate::{Run, command, finish};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A folder with one file.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Folder::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// Spaces separate the arguments in `line`, except between backticks.
    pub fn command(&self, line: impl AsRef<str>) -> Command {
        let mut program = command(&[]);
        for (index, part) in line.as_ref().split('`').enumerate() {
            if index % 2 == 1 {
                program.arg(part)
            } else {
                program.args(part.split_whitespace())
            };
        }
        program.current_dir(&self.0);
        program
    }

    pub fn run(&self, line: impl AsRef<str>) -> Run {
        self.typing(line, "")
    }

    pub fn typing(&self, line: impl AsRef<str>, input: impl Into<Vec<u8>>) -> Run {
        finish(self.command(line).write_stdin(input))
    }

    /// The objects that a successful run with `--json` prints.
    pub fn objects(&self, line: impl AsRef<str>) -> Vec<Value> {
        self.run(format!("{} --json", line.as_ref())).succeeded().objects()
    }

    /// Likewise, where it must print just one.
    pub fn object(&self, line: impl AsRef<str>) -> Value {
        let [object] = self.objects(line).try_into().expect("one line");
        object
    }
}
