//! The notices of this workspace's own packages.

fn notices(package: &str, flags: &[&str]) -> String {
    let folder = env!("CARGO_MANIFEST_DIR").as_ref();
    anyply_notices::collect(folder, &[package], "host-tuple", flags).unwrap()
}

#[test]
fn the_program_has_the_notices_of_its_font_and_of_what_it_links() {
    let text = notices("anyply-cli", &["--locked"]);
    for part in ["Bitstream Vera", "\nshakmaty v", "GNU GENERAL PUBLIC LICENSE", "\nserde v"] {
        assert!(text.contains(part), "no {part:?}");
    }
    assert_eq!(text.matches("Version 3, 29 June 2007").count(), 1);
    for unlinked in ["\nserde_derive v", "\nassert_cmd v", "\ntwilight-http v"] {
        assert!(!text.contains(unlinked), "{unlinked:?}");
    }
}

#[test]
fn the_library_links_nothing_under_the_gpl() {
    let text = notices("anyply", &["--locked", "--features=anyply/serve,anyply/png"]);
    assert!(text.contains("\naxum v") && !text.contains(": GPL"));
}
