//! Has cargo embed the page again when a file is added to it.

fn main() {
    println!("cargo::rerun-if-changed=page");
    println!("cargo::rerun-if-changed=site");
}
