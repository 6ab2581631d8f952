use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::time::SystemTime;

use anyply_arena::{Record, Request, Tally};
use anyply_network::Recipe;
use anyply_search::Limits;
use anyply_search::prelude::*;
use anyply_tictactoe::TicTacToe;
use tempfile::tempdir;

use super::*;

/// Each side in turn takes up to three sticks, or none.
#[derive(Clone, Copy, Hash)]
struct Sticks {
    left: u8,
    plies: u32,
    last_wins: bool,
    move_limit: u32,
}

const STICKS: Sticks = Sticks { left: 20, plies: 0, last_wins: true, move_limit: 200 };

impl Game for Sticks {
    type Move = u8;
    type Undo = ();

    fn turn(&self) -> Side {
        Side::BOTH[self.plies as usize % 2]
    }

    fn moves(&self, out: &mut Moves<u8>) {
        out.extend(0..=self.left.min(3));
    }

    fn apply(&mut self, take: u8) {
        (self.left, self.plies) = (self.left - take, self.plies + 1);
    }

    fn undo(&mut self, take: u8, (): ()) {
        (self.left, self.plies) = (self.left + take, self.plies - 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = if self.last_wins { !self.turn() } else { self.turn() };
        let drawn = (self.plies >= self.move_limit).then_some(Outcome::Draw);
        (self.left == 0).then_some(Outcome::Win(winner)).or(drawn)
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl View for Sticks {
    fn picture(&self) -> Picture {
        Picture::new(1, 1, |_| Some(Token::heap(None, self.left.into())))
    }
}

fn key(start: Sticks, roster: Roster<Sticks>) -> u64 {
    TypedSubject { start, roster, has_slow_rules: false }.key()
}

#[test]
fn the_key_changes_with_the_rules_and_the_evaluator_and_with_nothing_else() {
    let plain = |start| key(start, Roster::default());
    let valued = |factor: i32| {
        let evaluator = move |game: &Sticks| Score::new(factor * i32::from(game.left % 4));
        key(STICKS, Roster::default().with_basic(evaluator, NoTactics))
    };
    assert_eq!((plain(STICKS), valued(1)), (plain(STICKS), valued(1)));
    let mut keys = vec![plain(STICKS), valued(1), valued(2)];
    keys.push(plain(Sticks { last_wins: false, ..STICKS }));
    keys.push(plain(Sticks { move_limit: 15, ..STICKS }));
    keys.push(plain(Sticks { left: 21, ..STICKS }));
    keys.sort_unstable();
    keys.dedup();
    assert_eq!(keys.len(), 6);
}

#[test]
fn the_key_of_a_game_without_end_takes_bounded_work() {
    let endless = Sticks { left: u8::MAX, move_limit: u32::MAX, ..STICKS };
    let passes = [vec![0; 1 << 20], vec![0; 1 << 21]];
    let [long, longer] =
        passes.map(|game| Behaviour::new(&endless, Vec::new(), true).along(&[game]));
    assert_eq!(long, longer);
}

/// Real rules, whose training only counts its calls. Its one game passes until the move limit.
struct Counted {
    rules: TypedSubject<Sticks>,
    runs: Arc<AtomicUsize>,
    lasts_until_stopped: bool,
}

impl Subject for Counted {
    fn key(&self) -> u64 {
        self.rules.key()
    }

    fn behaviour_along(&self, games: &[Vec<u32>]) -> u64 {
        self.rules.behaviour_along(games)
    }

    fn fits(&self, _: &Weights) -> bool {
        true
    }

    fn has_slow_rules(&self) -> bool {
        true
    }

    fn train(&self, time: Duration, stop: &Signal, _: &mut dyn FnMut(f64)) -> Trained {
        self.runs.fetch_add(1, Relaxed);
        while self.lasts_until_stopped && !stop.is_raised() {
            std::thread::sleep(POLL_PERIOD);
        }
        let games = vec![vec![0; self.rules.start.move_limit as usize]];
        let (trial, was_cut_short) = (Tally::default(), time < Duration::from_secs(5));
        Ok(Some(QuickTraining {
            weights: None,
            learned: None,
            positions: 7,
            trial,
            games,
            was_cut_short,
        }))
    }
}

/// Tests share the process's memory, so each has a number of sticks of its own.
struct Trials {
    folder: tempfile::TempDir,
    runs: Arc<AtomicUsize>,
    start: Sticks,
    cap: Duration,
    lasts_until_stopped: bool,
}

fn cache(folder: &Path) -> Cache {
    Cache { folder: folder.join("cache"), most_bytes: 1 << 26 }
}

impl Trials {
    fn new(left: u8) -> Self {
        let (folder, start) = (tempdir().unwrap(), Sticks { left, ..STICKS });
        Trials { folder, runs: Arc::default(), start, cap: USUAL_CAP, lasts_until_stopped: false }
    }

    fn learner(&self) -> Arc<Learner> {
        let rules =
            TypedSubject { start: self.start, roster: Roster::default(), has_slow_rules: false };
        let (runs, lasts_until_stopped) = (self.runs.clone(), self.lasts_until_stopped);
        let subject = Box::new(Counted { rules, runs, lasts_until_stopped });
        Arc::new(Learner::new(subject, Ok(self.cap), Some(cache(self.folder.path()))))
    }

    fn learn(&self) -> Arc<Knowledge> {
        LearningTask::start(&self.learner()).unwrap().wait("sticks", &Signal::new()).unwrap()
    }

    /// The runs of training so far, after a new process has asked for the game.
    fn runs_after_restart(&self) -> usize {
        *lock(&self.learner().slot().knowledge) = None;
        assert_eq!(self.learn().positions, 7);
        self.runs.load(Relaxed)
    }
}

#[test]
fn the_cache_hits_until_an_ending_that_only_skilled_play_reaches_is_edited() {
    let mut trials = Trials::new(30);
    let key = trials.learner().slot().key;
    assert_eq!([trials.runs_after_restart(), trials.runs_after_restart()], [1, 1]);
    trials.start.move_limit += 1;
    assert_eq!(trials.learner().slot().key, key);
    assert!(trials.learner().recall().unwrap().is_none());
    assert_eq!([trials.runs_after_restart(), trials.runs_after_restart()], [2, 2]);
}

#[test]
fn a_damaged_file_is_learned_again() {
    let trials = Trials::new(31);
    let path = trials.learn().file.clone().unwrap();
    let whole = fs::read(&path).unwrap();
    let at = whole.iter().rposition(|&byte| byte == b':').unwrap() + 1;
    let altered = [&whole[..at], b" ", &whole[at..]].concat();
    for (runs, damaged) in (2..).zip([&altered[..], &whole[..whole.len() - 1], &whole[..20], b""]) {
        fs::write(&path, damaged).unwrap();
        assert_eq!(trials.runs_after_restart(), runs);
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

#[test]
fn a_process_learns_once_even_at_the_same_time_and_with_no_cache() {
    let trials = Trials::new(32);
    fs::write(trials.folder.path().join("cache"), "a file in the folder's way").unwrap();
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| trials.learn()))));
    assert!(trials.learn().summary("sticks").contains("cannot be written"));
    assert_eq!(trials.runs.load(Relaxed), 1);
}

#[test]
fn a_second_process_waits_for_the_first() {
    let first = Trials::new(33);
    let written = fs::read(first.learn().file.as_ref().unwrap()).unwrap();
    let second = Trials { cap: LONGEST_CAP, ..Trials::new(33) };
    let (learner, cache) = (second.learner(), cache(second.folder.path()));
    *lock(&learner.slot().knowledge) = None;
    let claim = cache.claim(learner.slot().key).unwrap();
    let mut task = LearningTask::start(&learner).unwrap();
    while task.progress() == Some(0.0) {
        std::thread::yield_now();
    }
    fs::write(cache.path(learner.slot().key), written).unwrap();
    drop(claim);
    assert_eq!(task.wait("sticks", &Signal::new()).unwrap().positions, 7);
    assert_eq!(second.runs.load(Relaxed), 0);
}

#[test]
fn a_server_learns_one_game_at_a_time_and_an_interruption_keeps_nothing() {
    let endless = Trials { lasts_until_stopped: true, ..Trials::new(34) };
    let (other, server) = (Trials::new(35), BackgroundLearning::default());
    for _ in 0..2 {
        assert!(matches!(server.ask_for(&endless.learner()), Ok(LearningStatus::Learning(_))));
        assert!(matches!(server.ask_for(&other.learner()), Ok(LearningStatus::Waiting)));
    }
    drop(server);
    assert!(endless.learner().recall().unwrap().is_none());
    assert_eq!(fs::read_dir(cache(endless.folder.path()).folder).unwrap().count(), 0);
}

#[test]
fn what_was_cut_short_says_so_and_is_learned_again_with_more_time() {
    let mut trials = Trials { cap: Duration::from_secs(2), ..Trials::new(36) };
    assert_eq!([trials.runs_after_restart(), trials.runs_after_restart()], [1, 1]);
    assert!(trials.learn().is_notable() && trials.learn().summary("it").contains("cap of 2 s"));
    trials.cap = USUAL_CAP;
    assert_eq!((trials.runs_after_restart(), trials.learn().cut_short_at), (2, None));
}

#[test]
fn only_our_least_recently_used_files_are_dropped() {
    let folder = tempdir().unwrap();
    let cache = Cache { most_bytes: 35_000, ..cache(folder.path()) };
    let set_age = |path: &Path, seconds| {
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
    };
    for key in 0..3 {
        cache.write(key, &[0; 10_000]).unwrap();
        set_age(&cache.path(key), 100 - 10 * key);
    }
    let foreign = cache.folder.join("mine.learned");
    fs::write(&foreign, [0; 50_000]).unwrap();
    set_age(&foreign, 1000);
    cache.read(0).unwrap();
    cache.write(3, &[0; 10_000]).unwrap();
    assert_eq!([0, 1, 2, 3].map(|key| cache.read(key).is_some()), [true, false, true, true]);
    assert!(foreign.exists());
}

#[test]
fn only_players_that_name_no_evaluator_or_depth_await_the_weights() {
    let roster = taking_up(Roster::<Sticks>::default(), Trials::new(37).learner());
    let awaits = |spec: &str| roster.awaits_weights(&spec.parse().unwrap());
    for keys in ["", "level=1", "threads=2", "search=alphabeta", "eval=learned,depth=2"] {
        assert!(awaits(&format!("engine:{keys}")), "{keys}");
    }
    for keys in ["eval=none", "eval=blind", "depth=3", "style=offensive", "search=mcts", "level=0"]
    {
        assert!(!awaits(&format!("engine:{keys}")), "{keys}");
    }
    assert!(awaits("alphabeta:eval=learned") && !awaits("alphabeta") && !awaits("mcts"));
    let error = roster.player(&"engine:eval=learned".parse().unwrap()).err().unwrap();
    assert!(error.to_string().contains("not been learned"), "{error}");
}

#[test]
fn a_player_takes_up_cached_weights_at_its_next_move_unless_its_keys_hold_it() {
    let file = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../bundled/weights/gomoku.weights"));
    let weights = Weights::from_bytes(&file.unwrap(), "mnk:15,15,5").unwrap();
    let (folder, start) = (tempdir().unwrap(), TicTacToe::new(15, 15, 5).unwrap());
    let roster = Roster::default().with_basic(anyply_tictactoe::open_lines, NoTactics);
    let subject =
        TypedSubject { start: start.clone(), roster: roster.clone(), has_slow_rules: true };
    let learner =
        Arc::new(Learner::new(Box::new(subject), Ok(USUAL_CAP), Some(cache(folder.path()))));
    let roster = taking_up(roster, learner.clone());
    let mut players = ["engine:nodes=300,hash=1", "engine:nodes=300,hash=1,killers=off"]
        .map(|spec| roster.player(&spec.parse().unwrap()).unwrap());
    let mut searches = |limits: Limits| {
        let (record, request) = (Record::new(start.clone()), Request::new().limits(limits));
        players.each_mut().map(|it| it.choose(&record, &request, &mut |_| {}).unwrap())
    };
    let before = searches(Limits::new());
    let to_depth = searches(Limits::new().depth(1))[0].score;

    let weights = Some(Weights { recipe: Recipe::BestFirst, ..weights });
    let (trial, games) = (Tally::default(), Vec::new());
    let found =
        QuickTraining { weights, learned: None, positions: 1, trial, games, was_cut_short: false };
    let bytes = Knowledge::new(found, 0, USUAL_CAP).bytes().to_vec();
    cache(folder.path()).write(learner.slot().key, &bytes).unwrap();
    assert!(learner.recall().unwrap().unwrap().identity().is_some());

    let after = searches(Limits::new());
    assert_eq!([before[0].algorithm, after[1].algorithm], [Some("alpha-beta"); 2]);
    assert_eq!(after[0].algorithm, Some("best-first search with a learned evaluator"));
    assert_ne!(after[1].score, before[1].score);
    assert_eq!(searches(Limits::new().depth(1))[0].score, to_depth);
}
