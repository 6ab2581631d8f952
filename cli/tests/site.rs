//! What `site` writes, and what it leaves alone. A script stands in for cargo's long build.
#![cfg(all(unix, feature = "serve"))]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Project(tempfile::tempdir().unwrap());
        let (root, cargo) = (project.0.path().display(), env!("CARGO"));
        let module = r"printf '\000asm\001\000\000\000'";
        let build = format!(r#"{module} > {root}/built; echo '{{"executable":"{root}/built"}}'"#);
        // Tests may run with no network, and only this machine's packages are sure to be here.
        let own = r#"$(echo "$@" | sed s/wasm32-unknown-unknown/host-tuple/)"#;
        let script = format!("#!/bin/sh\nif [ $1 = rustc ]; then {build}; else {cargo} {own}; fi");
        project.put("bin/cargo", &script);
        fs::set_permissions(project.0.path().join("bin/cargo"), PermissionsExt::from_mode(0o755))
            .unwrap();
        project
    }

    fn put(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Writes the site to `public`, or gives the message with which that was refused.
    fn site(&self, flags: &[&str]) -> Result<(), String> {
        let (root, built) = (self.0.path(), self.0.path().join("built"));
        let _ = fs::remove_file(&built);
        let path = format!("{}:{}", root.join("bin").display(), std::env::var("PATH").unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_anyply"));
        command.env("ANYPLY_LEARN", "0");
        command.env("PATH", path).args(["site", "--out"]).arg(root.join("public")).args(flags);
        let output = command.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(built.exists(), output.status.success(), "refused too late: {message}");
        if output.status.success() { Ok(()) } else { Err(message) }
    }

    #[track_caller]
    fn is_refused(&self, cause: &str) {
        let message = self.site(&[]).unwrap_err();
        assert!(message.contains(cause) && message.contains("--force"), "{message}");
    }
}

#[test]
fn a_site_has_its_notices_and_the_name_that_the_manual_imports() {
    let project = Project::new();
    project.site(&["--", "--jobs", "1", "--no-default-features", "--features", "png"]).unwrap();
    let notices = project.read("public/engine/LICENSES.txt");
    assert!(notices.contains("\nshakmaty v") && notices.contains("\nresvg v"));
    assert!(!notices.contains("\naxum v"));
    assert!(project.read("public/engine/fonts/LICENSE.txt").contains("Bitstream Vera"));
    assert!(project.read("public/engine/package.json").contains(r#""name": "anyply","#));
    assert!(project.read("public/transport.js").contains("Worker"));
    let offline = project.read("public/offline.js");
    let offline = offline.split_once("onDemand").unwrap().0;
    assert!(offline.contains("\"engine/module.js\"") && !offline.contains(".ts"), "{offline}");
}

#[test]
fn only_what_it_wrote_is_replaced_unless_it_is_forced() {
    let project = Project::new();
    project.put("public/notes.txt", "mine");
    project.is_refused("no site");
    project.site(&["--force"]).unwrap();
    project.site(&[]).unwrap();
    project.put("public/style.css", "mine");
    project.is_refused("style.css");
    assert_eq!(project.read("public/style.css"), "mine");
    project.site(&["--force"]).unwrap();
    assert_ne!(project.read("public/style.css"), "mine");
    assert_eq!(project.read("public/notes.txt"), "mine");

    let record = project.read("public/anyply-site.json");
    project.put("public/anyply-site.json", &record.replace("\"anyply\"", "\"other\""));
    project.is_refused("the site of other");
}

#[test]
fn a_site_of_release_0_1_is_known_by_its_lists() {
    let project = Project::new();
    let hosted = r#"[["fonts/whole", new URL("./fonts/whole.bin", import.meta.url)]]"#;
    for (name, text) in [
        ("offline.json", r#"["index.html","engine/files.js","engine/anyply.wasm"]"#),
        ("index.html", "old"),
        ("engine/anyply.wasm", "old"),
        ("engine/README.md", "old"),
        ("engine/files.js", hosted),
        ("engine/fonts/whole.bin", "old"),
        ("engine/package.json", r#"{ "name": "breakthrough" }"#),
        ("engine/LICENSES.txt", "mine"),
    ] {
        project.put(&format!("public/{name}"), text);
    }
    project.is_refused("the site of breakthrough");
    project.put("public/engine/package.json", r#"{ "name": "anyply" }"#);
    project.is_refused("engine/LICENSES.txt");
    fs::remove_file(project.0.path().join("public/engine/LICENSES.txt")).unwrap();
    project.site(&[]).unwrap();
    assert!(project.read("public/index.html").contains("<html"));
}
