//! Outside engines, real and misbehaving.

#![cfg(unix)]

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyply_arena::{Ending, Entrant, Match, Player, Record, Request, Roster};
use anyply_bundled::chess::UciPlayer;
use anyply_chess::Chess;
use anyply_game_core::{InputError, Notation, Score};
use anyply_search::{Clock, Limits, Signal};
use tempfile::NamedTempFile;

fn roster() -> Roster<Chess> {
    Roster::default().kind("uci", |keys| Ok(Box::new(UciPlayer::from_keys(keys)?)))
}

fn player(spec: &str) -> Result<Box<dyn Player<Chess>>, InputError> {
    roster().player(&spec.parse()?)
}

fn mock(fault: &str, log: &NamedTempFile, keys: &str) -> String {
    format!("uci:cmd=sh tests/client/mock.sh {fault} {},{keys}", log.path().display())
}

/// Checks that the mocks and their children have all gone, and returns how many were started.
fn started_and_gone(log: &NamedTempFile) -> usize {
    let log = fs::read_to_string(log).unwrap();
    let starts: Vec<_> = log.lines().filter(|line| line.starts_with(char::is_numeric)).collect();
    for number in starts.iter().flat_map(|line| line.split(' ')) {
        let is_gone = |_| {
            std::thread::sleep(Duration::from_millis(10));
            let state = match fs::read_to_string(format!("/proc/{number}/status")) {
                Ok(status) => status.split("State:").nth(1).unwrap().to_owned(),
                Err(_) if cfg!(target_os = "linux") => String::new(),
                Err(_) => {
                    let listing = Command::new("ps").args(["-o", "stat=", "-p", number]).output();
                    String::from_utf8(listing.unwrap().stdout).unwrap()
                }
            };
            state.trim().is_empty() || state.trim().starts_with('Z')
        };
        assert!((0..1_000).any(is_gone), "process {number} was left behind");
    }
    starts.len()
}

/// Plays two games, which the mock must both lose in this way.
fn loses(fault: &str, keys: &str, ending: Ending, detail: &str) {
    let log = NamedTempFile::new().unwrap();
    let entrant = |spec: &str| Entrant::from_spec(&roster(), &spec.parse().unwrap());
    let game_match = Match::new("chess", Chess::default()).games(2);
    let game_match =
        game_match.entrant(entrant(&mock(fault, &log, keys))).entrant(entrant("random"));
    let standings = game_match.run(|game, _| {
        assert_eq!(game.ending, ending, "{game:?}");
        assert!(game.detail.as_ref().unwrap().contains(detail), "{game:?}");
    });
    assert_eq!(standings.unwrap().pairings[0].tally.losses, 2);
    assert_eq!(started_and_gone(&log), 2);
}

#[test]
fn a_crash_loses() {
    loses("crash", "", Ending::Failure, "crashed (exit status: 3); last on stdout: ");
}

#[test]
fn a_crashed_engines_last_lines_are_shown() {
    // With no child of its own to hold stderr open, its unended last line arrives too.
    let script = NamedTempFile::new().unwrap();
    let lines = "echo no network; seq 20000 >&2; printf 'out of\\033memory' >&2; exit 3";
    fs::write(&script, lines).unwrap();
    let mut player = player(&format!("uci:cmd=sh {}", script.path().display())).unwrap();
    let error = player.choose(&Record::new(Chess::default()), &Request::new(), &mut |_| {});
    assert_eq!(
        error.unwrap_err().to_string(),
        "crashed (exit status: 3); last on stdout: 'no network'; \
         last on stderr: '19997', '19998', '19999', '20000', 'out of memory'"
    );
}

#[test]
fn an_engine_that_ignores_its_limit_is_stopped() {
    for limit in ["nodes=5000", "depth=8"] {
        let log = NamedTempFile::new().unwrap();
        let mut player = player(&mock("overrun", &log, limit)).unwrap();
        let report = player.choose(&Record::new(Chess::default()), &Request::new(), &mut |_| {});
        assert_eq!(report.map(|report| (report.depth, report.nodes)), Ok((9, 9_000)));
    }
}

#[test]
fn a_silent_search_is_not_taken_for_a_finished_one() {
    loses("dawdle", "depth=30,timeout=2s", Ending::NoAnswer, "raise its key `timeout`");
}

#[test]
fn a_rating_limits_the_strength_and_lines_stay_within_the_engines_range() {
    let log = NamedTempFile::new().unwrap();
    let mut player = player(&mock("none", &log, "option.uci_elo=2k")).unwrap();
    player.choose(&Record::new(Chess::default()), &Request::new().lines(5), &mut |_| {}).unwrap();
    let sent = "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 2000\n\
        ucinewgame\nisready\nsetoption name MultiPV value 2\n";
    assert!(fs::read_to_string(&log).unwrap().contains(sent));
}

#[test]
fn a_hang_loses() {
    loses("hang", "time=10", Ending::NoAnswer, "after `go movetime 10`");
}

#[test]
fn output_without_progress_loses() {
    loses("chatter", "depth=3,timeout=2s", Ending::NoAnswer, "after `go depth 3`");
}

#[test]
fn silence_from_the_start_loses() {
    loses("mute", "timeout=1s", Ending::NoAnswer, "did not answer `uci`");
}

#[test]
fn a_flood_loses() {
    loses("flood", "depth=3", Ending::Failure, "flooded");
    loses("endless_line", "depth=3", Ending::Failure, "flooded");
}

#[test]
fn an_illegal_move_loses() {
    loses("illegal", "", Ending::IllegalMove, "illegal move 'e2e5'");
}

#[test]
fn without_a_time_limit_only_reversible_moves_are_sent() {
    let log = NamedTempFile::new().unwrap();
    let mut player = player(&mock("none", &log, "depth=2")).unwrap();
    let start = Chess::default();
    let record = Record::with_moves(start.clone(), start.read_moves("Nf3 a6 Nc3 Nc6").unwrap());
    player.choose(&record, &Request::new(), &mut |_| {}).unwrap();
    drop(player);
    let sent = "position fen rnbqkbnr/1ppppppp/p7/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2 \
        moves b1c3 b8c6\ngo depth 2\n";
    assert!(fs::read_to_string(&log).unwrap().contains(sent));
}

#[test]
fn the_options_the_game_and_the_clocks_are_sent() {
    let log = NamedTempFile::new().unwrap();
    let mut player = player(&mock("none", &log, "option.skill_level=3,nodes=2k")).unwrap();
    let start = Chess::default();
    let record = Record::with_moves(start.clone(), start.read_moves("Nf3 Nf6").unwrap());
    let clock = |seconds| Clock::new(Duration::from_secs(seconds), Duration::from_millis(100));
    let mut request = Request::new().limits(Limits::new().clock(clock(9)));
    request.opponent_clock = Some(clock(8));
    let report = player.choose(&record, &request, &mut |_| {}).unwrap();
    assert_eq!((report.score, report.depth, report.nodes), (Score::new(31), 2, 7));
    assert_eq!(record.position().write_moves(&report.line), ["e4", "e5"]);
    drop(player);
    let sent = "uci\nsetoption name Skill Level value 3\nucinewgame\nisready\n\
        position startpos moves g1f3 g8f6\ngo nodes 2000 wtime 9000 btime 8000 winc 100 binc 100\n";
    assert!(fs::read_to_string(&log).unwrap().contains(sent));
    assert_eq!(started_and_gone(&log), 1);
}

#[test]
fn a_signal_stops_an_endless_search() {
    let (log, stop) = (NamedTempFile::new().unwrap(), Signal::new());
    stop.raise();
    let mut request = Request::new().limits(Limits::new().stop_on(&stop));
    request.endless = true;
    let mut player = player(&mock("dawdle", &log, "")).unwrap();
    player.choose(&Record::new(Chess::default()), &request, &mut |_| {}).unwrap();
    assert!(fs::read_to_string(&log).unwrap().contains("go infinite\nstop\n"));
}

#[test]
fn mistakes_in_the_keys_are_found_at_once() {
    let log = NamedTempFile::new().unwrap();
    for (spec, cause) in [
        ("uci:cmd=no-such-engine".to_owned(), "apt install stockfish"),
        ("uci:cmd=./Cargo.toml".to_owned(), "not a file that may be run"),
        (mock("none", &log, "option.Skil Level=1"), "the nearest is 'Skill Level'"),
        (mock("none", &log, "option.UCI_Elo=800"), "from 1350 to 2850, not '800'"),
        (mock("none", &log, "threads=2"), "no option 'Threads'"),
        (mock("none", &log, "level=2"), "uci cannot take 'level'"),
    ] {
        let error = player(&spec).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn our_own_engine_finds_a_mate_and_plays_chess960() {
    let spec = format!("uci:cmd=\"{}\",depth=4,hash=1", env!("CARGO_BIN_EXE_anyply-uci"));
    let record = Record::new(Chess::from_fen("4k3/8/4K3/8/8/8/8/R7 w - - 0 1").unwrap());
    let report = player(&spec).unwrap().choose(&record, &Request::new().lines(3), &mut |_| {});
    let report = report.unwrap();
    assert_eq!((report.score, report.alternatives.len()), (Score::win_in(1), 2));

    let entrant = Entrant::from_spec(&roster(), &spec.parse().unwrap());
    let game_match = Match::new("chess960", Chess::chess960(3).unwrap()).games(2).max_plies(60);
    let game_match = game_match.entrant(entrant.clone()).entrant(entrant);
    game_match.run(|game, _| assert!(!game.ending.is_fault(), "{game:?}")).unwrap();
}
