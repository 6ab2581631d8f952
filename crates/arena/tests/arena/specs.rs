use anyply_arena::{PlayerSpec, Roster};
use anyply_tictactoe::TicTacToe;
use proptest::prelude::*;

fn clean(text: &str) -> String {
    text.parse::<PlayerSpec>().unwrap().to_string()
}

fn refusal(text: &str) -> String {
    let player = text.parse().and_then(|spec| Roster::<TicTacToe>::default().player(&spec));
    player.err().unwrap_or_else(|| panic!("{text} was accepted")).to_string()
}

#[test]
fn variants_read_as_the_clean_form() {
    for text in [
        "alphabeta:depth=3,eval=basic",
        " ALPHA-BETA : Depth = 3 , EVAL = basic , \r\n",
        "alpha_beta depth=3 eval=basic",
        "alpha beta depth = 3; eval=basic",
        "“alpha–beta:depth=3,eval=‘basic’”",
        "\u{feff}alphabeta,depth:3,eval basic",
        "alphabeta:depth=3,depth=3,eval=basic",
    ] {
        assert_eq!(clean(text), "alphabeta:depth=3,eval=basic", "{text}");
    }
}

#[test]
fn values_keep_their_spaces_case_and_quoted_commas() {
    let text = r#"uci:cmd=C:\My Engines\x.exe,Option.Skill Level=3,name="Tal, M.""#;
    let spec: PlayerSpec = text.parse().unwrap();
    assert_eq!(spec.get("cmd"), Some(r"C:\My Engines\x.exe"));
    assert_eq!(spec.get("option.Skill Level"), Some("3"));
    assert_eq!(spec.name(), "Tal, M.");
}

#[test]
fn a_semicolon_separates_folders_and_also_keys() {
    for folders in
        [r"C:\tb;D:\tb", r"C:\tb; D:/My Tables;\\nas\tb", "/a;/b", "wdl;tb/dtz", r"a;My Tables\5"]
    {
        for rest in [",depth=3", ";depth=3", "; depth: 3", " depth=3", ";depth 3;"] {
            let spec: PlayerSpec = format!("engine:syzygy={folders}{rest}").parse().unwrap();
            assert_eq!(
                [spec.get("syzygy"), spec.get("depth")],
                [Some(folders), Some("3")],
                "{rest}"
            );
        }
    }
    assert_eq!(clean(r"uci:option.SyzygyPath=C:\a;D:\b;"), r#"uci:option.SyzygyPath="C:\a;D:\b""#);
    assert_eq!(clean("engine:syzygy=wdl;dtz"), "engine:syzygy=\"wdl;dtz\"");
    assert_eq!(clean(r"engine:syzygy=a;book=D:\b"), r"engine:syzygy=a,book=D:\b");
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("", "start with a kind"),
        ("depth=3", "start with a kind"),
        ("minmax", "the nearest is minimax"),
        ("minimax:detph=3", "the nearest is depth"),
        ("minimax:threads=2", "minimax cannot take 'threads'; it takes name,"),
        ("random:depth=2", "random cannot take 'depth'"),
        ("engine:book=a.bin", "cannot take 'book'"),
        ("engine:depth=0", "from 1 to 200, not '0'"),
        ("engine:depth=2.5", "whole number"),
        ("engine:depth=", "depth has no value"),
        ("engine:depth=2,depth=3", "given twice"),
        ("engine:nodes=1,000", "a comma ends a value"),
        ("engine:time=0.5", "with a unit"),
        ("engine:threads=100000", "from 1 to 256"),
        ("engine:hash=1e12", "MiB up to"),
        ("engine:level=11", "from 1 to 10"),
        ("engine:epsilon=nan", "from 0 to 1"),
        ("engine:eval=playout", "the nearest is playouts"),
        ("engine:style=ofensive", "the nearest is offensive"),
        ("engine:search=alpabeta", "the nearest is alphabeta"),
        ("engine:null_move=off", "mcts, which cannot take 'null_move'; choose search=alphabeta"),
        ("engine:check=10", "need style="),
        ("engine:name='x", "no closing quote"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

proptest! {
    #![proptest_config(anyply_testkit::seeded(20_000))]

    #[test]
    fn whatever_is_read_is_written_back(text in "[ab]:?([ab=]=?[ =,;:'\"“é.-]{0,3}){0,5}") {
        if let Ok(spec) = text.parse::<PlayerSpec>() {
            prop_assert_eq!(spec.to_string().parse(), Ok(spec));
        }
    }
}
