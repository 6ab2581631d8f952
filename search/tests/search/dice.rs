//! A made-up game with dice, and the plain recursion that values it.

use anyply_search::prelude::*;
use anyply_testkit::RandomTree;

/// A [`RandomTree`] in which some positions are chance nodes, with uneven odds.
#[derive(Clone)]
pub struct DiceTree(pub RandomTree);

impl DiceTree {
    /// A game whose first move is a player's.
    pub fn new(seed: u64, levels: u64) -> Self {
        let games = (0..).map(|step| DiceTree(RandomTree::new(seed + 2 * step, levels)));
        games.into_iter().find(|game| !game.is_chance()).unwrap()
    }

    pub fn guess(&self) -> Score {
        Score::new(8 * self.0.guess().raw())
    }
}

impl Game for DiceTree {
    type Move = u8;
    type Undo = RandomTree;

    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self, out: &mut Moves<u8>) {
        self.0.moves(out);
    }

    fn apply(&mut self, mv: u8) -> RandomTree {
        self.0.apply(mv)
    }

    fn undo(&mut self, mv: u8, before: RandomTree) {
        self.0.undo(mv, before);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn is_chance(&self) -> bool {
        self.key().is_multiple_of(3) && self.outcome().is_none()
    }

    fn weight(&self, roll: u8) -> u32 {
        1 + (key_of(&(self.key(), roll)) % 5) as u32
    }
}

/// How close a reported score's utility must be: scores are whole numbers.
pub const TOLERANCE: f64 = 0.002;

/// The utility of `mv` for the side that makes it, with no pruning and no change of sign.
pub fn utility_of(game: &DiceTree, mv: u8, depth: u32, random_opponent: bool) -> f64 {
    fn after(game: &DiceTree, mv: u8, depth: u32, us: Side, random_opponent: bool) -> f64 {
        let mut next = game.clone();
        next.apply(mv);
        let depth = if next.is_chance() && !game.is_chance() { depth } else { depth - 1 };
        if let Some(outcome) = next.outcome() {
            return Score::of(outcome, us, 0).utility();
        }
        if depth == 0 {
            return next.guess().utility() * f64::from(next.turn().sign() * us.sign());
        }
        let moves = next.legal_moves();
        let values = moves.iter().map(|&mv| after(&next, mv, depth, us, random_opponent));
        if next.is_chance() {
            let weights = moves.iter().map(|&roll| f64::from(next.weight(roll)));
            values.zip(weights.clone()).map(|(v, w)| v * w).sum::<f64>() / weights.sum::<f64>()
        } else if next.turn() == us {
            values.fold(-1.0, f64::max)
        } else if random_opponent {
            values.sum::<f64>() / moves.len() as f64
        } else {
            values.fold(1.0, f64::min)
        }
    }
    after(game, mv, depth, game.turn(), random_opponent)
}

/// Asserts that a report has the best utility, and a move that earns it.
#[track_caller]
pub fn assert_best(game: &DiceTree, report: &Report<u8>, depth: u32, random_opponent: bool) {
    let utility = |mv| utility_of(game, mv, depth, random_opponent);
    let best = game.legal_moves().into_iter().map(utility).fold(-1.0, f64::max);
    assert!((report.score.utility() - best).abs() < TOLERANCE, "{report:?} is not {best}");
    assert!((utility(report.best) - best).abs() < TOLERANCE, "{report:?} misses {best}");
}
