//! A system failure during a match never counts as a result.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use anyply_arena::{
    Entrant, Match, MatchError, Player, PlayerError, RandomPlayer, Record, Request, Roster,
};
use anyply_game_core::Game;
use anyply_io::files::{check_writable, draft_in, write_atomically};
use anyply_search::{Report, SearchError};
use anyply_tictactoe::TicTacToe;

use crate::{contest, entrant, play};

type Move = <TicTacToe as Game>::Move;

/// Plays at random, until its `good_games` are over if it has a `failure`.
#[derive(Default)]
struct Fragile {
    random: RandomPlayer,
    failure: Option<PlayerError>,
    good_games: i32,
    /// Its count of owners is the number of players alive.
    _census: Arc<()>,
}

impl Player<TicTacToe> for Fragile {
    fn choose(
        &mut self,
        record: &Record<TicTacToe>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, PlayerError> {
        match self.failure.clone().filter(|_| self.good_games < 0) {
            Some(failure) => Err(failure),
            None => self.random.choose(record, request, progress),
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.good_games -= 1;
        Player::<TicTacToe>::new_game(&mut self.random, seed);
    }
}

fn against_fragile(failure: Option<PlayerError>) -> Match<TicTacToe> {
    let make = move || Fragile { failure: failure.clone(), good_games: 3, ..Fragile::default() };
    contest(TicTacToe::default(), &["random"]).entrant(Entrant::new("fragile", make)).games(8)
}

#[test]
fn a_system_failure_stops_the_match_and_is_no_result() {
    for failure in [SearchError::TableSize(16).into(), PlayerError::System("no files".into())] {
        let folder = tempfile::tempdir().unwrap();
        let cause = format!("the machine failed fragile in game 4: {failure}");
        let error = against_fragile(Some(failure)).folder(folder.path()).run(|_, _| {});
        assert!(matches!(&error, Err(MatchError::Io(e)) if e.to_string() == cause), "{error:?}");
        let (resumed, _) = play(against_fragile(None).folder(folder.path()));
        let (whole, _) = play(against_fragile(None));
        assert_eq!((resumed.resumed, &resumed.pairings[0].tally), (3, &whole.pairings[0].tally));
    }
}

#[test]
fn forfeits_for_lack_of_memory_in_an_old_folder_are_played_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("match.jsonl"), include_str!("match-v1-no-memory.jsonl")).unwrap();
    let engines = || {
        let contest = Match::new("tictactoe", TicTacToe::default()).games(4).folder(folder.path());
        contest.entrant(entrant("engine:depth=1")).entrant(entrant("engine:depth=2"))
    };
    let (mended, new) = play(engines().force());
    assert!(!new.is_empty() && !mended.pairings[0].endings.contains_key("failure"));
    assert!(mended.warnings[0].starts_with(&format!("{} of the forfeits", new.len())));
    let (again, _) = play(engines());
    assert!(again.resumed == 4 && !again.warnings.concat().contains("forfeits"), "{again:?}");
}

#[test]
fn each_job_holds_only_the_players_of_its_game() {
    let (census, most) = (Arc::new(()), Arc::new(AtomicUsize::new(0)));
    let entrant = |number: usize| {
        let (census, most) = (Arc::downgrade(&census), most.clone());
        Entrant::new(number.to_string(), move || {
            let player = Fragile { _census: census.upgrade().unwrap(), ..Fragile::default() };
            most.fetch_max(census.strong_count() - 1, SeqCst);
            player
        })
    };
    let contest = (0..10).map(entrant).fold(contest(TicTacToe::default(), &[]), Match::entrant);
    assert_eq!(play(contest.games(2).jobs(2)).0.played, 90);
    assert!((2..=4).contains(&most.load(SeqCst)), "{most:?}");
}

#[test]
fn a_file_that_changes_during_a_match_stops_it() {
    let folder = tempfile::tempdir().unwrap();
    let weights = folder.path().join("my.weights");
    fs::write(&weights, "old").unwrap();
    let roster = Roster::default().evaluator_loader(|_| Ok(anyply_game_core::Blind));
    let spec = anyply_arena::PlayerSpec::new("alphabeta").with("eval", weights.display());
    let contest = contest(TicTacToe::default(), &["random", "random"]).games(20);
    let contest = contest.entrant(Entrant::from_spec(&roster, &spec.with("depth", 1)));
    let error = contest.run(|_, _| fs::write(&weights, "longer").unwrap()).unwrap_err();
    assert!(error.to_string().ends_with("has changed since the match began"), "{error}");
}

/// A folder in a file's place refuses a rename, as a file that is open does on Windows.
#[test]
fn a_derived_file_that_cannot_be_replaced_is_only_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let [plot, table] = ["score.svg", "games.csv"].map(|name| folder.path().join(name));
    let of = |games| against_fragile(None).games(games).folder(folder.path());
    play(of(2));
    for path in [&plot, &table] {
        fs::remove_file(path).and_then(|()| fs::create_dir(path)).unwrap();
    }
    let (held, _) = play(of(4));
    assert!(held.is_complete());
    let [about_table, about_plot] = &held.warnings[..] else { panic!("{:?}", held.warnings) };
    assert!(about_table.contains("games.csv") && about_plot.contains("score.svg"));

    let let_go = |_: &_, _: &_| [&plot, &table].iter().for_each(|path| _ = fs::remove_dir(path));
    of(6).run(let_go).unwrap();
    assert_eq!(fs::read_to_string(&table).unwrap().lines().count(), 7);
    assert!(fs::read_to_string(&plot).unwrap().starts_with("<svg"));
}

#[test]
fn a_write_removes_the_drafts_of_killed_programs_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let in_use = draft_in(folder.path()).unwrap();
    // This closes the file and leaves it there, as a kill does.
    let abandoned = draft_in(folder.path()).unwrap().keep().unwrap().1;
    let users = folder.path().join(".tmpAbc123");
    fs::write(&users, "mine").unwrap();
    write_atomically(folder.path().join("out"), |file| file.write_all(b"new")).unwrap();
    assert_eq!([in_use.path(), &abandoned, &users].map(|path| path.exists()), [true, false, true]);
}

#[test]
fn an_output_is_checked_without_a_trace() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "kept").unwrap();
    for name in ["old", "new"] {
        check_writable(&folder.path().join(name)).unwrap();
    }
    for name in ["missing/new", "old/new", "new/", ".", &"long".repeat(100)] {
        let path = folder.path().join(name);
        let error = check_writable(&path).unwrap_err().to_string();
        assert!(error.starts_with(&format!("cannot write {}: ", path.display())), "{error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "kept");
}
