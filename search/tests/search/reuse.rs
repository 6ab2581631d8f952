//! A search that has been used before, on anything, proves nothing that a fresh one would contradict.

use anyply_games::{ConnectFour, Kalah, Othello, Pig};
use anyply_search::prelude::*;
use anyply_search::{AdaptiveMcts, Algorithm, BestFirst, Expectimax, Textbook, UnboundedMinimax};
use anyply_testkit::{random_position, seeded};
use anyply_tictactoe::TicTacToe;
use proptest::prelude::*;

/// Sticks are taken from a heap, and whoever takes the last wins. The key hides the most that a move
/// may take and, with `COUNTS`, the number of moves that are left before a draw.
#[derive(Clone, Debug)]
struct Sticks<const COUNTS: bool> {
    left: u8,
    most: u8,
    moves_left: u8,
    turn: Side,
}

impl<const COUNTS: bool> Game for Sticks<COUNTS> {
    type Move = u8;
    type Undo = ();
    const HISTORY_MATTERS: bool = COUNTS;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<u8>) {
        if self.outcome().is_none() {
            out.extend(1..=self.most.min(self.left));
        }
    }

    fn apply(&mut self, take: u8) {
        (self.left, self.moves_left, self.turn) =
            (self.left - take, self.moves_left - 1, !self.turn);
    }

    fn undo(&mut self, take: u8, (): ()) {
        (self.left, self.moves_left, self.turn) =
            (self.left + take, self.moves_left + 1, !self.turn);
    }

    fn outcome(&self) -> Option<Outcome> {
        let draw = (COUNTS && self.moves_left == 0).then_some(Outcome::Draw);
        if self.left == 0 { Some(Outcome::Win(!self.turn)) } else { draw }
    }

    fn key(&self) -> u64 {
        key_of(&(self.left, self.turn))
    }

    fn rules_key(&self) -> Option<u64> {
        COUNTS.then_some(self.most.into())
    }
}

fn searches<G: Game>() -> Vec<(&'static str, Box<dyn Search<G>>)> {
    let textbook = |algorithm| Box::new(Textbook::new(algorithm, Blind).table(1).unwrap());
    vec![
        ("engine", Box::new(Engine::new(Blind).table(1).unwrap())),
        ("minimax", textbook(Algorithm::Minimax)),
        ("alphabeta", textbook(Algorithm::AlphaBeta)),
        ("negascout", textbook(Algorithm::NegaScout)),
        ("expectiminimax", Box::new(Expectiminimax::new(Blind).table(1).unwrap())),
        ("expectimax", Box::new(Expectimax::new(Blind))),
        ("bestfirst", Box::new(BestFirst::new(Blind))),
        ("mcts", Box::new(Mcts::new())),
        ("adaptive mcts", Box::new(AdaptiveMcts::new())),
        ("unbounded", Box::new(UnboundedMinimax::new(Blind))),
        ("solver", Box::new(Solver::new(1).unwrap())),
    ]
}

/// The winner, if the search claims to know.
fn claim<G: Game>(search: &mut dyn Search<G>, game: &G, limits: &Limits) -> Option<i32> {
    let report = search.search(game, limits).ok()?;
    assert!(game.legal_moves().contains(&report.best));
    (report.proven || report.score.is_decisive()).then(|| report.score.raw().signum())
}

fn agree<G: Game>(before: &G, game: &G) {
    for ((name, mut used), (_, mut fresh)) in searches().into_iter().zip(searches()) {
        // With a depth limit, these would leave their solver out.
        let mut limits = Limits::new().nodes(20_000);
        limits.depth = (!["adaptive mcts", "unbounded"].contains(&name)).then_some(12);
        claim(&mut used, before, &limits);
        let claims = [&mut used, &mut fresh].map(|search| claim(search, game, &limits));
        if let [Some(used), Some(fresh)] = claims {
            assert_eq!(used, fresh, "{name}");
        }
    }
}

fn sticks<const COUNTS: bool>(left: u8, most: u8, moves_left: u8) -> Sticks<COUNTS> {
    Sticks { left, most, moves_left, turn: Side::First }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_options_the_key_hides(left in 4u8..10, later in 0u8..4, most in [2u8..5, 2u8..5]) {
        agree(&sticks::<false>(left, most[0], 99), &sticks(left - later, most[1], 99));
    }

    #[test]
    fn whatever_history_the_key_hides(left in 4u8..10, later in 0u8..4, moves in [1u8..7, 1u8..7]) {
        agree(&sticks::<true>(left, 3, moves[0]), &sticks(left - later, 3, moves[1]));
    }

    #[test]
    fn whatever_the_line_to_make(seed: u64, plies in 0usize..3, k in [2usize..4, 2usize..4]) {
        let [before, game] = k.map(|k| TicTacToe::new(3, 3, k).unwrap());
        agree(&before, &random_position(game, seed, plies));
    }
}

#[test]
fn a_larger_board_is_not_answered_from_the_table_of_another_game() {
    let (mut engine, limits) = (Engine::new(Blind), Limits::new().depth(16));
    let mut score = |k| engine.search(&TicTacToe::new(4, 4, k).unwrap(), &limits).unwrap().score;
    assert_eq!((score(3), score(4)), (Score::win_in(5), Score::DRAW));
}

#[test]
fn every_option_of_a_bundled_game_is_in_its_rules_key() {
    fn differ<G: Game, const N: usize>(games: [Result<G, InputError>; N]) {
        let keys = games.map(|game| game.unwrap().rules_key().unwrap());
        assert_eq!(std::collections::HashSet::from(keys).len(), N);
    }
    differ([(4, 4, 3), (4, 4, 4), (5, 4, 4), (4, 5, 4)].map(|(m, n, k)| TicTacToe::new(m, n, k)));
    differ([(7, 6), (6, 6), (7, 5), (6, 7)].map(|(columns, rows)| ConnectFour::new(columns, rows)));
    differ([4, 6, 8].map(Othello::new));
    differ([(6, 4), (5, 4)].map(|(pits, seeds)| Kalah::new(pits, seeds)));
    differ([50, 100].map(Pig::new));
}

#[test]
fn mcts_keeps_its_tree_along_the_line_that_was_played() {
    fn check<S: Search<Sticks<true>>>(mut mcts: S, visits: fn(&S) -> u64, left: u8, nodes: u64) {
        let mut game = sticks(left, 3, left - 10);
        let line = mcts.search(&game, &Limits::new().nodes(nodes)).unwrap().line;
        line[..2].iter().for_each(|&mv| game.apply(mv));
        mcts.advance(&line[..2]);
        mcts.search(&game, &Limits::new().nodes(0)).unwrap();
        assert!(visits(&mcts) > 10);
        mcts.search(&game, &Limits::new().nodes(0)).unwrap();
        assert_eq!(visits(&mcts), 0, "the same key may now have another history");
    }
    check(Mcts::new(), Mcts::root_visits, 60, 50_000);
    check(AdaptiveMcts::new(), AdaptiveMcts::root_visits, 200, 100_000);
}
