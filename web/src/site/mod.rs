//! Writes the page as static files, with the program's games in WebAssembly. Its folder `engine` is
//! also an npm package.

mod cargo;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyply_game_core::InputError;
use anyply_session::Registry;
use serde_json::{Value, json};

use crate::assets::{PAGE, SITE};
pub use cargo::Build;

/// The file by which a folder is known to be a site, and may be overwritten.
const MODULE: &str = "engine/anyply.wasm";
const FIRST_FONT: &str = "engine/fonts/common.bin";

/// Compiles the running program, whose games are `registry`, and writes its site to `folder`.
pub fn write(registry: &Registry, build: &Build, folder: &Path) -> Result<(), InputError> {
    let is_occupied = folder.join("index.html").exists() && !folder.join(MODULE).exists();
    if is_occupied {
        let cause = "it has an index.html of another site; choose another folder";
        return Err(InputError::new(cause).at(folder.display()));
    }
    let package = cargo::own_package()?;
    let module = build.module(&package)?;
    let put = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        let written = made.and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| InputError::new(error.to_string()).at(path.display()))
    };
    put(MODULE, &module)?;

    let weights = registry.shipped_weights().map(|(game, file)| (format!("weights/{game}"), file));
    let fonts = anyply_picture::hosted_fonts();
    let fonts = fonts.iter().map(|(name, file)| (name.to_string(), &file[..]));
    let mut hosted = BTreeMap::new();
    for (name, file) in weights.chain(fonts) {
        let path = name.replace(|c: char| !c.is_alphanumeric() && c != '/', "-") + ".bin";
        put(&format!("engine/{path}"), file)?;
        hosted.insert(name, path);
    }
    let mut texts: BTreeMap<&str, String> =
        PAGE.iter().chain(SITE).map(|&(name, text)| (name, text.to_owned())).collect();
    texts.insert("engine/files.js", file_list(&hosted));
    texts.insert("engine/package.json", format!("{:#}\n", manifest(&package)));
    let is_needed = |name: &&str| !name.starts_with("engine/") || name.ends_with(".js");
    let needed: Vec<&str> =
        texts.keys().copied().filter(is_needed).chain([MODULE, FIRST_FONT]).collect();
    texts.insert("offline.json", json!(needed).to_string());
    texts.iter().try_for_each(|(name, text)| put(name, text.as_bytes()))
}

/// Each address is written out, which is how bundlers find the files that a package needs.
fn file_list(hosted: &BTreeMap<String, String>) -> String {
    let url = |path: &str| format!("new URL({}, import.meta.url)", json!(format!("./{path}")));
    let entry = |(name, path): (&String, &String)| format!("  [{}, {}],\n", json!(name), url(path));
    let entries: String = hosted.iter().map(entry).collect();
    let module = url("anyply.wasm");
    format!("export const MODULE = {module};\nexport const HOSTED = new Map([\n{entries}]);\n")
}

fn manifest(package: &cargo::Package) -> Value {
    json!({
        "name": package.name,
        "version": package.version,
        "description": package.description.as_deref().unwrap_or_default(),
        "license": package.license.as_deref().unwrap_or("UNLICENSED"),
        "type": "module",
        "types": "./index.d.ts",
        "exports": { "types": "./index.d.ts", "default": "./index.js" },
        "engines": { "node": ">=20.16" },
    })
}
