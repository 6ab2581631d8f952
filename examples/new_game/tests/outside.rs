use std::process::Command;

/// Needs Fairy-Stockfish, so it belongs to anyply's second tier of tests.
#[test]
fn fairy_stockfish_plays_by_the_same_rules() {
    if std::env::var_os("ANYPLY_TEST_DATA").is_none() {
        return eprintln!("skipped: ANYPLY_TEST_DATA is not set");
    }
    let players = ["uci:cmd=fairy-stockfish,depth=3", "random"];
    let mut command = Command::new(env!("CARGO_BIN_EXE_breakthrough"));
    command.args(["match", "breakthrough:8,8", "--games", "4", "--json"]).args(players);
    let result = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(
        result.contains(r#""endings":{"win":4}"#) && result.contains(r#""wins":4"#),
        "{result}"
    );
}
