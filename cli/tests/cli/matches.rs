mod reviews;
#[cfg(unix)]
mod unix;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyply_chess::pgn::PgnReader;
use anyply_testkit::test_data;
use serde_json::Value;

use crate::{Folder, anyply, games, object, small_games};

const AWKWARD_NAME: &str = "random:name='=\"Ann\" {x} [y] \\ <é>'";

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn results(result: &Value) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|key| result["pairs"][0][key].as_u64().unwrap())
}

#[test]
fn search_beats_random_in_every_game() {
    for game in small_games() {
        let result = object(&["match", &game, "engine:depth=3,hash=1", "random", "--games", "20"]);
        let pair = &result["pairs"][0];
        assert_eq!(results(&result).iter().sum::<u64>(), 20);
        assert_eq!((&pair["a"], &pair["b"]), (&"engine:depth=3,hash=1".into(), &"random".into()));
        assert!(pair["elo"].as_f64() > Some(100.0), "{pair}");
        assert!(pair["elo_error"].as_f64() > Some(0.0), "{pair}");
    }
}

#[test]
fn more_seats_are_filled_in_every_rotation() {
    let folder = tempfile::tempdir().unwrap();
    let run = |games| {
        let arguments = ["match", "kuhn:players=3", "ismcts:nodes=300", "random", "random"];
        object(&[&arguments[..], &["--games", games, "--out", text(folder.path())]].concat())
    };
    assert_eq!(run("10")["games"], 12);
    let result = run("900");
    assert_eq!((&result["resumed"], &result["deals"]), (&12.into(), &300.into()));
    let first = &result["players"][0];
    let [low, mean, high] = ["payoff_low", "payoff", "payoff_high"].map(|key| first[key].as_f64());
    assert!(Some(0.0) < low && low < mean && mean < high && first["elo"].is_null(), "{first}");
    assert!(result["pairs"][0]["difference_low"].as_f64() > Some(0.0), "{result}");
    assert_eq!(result["seats"].as_array().unwrap().len(), 3);
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    for (arguments, cause) in [
        (&["tictactoe", "random"][..], "from 2 to 100 players"),
        (&["tictactoe", "random", "human"], "`play`"),
        (&["pig", "random", "minimax"], "dice"),
        (&["hearts", "random", "random", "random"], "cannot share 4 seats"),
        (&["kuhn", "random", "random", "--sprt", "0,5"], "played for payoffs"),
        (&["tictactoe", "random", "random", "random", "--sprt", "-5,5"], "exactly two"),
        (&["tictactoe", "random", "random", "--sprt", "5,0"], "below the second"),
        (&["tictactoe", "random", "random", "--tc", "fast"], "10+0.1"),
        (&["chess", "random", "random", "--openings", "missing.epd"], "missing.epd"),
        (&["chess", "random", "random", "--moves", "f3 e5 g4 Qh4"], "already over"),
    ] {
        anyply(&[&["match"], arguments].concat()).refused(cause);
    }
}

#[test]
fn a_killed_match_resumes_with_every_game_once() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["match", "chess", "alphabeta:depth=2", "alphabeta:depth=1", "--games"];
    let with = |games| [&arguments[..], &[games, "--out", text(folder.path())]].concat();
    let mut program = crate::program();
    let mut running = program.args(with("100000")).stdout(Stdio::null()).spawn().unwrap();
    let kept =
        || fs::read_to_string(folder.path().join("games.csv")).unwrap_or_default().lines().count();
    while kept() < 6 && running.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    running.kill().unwrap();
    running.wait().unwrap();

    let total = kept() + 100;
    let games = total.to_string();
    let resumed = object(&with(&games));
    assert!(resumed["resumed"].as_u64() >= Some(5));
    assert_eq!(results(&resumed), results(&object(&[&arguments[..], &[&games]].concat())));
    let pgn = PgnReader::open(folder.path().join("games.pgn")).unwrap();
    let rounds: Vec<usize> =
        pgn.map(|game| game.unwrap().tag("Round").unwrap().parse().unwrap()).collect();
    assert_eq!((rounds.len(), BTreeSet::from_iter(rounds)), (total, (1..=total).collect()));
}

#[test]
fn chess_openings_come_from_epd_or_pgn_and_bad_ones_are_named() {
    let epd = "4k3/8/8/8/8/8/4P3/4K3 w - - id \"pawn\";\n4k3/8/8 w - -\n";
    let pgn = "[Event \"?\"]\n\n1. Nf3 d5 *\n\n[Event \"?\"]\n\n1. e5 *\n";
    for (file, line, sign) in [(epd, "line 2", "[FEN \"4k3/"), (pgn, "line 7", "1. Nf3 {book}")] {
        let folder = Folder::with("openings", file);
        folder.run("match chess random random --games 2 --openings openings --out m").refused(line);
        assert_eq!(folder.text("m/games.pgn").matches(sign).count(), 2);
    }
}

#[test]
fn other_programs_read_our_games_against_stockfish() {
    const COUNT_GAMES: &str = "import chess.pgn, sys
file = open(sys.argv[1], encoding='utf-8')
games = list(iter(lambda: chess.pgn.read_game(file), None))
print(sum(not g.errors and g.end().board().result(claim_draw=True) == g.headers['Result'] for g in games))";
    let Some(openings) = test_data("data/chess/openings-balanced.epd") else { return };
    for game in ["chess --openings list.epd", "chess960"] {
        let folder = Folder::with("list.epd", fs::read(&openings).unwrap());
        let players = format!("uci:cmd=stockfish,depth=2 `{AWKWARD_NAME}`");
        let result = folder.object(format!("match {game} {players} --games 6 --out m"));
        assert_eq!(results(&result), [6, 0, 0]);
        let pgn = folder.path("m/games.pgn");
        let extract =
            Command::new("/usr/games/pgn-extract").args(["-s", "-r"]).arg(&pgn).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&extract.stderr), "");
        let python = Command::new("python3").args(["-c", COUNT_GAMES]).arg(&pgn).output().unwrap();
        assert_eq!((&python.stdout[..], &python.stderr[..]), (&b"6\n"[..], &b""[..]));
    }
}

#[test]
fn a_clock_may_be_all_increment_or_endless() {
    let (folder, line) = (Folder::new(), "match tictactoe engine:depth=2 random --games=2");
    let with = |flags| folder.object(format!("{line} {flags}"));
    let clocked = with("--tc 0+60 --time-margin=0");
    assert_eq!(clocked["pairs"][0]["endings"]["time forfeit"], Value::Null);
    assert_eq!(results(&with("--tc inf --out m")), results(&clocked));
    assert_eq!(with("--out m")["resumed"], 2);
}

#[test]
fn a_test_says_which_elo_it_uses() {
    let arguments = ["match", "tictactoe", "random", "random", "--games=20", "--sprt=0,5"];
    let normalized = [&arguments[..], &["--sprt-model=normalized"]].concat();
    assert!(anyply(&arguments).out.contains("between +0 and +5 logistic Elo"));
    assert!(anyply(&normalized).out.contains("between +0 and +5 normalized Elo"));
    let (usual, other) = (&object(&arguments)["sprt"], &object(&normalized)["sprt"]);
    assert_eq!((&usual["model"], &other["model"]), (&"logistic".into(), &"normalized".into()));
    assert_ne!(usual["llr"], other["llr"]);
}

#[test]
fn a_bench_passes_over_the_games_that_its_player_cannot_play() {
    let arguments = ["bench", "--player=alphabeta", "--depth=1", "--json"];
    let run = anyply(&arguments).succeeded();
    assert!(run.err.contains("pig is skipped") && run.err.contains("dice"), "{run:?}");
    assert_eq!(
        run.objects().len() + run.err.lines().count(),
        games().len() + crate::listed(true).len()
    );
    let named = anyply(&[&arguments[..], &["tictactoe", "pig"]].concat()).refused("dice");
    assert_eq!(named.out, "");
    anyply(&["bench", "--player=alphabeta:dept=1"]).refused("the nearest is depth");
}
