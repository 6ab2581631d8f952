use std::time::Duration;

use anyply_game_core::{Game, InputError, Rng, Score};
use anyply_search::{Limits, Report};

use crate::Keys;
use crate::player::tighter;

/// A playing strength from 1, a beginner, to 10, which holds nothing back.
///
/// A low level looks less far ahead, and misjudges its best few moves by a random amount. So it
/// overlooks combinations and prefers second-rate moves, but plays none without a reason.
///
/// To play at a level, search within its [`limit`](Level::limit) for its number of
/// [`lines`](Level::lines), and let it [`choose`](Level::choose).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level {
    number: u8,
    is_best_first: bool,
}

/// How a level is held back.
struct Handicap {
    /// 0 for any.
    depth: u32,
    nodes: u64,
    /// How many of the best moves it considers.
    lines: usize,
    /// The most that it overrates a move by, in the evaluator's unit.
    error: usize,
}

/// Levels 1 to 9. Depths and nodes, unlike time, are the same strength on every machine.
const HANDICAPS: [Handicap; 9] = [
    Handicap { depth: 1, nodes: 2_000, lines: 8, error: 400 },
    Handicap { depth: 2, nodes: 3_000, lines: 6, error: 260 },
    Handicap { depth: 2, nodes: 4_000, lines: 5, error: 140 },
    Handicap { depth: 3, nodes: 5_000, lines: 4, error: 90 },
    Handicap { depth: 4, nodes: 6_000, lines: 3, error: 55 },
    Handicap { depth: 5, nodes: 8_000, lines: 2, error: 30 },
    Handicap { depth: 7, nodes: 10_000, lines: 1, error: 0 },
    Handicap { depth: 12, nodes: 25_000, lines: 1, error: 0 },
    Handicap { depth: 20, nodes: 80_000, lines: 1, error: 0 },
];

/// The same for best-first search with learned weights, which has its nodes besides one for each move.
const BEST_FIRST_HANDICAPS: [Handicap; 9] = [
    Handicap { depth: 0, nodes: 1, lines: 64, error: 500 },
    Handicap { depth: 0, nodes: 30, lines: 24, error: 250 },
    Handicap { depth: 0, nodes: 100, lines: 12, error: 140 },
    Handicap { depth: 0, nodes: 300, lines: 6, error: 80 },
    Handicap { depth: 0, nodes: 800, lines: 4, error: 45 },
    Handicap { depth: 0, nodes: 2_000, lines: 3, error: 25 },
    Handicap { depth: 0, nodes: 5_000, lines: 2, error: 12 },
    Handicap { depth: 0, nodes: 15_000, lines: 1, error: 0 },
    Handicap { depth: 0, nodes: 60_000, lines: 1, error: 0 },
];
/// For levels 7 to 10, the milliseconds of a tree search that has no other limit. With slow rules,
/// it is these that tell the levels apart. The lower levels have the first.
const MILLIS: [u64; 4] = [50, 130, 350, 1_000];

/// For levels 1 to 9, the playouts of a Monte Carlo search.
const PLAYOUTS: [u64; 9] = [6, 16, 40, 100, 220, 480, 1_000, 2_000, 4_000];
/// For levels 1 to 9, the most that an evaluator is off by in a game with dice.
const DICE_ERRORS: [i32; 9] = [1_600, 800, 450, 260, 150, 90, 50, 25, 10];
/// In a wide position, a level has its nodes once for every so many moves.
const MOVES_PER_SHARE: usize = 20;

/// A level that has this lead, and has made no progress for this many plies, plays at least at this
/// level. A person, too, knows how to win a won ending.
const CLEAR_LEAD: i32 = 300;
const IDLE_PLIES: u32 = 6;
const FINISHING_LEVEL: u8 = 8;

impl Level {
    /// A position with this many moves is wide.
    pub(crate) const WIDE: usize = 80;

    /// Level 10.
    pub const FULL: Level = Level { number: HANDICAPS.len() as u8 + 1, is_best_first: false };

    /// The level with this number, if it is from 1 to 10.
    pub fn new(number: u8) -> Option<Level> {
        (1..=Self::FULL.number).contains(&number).then_some(Level { number, ..Self::FULL })
    }

    /// The key `level`.
    pub(crate) fn read(keys: &mut Keys) -> Result<Level, InputError> {
        let number = keys.count("level", 1..=Self::FULL.number.into())?;
        Ok(number.map_or(Self::FULL, |number| Level { number: number as u8, ..Self::FULL }))
    }

    /// From 1 to 10.
    pub fn number(self) -> u8 {
        self.number
    }

    /// `limits`, tightened to what this level may search.
    pub fn limit(self, limits: Limits) -> Limits {
        match self.handicap() {
            Some(most) if most.depth == 0 => tighter(limits, &Limits::new().nodes(most.nodes)),
            Some(most) => tighter(limits, &Limits::new().depth(most.depth).nodes(most.nodes)),
            None => limits,
        }
    }

    /// [`limit`](Level::limit) in a position with this many `moves`. A wide one gets more nodes, or
    /// the search would not even finish its first ply.
    pub(crate) fn limit_among(self, moves: usize, limits: Limits) -> Limits {
        let mut most = self.limit(Limits::new());
        if self.is_best_first {
            most.nodes = most.nodes.map(|nodes| nodes + moves as u64);
        } else if moves >= Self::WIDE {
            most.nodes = most.nodes.map(|nodes| nodes * (moves / MOVES_PER_SHARE) as u64);
        }
        tighter(limits, &most)
    }

    /// The same level, as best-first search is held back.
    pub(crate) fn for_best_first(self) -> Level {
        Level { is_best_first: self < Self::FULL, ..self }
    }

    /// The limit of a tree search that has no other.
    pub(crate) fn usual_time(self) -> Limits {
        let place =
            (usize::from(self.number) + MILLIS.len() - 1).saturating_sub(Self::FULL.number.into());
        Limits::new().time(Duration::from_millis(MILLIS[place]))
    }

    /// Whether it needs a limit on its time among so many `moves`, to be no slower than full strength.
    pub(crate) fn needs_time_limit(self, moves: usize) -> bool {
        self.is_best_first || moves >= Self::WIDE
    }

    pub(crate) fn playouts(self) -> u64 {
        PLAYOUTS.get(usize::from(self.number) - 1).copied().unwrap_or(u64::MAX)
    }

    pub(crate) fn dice_error(self) -> Option<i32> {
        DICE_ERRORS.get(usize::from(self.number) - 1).copied()
    }

    /// The plies within which it sees a forced loss: none, the next move, or the one after that.
    pub(crate) fn lookahead(self) -> u32 {
        2 * u32::from(self.number - 1).min(2)
    }

    /// How many lines the search should report.
    pub fn lines(self) -> usize {
        self.handicap().map_or(1, |handicap| handicap.lines)
    }

    /// `report`, with the line that this level plays moved to the front.
    pub fn choose<M: Copy>(self, mut report: Report<M>, rng: &mut Rng) -> Report<M> {
        let Some(handicap) = self.handicap() else { return report };
        // In a decided game, scores are so close that the usual error would give a piece away.
        let error = handicap.error as f64 * (1.0 - report.score.utility().powi(2));
        // A win or a loss that has been seen is not misjudged.
        let mut judge = |score: Score| match score.is_decisive() {
            true => score,
            false => Score::new(score.raw() + rng.below(error as usize + 1) as i32),
        };
        let mut best = judge(report.score);
        for index in 0..report.alternatives.len().min(handicap.lines - 1) {
            let judged = judge(report.alternatives[index].score);
            if judged > best {
                best = judged;
                report.swap_with_alternative(index);
            }
        }
        report
    }

    /// The level to search `game` again at, if this one has found `score` but is going round in
    /// circles.
    pub fn to_finish(self, game: &impl Game, score: Score) -> Option<Level> {
        let is_stuck = game.idle_plies() >= IDLE_PLIES && score >= Score::new(CLEAR_LEAD);
        (is_stuck && self.number < FINISHING_LEVEL)
            .then_some(Level { number: FINISHING_LEVEL, ..self })
    }

    fn handicap(self) -> Option<&'static Handicap> {
        let handicaps = if self.is_best_first { &BEST_FIRST_HANDICAPS } else { &HANDICAPS };
        handicaps.get(usize::from(self.number) - 1)
    }
}
