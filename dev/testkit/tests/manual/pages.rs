//! Reads the manual.

use std::fs;
use std::path::{Path, PathBuf};

/// The path and the text of each page.
pub fn all() -> impl Iterator<Item = (PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages
        .chain([root.join("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

pub fn rust_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```rust").skip(1).filter_map(|rest| rest.split_once('\n')?.1.split("```").next())
}

/// The lines that are not blank, without their indentation.
pub fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}
