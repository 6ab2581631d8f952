//! A position being checked, and ways to compare two positions without `Eq`.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Fault, FaultKind};
use crate::notation::position_after;
use crate::{Game, Outcome, Rng, Score, Side, key_of};

/// Where trying a move is costly, at most this many are sampled.
const MAX_MOVES_TRIED: usize = 12;

pub(super) type CheckResult<G> = Result<(), RawFault<<G as Game>::Move>>;

/// A [`Fault`] whose moves have no names yet.
pub(super) struct RawFault<M> {
    pub kind: FaultKind,
    pub problem: String,
    pub line: Vec<M>,
    pub other_line: Option<Vec<M>>,
}

impl<M: Copy> RawFault<M> {
    pub fn new(kind: FaultKind, problem: String, line: &[M]) -> Self {
        RawFault { kind, problem, line: line.to_vec(), other_line: None }
    }

    pub fn and(self, other_line: &[M]) -> Self {
        RawFault { other_line: Some(other_line.to_vec()), ..self }
    }

    pub fn length(&self) -> usize {
        self.line.len() + self.other_line.as_ref().map_or(0, Vec::len)
    }
}

/// Runs the game's own code, and turns a panic into its message.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        format!("the code panics here or just after: {}", text.unwrap_or("no message"))
    })
}

pub(super) struct Context<G: Game> {
    pub start: G,
    pub seed: u64,
    pub namer: fn(&G, G::Move) -> String,
    /// Whether history has drawn a game that does not declare that it can.
    pub saw_history: Cell<bool>,
    /// The first two lines to one key between which that happened.
    pub undeclared_history: RefCell<Option<RawFault<G::Move>>>,
}

impl<G: Game> Context<G> {
    pub fn replay(&self, line: &[G::Move]) -> G {
        position_after(&self.start, line)
    }

    pub fn describe(&self, part: &str, fault: RawFault<G::Move>) -> Fault {
        let names = |line: &[G::Move]| -> Vec<String> {
            let name = |(ply, &mv)| (self.namer)(&self.replay(&line[..ply]), mv);
            catch_panic(|| line.iter().enumerate().map(name).collect())
                .unwrap_or_else(|_| line.iter().map(|mv| format!("{mv:?}")).collect())
        };
        let (moves, other_moves) = (names(&fault.line), fault.other_line.as_deref().map(names));
        Fault::new(fault.kind, part, fault.problem, moves, other_moves)
    }
}

/// A position and the line that led to it.
pub(super) struct Position<'a, G: Game> {
    pub context: &'a Context<G>,
    pub line: &'a [G::Move],
    pub game: &'a G,
}

impl<G: Game> Position<'_, G> {
    pub fn fault(&self, kind: FaultKind, problem: impl Into<String>) -> RawFault<G::Move> {
        RawFault::new(kind, problem.into(), self.line)
    }

    /// A fault, unless `holds`.
    pub fn require(
        &self,
        holds: bool,
        kind: FaultKind,
        problem: impl Fn() -> String,
    ) -> CheckResult<G> {
        if holds { Ok(()) } else { Err(self.fault(kind, problem())) }
    }

    /// The name of a legal move.
    pub fn name(&self, mv: G::Move) -> String {
        (self.context.namer)(self.game, mv)
    }

    /// A generator seeded by this line, so that a fault is reproducible.
    pub fn rng(&self) -> Rng {
        Rng::new(key_of(&(self.context.seed, self.line)))
    }

    /// The legal moves; none once the game is over, even by rule.
    pub fn moves(&self) -> Vec<G::Move> {
        live_moves(self.game)
    }

    pub fn some_moves(&self) -> Vec<G::Move> {
        let mut moves = self.moves();
        if moves.len() > MAX_MOVES_TRIED {
            self.rng().shuffle(&mut moves);
            moves.truncate(MAX_MOVES_TRIED);
        }
        moves
    }
}

pub(super) fn live_moves<G: Game>(game: &G) -> Vec<G::Move> {
    if game.quick_outcome().is_some() { Vec::new() } else { game.legal_moves() }
}

pub(super) fn random_move<G: Game>(game: &G, rng: &mut Rng) -> Option<G::Move> {
    rng.pick_move(game, &live_moves(game))
}

pub(super) fn after<G: Game>(game: &G, mv: G::Move) -> G {
    position_after(game, &[mv])
}

/// An order-independent hash of a set.
pub(super) fn digest<T: std::hash::Hash>(items: impl IntoIterator<Item = T>) -> u64 {
    items.into_iter().fold(0, |sum, item| sum.wrapping_add(key_of(&(item, true))))
}

/// All that a search can see of a position without moving.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Snapshot {
    pub turn: Side,
    pub outcome: Option<Outcome>,
    pub key: u64,
    moves: u64,
    odds: Option<u64>,
}

impl Snapshot {
    pub fn of<G: Game>(game: &G) -> Self {
        let moves = game.legal_moves();
        let odds = game.is_chance().then(|| digest(moves.iter().map(|&mv| (mv, game.weight(mv)))));
        let (turn, outcome, key) = (game.turn(), game.outcome(), game.key());
        Snapshot { turn, outcome, key, moves: digest(moves), odds }
    }

    /// The first thing in which two positions differ.
    pub fn difference(&self, other: &Snapshot) -> Option<&'static str> {
        let differences = [
            (self.turn != other.turn, "the side to move"),
            (self.outcome != other.outcome, "the outcome"),
            (self.moves != other.moves, "the legal moves"),
            (self.odds != other.odds, "the dice"),
            (self.key != other.key, "the key"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

/// How alike two positions should be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Equivalence {
    /// In everything.
    Same,
    /// In play, except that history may end one and not the other: by repetition, or a move count.
    ExceptHistory,
}

impl<G: Game> Position<'_, G> {
    /// Plays the same random moves here and in `other_game`, and describes their first difference.
    pub fn divergence(
        &self,
        mut other_game: G,
        equivalence: Equivalence,
        plies: usize,
    ) -> Option<String> {
        let (mut game, rng) = (self.game.clone(), &mut self.rng());
        for ply in 0..=plies {
            let (snapshot, mut other) = (Snapshot::of(&game), Snapshot::of(&other_game));
            if equivalence == Equivalence::ExceptHistory {
                let results =
                    [snapshot, other].map(|l| l.outcome.map(|end| Score::of(end, Side::First, 0)));
                if results[0] == results[1] {
                    other.key = snapshot.key;
                    if results[0].is_some() {
                        return None;
                    }
                } else if G::HISTORY_MATTERS {
                    return None;
                } else if results.contains(&Some(Score::DRAW)) {
                    self.context.saw_history.set(true);
                    return None;
                }
            }
            if let Some(what) = snapshot.difference(&other) {
                return Some(later(what, ply));
            }
            let mv = random_move(&game, rng)?;
            game.apply(mv);
            other_game.apply(mv);
        }
        None
    }
}

/// Says that two games differ in `what` after so many `plies`.
pub(super) fn later(what: &str, plies: usize) -> String {
    match plies {
        0 => what.to_owned(),
        1 => format!("{what} one move later"),
        _ => format!("{what} {plies} moves later"),
    }
}
