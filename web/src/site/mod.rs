//! Writes the page as static files, with the program's games in WebAssembly. Its folder `engine` is
//! also an npm package.

mod cargo;
mod first_game;
mod folder;

use std::collections::BTreeMap;
use std::path::Path;

use anyply_arena::PlayerSpec;
use anyply_game_core::InputError;
use anyply_session::{Error, Monitor, Registry};
use serde_json::{Value, json};

use crate::api::MAX_FILE_BYTES;
use crate::assets::{self, PAGE, SITE};
pub use cargo::Build;
use cargo::Program;
use first_game::stripped;
use folder::{Files, Folder};

const MODULE: &str = "engine/anyply.wasm";
const FIRST_MODULE: &str = "first.wasm";
const SERVICE_WORKER: &str = "offline.js";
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
    let (first, others) = game_types(registry);
    let mut files = files_without_build(weights(registry, monitor)?, &program, !others.is_empty());
    folder.check(files.keys().map(String::as_str).chain([NOTICES, MODULE, FIRST_MODULE]))?;
    files.insert(NOTICES.to_owned(), build.notices(&program)?.into());
    let module = build.module(&program)?;
    let unreadable = |error| InputError::new(format!("{error}")).at("the compiled module");
    files.insert(MODULE.to_owned(), stripped(&module, |_| false).map_err(unreadable)?);
    if !others.is_empty() {
        let mentions = |name: &str, types: &[&str]| types.iter().any(|it| name.contains(it));
        // Registering a game may drop a part of it, such as the roster that another replaces.
        let kept = [&first[..], &["drop_in_place"]].concat();
        let is_of_other = |name: &str| mentions(name, &others) && !mentions(name, &kept);
        files.insert(FIRST_MODULE.to_owned(), stripped(&module, is_of_other).map_err(unreadable)?);
    }
    complete_service_worker(&mut files);
    Ok(folder.write(&files)?)
}

/// The Rust types of the game that the page opens with, and those of the others.
fn game_types(registry: &Registry) -> (Vec<&'static str>, Vec<&'static str>) {
    let first = registry.first_on_page().map_or(Vec::new(), |info| info.type_names.clone());
    let all = registry.games().flat_map(|info| info.type_names.clone());
    let others = all.filter(|name| !first.contains(name)).collect();
    (first, others)
}

/// By game, those that are shipped, and those that `engine` learns for the default options.
fn weights(registry: &Registry, monitor: &dyn Monitor) -> Result<Files, Error> {
    let shipped = registry.shipped_weights().map(|(game, file)| (game.to_owned(), file.to_vec()));
    let mut files: Files = shipped.collect();
    for info in registry.games() {
        let state = registry.session(&info.name)?;
        let (known, name) =
            (state.learn_for(&[PlayerSpec::new("engine")], monitor)?, state.name_in_files());
        files.extend(known.and_then(|known| Some((name.to_owned(), known.file_for(name)?))));
    }
    Ok(files)
}

fn files_without_build(weights: Files, program: &Program, has_first_module: bool) -> Files {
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
    files.insert("engine/files.js".to_owned(), file_list(&hosted, has_first_module).into());
    files.insert("engine/package.json".to_owned(), format!("{:#}\n", manifest(program)).into());
    files
}

/// Tells it which files are the site's, and which of them it keeps only once they are fetched.
fn complete_service_worker(files: &mut Files) {
    let mut version = crc32fast::Hasher::new();
    files.values().for_each(|file| version.update(file));
    let is_needed = |name: &&String| {
        let is_of_page = !name.starts_with("engine/") && *name != FIRST_MODULE;
        is_of_page || name.ends_with(".js") || [MODULE, FIRST_FONT].contains(&name.as_str())
    };
    let names = files.keys().filter(|name| *name != SERVICE_WORKER);
    let (needed, on_demand): (Vec<_>, Vec<_>) = names.partition(is_needed);
    let version = format!("build-{:08x}", version.finalize());
    let build = json!({ "version": version, "needed": needed, "onDemand": on_demand });
    let script = files.entry(SERVICE_WORKER.to_owned()).or_default();
    script.splice(..0, format!("const BUILD = {build};\n").into_bytes());
}

/// Each address is written out, which is how bundlers find the files that a package needs.
fn file_list(hosted: &BTreeMap<String, String>, has_first_module: bool) -> String {
    let url = |path: &str| format!("new URL({}, import.meta.url)", json!(format!("./{path}")));
    let entry = |(name, path): (&String, &String)| format!("  [{}, {}],\n", json!(name), url(path));
    let entries: String = hosted.iter().map(entry).collect();
    let (module, first) = (url("anyply.wasm"), json!(has_first_module.then_some(FIRST_MODULE)));
    format!(
        "export const MODULE = {module};\nexport const HOSTED = new Map([\n{entries}]);\n\
         export const FIRST_MODULE = {first};\nexport const MAX_FILE_BYTES = {MAX_FILE_BYTES};\n"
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
        "exports": {
            "types": "./index.d.ts",
            "node": "./index.js",
            "development": "./unbundled.jsx",
            "default": "./index.js",
        },
        "engines": { "node": ">=20.16" },
    })
}
