//! Builds the weights that `ANYPLY_EVALFILE` names into the engine, for `make EVALFILE=PATH`.

fn main() {
    println!("cargo::rerun-if-env-changed=ANYPLY_EVALFILE");
    println!("cargo::rustc-check-cfg=cfg(evalfile)");
    let Some(path) = std::env::var_os("ANYPLY_EVALFILE").filter(|path| !path.is_empty()) else {
        return;
    };
    let path = std::path::Path::new(&path);
    if path.is_absolute() && path.is_file() {
        println!("cargo::rustc-cfg=evalfile");
    } else {
        println!("cargo::error=ANYPLY_EVALFILE is not a file's absolute path: {}", path.display());
    }
}
