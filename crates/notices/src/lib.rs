//! The licence notices of all that a program links. `cargo tree` says which packages those are, and
//! `cargo metadata` where their files are, so no list is kept by hand and no other tool is needed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use serde_json::Value;

const INTRODUCTION: &str = "\
This software contains Rust's standard library (MIT OR Apache-2.0) and the packages below.
Their licence files follow the list. Where a package has none, https://spdx.org/licenses has the text.
";
const FILE_PREFIXES: [&str; 6] =
    ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];

/// Lists what `packages` link when cargo builds them in `folder` for `target`, and then gives each
/// different licence file once. `flags` are those of cargo that choose features and versions.
pub fn collect(
    folder: &Path,
    packages: &[&str],
    target: &str,
    flags: &[&str],
) -> io::Result<String> {
    let cargo = |arguments: &[&str]| {
        output(Command::new("cargo").current_dir(folder).args(arguments).args(flags))
    };
    // `metadata` alone would list too much: it turns on the features of the whole workspace.
    let mut tree =
        vec!["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--target", target];
    tree.extend(packages.iter().flat_map(|&package| ["--package", package]));
    let tree = cargo(&tree)?;
    let linked: BTreeSet<Vec<&str>> =
        tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let metadata = cargo(&["metadata", "--format-version=1", "--filter-platform", target])?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut notices = INTRODUCTION.to_owned();
    // Keyed by a text's words, since copies differ in their spaces.
    let mut texts: BTreeMap<String, (String, Vec<String>)> = BTreeMap::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let (name, version) = (field("name"), format!("v{}", field("version")));
        if !linked.contains(&vec![name, &version]) {
            continue;
        }
        notices += &describe(package);
        let root = Path::new(field("manifest_path")).with_file_name("");
        // A published package may bundle others' work, such as a font. A local one may hold anything.
        let mut files = licence_files(&root, !package["source"].is_null())?;
        files.extend(package["license_file"].as_str().map(|file| root.join(file)));
        for file in files {
            let text = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
            let words = text.split_whitespace().collect();
            let (_, users) = texts.entry(words).or_insert((text, Vec::new()));
            users.push(format!("{name} {version}"));
        }
    }
    for (text, mut users) in texts.into_values() {
        users.dedup();
        let rule = "=".repeat(80);
        notices += &format!("\n{rule}\nFrom {}\n{rule}\n\n{}\n", users.join(", "), text.trim_end());
    }
    Ok(notices)
}

fn describe(package: &Value) -> String {
    let field = |key: &str| package[key].as_str();
    let (name, version) = (field("name").unwrap_or_default(), field("version").unwrap_or_default());
    let licence = field("license").unwrap_or("no standard licence");
    let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let origins: String =
        authors.chain(field("repository")).map(|origin| ["    ", origin, "\n"].concat()).collect();
    format!("\n{name} v{version}: {licence}\n{origins}")
}

fn licence_files(folder: &Path, recurse: bool) -> io::Result<BTreeSet<PathBuf>> {
    let mut files = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_uppercase());
        let is_named = FILE_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        if recurse && entry.file_type()?.is_dir() {
            files.extend(licence_files(&path, true)?);
        } else if is_named && !name.ends_with(".RS") && path.is_file() {
            files.insert(path);
        }
    }
    Ok(files)
}

fn output(cargo: &mut Command) -> io::Result<String> {
    let output = cargo.stderr(Stdio::inherit()).output()?;
    let failed = || io::Error::other("cargo could not list the packages that are linked");
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    output.status.success().then_some(text).ok_or_else(failed)
}
