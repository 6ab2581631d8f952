//! A form that one command reads, all do.

use serde_json::json;

use crate::{Folder, anyply, typing};

/// A game, a text in one of its forms, and the moves that the text holds.
const FORMS: [(&str, &str, &str); 11] = [
    ("hex:7", "(;FF[4]GM[11]SZ[7];B[c2]\n;W[d4];B[b5])", "c2 d4 b5"),
    ("hex:7", "https://hexworld.org/board/#7c1,c2d4b5", "c2 d4 b5"),
    ("hex:7", "anyply game 1\ngame: hex:7\nmoves: c2 d4 b5", "c2 d4 b5"),
    ("gomoku", "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,8,14\r\n6,8,9\r\n-1", "h8 i8 f8"),
    ("othello", "(;GM[Othello]TY[8]B[F5//1.2]W[D6]B[C3];)", "f5 d6 c3"),
    ("checkers", "[Event \"Club\"]\n% typed\n1.  9-14 $1 22-17 2.  5- 9 *", "9-14 22-17 5-9"),
    ("connect4", "4453", "4 4 5 3"),
    ("chess", "[Event \"Club\"]\n\n1. e4 e5 2. Nf3 *", "e4 e5 Nf3"),
    ("chess", "e2e4 e7e5 g1f3", "e4 e5 Nf3"),
    ("chess", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", "e4"),
    ("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves e2e4", "e4"),
];

/// Likewise, the records that `--moves` takes too.
const RECORDS: [(&str, &str, &str); 6] = [
    ("hex:7", "(;FF[4]GM[11]SZ[7]\n;B[c2];W[swap-pieces];B[d4])", "c2 swap d4"),
    ("hex:7", "https://hexworld.org/board/#7c1,c2:sd4", "c2 swap d4"),
    ("gomoku", "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,140\r\nA.zip\r\nB.zip\r\n-1", "h8 i9"),
    ("othello", "(;GM[Othello]TY[8]B[F5//1.2]W[D6/0.00];)", "f5 d6"),
    ("othello", "f5d6c3", "f5 d6 c3"),
    ("checkers", "[Event \"a\"]\n% typed\n 1.  9-14 $1 22-17  2.  5- 9 0-0", "9-14 22-17 5-9"),
];

#[test]
fn every_command_reads_every_form() {
    for form @ (game, text, moves) in FORMS.into_iter().chain(RECORDS) {
        let is_record = RECORDS.contains(&form);
        let folder = Folder::with("file", [text, if is_record { "" } else { "\n" }].concat());
        let object = |command: &str, rest: &str| folder.object(format!("{command} {game} {rest}"));
        let by_moves = &format!("--moves `{moves}`");
        let shown = object("show", by_moves);
        let pasted = object("show", &format!("--position `{text}`"));
        let resumed = object("play", "--resume file --first human --second human");
        let wanted = &shown["position"];
        assert_eq!([&pasted["position"], &resumed["position"]], [wanted; 2], "{text}");
        if is_record {
            assert_eq!([&pasted, &object("show", &format!("--moves `{text}`"))], [&shown; 2]);
            assert_eq!(resumed["moves"], json!(Vec::from_iter(moves.split(' '))));
        }
        let solved = folder.run(format!("solve {game} --file file --nodes=9 --hash=1 --json"));
        assert_eq!(Vec::from_iter(solved.objects().iter().map(|it| &it["position"])), [wanted]);

        let minimax =
            |start: &str| object("compare", &format!("--depth=1 --player=minimax {start}"));
        assert_eq!(minimax("--file file")["nodes"], minimax(by_moves)["nodes"], "{text}");
        let pair = object("match", "random random --games=2 --max-plies=8 --openings file");
        assert_eq!(pair["games"], 2, "{text}");
        let labelled = object("label", "file --player=minimax:depth=1 --out data");
        assert_eq!(labelled["games"], 1, "{text}");
    }
}

#[test]
fn a_file_of_problems_gives_an_answer_for_each_and_none_for_its_tags() {
    let problem = |fen| format!("[Event \"Study\"]\n[Result \"*\"]\n[FEN \"{fen}\"]\n*\n\n");
    let fens = ["W:W22:B18", "B:W14:B10"];
    let file = fens.map(problem).concat();
    let run = typing(&["solve", "checkers", "--file=-", "--hash=1", "--json"], file);
    assert_eq!(Vec::from_iter(run.succeeded().objects().iter().map(|it| &it["position"])), fens);
}

#[test]
fn another_kind_of_draughts_is_refused_by_name_however_it_comes() {
    let text = "[GameType \"22\"]\n1. 11-15 *";
    for flag in ["--position", "--moves"] {
        anyply(&["show", "checkers", flag, text]).refused("Italian");
    }
    typing(&["solve", "checkers", "--file=-"], text).refused("Italian");
}

#[test]
fn one_bad_record_does_not_cost_compare_its_table() {
    let folder = Folder::with("list", "4453\n4483\n3325\n");
    let run = folder.run("compare connect4 --depth=2 --player=minimax --json --file list");
    assert_eq!(run.refused("line 2").objects()[0]["positions"], 2);
}

#[test]
fn a_file_of_openings_names_its_bad_lines_and_the_rest_are_played() {
    let openings = "My openings\r\n\r\n# good\r\nb2 a1\r\nx../.o./...\r\nzz\r\nxxx/oo./...";
    let folder = Folder::with("list", openings);
    let run = folder.run("match ttt random random --games=4 --openings list --out out");
    let run = run.refused("line 6: ").refused("line 7: the game is already over");
    assert_eq!(run.err.matches(": line ").count(), 3, "the title is the third: {}", run.err);
    let games = folder.text("out/match.jsonl");
    let count = |start: &str| games.matches(&format!(r#""start":"{start}""#)).count();
    assert_eq!([count(".../.../..."), count("x../.o./...")], [2, 2]);
}

#[test]
fn a_list_of_chess_games_has_one_on_each_line() {
    let folder = Folder::with("list", "e4 {mine} e5 1-0\nd4 d5\n");
    let reviews = folder.objects("review list --depth=1 --out r.pgn");
    assert_eq!(
        json!([reviews[0]["moves"], reviews[1]["moves"]]),
        json!([["e4", "e5"], ["d4", "d5"]])
    );
    assert!(["{mine}", "1-0"].iter().all(|kept| folder.text("r.pgn").contains(kept)));

    folder.write("list", "e4 e5\nd4 d5\nc4 c5 1-0\n");
    assert_eq!(folder.object("book build list --out b.bin")["games"], 3);
    let run = folder.run("play chess --resume list --first human --second human --json");
    assert!(run.err.contains("several games"), "{}", run.err);
    assert_eq!(run.succeeded().objects().pop().unwrap()["moves"], json!(["e4", "e5"]));

    for wrapped in ["1. e4 e5\n2. d4 d5\n", "1 e4 e5 2 d4\nd5\n"] {
        folder.write("list", wrapped);
        assert_eq!(
            folder.object("review list --depth=1")["moves"],
            json!(["e4", "e5", "d4", "d5"])
        );
    }
}

#[test]
fn pasted_pgn_gives_its_first_game_or_its_own_error() {
    let show = |text: &str| anyply(&["show", "chess", "--json", "--position", text]);
    let game = "[Event \"Lesson\"]\n\n1. e4 e5 *\n";
    let wanted = show(game).succeeded().out;
    for (text, warning) in
        [(format!("My best game\n\n{game}"), "My best"), (game.repeat(2), "several games")]
    {
        let run = show(&text).succeeded();
        assert!(run.out == wanted && run.err.contains(warning), "{run:?}");
    }
    show(&game.replace("e5", "Ke7")).refused("Ke7");
    show(&format!("[Variant \"Atomic\"]\n{game}")).refused("Atomic");
    for moves in ["", "1. Ra7 *"] {
        let text = format!("[Event \"a\"]\n[FEN \"4k3/8/4K3/8/8/8/8/R7 w - - 0 1\"]\n\n{moves}");
        assert_eq!(show(&text).succeeded().err, "");
    }
}
