//! Which search the kind `engine` takes, and its levels.

use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{Learned, LearnedSearch, Record, Request, Roster};
use anyply_game_core::{
    Blind, Evaluator, Game, Moves, NoTactics, Notation, Outcome, Rng, Score, Side, key_of,
};
use anyply_games::{ConnectFour, ConnectFourTactics, Kalah, Pig, connect_four, pig};
use anyply_search::{Limits, Report};
use anyply_testkit::{RandomTree, Wide};
use anyply_tictactoe::{TicTacToe, open_lines};

use crate::with_open_lines;

const MCTS: Option<&str> = Some("Monte Carlo tree search");
const ALPHA_BETA: Option<&str> = Some("alpha-beta");

fn ask<G: Game>(roster: &Roster<G>, spec: &str, game: G, request: &Request) -> Report<G::Move> {
    let mut player = roster.player(&spec.parse().unwrap()).unwrap();
    player.new_game(game.key());
    player.choose(&Record::new(game), request, &mut |_| {}).unwrap()
}

fn report<G: Game>(roster: &Roster<G>, spec: &str, game: G) -> Report<G::Move> {
    ask(roster, spec, game, &Request::new())
}

fn algorithm<G: Game + Default>(roster: &Roster<G>, keys: &str) -> Option<&'static str> {
    report(roster, &format!("engine:nodes=200,{keys}"), G::default()).algorithm
}

#[test]
fn with_only_the_rules_the_engine_takes_the_search_that_suits_the_game() {
    for keys in ["", "eval=none", "level=3", "threads=2,hash=1"] {
        assert_eq!(algorithm(&Roster::<TicTacToe>::default(), keys), MCTS, "{keys}");
        assert_eq!(algorithm(&Roster::<Pig>::default(), keys), MCTS, "{keys}");
    }
    assert_eq!(algorithm(&with_open_lines(), "eval=None"), MCTS);
    assert_eq!(algorithm(&Roster::<Kalah>::default(), ""), Some("alpha-beta on the points scored"));
}

#[test]
fn the_engine_is_depth_first_wherever_that_is_asked_for() {
    let roster = Roster::<TicTacToe>::default();
    for keys in ["depth=2", "search=alpha-beta,null_move=off", "style=offensive", "eval=playouts"] {
        assert_eq!(algorithm(&roster, keys), ALPHA_BETA, "{keys}");
    }
    assert_eq!(algorithm(&with_open_lines(), ""), ALPHA_BETA);
    let with_dice = algorithm(&Roster::<Pig>::default(), "search=expectiminimax,star1=on");
    assert_eq!(with_dice, Some("expectiminimax"));

    let to_depth = Request::new().limits(Limits::new().depth(3));
    let asked = ask(&roster, "engine", TicTacToe::default(), &to_depth);
    let named = ask(&roster, "engine:eval=playouts", TicTacToe::default(), &to_depth);
    assert_eq!((asked.algorithm, asked.depth, asked.score), (ALPHA_BETA, 3, named.score));
}

/// `roster`, with `evaluator` as weights that were learned for best-first search.
fn with_weights<G: Game>(
    roster: Roster<G>,
    evaluator: impl Evaluator<G> + Clone + Sync,
) -> Roster<G> {
    roster.shipped(Arc::new(move || {
        Ok(Some(Learned::new(evaluator.clone(), LearnedSearch::BestFirst)))
    }))
}

#[test]
fn a_key_at_its_default_leaves_the_player_as_it_is_or_is_refused() {
    let game = TicTacToe::new(5, 5, 4).unwrap();
    let learned = with_weights(with_open_lines(), open_lines);
    let keys = [
        "null_move=on",
        "tactics=on",
        "tree_exploration=100",
        "tree_widening=100",
        "tree_rave_equivalence=100",
        "tree_trust=100",
        "threads=1",
    ];
    for (roster, search, accepted) in [
        (with_open_lines(), "alphabeta", &["null_move=on", "tactics=on", "threads=1"][..]),
        (learned, "bestfirst", &["tree_exploration=100", "tree_widening=100", "threads=1"]),
        (
            Roster::default(),
            "mcts",
            &["tree_exploration=100", "tree_rave_equivalence=100", "tree_trust=100", "threads=1"],
        ),
    ] {
        let found = |key: &str| {
            let mut report = report(&roster, &format!("engine:nodes=3k,{key}"), game.clone());
            report.elapsed = Duration::ZERO;
            report
        };
        assert_eq!(found(&format!("search={search}")), found(""));
        for key in keys {
            match roster.player(&format!("engine:{key}").parse().unwrap()) {
                Ok(_) => {
                    assert!(accepted.contains(&key) && found(key) == found(""), "{search}: {key}")
                }
                Err(error) => assert!(
                    !accepted.contains(&key) && error.to_string().contains("choose search="),
                    "{search}: {error}"
                ),
            }
        }
    }
}

#[test]
fn the_key_search_leaves_the_evaluator() {
    let roster = Roster::builder(NoTactics).evaluator("basic", |_: &Wide| Score::new(-7)).build();
    let roster = with_weights(roster, |_: &Wide| Score::new(-70));
    let found = |keys: &str| {
        let report = report(&roster, &format!("engine:nodes=1500,{keys}"), Wide::default());
        (report.algorithm.unwrap(), report.score.raw().abs())
    };
    assert_eq!(found("search=alphabeta"), ("alpha-beta", 70));
    assert_eq!(found("search=alphabeta,eval=basic"), ("alpha-beta", 7));
    assert_eq!(found("search=bestfirst,eval=basic"), ("best-first search", 7));
    assert!(roster.player(&"engine:search=mcts,eval=basic".parse().unwrap()).is_err());
}

#[test]
fn a_roster_that_knows_the_start_takes_the_keys_of_the_search_that_suits_it() {
    let roster = Roster::default().starting_at(Kalah::default());
    assert_eq!(algorithm(&roster, "killers=off"), Some("alpha-beta on the points scored"));
}

#[test]
fn an_evaluator_and_tactics_given_together_prune_as_a_builders_do() {
    let basic = connect_four::basic;
    let nodes = |roster: Roster<ConnectFour>| {
        report(&roster, "engine:depth=7,hash=1", ConnectFour::default()).nodes
    };
    let selective = nodes(Roster::builder(ConnectFourTactics).evaluator("basic", basic).build());
    assert_eq!(nodes(Roster::default().with_basic(basic, ConnectFourTactics)), selective);
    assert_ne!(nodes(Roster::default().with_basic(basic, NoTactics)), selective);
}

#[test]
fn tree_searches_give_the_visits_of_each_line() {
    let lines = |spec: &str| {
        let game = TicTacToe::new(5, 5, 4).unwrap();
        let report = ask(&with_open_lines(), spec, game, &Request::new().lines(4));
        let others = report.alternatives.iter().map(|line| line.visits);
        std::iter::once(report.visits).chain(others).collect::<Vec<_>>()
    };
    for spec in ["mcts:nodes=5k", "engine:nodes=5k,eval=none"] {
        let visits = lines(spec);
        assert!(visits.is_sorted_by(|a, b| a >= b) && visits[3] > Some(0), "{spec}: {visits:?}");
    }
    for spec in ["bestfirst:nodes=5k", "engine:nodes=5k,search=bestfirst"] {
        assert!(lines(spec).iter().all(Option::is_some), "{spec}");
    }
    assert_eq!(lines("engine:nodes=5k"), [None; 4]);
}

/// Take one to three sticks, and win by taking the last. After each move a coin may take one more.
#[derive(Clone, Copy, Hash)]
struct DiceSticks {
    left: u8,
    turn: Side,
    rolls: bool,
}

impl Game for DiceSticks {
    type Move = u8;
    type Undo = Self;
    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn is_chance(&self) -> bool {
        self.rolls
    }

    fn moves(&self, out: &mut Moves<u8>) {
        out.extend(if self.rolls { 0..=1 } else { 1..=self.left.min(3) });
    }

    fn apply(&mut self, take: u8) -> Self {
        let (left, turn) = (self.left - take, if self.rolls { self.turn } else { !self.turn });
        std::mem::replace(self, DiceSticks { left, turn, rolls: !self.rolls && left > 1 })
    }

    fn undo(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::Win(!self.turn))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

fn after<G: Game>(game: &G, mv: G::Move) -> G {
    let mut after = game.clone();
    after.apply(mv);
    after
}

/// What the game is worth to the mover if `mv` ends it.
fn ending_after<G: Game>(game: &G, mv: G::Move) -> Option<Score> {
    after(game, mv).outcome().map(|outcome| Score::of(outcome, game.turn(), 1))
}

/// Whether `mv` loses outright, at once or to the opponent's next move whatever the dice.
fn loses_in_one<G: Game>(game: &G, mv: G::Move) -> bool {
    fn is_lost<G: Game>(game: &G, side: Side, may_reply: bool) -> bool {
        let mut next = game.legal_moves().into_iter().map(|mv| after(game, mv));
        match game.outcome() {
            Some(outcome) => outcome == Outcome::Win(!side),
            None if !may_reply => false,
            None if game.is_chance() => next.all(|game| is_lost(&game, side, true)),
            None if game.turn() == side => next.all(|game| is_lost(&game, side, false)),
            None => next.any(|game| is_lost(&game, side, false)),
        }
    }
    is_lost(&after(game, mv), game.turn(), true)
}

/// Asks every search, at random levels and budgets, about the positions of random games in which
/// a move wins or loses in one. Returns how many had a win, and how many a loss to avoid.
fn assert_no_blunders<G: Game>(
    start: impl Fn(u64) -> G,
    evaluator: impl Evaluator<G> + Clone + Sync,
    games: u64,
) -> [u32; 2] {
    const BUDGETS: [&str; 7] =
        ["nodes=1", "nodes=2", "nodes=9", "nodes=60", "nodes=400", "nodes=5000", "time=1"];
    let own = Roster::default().with_basic(evaluator.clone(), NoTactics);
    let learned = with_weights(own.clone(), evaluator);
    let players = [
        (&own, ""),
        (&own, "eval=none"),
        (&own, "eval=blind"),
        (&own, "search=bestfirst"),
        (&learned, ""),
    ];
    let mut counts = [0; 2];
    for seed in 0..games {
        let (mut game, mut rng, mut asked) = (start(seed), Rng::new(seed), 0);
        while game.outcome().is_none() && asked < 4 {
            let moves = game.legal_moves();
            let can_win =
                moves.iter().any(|&mv| ending_after(&game, mv).is_some_and(Score::is_win));
            let losers = moves.iter().filter(|&&mv| loses_in_one(&game, mv)).count();
            if !game.is_chance() && (can_win || (1..moves.len()).contains(&losers)) {
                asked += 1;
                counts[usize::from(!can_win)] += 1;
                for (roster, keys) in players {
                    let (level, budget) = (1 + rng.below(10), BUDGETS[rng.below(BUDGETS.len())]);
                    let spec = format!("engine:hash=0,level={level},{budget},{keys}");
                    let request = Request::new().lines(1 + rng.below(2));
                    let found = ask(roster, &spec, game.clone(), &request);
                    let ending = ending_after(&game, found.best);
                    assert_eq!(found.line[0], found.best);
                    if can_win {
                        let is_margin = found.score < Score::known_win(u32::MAX);
                        assert!(
                            found.score.is_win() && (is_margin || ending == Some(found.score)),
                            "{spec}, game {seed}: {found:?}"
                        );
                    } else if level >= 3 {
                        assert!(!loses_in_one(&game, found.best), "{spec}, game {seed}: {found:?}");
                    }
                }
            }
            game.apply(rng.pick_move(&game, &moves).unwrap());
        }
    }
    counts
}

#[test]
fn at_any_budget_a_win_in_one_is_taken_and_from_level_3_a_loss_in_one_is_avoided() {
    let wide = assert_no_blunders(|_| TicTacToe::new(11, 11, 4).unwrap(), open_lines, 6);
    let narrow = assert_no_blunders(|_| TicTacToe::default(), open_lines, 60);
    // These have extra turns, moves that lose at once, and margins.
    let made_up = assert_no_blunders(|seed| RandomTree::new(seed, 12), RandomTree::guess, 200);
    let start = |seed| DiceSticks { left: 6 + seed as u8 % 9, turn: Side::First, rolls: false };
    let with_dice = assert_no_blunders(start, Blind, 40);
    assert!([wide, narrow, made_up, with_dice].concat().iter().all(|&count| count >= 5));
}

#[test]
fn a_lookahead_that_runs_out_leaves_the_search_its_unexamined_moves() {
    // Both sides have four in a row, so every move but the win or the block loses.
    let moves = "a1 b5 a2 c5 a3 d5 j10 b6 h10 c7 j8 d8 f10 j1 g1 j2 e1 j3 a4 j4";
    let game = TicTacToe::new(10, 10, 5).unwrap().read_position(moves, &mut Vec::new()).unwrap();
    for nodes in (1_000..12_000).step_by(1_000) {
        let mut player =
            with_open_lines().player(&format!("engine:nodes={nodes}").parse().unwrap()).unwrap();
        let mut scores = Vec::new();
        player
            .choose(&Record::new(game.clone()), &Request::new(), &mut |it| scores.push(it.score))
            .unwrap();
        assert_eq!(scores.first(), Some(&Score::win_in(1)), "{nodes}");
    }
}

#[test]
fn mcts_is_plain_unless_a_key_improves_it() {
    let roster = Roster::<TicTacToe>::default();
    let found = |keys: &str| {
        let (spec, game) = (format!("mcts:nodes=3k,{keys}"), TicTacToe::new(7, 7, 4).unwrap());
        let report = report(&roster, &spec, game);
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
            let best = game.write_move(report(&roster, spec, game.clone()).best);
            assert!(blocks.contains(&&*best), "{spec} answers {moves} by {best}");
        }
    }
}

#[test]
fn every_level_finishes_a_ply_of_a_wide_game() {
    let roster = Roster::builder(NoTactics).evaluator("basic", |_: &Wide| Score::DRAW).build();
    let report =
        ask(&roster, "engine:level=1,time=100s", Wide::default(), &Request::new().lines(8));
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
