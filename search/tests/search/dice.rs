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
const TOLERANCE: f64 = 0.002;

/// What a search averages.
#[derive(Clone, Copy)]
struct Scale {
    of: fn(Score) -> f64,
    tolerance: f64,
}

const ODDS: Scale = Scale { of: Score::utility, tolerance: TOLERANCE };
const POINTS: Scale = Scale {
    of: |score| match score.kind() {
        ScoreKind::Margin(lead) => lead.into(),
        _ => f64::from(score.raw()) / 100.0,
    },
    tolerance: 0.006,
};

/// Plain expectiminimax or expectimax, with no pruning and no change of sign.
struct Reference {
    us: Side,
    scale: Scale,
    random_opponent: bool,
}

impl Reference {
    /// The value of `mv`, and the worst and best result for us that best play can force.
    fn after(&self, game: &DiceTree, mv: u8, depth: u32) -> (f64, [i32; 2]) {
        let mut next = game.clone();
        next.apply(mv);
        let depth = if next.is_chance() && !game.is_chance() { depth } else { depth - 1 };
        if let Some(outcome) = next.outcome() {
            let score = Score::of(outcome, self.us, 0);
            return ((self.scale.of)(score), [score.raw().signum(); 2]);
        }
        if depth == 0 {
            let sign = f64::from(next.turn().sign() * self.us.sign());
            return ((self.scale.of)(next.guess()) * sign, [-1, 1]);
        }
        let moves = next.legal_moves();
        let (values, results): (Vec<_>, Vec<_>) =
            moves.iter().map(|&mv| self.after(&next, mv, depth)).unzip();
        let min = |end: usize| results.iter().map(|it| it[end]).min().unwrap();
        let max = |end: usize| results.iter().map(|it| it[end]).max().unwrap();
        let values = values.into_iter();
        if next.is_chance() {
            let weights = moves.iter().map(|&roll| f64::from(next.weight(roll)));
            let sum: f64 = values.zip(weights.clone()).map(|(v, w)| v * w).sum();
            (sum / weights.sum::<f64>(), [min(0), max(1)])
        } else if next.turn() == self.us {
            (values.fold(f64::MIN, f64::max), [max(0), max(1)])
        } else if self.random_opponent {
            (values.sum::<f64>() / moves.len() as f64, [min(0), min(1)])
        } else {
            (values.fold(f64::MAX, f64::min), [min(0), min(1)])
        }
    }

    #[track_caller]
    fn assert_agrees(&self, game: &DiceTree, report: &Report<u8>, depth: u32) {
        let Scale { of, tolerance } = self.scale;
        let values = game.legal_moves().into_iter().map(|mv| self.after(game, mv, depth).0);
        let best = values.fold(f64::MIN, f64::max);
        let (played, [at_worst, at_best]) = self.after(game, report.best, depth);
        assert!((of(report.score) - best).abs() < tolerance, "{report:?} is not {best}");
        assert!((played - best).abs() < tolerance, "{report:?} misses {best}");
        assert!(!report.score.is_win() || at_worst > 0, "{report:?} is no forced win");
        assert!(!report.score.is_loss() || at_best < 0, "{report:?} is no forced loss");
        assert_ne!(report.score.raw().abs(), Score::MAX_VALUE, "an estimate looks certain");
    }
}

/// Asserts that a report has the best odds of winning, or in a game of margins the best expected
/// margin, and a move that earns it; and that its score is decisive only if the result is forced.
#[track_caller]
pub fn assert_expected(game: &DiceTree, report: &Report<u8>, depth: u32, random_opponent: bool) {
    let mut end = game.clone();
    while let Some(&mv) = end.legal_moves().first() {
        end.apply(mv);
    }
    let scale = if matches!(end.outcome(), Some(Outcome::Margin(_))) { POINTS } else { ODDS };
    let reference = Reference { us: game.turn(), scale, random_opponent };
    reference.assert_agrees(game, report, depth);
    if report.proven {
        reference.assert_agrees(game, report, u32::MAX);
    }
}

/// The first side picks one of some bets. Each pays its first margin 9 times in 10, and else its
/// second. A margin of 0 is an `Outcome::Draw`.
#[derive(Clone, Hash)]
pub struct Bets {
    payouts: Vec<[i32; 2]>,
    path: Vec<usize>,
}

impl Bets {
    pub fn new(payouts: &[[i32; 2]]) -> Self {
        Bets { payouts: payouts.to_vec(), path: Vec::new() }
    }
}

impl Game for Bets {
    type Move = usize;
    type Undo = ();

    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        Side::BOTH[self.path.len() / 2]
    }

    fn moves(&self, out: &mut Moves<usize>) {
        out.extend(0..[self.payouts.len(), 2, 0][self.path.len()]);
    }

    fn apply(&mut self, mv: usize) {
        self.path.push(mv);
    }

    fn undo(&mut self, _: usize, (): ()) {
        self.path.pop();
    }

    fn outcome(&self) -> Option<Outcome> {
        let lead = self.payouts[*self.path.first()?][*self.path.get(1)?];
        Some(if lead == 0 { Outcome::Draw } else { Outcome::Margin(lead) })
    }

    fn key(&self) -> u64 {
        key_of(self)
    }

    fn is_chance(&self) -> bool {
        self.path.len() == 1
    }

    fn weight(&self, roll: usize) -> u32 {
        [9, 1][roll]
    }
}
