//! Has cargo compile the running program again, for the browser.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyply_game_core::InputError;
use anyply_search::STACK_BYTES;
use serde::Deserialize;

const TARGET: &str = "wasm32-unknown-unknown";
const SITE_FEATURE: &str = "--features=anyply/site";
/// The flags of `cargo build` that decide which packages are linked, and where they come from.
const VALUED_FLAGS: [&str; 3] = ["--features", "-F", "--config"];
const SWITCHES: [&str; 5] =
    ["--all-features", "--no-default-features", "--locked", "--offline", "--frozen"];
/// The profile `site`. Hot code is inlined by attribute, so it can be small and still fast.
const PROFILE: [&str; 4] = ["inherits='release'", "opt-level='s'", "lto=true", "codegen-units=1"];
/// Only these names of functions tell their generic arguments, and so their game.
const RUST_FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "-Csymbol-mangling-version=v0"];

/// How to compile the module.
pub struct Build<'a> {
    /// Whether to take the profile `dev`, which builds quickly and makes a large, slow module.
    pub is_debug: bool,
    /// More arguments for `cargo build`.
    pub arguments: &'a [String],
}

#[derive(Deserialize)]
pub(super) struct Package {
    pub name: String,
    pub version: String,
    pub description: Option<String>,
    pub license: Option<String>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

/// The running program, and its package in the current folder's workspace.
pub(super) struct Program {
    pub name: String,
    pub package: Package,
}

impl Program {
    pub fn running() -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Metadata {
            packages: Vec<Package>,
        }
        let path = std::env::current_exe().unwrap_or_default();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let text =
            run(Command::new("cargo").args(["metadata", "--no-deps", "--format-version=1"]))?;
        let metadata: Option<Metadata> = text.and_then(|text| serde_json::from_str(&text).ok());
        let is_program = |target: &Target| target.name == name && target.kind == ["bin"];
        let mut packages = metadata.into_iter().flat_map(|metadata| metadata.packages);
        let package = packages.find(|package| package.targets.iter().any(is_program));
        let elsewhere = || InputError::new(format!("run this in the folder of {name}'s source"));
        Ok(Program { package: package.ok_or_else(elsewhere)?, name })
    }

    /// The package's name, without the `-cli` that tells a program `x` from a library `x`.
    pub fn npm_name(&self) -> &str {
        let package = &self.package.name;
        package.strip_suffix("-cli").filter(|&stem| stem == self.name).unwrap_or(package)
    }
}

impl Build<'_> {
    /// The licence notices of all that the module links.
    pub(super) fn notices(&self, program: &Program) -> Result<String, InputError> {
        let (mut flags, mut arguments) = (vec![SITE_FEATURE], self.arguments.iter());
        while let Some(argument) = arguments.next() {
            if VALUED_FLAGS.iter().chain(&SWITCHES).any(|flag| argument.starts_with(flag)) {
                flags.push(argument);
            }
            if VALUED_FLAGS.contains(&argument.as_str()) {
                flags.extend(arguments.next().map(String::as_str));
            }
        }
        anyply_notices::collect(".".as_ref(), &[&program.package.name], TARGET, &flags)
            .map_err(|error| InputError::new(error.to_string()).at("the licence notices"))
    }

    pub(super) fn module(&self, program: &Program) -> Result<Vec<u8>, InputError> {
        #[derive(Deserialize)]
        struct Artifact {
            executable: PathBuf,
        }
        let stack = format!("-Clink-arg=-zstack-size={STACK_BYTES}");
        let mut cargo = Command::new("cargo");
        cargo
            .args(["rustc", "--target", TARGET, "--message-format=json-render-diagnostics"])
            .args(["--package", &program.package.name, "--bin", &program.name, SITE_FEATURE])
            .args(["--profile", if self.is_debug { "dev" } else { "site" }])
            .args(PROFILE.map(|setting| format!("--config=profile.site.{setting}")))
            .args(self.arguments)
            .args(["--", "-Cstrip=debuginfo", "-Clink-arg=--compress-relocations"])
            .env("CARGO_ENCODED_RUSTFLAGS", [&RUST_FLAGS[..], &[&stack]].concat().join("\x1f"));
        let built = run(&mut cargo)?.and_then(|messages| {
            messages.lines().rev().find_map(|line| serde_json::from_str::<Artifact>(line).ok())
        });
        let failed =
            format!("cargo could not build it for {TARGET}, which `rustup target add` installs");
        let path = built.ok_or_else(|| InputError::new(failed))?.executable;
        std::fs::read(&path).map_err(|error| InputError::new(error.to_string()).at(path.display()))
    }
}

/// What it prints, or `None` if it fails. Its progress and its errors go to the terminal.
fn run(cargo: &mut Command) -> Result<Option<String>, InputError> {
    let output = cargo.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| InputError::new(format!("cannot run cargo: {error}")))?;
    Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned()))
}
