//! What the parts of a check share: its random games, its time, and what it has found.

use anyply_game_core::conformance::{self, Fault, FaultKind, Findings, catch_panic};
use anyply_game_core::{GeneralGame, History, Rng, Seat, SeatView, stable_key};
use anyply_search::time::Instant;

use crate::Sampler;

/// The search for one world gives up after applying this many moves.
const MOST_NODES_A_DRAW: u64 = 200_000;

pub(super) type Checked<G> = Result<(), RawFault<<G as GeneralGame>::Move>>;

/// A [`Fault`] whose moves have no names yet.
pub(super) struct RawFault<M> {
    pub kind: FaultKind,
    pub problem: String,
    pub line: Vec<M>,
    pub other_line: Option<Vec<M>>,
}

pub(super) struct Sample<G: GeneralGame> {
    pub start: G,
    pub first_moves: Vec<G::Move>,
    pub seed: u64,
    /// About how many positions a part may try.
    pub size: usize,
    /// The random games, which the check of the rules plays.
    pub games: Vec<Vec<G::Move>>,
    /// Whether some seat misses a chance move in them, and a choice.
    pub hides_chance: bool,
    pub hides_choices: bool,
    /// The moves to the position that is being examined, so that a panic can be placed.
    pub line: Vec<G::Move>,
    pub rng: Rng,
    pub findings: Findings,
    /// Cleared by a part that finds nothing in the game to check.
    pub applies: bool,
    part: &'static str,
    pub end: Instant,
    is_cut_short: bool,
}

impl<G: GeneralGame> Sample<G> {
    pub fn new(start: G) -> Self {
        Sample {
            start,
            first_moves: Vec::new(),
            seed: 0,
            size: conformance::DEFAULT_POSITIONS,
            games: Vec::new(),
            hides_chance: false,
            hides_choices: false,
            line: Vec::new(),
            rng: Rng::new(0),
            findings: Findings::default(),
            applies: true,
            part: "",
            end: Instant::now(),
            is_cut_short: false,
        }
    }

    pub fn begin(&mut self, part: &'static str, end: Instant) {
        (self.part, self.end, self.is_cut_short, self.applies) = (part, end, false, true);
        self.rng = Rng::of(&[self.seed, stable_key(part)]);
        self.line.clear();
    }

    /// Records that the part found no fault.
    pub fn pass(&mut self) {
        let has_warned = self.findings.warnings.iter().any(|warning| warning.part == self.part);
        if self.applies && !has_warned {
            self.findings.passed.push(self.part.to_owned());
        }
        if self.is_cut_short {
            self.note(format!("{}: time ran out before every position was tried", self.part));
        }
    }

    pub fn is_late(&mut self) -> bool {
        self.is_cut_short |= Instant::now() >= self.end;
        self.is_cut_short
    }

    pub fn has_secrets(&self) -> bool {
        self.hides_chance || self.hides_choices
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<G> {
        (0..self.start.seats()).map(Seat)
    }

    /// Goes to a random place in a random game, at or after the first moves.
    pub fn visit_any(&mut self) -> History<G> {
        let game = &self.games[self.rng.below(self.games.len())];
        let first = self.first_moves.len().min(game.len());
        self.line = game[..first + self.rng.below(game.len() - first)].to_vec();
        self.history(&self.line)
    }

    pub fn history(&self, line: &[G::Move]) -> History<G> {
        History::with_moves(self.start.clone(), line.iter().copied())
    }

    /// What `seat` knows after `line`, which the game's code has then just played.
    pub fn view(&self, line: &[G::Move], seat: Seat) -> SeatView<G> {
        self.history(line).view(seat)
    }

    /// The moves of a world, unless it takes too long to find.
    pub fn draw(&mut self, sampler: &mut Sampler<G>) -> Option<Vec<G::Move>> {
        let (most, end) = (sampler.nodes() + MOST_NODES_A_DRAW, self.end);
        let stop = &mut |nodes| nodes > most || Instant::now() >= end;
        sampler.draw(&mut self.rng, stop).map(|world| world.moves.clone())
    }

    /// A fault in the position that is being examined.
    pub fn fault(&self, kind: FaultKind, problem: impl Into<String>) -> RawFault<G::Move> {
        RawFault { kind, problem: problem.into(), line: self.line.clone(), other_line: None }
    }

    /// A fault, unless `holds`.
    pub fn require(
        &self,
        holds: bool,
        kind: FaultKind,
        problem: impl Fn() -> String,
    ) -> Checked<G> {
        if holds { Ok(()) } else { Err(self.fault(kind, problem())) }
    }

    /// Keeps the first warning of each kind.
    pub fn warn(&mut self, fault: RawFault<G::Move>) {
        if self.findings.warnings.iter().all(|warning| warning.kind != fault.kind) {
            let warning = self.describe(fault);
            self.findings.warnings.push(warning);
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.findings.notes.contains(&note) {
            self.findings.notes.push(note);
        }
    }

    pub fn describe(&self, fault: RawFault<G::Move>) -> Fault {
        let names = |line: &[G::Move]| -> Vec<String> {
            let mut game = self.start.clone();
            let name_and_apply = |(ply, &mv)| {
                let name = game.write_move(mv);
                // The last move may be the one that panics.
                if ply + 1 < line.len() {
                    game.apply(mv);
                }
                name
            };
            catch_panic(|| line.iter().enumerate().map(name_and_apply).collect())
                .unwrap_or_else(|_| line.iter().map(|mv| format!("{mv:?}")).collect())
        };
        let (moves, other_moves) = (names(&fault.line), fault.other_line.as_deref().map(names));
        Fault::new(fault.kind, self.part, fault.problem, moves, other_moves)
    }
}

impl<M> RawFault<M> {
    pub fn and(self, other_line: Vec<M>) -> Self {
        RawFault { other_line: Some(other_line), ..self }
    }
}

pub(super) fn after<G: GeneralGame>(game: &G, mv: G::Move) -> G {
    let mut next = game.clone();
    next.apply(mv);
    next
}
