//! Which search the kind `engine` takes, and its levels.

use anyply_arena::{Record, Request, Roster};
use anyply_game_core::{Game, NoTactics, Notation, Outcome, Rng, Score, Side};
use anyply_games::{Kalah, Pig, pig};
use anyply_search::{Limits, Report};
use anyply_testkit::Wide;
use anyply_tictactoe::{TicTacToe, open_lines};

const SAMPLING: Option<&str> = Some("Monte Carlo tree search");
const ALPHA_BETA: Option<&str> = Some("alpha-beta");

fn report<G: Game>(roster: &Roster<G>, spec: &str, game: G, request: &Request) -> Report<G::Move> {
    let mut player = roster.player(&spec.parse().unwrap()).unwrap();
    player.new_game(game.key());
    player.choose(&Record::new(game), request, &mut |_| {}).unwrap()
}

fn algorithm<G: Game + Default>(roster: &Roster<G>, keys: &str) -> Option<&'static str> {
    report(roster, &format!("engine:nodes=200,{keys}"), G::default(), &Request::new()).algorithm
}

fn with_open_lines() -> Roster<TicTacToe> {
    Roster::builder(NoTactics).evaluator("basic", open_lines).build()
}

#[test]
fn with_only_the_rules_the_engine_takes_the_search_that_suits_the_game() {
    for keys in ["", "eval=none", "level=3", "threads=2,hash=1"] {
        assert_eq!(algorithm(&Roster::<TicTacToe>::default(), keys), SAMPLING, "{keys}");
        assert_eq!(algorithm(&Roster::<Pig>::default(), keys), SAMPLING, "{keys}");
    }
    assert_eq!(algorithm(&with_open_lines(), "eval=None"), SAMPLING);
    assert_eq!(algorithm(&Roster::<Kalah>::default(), ""), Some("alpha-beta on the points scored"));
}

#[test]
fn the_engine_is_depth_first_wherever_that_is_asked_for() {
    let roster = Roster::<TicTacToe>::default();
    for keys in ["depth=2", "null_move=off", "style=offensive", "tactics=on", "eval=playouts"] {
        assert_eq!(algorithm(&roster, keys), ALPHA_BETA, "{keys}");
    }
    assert_eq!(algorithm(&with_open_lines(), ""), ALPHA_BETA);
    assert_eq!(algorithm(&Roster::<Pig>::default(), "star1=on"), Some("expectiminimax"));

    let to_depth = Request::new().limits(Limits::new().depth(3));
    let asked = report(&roster, "engine", TicTacToe::default(), &to_depth);
    let named = report(&roster, "engine:eval=playouts", TicTacToe::default(), &to_depth);
    assert_eq!((asked.algorithm, asked.depth, asked.score), (ALPHA_BETA, 3, named.score));
}

#[test]
fn mcts_is_plain_unless_a_key_improves_it() {
    let roster = Roster::<TicTacToe>::default();
    let found = |keys: &str| {
        let (spec, game) = (format!("mcts:nodes=3k,{keys}"), TicTacToe::new(7, 7, 4).unwrap());
        let report = report(&roster, &spec, game, &Request::new());
        (report.line, report.score)
    };
    assert_eq!(found("rave=off,eval=none"), found(""));
    assert_ne!(found("rave=on,mast=on"), found(""));
    for spec in ["mcts:rave=on,eval=blind", "mcts:mast=on,exploration=1"] {
        assert!(roster.player(&spec.parse().unwrap()).is_err(), "{spec}");
    }
}

#[test]
fn from_level_3_a_four_or_an_open_three_is_blocked() {
    let threats: [(&str, &[&str]); 4] = [
        ("g8 a1 h8 o15 i8", &["f8", "j8"]),
        ("c3 h8 d4 h10 e5", &["b2", "f6"]),
        ("m4 h8 m5 g6 m7", &["m3", "m6", "m8"]),
        ("a2 h8 a3 j9 a4 a1 a5", &["a6"]),
    ];
    let roster = with_open_lines();
    for (moves, blocks) in threats {
        let game =
            TicTacToe::new(15, 15, 5).unwrap().read_position(moves, &mut Vec::new()).unwrap();
        for spec in ["engine:level=3,time=100s", "engine:level=3,time=100s,eval=none"] {
            let best = game.write_move(report(&roster, spec, game.clone(), &Request::new()).best);
            assert!(blocks.contains(&&*best), "{spec} answers {moves} by {best}");
        }
    }
}

#[test]
fn every_level_finishes_a_ply_of_a_wide_game() {
    let roster = Roster::builder(NoTactics).evaluator("basic", |_: &Wide| Score::DRAW).build();
    let report =
        report(&roster, "engine:level=1,time=100s", Wide::default(), &Request::new().lines(8));
    assert_eq!((report.depth, report.alternatives.len()), (1, 7));
}

/// How many of `games` the higher of two levels wins.
fn wins<G: Game>(roster: &Roster<G>, start: G, levels: [u8; 2], games: u64) -> u64 {
    let spec = |level| format!("engine:level={level},time=100s,hash=1").parse().unwrap();
    let mut players = levels.map(|level| roster.player(&spec(level)).unwrap());
    let mut wins = 0;
    for seed in 0..games {
        let (mut game, mut rng) = (start.clone(), Rng::new(seed));
        let higher = Side::BOTH[seed as usize % 2];
        players.iter_mut().for_each(|player| player.new_game(rng.bits()));
        while game.outcome().is_none() {
            let mv = if game.is_chance() {
                rng.pick_move(&game, &game.legal_moves()).unwrap()
            } else {
                let player = &mut players[usize::from(game.turn() == higher)];
                player
                    .choose(&Record::new(game.clone()), &Request::new(), &mut |_| {})
                    .unwrap()
                    .best
            };
            game.apply(mv);
        }
        wins += u64::from(game.outcome().and_then(Outcome::winner) == Some(higher));
    }
    wins
}

#[test]
fn levels_rise_in_a_wide_game_and_with_dice() {
    assert!(wins(&Roster::default(), Wide::default(), [1, 4], 10) >= 8);
    let with_basic = Roster::builder(NoTactics).evaluator("basic", pig::basic).build();
    for roster in [with_basic, Roster::default()] {
        assert!(wins(&roster, Pig::new(50).unwrap(), [1, 4], 100) >= 58);
    }
}
