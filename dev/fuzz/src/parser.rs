//! Fuzzes the parser that the variable `PARSER` names.

#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<anyply_fuzz::Parser> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").unwrap_or_default();
    let found = anyply_fuzz::PARSERS.iter().find(|(name, _)| *name == wanted);
    found.expect("PARSER names a folder in dev/fuzz/seeds").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));
