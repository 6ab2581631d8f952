//! Writes the licence notices that `pyproject.toml` puts into the wheel.

fn main() {
    println!("cargo::rerun-if-changed=../Cargo.lock");
    #[cfg(feature = "extension")]
    {
        use std::env::var;

        let has_chess = cfg!(feature = "chess");
        println!("cargo::rerun-if-env-changed=ANYPLY_WHEEL");
        if var("ANYPLY_WHEEL").is_ok_and(|wheel| (wheel == "gpl") != has_chess) {
            println!(
                "cargo::error=this wheel would name the wrong licence; build the one with chess in \
                 the repository's root, and the one without in its folder `python`"
            );
        }
        let features =
            if has_chess { "--features=extension,chess" } else { "--features=extension" };
        let (target, out) = (var("TARGET").unwrap(), var("OUT_DIR").unwrap());
        let notices =
            anyply_notices::collect(".".as_ref(), &["anyply-python"], &target, &[features]);
        std::fs::write(out + "/LICENSES.txt", notices.unwrap()).unwrap();
    }
}
