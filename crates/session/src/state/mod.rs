//! Any game at a position, with its type erased: all that a front end needs.

mod as_game;
mod files;
mod first_use;
mod general;
mod loaded;
mod players;
mod position;
mod view;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyply_arena::Record;
use anyply_game_core::conformance::Findings;
use anyply_game_core::{InputError, Notation, Outcome, Rng, Score, Side, text};

pub use general::{Equilibria, General};
pub use loaded::{LoadedGame, LoadedGames};
pub(crate) use position::{Position, Shape, StateFormat, TwoSidedPosition};
pub use view::{NamedMove, Observation, payoff_text};

use crate::info::{GameInfo, VariantInfo};
use crate::two_sided::TwoSided;
use crate::{Payoffs, Seat, Turn};

/// One game of any kind, from its start to the current position. Front ends give moves as text, and
/// a method that returns an error has changed nothing.
///
/// It is also a [`Game`](anyply_game_core::Game), whose moves are [`MoveId`]s, so that matches,
/// training and file formats are compiled only once. Searches never see it: each
/// [`player`](State::player) is handed the game in its own type.
///
/// ```
/// use anyply_arena::Request;
/// use anyply_session::prelude::*;
/// # use anyply_tictactoe::TicTacToe;
///
/// let registry = Registry::new().game(Entry::new("tictactoe", TicTacToe::default()));
/// let mut state = registry.session("Tic-Tac-Toe")?;
/// state.play_all("a1 b1 a2 b2")?;
/// let mut engine = state.player(&"engine:depth=2".parse()?)?;
/// let analysis = state.think(&mut engine, &Request::new(), &mut |_| {})?;
/// state.play(&analysis.best)?;
/// assert_eq!(state.status(), "X wins");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct State {
    position: Box<dyn Position>,
    /// The text of the first position, unless the game began at a start of its own.
    origin: Option<Arc<str>>,
    /// Named when it is first asked for, which matches and training never do.
    history: OnceLock<Vec<NamedMove>>,
}

/// A move of a [`State`], by its place among the legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveId(pub usize);

impl Clone for State {
    fn clone(&self) -> Self {
        let (origin, history) = (self.origin.clone(), self.history.clone());
        State { position: self.position.copy(), origin, history }
    }
}

impl State {
    pub(crate) fn new(position: Box<dyn Position>) -> Self {
        State { position, origin: None, history: OnceLock::new() }
    }

    /// A general game has no origin: it keeps the moves that its position was read from.
    pub(crate) fn with_origin(self, origin: &str) -> Self {
        State { origin: self.sided().map(|_| origin.trim().into()), ..self }
    }

    pub(crate) fn sided(&self) -> Option<&dyn TwoSidedPosition> {
        match self.position.shape() {
            Shape::TwoSided(position) => Some(position),
            Shape::General(_) => None,
        }
    }

    /// [`sided`](State::sided), or the reason why the game is not.
    pub(crate) fn require_sided(&self) -> Result<&dyn TwoSidedPosition, InputError> {
        self.sided().ok_or_else(|| {
            let seats = match self.seats().len() {
                1 => "one seat".to_owned(),
                count => format!("{count} seats"),
            };
            let reason = match (self.seats().len(), self.has_secrets()) {
                (2, true) => "has secrets".to_owned(),
                (2, false) => "is a general game, whose payoffs need not be opposite".to_owned(),
                (_, true) => format!("has {seats} and secrets"),
                (_, false) => format!("has {seats}"),
            };
            let name = self.name();
            InputError::new(format!(
                "this needs two sides with nothing hidden, and {name} {reason}"
            ))
        })
    }

    pub(crate) fn erased(&self) -> &dyn Position {
        &*self.position
    }

    pub(crate) fn variant(&self) -> &VariantInfo {
        self.position.variant()
    }

    /// The game and its options, as [`Registry::session`](crate::Registry::session) reads them.
    pub fn name(&self) -> &str {
        &self.variant().name
    }

    /// The name by which files of weights know the game with its options.
    pub fn name_in_files(&self) -> &str {
        self.position.name_in_files()
    }

    /// What is true of the game whatever its options.
    pub fn info(&self) -> &GameInfo {
        &self.variant().game
    }

    /// Whether the game was named with options.
    pub fn has_options(&self) -> bool {
        !self.variant().options.is_empty()
    }

    /// Every seat, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + use<> {
        (0..self.info().seat_names.len()).map(Seat)
    }

    /// What players call a seat.
    pub fn seat_name(&self, seat: impl Into<Seat>) -> &'static str {
        self.info().seat_names[seat.into().0]
    }

    /// Who moves next.
    pub fn turn(&self) -> Turn {
        self.position.turn()
    }

    /// The legal moves, or the possible rolls. A game that is drawn by rule may still have some.
    pub fn legal_moves(&self) -> Vec<NamedMove> {
        (0..self.position.move_count()).map(|index| self.named(MoveId(index))).collect()
    }

    fn named(&self, mv: MoveId) -> NamedMove {
        let (position, by) = (&self.position, self.turn());
        NamedMove {
            name: position.write_move(mv),
            by,
            cells: position.cells(mv),
            other_cells: position.other_cells(mv),
            weight: by.is_chance().then(|| position.weight(mv)),
            fact: None,
        }
    }

    /// The number of moves and rolls so far.
    pub fn plies(&self) -> usize {
        self.position.plies()
    }

    /// The moves and rolls so far, secrets and all. [`view`](State::view) has those that a seat saw.
    pub fn history(&self) -> &[NamedMove] {
        self.history.get_or_init(|| {
            let mut state = self.rewound(0);
            let name_and_play = |mv| {
                let named = state.named(mv);
                state.play_move(mv);
                named
            };
            self.position.history().into_iter().map(name_and_play).collect()
        })
    }

    /// The first position, and the moves from there.
    pub fn record(&self) -> Record<State> {
        Record::with_moves(self.rewound(0), self.position.history())
    }

    /// The position as text, which [`set_position`](State::set_position) reads.
    pub fn position(&self) -> String {
        self.sided().and_then(|it| it.write_position()).unwrap_or_else(|| {
            let origin = self.origin.as_deref().unwrap_or_default().split_whitespace();
            Vec::from_iter(origin.chain(self.history().iter().map(|mv| &mv.name[..]))).join(" ")
        })
    }

    /// How a game of two sides ended, or `None` while it goes on. In a general game the first side
    /// is seat 0, and the second is the best of the rest.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(position) = self.sided() {
            return position.outcome();
        }
        let Payoffs(payoffs) = self.payoffs()?;
        let rest = payoffs.iter().skip(1).copied().reduce(f64::max).unwrap_or(0.0);
        Some(match payoffs.first().and_then(|own| own.partial_cmp(&rest)) {
            Some(Ordering::Greater) => Outcome::Win(Side::First),
            Some(Ordering::Less) => Outcome::Win(Side::Second),
            _ => Outcome::Draw,
        })
    }

    /// What each seat gets, or `None` while the game goes on.
    pub fn payoffs(&self) -> Option<Payoffs> {
        self.position.payoffs()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.payoffs().is_some()
    }

    /// Whether a seat may miss a move, as far as random games and this one show.
    pub fn has_secrets(&self) -> bool {
        self.general().is_some_and(|game| game.has_secrets())
    }

    /// Whether dice are rolled or cards are dealt.
    pub fn has_chance(&self) -> bool {
        self.general().map_or(self.info().has_dice, |game| game.profile().has_chance)
    }

    /// The number of sequences of `depth` moves from here.
    pub fn perft(&self, depth: u32) -> u64 {
        self.position.perft(depth)
    }

    /// A score as the game's players would say it.
    pub fn describe(&self, score: Score) -> String {
        if self.info().counts_mates { score.in_moves() } else { score.to_string() }
    }

    /// Looks for faults in the game, in about this many `positions` from here.
    pub fn check(
        &self,
        positions: usize,
        time: Duration,
        seed: u64,
    ) -> Result<Findings, InputError> {
        Ok(match self.position.shape() {
            Shape::TwoSided(position) => position.check(positions, time, seed),
            Shape::General(game) => game.check(positions, time, seed),
        })
    }

    /// What needs two sides with nothing hidden: exact solving and the textbook searches. The error
    /// says why this game is not such.
    pub fn two_sided(&self) -> Result<&dyn TwoSided, InputError> {
        Ok(self.require_sided()?)
    }

    /// What only a [`GeneralGame`](anyply_game_core::GeneralGame) has, if this is one.
    pub fn general(&self) -> Option<&dyn General> {
        match self.position.shape() {
            Shape::TwoSided(_) => None,
            Shape::General(game) => Some(game),
        }
    }

    /// A new game from the standard start.
    pub fn new_game(&self) -> State {
        State::new(self.position.new_game())
    }

    /// Whether no position has been set, and no move played.
    pub fn is_new_game(&self) -> bool {
        self.origin.is_none() && self.plies() == 0
    }

    /// Whether [`deal`](State::deal) draws a start at random.
    pub fn has_random_starts(&self) -> bool {
        self.info().has_random_starts && !self.has_options()
    }

    /// Starts a new game, from a random start if the game has them and no options were given.
    pub fn deal(&mut self, rng: &mut Rng) {
        let sided = self.sided().filter(|_| self.has_random_starts());
        *self =
            sided.and_then(|it| it.random_start(rng)).map_or_else(|| self.new_game(), State::new);
    }

    /// The same position as the first of a game. A general game keeps its history, since its start is
    /// known to every seat.
    pub fn without_history(&self) -> State {
        let Some(position) = self.sided() else { return self.clone() };
        State::new(position.without_history()).with_origin(&self.position())
    }

    /// Starts again from a position or from the end of a game, in any form that is read, or from
    /// the standard start if `text` is blank. Returns a warning for each repair to the text.
    pub fn set_position(&mut self, text: &str) -> Result<Vec<String>, InputError> {
        let mut warnings = Vec::new();
        *self = match text::trim(text) {
            "" => self.new_game(),
            _ => self.new_game().read_pasted(text, &mut warnings)?.without_history(),
        };
        Ok(warnings)
    }

    /// Plays a legal move or roll.
    pub fn play_move(&mut self, mv: MoveId) {
        let named = self.history.get().map(|_| self.named(mv));
        self.history.get_mut().into_iter().zip(named).for_each(|(all, named)| all.push(named));
        self.position.play(mv);
    }

    /// Plays the move or roll that a state or a player has called `name`.
    pub fn play(&mut self, name: &str) -> Result<(), InputError> {
        self.play_move(self.read_move(name)?);
        Ok(())
    }

    /// Plays a move as a person has typed it, which the entry's [`MoveReader`](crate::MoveReader)
    /// reads.
    pub fn play_typed(&mut self, text: &str) -> Result<(), InputError> {
        let typed = self.sided().map(|it| it.read_typed_move(text));
        self.play_move(typed.unwrap_or_else(|| self.read_move(text))?);
        Ok(())
    }

    /// Plays a list of moves and rolls, or a game that starts here, as a person has typed or pasted
    /// it. Returns a warning for each repair to the text.
    pub fn play_all(&mut self, moves: &str) -> Result<Vec<String>, InputError> {
        let mut warnings = Vec::new();
        let typed = self.sided().and_then(|it| it.read_typed_moves(moves));
        let moves = typed.unwrap_or_else(|| text::read_pasted_moves(self, moves, &mut warnings))?;
        moves.into_iter().for_each(|mv| self.play_move(mv));
        Ok(warnings)
    }

    /// Plays a random roll, weighted by its probability, or a random move. Does nothing if there is
    /// none.
    pub fn play_random(&mut self, rng: &mut Rng) {
        let moves: Vec<_> = (0..self.position.move_count()).map(MoveId).collect();
        if let Some(mv) = rng.pick_move(self, &moves) {
            self.play_move(mv);
        }
    }

    /// Takes back all but the first `plies` moves and rolls.
    #[doc(alias = "undo")]
    pub fn rewind(&mut self, plies: usize) {
        self.position = self.position.rewound(plies);
        self.history.get_mut().into_iter().for_each(|history| history.truncate(plies));
    }

    /// The game after only its first `plies` moves and rolls.
    pub fn rewound(&self, plies: usize) -> State {
        State { origin: self.origin.clone(), ..State::new(self.position.rewound(plies)) }
    }
}
