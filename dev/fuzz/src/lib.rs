//! Every parser, as a function that takes any bytes and must not panic. What is read is also used,
//! and written and read again where it can be.

// Nothing else needs this, and a packaged copy would lack the files that `uci` reaches for.
#![cfg(any(test, feature = "libfuzzer"))]

mod files;
mod text;
mod uci;

/// Reads some bytes, and checks what came of them.
pub type Parser = fn(&[u8]);

/// Each has a folder of the same name in `seeds`, which also holds whatever once broke it.
pub const PARSERS: [(&str, Parser); 23] = [
    ("moves", text::moves),
    ("positions", text::positions),
    ("epd", text::epd),
    ("pgn", text::pgn),
    ("letters", text::letters),
    ("records", text::records),
    ("pasted", text::pasted),
    ("sprt", text::sprt),
    ("specs", text::specs),
    ("uci", uci::lines),
    ("books", files::book),
    ("weights", files::weights),
    ("data", files::data),
    ("matches", files::match_record),
    ("saved", files::saved_game),
    ("names", files::game_name),
    ("params", files::params),
    ("trees", files::tree),
    ("proofs", files::proof),
    ("strategies", files::strategy),
    ("baselines", files::baseline),
    ("variants", text::variants),
    ("playtests", files::playtest_journal),
];

#[test]
fn every_seed_and_its_truncations_are_survived() {
    for (name, parser) in PARSERS {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name);
        let seeds: Vec<_> = folder.read_dir().unwrap().collect();
        assert!(!seeds.is_empty(), "{name} has no seeds");
        for seed in seeds {
            let bytes = std::fs::read(seed.unwrap().path()).unwrap();
            (0..=8).for_each(|eighths| parser(&bytes[..bytes.len() * eighths / 8]));
        }
    }
}
