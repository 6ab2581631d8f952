use std::fs;
use std::path::Path;

use anyply_arena::Match;
use anyply_search::Signal;
use anyply_tictactoe::TicTacToe;

use crate::{contest, moves, play};

fn in_folder(folder: &Path, games: u64) -> Match<TicTacToe> {
    let specs = ["alphabeta:depth=2,eval=blind,name='=1+1 <b>&\"x\"'", "random"];
    contest(TicTacToe::default(), &specs).games(games).folder(folder)
}

fn refusal(contest: Match<TicTacToe>) -> String {
    contest.run(|_, _| {}).unwrap_err().to_string()
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn a_journal_cut_anywhere_resumes_to_the_same_match() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, games) = play(in_folder(folder.path(), 6));
    let journal = read(folder.path(), "match.jsonl");
    let line_ends = journal.match_indices('\n').flat_map(|(at, _)| [at, at + 1]);
    for length in (0..journal.len()).step_by(301).chain([9]).chain(line_ends) {
        fs::write(folder.path().join("match.jsonl"), &journal[..length]).unwrap();
        let kept = journal.match_indices('\n').skip(1).filter(|&(at, _)| at <= length).count();
        let (standings, new) = play(in_folder(folder.path(), 6));
        assert_eq!((standings.resumed, standings.played), (kept as u64, 6));
        assert_eq!(standings.pairings[0].tally, whole.pairings[0].tally);
        assert!(new.iter().map(moves).eq(games[kept..].iter().map(moves)));
        assert_eq!(read(folder.path(), "match.jsonl").lines().count(), 7);
        assert_eq!(read(folder.path(), "games.csv").lines().count(), 7);
    }
}

#[test]
fn a_stopped_match_can_be_resumed_and_extended() {
    let (folder, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let stop = Signal::new();
    let stopped = in_folder(folder.path(), 100).jobs(3).stop_on(&stop).run(|_, _| stop.raise());
    assert!(!stopped.unwrap().is_complete());
    let (extended, whole) =
        (play(in_folder(folder.path(), 151)), play(in_folder(other.path(), 151)));
    assert!(extended.0.resumed > 0);
    assert_eq!(extended.0.pairings[0].tally, whole.0.pairings[0].tally);
    assert!(refusal(in_folder(folder.path(), 10)).contains("ask for more games"));
}

#[test]
fn other_folders_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, journal_path) = (folder.path(), folder.path().join("match.jsonl"));
    let while_running = |_: &_, _: &_| assert!(refusal(in_folder(path, 2)).contains("in use"));
    in_folder(path, 2).run(while_running).unwrap();
    let (journal, table) = (read(path, "match.jsonl"), read(path, "games.csv"));
    assert!(refusal(in_folder(path, 2).seed(7)).contains("seed was 0, and is now 7"));
    assert!(refusal(in_folder(path, 2).opening_plies(1)).contains("another match (openings"));
    for (content, cause) in [
        (journal.replace("\"anyply_match\":1", "\"anyply_match\":3"), "format 3"),
        (journal.replace("\"number\":2", "\"number\":1"), "line 3: game 1 is there twice"),
        (journal.replace("\"number\":1", "\"numb"), "line 2: this is no game"),
        ("my notes".to_owned(), "not a match's"),
    ] {
        fs::write(&journal_path, &content).unwrap();
        assert!(refusal(in_folder(path, 2)).contains(cause), "{cause}");
        assert_eq!((read(path, "match.jsonl"), &read(path, "games.csv")), (content, &table));
    }
    fs::remove_file(journal_path).unwrap();
    let cause = "holds other files; choose another name, or add --force";
    assert!(refusal(in_folder(path, 2)).ends_with(cause));
}

#[test]
fn what_a_host_adds_decides_the_match() {
    let folder = tempfile::tempdir().unwrap();
    let with = |key| in_folder(folder.path(), 2).depends_on("the model", key);
    play(with("a"));
    assert_eq!(play(with("a")).0.resumed, 2);
    for other in [with("b"), in_folder(folder.path(), 2)] {
        assert!(refusal(other).contains("another match (the model has changed)"));
    }
}

#[test]
fn forcing_moves_aside_what_it_would_replace() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    ["games.csv", "notes"].iter().for_each(|name| fs::write(path.join(name), "mine").unwrap());
    play(in_folder(path, 4).force());
    assert_eq!([read(path, "earlier-1/games.csv"), read(path, "notes")], ["mine", "mine"]);
    let (other, _) = play(in_folder(path, 2).seed(7).force());
    assert!(other.resumed == 0 && other.warnings[0].ends_with("earlier-2"), "{other:?}");
    assert_eq!(play(in_folder(&path.join("earlier-2"), 4)).0.resumed, 4);
    assert_eq!(play(in_folder(path, 2).seed(7).force()).0.resumed, 2);
}

#[test]
fn names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    play(in_folder(folder.path(), 2));
    assert!(read(folder.path(), "games.csv").contains(r#"1,"'=1+1 <b>&""x""",random,"#));
    assert!(read(folder.path(), "score.svg").contains("=1+1 &lt;b&gt;&amp;&quot;x&quot; against"));
}

#[test]
fn a_folder_of_format_1_is_still_read_and_played_on_if_forced() {
    let (old, new) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(old.path().join("match.jsonl"), include_str!("match-v1.jsonl")).unwrap();
    let randoms =
        |folder| contest(TicTacToe::default(), &["random", "random"]).games(2).folder(folder);
    let (shown, _) = play(randoms(old.path()).depends_on("the rules", "a"));
    assert!(shown.played == 1 && shown.warnings[0].contains("not this build's"), "{shown:?}");
    assert_eq!(read(old.path(), "match.jsonl"), include_str!("match-v1.jsonl"));
    let (stored, (fresh, games)) = (play(randoms(old.path()).force()).0, play(randoms(new.path())));
    assert!(play(randoms(old.path())).0.warnings[0].starts_with("1 of the 2 games"));
    assert_eq!((stored.resumed, &stored.pairings[0].tally), (1, &fresh.pairings[0].tally));
    assert!(read(old.path(), "games.csv").contains(&moves(&games[0]).join(" ")));
}
