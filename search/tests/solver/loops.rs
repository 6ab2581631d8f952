//! Games in which positions repeat, with and without `HISTORY_MATTERS`.

use anyply_search::prelude::*;

use crate::proofs::assert_weak;
use crate::solve;

const VERTICES: u64 = 9;

/// The rule for repeated play.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    Nothing,
    RepetitionDraws,
    DrawAfter(usize),
}

/// The sides take turns to push a token along the edges of a random graph. Whoever reaches vertex
/// 0 wins.
#[derive(Clone, Debug)]
struct Maze<const DECLARED: bool> {
    seed: u64,
    rule: Rule,
    visited: Vec<u64>,
}

impl<const DECLARED: bool> Maze<DECLARED> {
    fn new(seed: u64, rule: Rule) -> Self {
        Maze { seed, rule, visited: vec![VERTICES] }
    }

    fn vertex(&self) -> u64 {
        self.visited[self.visited.len() - 1]
    }

    /// Plain minimax, which calls the game drawn after `depth` plies.
    fn minimax(&mut self, depth: u32) -> Score {
        if self.outcome().is_some() || depth == 0 {
            return Score::of(self.outcome().unwrap_or(Outcome::Draw), self.turn(), 0);
        }
        let moves = self.legal_moves();
        let move_value = |mv| {
            self.visited.push(mv);
            let value = -self.minimax(depth - 1).delayed(1);
            self.visited.pop();
            value
        };
        moves.into_iter().map(move_value).max().unwrap()
    }
}

fn edges(seed: u64, vertex: u64) -> Vec<u64> {
    let mut ends = [0, 1].map(|edge| key_of(&(seed, vertex, edge)) % VERTICES).to_vec();
    ends.dedup();
    ends
}

impl<const DECLARED: bool> Game for Maze<DECLARED> {
    type Move = u64;
    type Undo = ();

    const HISTORY_MATTERS: bool = DECLARED;

    fn turn(&self) -> Side {
        Side::BOTH[(self.visited.len() - 1) % 2]
    }

    fn moves(&self, out: &mut Moves<u64>) {
        if self.outcome().is_none() {
            out.extend(edges(self.seed, self.vertex()));
        }
    }

    fn apply(&mut self, vertex: u64) {
        self.visited.push(vertex)
    }
    fn undo(&mut self, _: u64, (): ()) {
        self.visited.pop();
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_drawn = match self.rule {
            Rule::Nothing => false,
            Rule::RepetitionDraws => {
                self.visited.iter().rev().step_by(2).skip(1).any(|&vertex| vertex == self.vertex())
            }
            Rule::DrawAfter(plies) => self.visited.len() > plies,
        };
        if self.vertex() == 0 {
            Some(Outcome::Win(!self.turn()))
        } else {
            is_drawn.then_some(Outcome::Draw)
        }
    }

    fn key(&self) -> u64 {
        key_of(&(self.vertex(), self.turn()))
    }

    /// Only some mazes tell, so that both ways of searching are tried.
    fn history_free_plies(&self) -> Option<u32> {
        let free = match self.rule {
            Rule::DrawAfter(plies) => plies.saturating_sub(self.visited.len()),
            _ if self.visited.len() > 1 => 0,
            _ => usize::MAX,
        };
        (!self.seed.is_multiple_of(3)).then_some(free as u32)
    }
}

/// No forced win visits a position twice.
const LONGEST_WIN: u32 = 2 * VERTICES as u32;

#[test]
fn endless_play_is_never_called_a_draw_and_forced_wins_are_found() {
    let mut endless = 0;
    for seed in 0..60 {
        let mut game = Maze::<false>::new(seed, Rule::Nothing);
        let value = game.minimax(LONGEST_WIN);
        assert_eq!(solve(&game).score, Some(value).filter(|value| value.is_decisive()), "{game:?}");
        endless += u32::from(!value.is_decisive());
    }
    assert!((10..50).contains(&endless));
}

#[test]
fn a_repetition_rule_is_noticed() {
    for seed in 0..200 {
        let mut game = Maze::<false>::new(seed, Rule::RepetitionDraws);
        assert_eq!(solve(&game).score, Some(game.minimax(u32::MAX)), "{game:?}");
    }
}

#[test]
fn a_declared_counter_outside_the_key_is_honoured() {
    let mut solver = Solver::new(1).unwrap().threads(2);
    for seed in 0..200 {
        let mut game = Maze::<true>::new(seed, Rule::DrawAfter(3 + seed as usize % 6));
        let solution = solver.solve(&game, &Limits::new()).unwrap();
        assert_eq!(solution.score, Some(game.minimax(u32::MAX)), "{game:?}");
    }
}

#[test]
fn proof_numbers_honour_repetitions_and_counters() {
    let mut solver = Solver::new(1).unwrap().weak(true);
    for seed in 0..600 {
        let rule = [Rule::RepetitionDraws, Rule::DrawAfter(3 + seed as usize / 2 % 8)];
        let mut game = Maze::<true>::new(seed, rule[seed as usize % 2]);
        while game.outcome().is_none() {
            let result = game.minimax(u32::MAX).cmp(&Score::DRAW);
            assert_weak(&mut solver, &game, result);
            game.apply(game.legal_moves()[0]);
        }
    }
}

#[test]
fn a_weak_solution_calls_no_endless_play_a_draw() {
    let mut solver = Solver::new(1).unwrap().weak(true);
    for seed in 0..30 {
        let mut game = Maze::<false>::new(seed, Rule::Nothing);
        let result = Some(game.minimax(LONGEST_WIN).cmp(&Score::DRAW)).filter(|it| it.is_ne());
        assert_eq!(solver.solve(&game, &Limits::new()).unwrap().result(), result, "{game:?}");
    }
}

/// Counts down by one, and whoever reaches 0 wins.
#[derive(Clone)]
struct Countdown(u32);

impl Game for Countdown {
    type Move = ();
    type Undo = [u8; 4096];

    fn turn(&self) -> Side {
        Side::BOTH[self.0 as usize % 2]
    }
    fn moves(&self, out: &mut Moves<()>) {
        out.extend((self.0 > 0).then_some(()))
    }
    fn apply(&mut self, (): ()) -> Self::Undo {
        self.0 -= 1;
        [0; _]
    }
    fn undo(&mut self, (): (), _: Self::Undo) {
        self.0 += 1
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::Win(!self.turn()))
    }
    fn key(&self) -> u64 {
        self.0.into()
    }
}

#[test]
fn long_games_do_not_overflow_the_stack() {
    assert_eq!(solve(&Countdown(1_999)).score, Some(Score::win_in(1_999)));
    assert_eq!(solve(&Countdown(2_000)).score, Some(Score::loss_in(2_000)));
    assert_eq!(solve(&Countdown(1_000_000)).score, None);
}
