//! An opponent that is embedded in a program.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, RwLock};
use std::thread::sleep;
use std::time::Duration;

use anyply::OpponentBuilder;
use anyply::arena::{Record, Request};
use anyply::prelude::*;
use anyply_games::connect_four::basic;
use anyply_games::{ConnectFour, ConnectFourTactics, Pig};

const WEIGHTS: &[u8] = include_bytes!("../../crates/bundled/weights/connect4.weights");
/// A search with this time ends only if it is stopped.
const FOREVER: Duration = Duration::from_secs(86_400);

/// Lets a test watch the rules, and make them misbehave.
#[derive(Default)]
struct Controls {
    /// The rules wait while a test holds this for writing.
    gate: RwLock<()>,
    applied: AtomicU64,
    panics: AtomicBool,
    needs_deep_stack: AtomicBool,
    is_drawn_by_rule: AtomicBool,
    lists_no_moves: AtomicBool,
}

/// Connect Four with only the six methods, and with a key that says nothing of the board's size.
#[derive(Clone, Default)]
struct Watched(ConnectFour, Arc<Controls>);

impl Watched {
    fn after(&self, moves: &str) -> Self {
        Watched(self.0.read_position(moves, &mut Vec::new()).unwrap(), self.1.clone())
    }

    fn wait_for_search(&self) {
        let before = self.1.applied.load(SeqCst);
        wait_for(|| (self.1.applied.load(SeqCst) > before).then_some(()));
    }
}

impl Game for Watched {
    type Move = <ConnectFour as Game>::Move;
    type Undo = <ConnectFour as Game>::Undo;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self, out: &mut Moves<Self::Move>) {
        drop(self.1.gate.read());
        if !self.1.lists_no_moves.load(SeqCst) {
            self.0.moves(out);
        }
    }

    fn apply(&mut self, mv: Self::Move) -> Self::Undo {
        let panics = self.1.panics.load(SeqCst);
        self.1.applied.fetch_add(1, SeqCst);
        assert!(!panics, "a bug in the rules");
        if self.1.needs_deep_stack.swap(false, SeqCst) {
            fill_stack();
        }
        self.0.apply(mv)
    }

    fn undo(&mut self, mv: Self::Move, undo: Self::Undo) {
        self.0.undo(mv, undo);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().or(self.1.is_drawn_by_rule.load(SeqCst).then_some(Outcome::Draw))
    }

    fn key(&self) -> u64 {
        self.0.key()
    }
}

/// Takes more stack than a thread has by default.
#[inline(never)]
fn fill_stack() {
    black_box(&mut [1_u8; 6 << 20]);
}

fn wait_for<T>(mut ready: impl FnMut() -> Option<T>) -> T {
    let attempt = |_| {
        sleep(Duration::from_millis(1));
        ready()
    };
    (0..120_000).find_map(attempt).expect("it happens at last")
}

fn quick<G: Game>(start: &G) -> OpponentBuilder<G> {
    Opponent::builder(start).nodes(3_000).seed(1).learning(false)
}

fn endless(start: &Watched) -> Opponent<Watched> {
    Opponent::builder(start).time(FOREVER).build().unwrap()
}

/// The moves of a game in which `choose` plays both sides, after the moves given to it.
fn self_play<G: Game>(start: &G, mut choose: impl FnMut(&Record<G>) -> G::Move) -> Vec<G::Move> {
    let (mut record, mut dice) = (Record::new(start.clone()), Rng::new(0));
    while record.position().outcome().is_none() {
        let game = record.position();
        let roll = dice.pick_move(game, &game.legal_moves()).filter(|_| game.is_chance());
        record.play(roll.unwrap_or_else(|| choose(&record)));
    }
    record.moves().to_vec()
}

fn game_of_opponent<G: Game>(start: &G, builder: OpponentBuilder<G>) -> Vec<G::Move> {
    let (mut opponent, mut told) = (builder.build().unwrap(), 0);
    self_play(start, |record| {
        record.moves()[told..].iter().for_each(|&mv| opponent.advance(mv));
        told = record.moves().len();
        opponent.choose(record.position()).unwrap()
    })
}

fn game_of_engine<G: Game>(start: &G, roster: Roster<G>, keys: &str) -> Vec<G::Move> {
    let mut player = roster.player(&format!("engine:nodes=3000,{keys}").parse().unwrap()).unwrap();
    player.new_game(1);
    self_play(start, |record| player.choose(record, &Request::new(), &mut |_| {}).unwrap().best)
}

#[test]
fn it_plays_the_moves_of_the_engine() {
    let (plain, pig, four) = (Watched::default(), Pig::new(30).unwrap(), ConnectFour::default());
    for level in [2, 6, 10] {
        let keys = &format!("level={level}");
        let expected = game_of_engine(&plain, Roster::default(), keys);
        assert_eq!(game_of_opponent(&plain, quick(&plain).level(level)), expected);

        let expected = game_of_engine(&pig, Roster::default(), keys);
        assert_eq!(game_of_opponent(&pig, quick(&pig).level(level)), expected);

        let roster = Roster::builder(ConnectFourTactics).evaluator("basic", basic).build();
        let builder = quick(&four).level(level).evaluator_with_tactics(basic, ConnectFourTactics);
        assert_eq!(game_of_opponent(&four, builder), game_of_engine(&four, roster, keys));
    }
}

#[test]
fn it_keeps_its_tree_only_if_it_is_told_the_moves() {
    let (start, mut untold) = (Watched::default(), quick(&Watched::default()).build().unwrap());
    let afresh = self_play(&start, |record| untold.choose(record.position()).unwrap());
    assert_ne!(game_of_opponent(&start, quick(&start)), afresh);
}

#[test]
fn moves_that_do_not_lead_to_the_position_are_ignored() {
    let start = Watched::default();
    let (threat, column) = (start.after("121212"), |name| start.0.read_move(name).unwrap());
    for told in [vec![], vec![column("4"); 2], vec![column("4"); 9]] {
        let mut opponent = quick(&start).build().unwrap();
        opponent.choose(&start).unwrap();
        told.into_iter().for_each(|mv| opponent.advance(mv));
        assert_eq!(opponent.choose(&threat), Ok(column("1")));
    }
}

#[test]
fn games_differ_unless_the_seed_is_the_same() {
    let start = Watched::default();
    let play = |builder: OpponentBuilder<_>| game_of_opponent(&start, builder.level(1));
    assert_eq!(play(quick(&start)), play(quick(&start)));
    let first = play(Opponent::builder(&start));
    assert!((0..8).any(|_| play(Opponent::builder(&start)) != first));
}

#[test]
fn weights_beat_the_rules_alone() {
    let start = ConnectFour::default();
    let wins = |&seed: &u64| {
        let trained = quick(&start).seed(seed).weights("connect4:7,6", WEIGHTS);
        let mut sides = [trained, quick(&start).seed(seed)].map(|builder| builder.build().unwrap());
        let trained_side = Side::BOTH[seed as usize % 2];
        let moves = self_play(&start, |record| {
            let game = record.position();
            sides[usize::from(game.turn() != trained_side)].choose(game).unwrap()
        });
        let end = Record::with_moves(start.clone(), moves);
        end.position().outcome().and_then(Outcome::winner) == Some(trained_side)
    };
    assert!((0..10).filter(wins).count() >= 9);
}

#[test]
fn wrong_settings_are_refused_with_their_cause() {
    let start = ConnectFour::default();
    let weights = |columns, file: &[u8]| {
        quick(&ConnectFour::new(columns, 6).unwrap()).level(1).weights("connect4:7,6", file)
    };
    let other_game = include_bytes!("../../crates/bundled/weights/pig.weights");
    for (builder, cause) in [
        (quick(&start).level(0), "level"),
        (quick(&start).level(11), "level"),
        (quick(&start).time(Duration::ZERO), "from 1 ms"),
        (quick(&start).time(Duration::MAX), "to a year"),
        (weights(7, other_game), "is for 'pig:100', not connect4:7,6"),
        (weights(7, &WEIGHTS[..1000]), "damaged"),
        (weights(7, b""), "not an anyply weights file"),
        (weights(6, WEIGHTS), "another size"),
        (weights(8, WEIGHTS), "another size"),
    ] {
        let error = builder.evaluator(basic).build().err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn there_is_no_move_in_a_finished_game_or_before_a_roll() {
    let (game, mut opponent) = (Watched::default(), quick(&Watched::default()).build().unwrap());
    assert_eq!(opponent.choose(&game.after("1212121")), Err(OpponentError::GameOver));
    game.1.lists_no_moves.store(true, SeqCst);
    assert!(opponent.choose(&game).unwrap_err().to_string().contains("lists no move"));
    game.1.lists_no_moves.store(false, SeqCst);
    game.1.is_drawn_by_rule.store(true, SeqCst);
    opponent.start(&game);
    assert_eq!(wait_for(|| opponent.poll().transpose()), Err(OpponentError::GameOver));
    assert!(!opponent.is_thinking() && opponent.choose(&Watched::default()).is_ok());

    let (mut pig, mut opponent) = (Pig::default(), quick(&Pig::default()).build().unwrap());
    while !pig.is_chance() {
        pig.apply(opponent.choose(&pig).unwrap());
    }
    assert_eq!(opponent.choose(&pig), Err(OpponentError::ChanceToMove));
}

#[test]
fn a_frame_loop_never_waits_even_for_rules_that_hang() {
    let (game, mut opponent) = (Watched::default(), endless(&Watched::default()));
    opponent.start(&game);
    game.wait_for_search();
    let _closed = game.1.gate.write().unwrap();
    assert_eq!((opponent.poll(), opponent.is_thinking()), (Ok(None), true));
    opponent.cancel();
    assert_eq!((opponent.poll(), opponent.is_thinking()), (Ok(None), false));
    opponent.start(&game);
    assert_eq!(opponent.poll(), Ok(None));
    drop(opponent);
}

#[test]
fn a_move_is_returned_once_and_only_for_the_last_position() {
    let (start, mut opponent) = (Watched::default(), quick(&Watched::default()).build().unwrap());
    let wins = [("121212", "1"), ("767676", "7")];
    for round in 0..40 {
        let ((stale, _), (last, win)) = (wins[round % 2], wins[1 - round % 2]);
        opponent.start(&start.after(stale));
        // The stale search is by turns queued, running and finished.
        sleep(Duration::from_micros(100 * round as u64));
        match round % 3 {
            0 => opponent.cancel(),
            1 => opponent.advance(start.legal_moves()[0]),
            _ => opponent.start(&start),
        }
        assert!(round % 3 == 2 || opponent.poll() == Ok(None));
        opponent.start(&start.after(last));
        assert_eq!(wait_for(|| opponent.poll().unwrap()), start.0.read_move(win).unwrap());
        assert_eq!(opponent.poll(), Ok(None));
    }
}

#[test]
fn cancelling_stops_the_search_and_dropping_ends_the_thread() {
    // Far too large to solve, so only a stop can end its search.
    let game = Watched(ConnectFour::new(8, 7).unwrap(), Arc::default());
    let mut opponent = endless(&game);
    opponent.start(&game);
    game.wait_for_search();
    opponent.start(&game.after("1212121"));
    assert_eq!(wait_for(|| opponent.poll().transpose()), Err(OpponentError::GameOver));

    opponent.start(&game);
    game.wait_for_search();
    drop(opponent);
    wait_for(|| (Arc::strong_count(&game.1) == 1).then_some(()));
}

#[test]
fn a_panic_in_the_rules_reaches_the_caller() {
    type Call = fn(&mut Opponent<Watched>, &Watched);
    let calls: [Call; 3] = [
        |opponent, game| drop(opponent.choose(game)),
        |opponent, game| {
            opponent.start(game);
            wait_for(|| opponent.poll().unwrap());
        },
        |opponent, game| {
            opponent.start(game);
            wait_for(|| (game.1.applied.load(SeqCst) > 0).then_some(()));
            opponent.cancel();
            drop(opponent.choose(&Watched::default()));
        },
    ];
    for call in calls {
        let (game, mut opponent) = (Watched::default(), endless(&Watched::default()));
        game.1.panics.store(true, SeqCst);
        for message in ["a bug in the rules", "an earlier search by this opponent panicked"] {
            let panic = catch_unwind(AssertUnwindSafe(|| call(&mut opponent, &game))).unwrap_err();
            assert_eq!(panic.downcast_ref::<&str>(), Some(&message));
        }
    }
}

#[test]
fn the_search_has_a_deep_stack() {
    let game = Watched::default();
    let mut opponent = quick(&game).build().unwrap();
    game.1.needs_deep_stack.store(true, SeqCst);
    assert!(opponent.choose(&game).is_ok());
    assert!(!game.1.needs_deep_stack.load(SeqCst));
}

const _: fn(&Opponent<Watched>) -> &(dyn Send + Sync) = |opponent| opponent;
