//! The page's files, embedded in the program.

use include_dir::{Dir, DirEntry, include_dir};

pub static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
/// What a static site adds to the page, or replaces in it.
pub static SITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/site");

/// Other files are for the type checker, or were left by an editor.
const SHIPPED_ENDINGS: [&str; 7] =
    [".html", ".css", ".js", ".jsx", ".svg", "README.md", "index.d.ts"];

/// The path and the contents of each file that is shipped.
pub fn files(folder: &'static Dir) -> Vec<(&'static str, &'static [u8])> {
    let files = folder.entries().iter().flat_map(|entry| match entry {
        DirEntry::Dir(inner) => files(inner),
        DirEntry::File(file) => vec![(file.path().to_str().unwrap_or_default(), file.contents())],
    });
    files.filter(|(path, _)| SHIPPED_ENDINGS.iter().any(|ending| path.ends_with(ending))).collect()
}
