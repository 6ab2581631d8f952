use std::collections::HashMap;
use std::fmt::Debug;

use anyply_games::{ConnectFour, Dots, Hex, Kalah, Othello};
use anyply_search::prelude::*;
use anyply_testkit::{RandomTree, random_position};
use anyply_tictactoe::TicTacToe;

use crate::proofs::assert_weak;

/// The rules of a game, without any of its hooks, and what to call before each move.
#[derive(Clone)]
pub struct WithoutHooks<G>(pub G, pub fn());

impl<G: Game> Game for WithoutHooks<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Side {
        self.0.turn()
    }
    fn moves(&self, out: &mut Moves<G::Move>) {
        self.0.moves(out)
    }
    fn apply(&mut self, mv: G::Move) -> G::Undo {
        (self.1)();
        self.0.apply(mv)
    }
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.0.undo(mv, undo)
    }
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
    fn key(&self) -> u64 {
        self.0.key()
    }
}

/// Minimax that looks at every move, and checks the game's hooks at every position on the way.
#[derive(Default)]
struct Oracle {
    by_key: HashMap<u64, Score>,
    by_symmetric_key: HashMap<u64, Score>,
}

impl Oracle {
    fn value<G: Game + Debug>(&mut self, game: &G) -> Score {
        if let Some(outcome) = game.outcome() {
            return Score::of(outcome, game.turn(), 0);
        }
        if let Some(&value) = self.by_key.get(&game.key()) {
            return value;
        }
        let mut best_of =
            |moves: &[G::Move]| moves.iter().map(|&mv| self.move_value(game, mv)).max();
        let value = best_of(&game.legal_moves()).unwrap();
        let mut candidates = Moves::new();
        game.candidate_moves(&mut candidates);
        assert_eq!(best_of(&candidates), Some(value), "candidates of {game:?}");
        let (lower, upper) = game.bounds();
        assert!(lower <= value && value <= upper, "{value} is not in {lower}..{upper}: {game:?}");
        let open = value.plus_points(-game.settled_lead());
        let shared = *self.by_symmetric_key.entry(game.symmetric_key()).or_insert(open);
        assert_eq!(shared, open, "symmetric key of {game:?}");
        self.by_key.insert(game.key(), value);
        value
    }

    fn move_value<G: Game + Debug>(&mut self, game: &G, mv: G::Move) -> Score {
        let child = text::position_after(game, &[mv]);
        let value = self.value(&child).delayed(1);
        if child.turn() == game.turn() { value } else { -value }
    }
}

fn assert_agrees<G: Game + Debug>(positions: impl Iterator<Item = G>) {
    let new = |mib, threads| Solver::new(mib).unwrap().threads(threads);
    let mut solvers = [new(2, 1).line(true), new(0, 1), new(1, 2), new(0, 2)];
    let mut weak = [new(1, 1).weak(true), new(1, 2).weak(true)];
    let mut oracle = Oracle::default();
    for game in positions {
        let value = oracle.value(&game);
        let mut solutions =
            vec![solvers[0].solve(&WithoutHooks(game.clone(), || {}), &Limits::new())];
        solutions.extend(solvers.iter_mut().map(|solver| solver.solve(&game, &Limits::new())));
        for solution in solutions.into_iter().map(Result::unwrap) {
            assert_eq!(solution.score, Some(value), "{game:?}");
            assert_eq!(oracle.move_value(&game, solution.best.unwrap()), value, "{game:?}");
        }
        let line = solvers[0].solve(&game, &Limits::new()).unwrap().line;
        let end = text::position_after(&game, &line);
        assert_eq!(Score::of(end.outcome().unwrap(), game.turn(), line.len() as u32), value);
        let result = value.cmp(&Score::DRAW);
        let best = assert_weak(&mut weak[game.key() as usize / 2 % 2], &game, result);
        assert_eq!(oracle.move_value(&game, best).cmp(&Score::DRAW), result, "{game:?}");
        if !matches!(value.kind(), ScoreKind::Margin(_)) {
            let mut wins = game.legal_moves();
            wins.retain(|&mv| oracle.move_value(&game, mv) >= Score::win_in(5));
            let mates = solvers[0].mates(&game, 5, &Limits::new()).unwrap();
            assert!(mates.is_complete);
            assert_eq!(
                mates.lines.iter().map(|line| line[0]).collect::<Vec<_>>(),
                wins,
                "{game:?}"
            );
        }
        for limits in [Limits::new().nodes(40), Limits::new().depth(3)] {
            let partial = solvers[0].solve(&game, &limits).unwrap();
            assert!(partial.lower <= value && value <= partial.upper, "{partial:?} of {game:?}");
            assert!(partial.score.is_none_or(|score| score == value));
        }
    }
}

fn positions<G: Game>(start: G, plies: usize) -> impl Iterator<Item = G> {
    (0..40).map(move |seed| random_position(start.clone(), seed, plies + seed as usize % 3))
}

/// Random play seldom lasts in Connect Four, so these games avoid losing at once.
fn late_connect_four(
    columns: usize,
    rows: usize,
    empty: usize,
) -> impl Iterator<Item = ConnectFour> {
    let play = move |seed| {
        let (mut game, mut rng) = (ConnectFour::new(columns, rows).unwrap(), Rng::new(seed));
        for _ in empty + seed as usize % 2..columns * rows {
            let mut moves = Moves::new();
            game.candidate_moves(&mut moves);
            game.apply(rng.pick_move(&game, &moves)?);
        }
        game.outcome().is_none().then_some(game)
    };
    (0..).filter_map(play).take(40)
}

#[test]
fn on_random_trees() {
    assert_agrees((0..300).map(|seed| RandomTree::new(seed, 14)));
}

#[test]
fn on_m_n_k_games() {
    assert_agrees(positions(TicTacToe::default(), 0));
    assert_agrees(positions(TicTacToe::new(4, 4, 3).unwrap(), 6));
    assert_agrees(positions(TicTacToe::new(5, 4, 4).unwrap(), 11));
}

#[test]
fn on_connect_four() {
    for (columns, rows) in
        [(7, 6), (4, 4), (5, 4), (4, 5), (5, 5), (6, 3), (8, 7), (9, 6), (2, 9), (13, 1)]
    {
        assert_agrees(late_connect_four(columns, rows, 12));
    }
}

#[test]
fn on_othello() {
    for size in 4..=8 {
        assert_agrees(positions(Othello::new(size).unwrap(), size * size - 4 - 7));
        assert_agrees(positions(Othello::new(size).unwrap(), size * size - 4 - 10).take(3));
    }
}

#[test]
fn on_hex() {
    assert_agrees(positions(Hex::new(3).unwrap(), 0).take(6));
    assert_agrees(positions(Hex::new(4).unwrap(), 7));
    assert_agrees(positions(Hex::new(5).unwrap(), 16));
}

#[test]
fn on_dots_and_boxes() {
    assert_agrees(positions(Dots::new(2, 2).unwrap(), 2));
    assert_agrees(positions(Dots::new(3, 1).unwrap(), 0).take(6));
}

#[test]
fn on_kalah() {
    assert_agrees(positions(Kalah::new(3, 2).unwrap(), 0));
    assert_agrees(positions(Kalah::new(2, 6).unwrap(), 2));
    assert_agrees(positions(Kalah::new(6, 1).unwrap(), 4));
}
