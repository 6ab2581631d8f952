//! The tutorial shows only code that is compiled, as part of `examples/new_game`. This test lives
//! outside that package so that a copy of the package does not need the tutorial.

use crate::pages::{code_lines, rust_blocks};

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");
const SOURCES: [&str; 7] = [
    include_str!("../../../../examples/new_game/src/features.rs"),
    include_str!("../../../../examples/new_game/src/lib.rs"),
    include_str!("../../../../examples/new_game/src/text.rs"),
    include_str!("../../../../examples/new_game/src/main.rs"),
    include_str!("../../../../examples/new_game/src/evaluator.rs"),
    include_str!("../../../../examples/new_game/tests/sound.rs"),
    include_str!("../../../../examples/new_game/benches/speed.rs"),
];

#[test]
fn each_block_is_lines_of_one_source_file_in_order() {
    for block in rust_blocks(TUTORIAL) {
        let holds_block = |source: &str| {
            let mut lines = code_lines(source);
            code_lines(block).all(|shown| lines.any(|line| line == shown))
        };
        assert!(SOURCES.into_iter().any(holds_block), "not in the example:\n{block}");
    }
}

#[test]
fn no_code_is_left_out() {
    let shown: Vec<&str> = rust_blocks(TUTORIAL).flat_map(code_lines).collect();
    for line in SOURCES.into_iter().flat_map(code_lines).filter(|line| !line.starts_with("//")) {
        assert!(shown.contains(&line), "not in the tutorial: {line}");
    }
}

#[test]
fn the_card_games_blocks_are_its_whole_program() {
    let shown = rust_blocks(include_str!("../../../../docs/cards.md")).flat_map(code_lines);
    let program = code_lines(include_str!("../../../../examples/last_trick.rs"));
    let code = program.filter(|line| !line.starts_with("//!"));
    assert_eq!(Vec::from_iter(shown), Vec::from_iter(code));
}
