//! `tune`, and the files of `params=`.

use crate::{Folder, object};

#[test]
fn each_search_has_its_own_numbers_tuned() {
    let (folder, flags) = (Folder::new(), "--minutes=0.002 --jobs=1 --force --out my.params");
    for (game, player, tuned, fixed) in [
        ("hex:4", "engine:nodes=500", "tree_exploration", "tree_widening"),
        ("connect4", "engine:nodes=500", "tree_exploration", "reduction_base"),
        ("othello:6", "engine:nodes=900,reduction_growth=40", "reduction_base", "reduction_growth"),
    ] {
        let found = folder.object(format!("tune {game} --player {player} {flags}"));
        assert!(found["params"][tuned].is_i64() && found["params"][fixed].is_null(), "{found}");
        let text = folder.text("my.params");
        assert!(text.contains(&format!("{tuned} = {}\n", found["params"][tuned])), "{text}");
        assert!(folder.text("my.params.svg").contains(tuned));
        let analyse = |keys| folder.object(format!("analyse {game} --player {player}{keys}"));
        assert_eq!(analyse(",params=my.params")["algorithm"], analyse("")["algorithm"]);
    }
    assert_eq!(folder.file_count(), 2);
    folder.run("tune ttt --player=mcts --out my.params").refused("only an engine");
}

#[test]
fn a_file_of_parameters_is_read_as_people_write_it() {
    let line = "analyse chess --json --player=engine:depth=6,eval=pst,params=typed.txt";
    let analyse = |text: &str| Folder::with("typed.txt", text).run(line);
    let nodes = |player| object(&["analyse", "chess", "--player", player])["nodes"].clone();
    let by_keys = nodes("engine:depth=6,eval=pst,futility_margin=9,null_move=off");
    assert_ne!(by_keys, nodes("engine:depth=6,eval=pst"));
    for text in [
        "anyply params 1\nfutility_margin = 9\nnull_move = off\n",
        "\u{feff}# mine\r\nFutility-Margin: 9 # was more\r\n\r\nnull move off",
        "futility_margin, 9\rnull_move\tfalse\rfutility_margin=9",
    ] {
        assert_eq!(analyse(text).succeeded().objects()[0]["nodes"], by_keys, "{text}");
    }
    for (text, cause) in [
        ("\nfutility_margn = 9", "line 2: 'futility_margn' is not a parameter"),
        ("futility_margin = 9.5", "line 1: futility_margin must be from 0 to 1000"),
        ("null_move = off\nnull_move = on", "line 2: null_move has another value on line 1"),
        ("futility_margin", "expected NAME = VALUE"),
        ("anyply params 2", "version '2'"),
        (&"\n".repeat(20_000), "more than 10000 lines"),
    ] {
        analyse(text).refused(cause);
    }
}
