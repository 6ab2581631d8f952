//! Finds the mistakes in a game that would make a search silently go wrong.
//!
//! A [`Check`] tries every short line of play and then seeded random games. For each fault it gives
//! the shortest line that it could find, and what to fix. In a test, it takes one line:
//!
//! ```
//! # use anyply_game_core::{Game, Moves, Outcome, Side};
//! use anyply_game_core::conformance::{Check, FaultKind};
//!
//! # #[derive(Clone)]
//! # struct Sticks { left: u8, turn: Side }
//! # impl Game for Sticks {
//! #     type Move = u8;
//! #     type Undo = ();
//! #     fn turn(&self) -> Side { self.turn }
//! #     fn moves(&self, out: &mut Moves<u8>) { out.extend(1..=self.left.min(3)) }
//! #     fn apply(&mut self, take: u8) { self.left -= take; self.turn = !self.turn }
//! #     fn undo(&mut self, take: u8, (): ()) { self.left += take; self.turn = !self.turn }
//! #     fn outcome(&self) -> Option<Outcome> { (self.left == 0).then_some(Outcome::Win(!self.turn)) }
//! #     fn key(&self) -> u64 { self.left.into() }
//! # }
//! Check::new(Sticks { left: 1, turn: Side::First }).assert_sound();
//!
//! // This game's key is only the number of sticks, which a longer game shows up.
//! let findings = Check::new(Sticks { left: 9, turn: Side::First }).run();
//! assert_eq!(findings.faults[0].kind, FaultKind::KeyIgnoresSide);
//! ```

mod deals;
mod evaluation;
mod features;
mod findings;
mod hooks;
mod keys;
mod looks;
mod notation;
mod oracle;
mod position;
mod progress;
mod rules;
mod sample;
mod tactics;
mod transpositions;

use std::time::{Duration, Instant};

use crate::{AnyEvaluator, Evaluator, Features, Game, Notation, Picture, Tactics, View};
pub use findings::{Fault, FaultKind, Findings};
use position::{CheckResult, Context, Position, RawFault};
use sample::{Sample, halfway_to};
#[doc(hidden)]
pub use {deals::is_pack_drawn_from, position::catch_panic};

/// The positions that a check tries, unless it is told otherwise.
pub const DEFAULT_POSITIONS: usize = 30_000;
/// The most that it can be told to.
pub const MAX_POSITIONS: usize = 10_000_000;
/// The time limit of a check, unless it is given another.
pub const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// The longest that it can be given.
pub const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const HISTORY_NOTE: &str = "of two positions with the same key, one was drawn and the other not; \
    if a repetition or a move count does that, set `HISTORY_MATTERS`, or the solver may be wrong";

/// Examines a sample of play until the given time, and returns the fault with the shortest line.
type Examine<G> = Box<dyn FnOnce(&Sample<G>, Instant) -> Option<RawFault<<G as Game>::Move>>>;

/// The checks to run on a game. The rules, the keys and the hooks of [`Game`] are always among them,
/// and so is a warning for a game that seems to deal hidden cards as dice.
///
/// Passing is evidence, not proof: only a sample of positions is tried.
#[must_use = "nothing is checked until `run` or `assert_sound` is called"]
pub struct Check<G: Game> {
    context: Context<G>,
    positions: usize,
    time: Duration,
    parts: Vec<(String, Examine<G>)>,
    draw: Option<fn(&G) -> Picture>,
}

impl<G: Game> Check<G> {
    /// The other parts rely on this many first ones.
    const BASIC_PARTS: usize = 2;

    /// Checks play from `start`.
    pub fn new(start: G) -> Self {
        let context = Context {
            start,
            seed: 0,
            namer: |_, mv| format!("{mv:?}"),
            saw_history: false.into(),
            undeclared_history: None.into(),
        };
        Check {
            context,
            positions: DEFAULT_POSITIONS,
            time: DEFAULT_TIME,
            parts: Vec::new(),
            draw: None,
        }
        .probe("moves and endings", rules::moves_and_endings())
        .probe("apply and undo", rules::apply_and_undo)
        .part("keys", |sample, end| {
            let fault = sample.search(&mut keys::keys(), 1, halfway_to(end));
            fault.or_else(|| transpositions::same_key(sample, end))
        })
        .probe("bounds", |position| hooks::bounds(position).and_then(|()| hooks::endings(position)))
        .probe("candidate moves", hooks::candidates)
        .probe("symmetric keys", keys::symmetric_keys())
    }

    /// Also checks that moves and positions are read back as written, and names moves in faults.
    pub fn notation(mut self) -> Self
    where
        G: Notation,
    {
        self.context.namer = G::write_move;
        let has_no_text = position::catch_panic(|| self.context.start.write_position()) == Ok(None);
        let check = self.probe("move names", notation::move_names);
        if has_no_text { check } else { check.probe("position text", notation::position_text) }
    }

    /// Also checks that the picture is a grid, that its markers and each move's cells lie on it,
    /// and that a move's [`token_changes`](View::token_changes) are those of the picture. Warns if
    /// positions that play differently look the same.
    pub fn view(self) -> Self
    where
        G: View,
    {
        Check { draw: Some(G::picture), ..self }
            .probe("picture", notation::picture)
            .part("what learning sees", looks::examine)
    }

    /// Also checks that the features lie within their set, that their changes add up, and that games
    /// can be played in each mirror that leaves the start as it is.
    pub fn features(self) -> Self
    where
        G: Features,
    {
        let mut set = None;
        self.probe("features", move |position| {
            features::features(set.get_or_insert_with(|| position.game.feature_set()), position)
        })
    }

    /// Also checks that a board's encoder, whose score is a hash of what it sees, follows moves as
    /// the picture does. `make` gives none for a picture that cannot be encoded.
    pub fn encoder(self, make: impl FnOnce() -> Option<AnyEvaluator<G>> + 'static) -> Self {
        let examine = |sample: &Sample<G>, end| {
            let encoder = position::catch_panic(make).ok().flatten()?;
            let fault = evaluation::out_of_step(&encoder, sample, end)?;
            let problem =
                "the last move changes other cells than it did in random games".to_owned();
            Some(RawFault { kind: FaultKind::TokenChanges, problem, ..fault })
        };
        self.part("board encoder", examine)
    }

    /// Also checks that an evaluator scores for the side to move and stays in sync with the game.
    pub fn evaluator(self, name: &str, evaluator: impl Evaluator<G> + Clone) -> Self {
        let examine = |sample: &Sample<G>, end| evaluation::examine(evaluator, sample, end);
        self.part(&format!("evaluator {name}"), examine)
    }

    /// Also checks that the methods of `tactics` agree with each other and with the rules.
    pub fn tactics<T: Tactics<G>>(self, tactics: T) -> Self {
        if T::IS_EMPTY { self } else { self.probe("tactics", tactics::tactics(tactics)) }
    }

    /// Also checks that the [weights](Game::weight) give each roll the probability that `odds` says.
    /// The rules alone cannot show that two dice make 7 more often than 2.
    pub fn odds(self, odds: impl Fn(&G, G::Move) -> f64 + 'static) -> Self {
        self.probe("odds", move |position| rules::stated_odds(position, &odds))
    }

    /// Plays other random games. The default seed is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.context.seed = seed;
        self
    }

    /// Tries about this many positions, up to 10 million. The default is 30,000.
    pub fn positions(self, positions: usize) -> Self {
        Check { positions: positions.clamp(1, MAX_POSITIONS), ..self }
    }

    /// Takes about this long at most. The default is 20 seconds. The notes say what was cut short.
    pub fn time(self, time: Duration) -> Self {
        Check { time: time.min(MAX_TIME), ..self }
    }

    /// Runs the checks. A panic in the game is reported as a fault.
    pub fn run(self) -> Findings {
        let end = Instant::now() + self.time;
        let share = |parts: usize| {
            let now = Instant::now();
            now + end.saturating_duration_since(now) / parts as u32
        };
        let count = self.parts.len();
        let (sample, panic) = Sample::gather(&self.context, self.positions, share(count));
        let mut findings = Findings {
            positions: sample.positions(),
            games: sample.games.len(),
            has_short_lines: true,
            ..Findings::default()
        };
        if let Some(fault) = panic {
            findings.faults.push(self.context.describe("play", fault));
            return findings;
        }
        findings.notes = sample.notes();
        for (index, (name, examine)) in self.parts.into_iter().enumerate() {
            if index <= Self::BASIC_PARTS && !findings.is_sound() {
                findings.notes.push("the remaining checks rely on this, and were not run".into());
                break;
            }
            if index == Self::BASIC_PARTS {
                let fault = progress::examine(&sample, &mut findings.notes);
                findings.faults.extend(fault.map(|fault| self.context.describe("play", fault)));
                // A panic in the picture is reported by its own part.
                let deal = || deals::examine(&sample, self.draw, share(count));
                let deal = G::HAS_CHANCE.then(|| catch_panic(deal).ok().flatten()).flatten();
                findings.warnings.extend(deal.map(|fault| self.context.describe("dice", fault)));
            }
            // Most parts need far less than an even share, so each may take two.
            let end = share((count - index).div_ceil(2));
            match examine(&sample, end) {
                Some(fault) if fault.kind == FaultKind::LooksAlike => {
                    findings.warnings.push(self.context.describe(&name, fault));
                }
                Some(fault) => findings.faults.push(self.context.describe(&name, fault)),
                None => findings.passed.push(name.clone()),
            }
            if sample.take_cut_short() {
                findings
                    .notes
                    .push(format!("{name}: time ran out before every position was tried"));
            }
        }
        let history = self.context.undeclared_history.take();
        if (history.is_some() || self.context.saw_history.get()) && findings.is_sound() {
            findings.notes.push(HISTORY_NOTE.into());
            findings.undeclared_history = history.map(|fault| self.context.describe("keys", fault));
        }
        findings
    }

    /// Runs the checks, as a test.
    ///
    /// # Panics
    /// If there is any fault. The message describes each.
    #[track_caller]
    pub fn assert_sound(self) {
        let findings = self.run();
        assert!(findings.is_sound(), "\n{findings}");
    }

    /// Adds a part that looks at one position at a time.
    fn probe(
        self,
        name: &str,
        mut probe: impl FnMut(&Position<G>) -> CheckResult<G> + 'static,
    ) -> Self {
        self.part(name, move |sample, end| sample.search(&mut probe, 1, end))
    }

    fn part(
        mut self,
        name: &str,
        examine: impl FnOnce(&Sample<G>, Instant) -> Option<RawFault<G::Move>> + 'static,
    ) -> Self {
        self.parts.push((name.to_owned(), Box::new(examine)));
        self
    }
}
