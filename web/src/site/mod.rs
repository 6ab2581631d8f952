//! Writes the page as static files, with the program's games in WebAssembly. Its folder `engine` is
//! also an npm package.

mod cargo;
mod folder;

use std::collections::BTreeMap;
use std::path::Path;

use anyply_arena::PlayerSpec;
use anyply_session::{Error, Monitor, Registry};
use serde_json::{Value, json};

use crate::api::MAX_FILE_BYTES;
use crate::assets::{self, PAGE, SITE};
pub use cargo::Build;
use cargo::Program;
use folder::{Files, Folder};

const MODULE: &str = "engine/anyply.wasm";
const NOTICES: &str = "engine/LICENSES.txt";
const FIRST_FONT: &str = "engine/fonts/common.bin";

/// Compiles the running program, whose games are `registry`, and writes its site to `path`. Unless
/// it `is_forced`, it replaces only what it wrote for the same program.
pub fn write(
    registry: &Registry,
    build: &Build,
    path: &Path,
    is_forced: bool,
    monitor: &dyn Monitor,
) -> Result<(), Error> {
    let program = Program::running()?;
    let folder = Folder { path, package: program.npm_name(), program: &program.name, is_forced };
    folder.check([NOTICES, MODULE].into_iter())?;
    let mut files = files_without_build(weights(registry, monitor)?, &program);
    folder.check(files.keys().map(String::as_str).chain([NOTICES, MODULE]))?;
    files.insert(NOTICES.to_owned(), build.notices(&program)?.into());
    files.insert(MODULE.to_owned(), build.module(&program)?);
    Ok(folder.write(&files)?)
}

/// By game, those that are shipped, and those that `engine` learns for the default options.
fn weights(registry: &Registry, monitor: &dyn Monitor) -> Result<Files, Error> {
    let shipped = registry.shipped_weights().map(|(game, file)| (game.to_owned(), file.to_vec()));
    let mut files: Files = shipped.collect();
    for info in registry.two_sided_games() {
        let state = registry.two_sided_session(&info.name)?;
        let (known, name) =
            (state.learn_for(&[PlayerSpec::new("engine")], monitor)?, state.name_in_files());
        if let Some(weights) = known.as_ref().and_then(|known| known.weights()) {
            files.insert(name.to_owned(), weights.to_bytes(name));
        }
    }
    Ok(files)
}

fn files_without_build(weights: Files, program: &Program) -> Files {
    let page = [&PAGE, &SITE].into_iter().flat_map(assets::files);
    let mut files: Files = page.map(|(name, file)| (name.to_owned(), file.to_vec())).collect();

    let weights = weights.into_iter().map(|(game, file)| (format!("weights/{game}"), file));
    let fonts = anyply_picture::hosted_fonts().map(|(name, file)| (name.to_owned(), file));
    let mut hosted = BTreeMap::new();
    for (name, file) in weights.chain(fonts) {
        let path = name.replace(|c: char| !c.is_alphanumeric() && c != '/', "-") + ".bin";
        files.insert(format!("engine/{path}"), file);
        hosted.insert(name, path);
    }
    files.insert("engine/fonts/LICENSE.txt".to_owned(), anyply_picture::font_licence().to_vec());
    files.insert("engine/files.js".to_owned(), file_list(&hosted).into());
    files.insert("engine/package.json".to_owned(), format!("{:#}\n", manifest(program)).into());

    let is_needed = |name: &&str| !name.starts_with("engine/") || name.ends_with(".js");
    let needed = files.keys().map(String::as_str).filter(is_needed).chain([MODULE, FIRST_FONT]);
    let needed = needed.collect::<Value>().to_string();
    files.insert("offline.json".to_owned(), needed.into());
    files
}

/// Each address is written out, which is how bundlers find the files that a package needs.
fn file_list(hosted: &BTreeMap<String, String>) -> String {
    let url = |path: &str| format!("new URL({}, import.meta.url)", json!(format!("./{path}")));
    let entry = |(name, path): (&String, &String)| format!("  [{}, {}],\n", json!(name), url(path));
    let entries: String = hosted.iter().map(entry).collect();
    let module = url("anyply.wasm");
    format!(
        "export const MODULE = {module};\nexport const HOSTED = new Map([\n{entries}]);\n\
         export const MAX_FILE_BYTES = {MAX_FILE_BYTES};\n"
    )
}

fn manifest(program: &Program) -> Value {
    let package = &program.package;
    json!({
        "name": program.npm_name(),
        "version": package.version,
        "description": package.description.as_deref().unwrap_or_default(),
        "license": package.license.as_deref().unwrap_or("UNLICENSED"),
        "type": "module",
        "types": "./index.d.ts",
        "exports": { "types": "./index.d.ts", "default": "./index.js" },
        "engines": { "node": ">=20.16" },
    })
}
