//! Any game at a position, with its type erased: all that a front end needs.

mod as_game;
mod files;
mod first_use;
mod players;
mod position;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyply_arena::Record;
use anyply_game_core::conformance::Findings;
use anyply_game_core::{Cell, InputError, Outcome, Picture, Rng, Score, Side, text};
use anyply_picture::Drawing;

pub use files::{LoadedGame, LoadedGames};
pub(crate) use position::{Position, StateFormat};

use crate::info::{GameInfo, VariantInfo};
use crate::two_sided::TwoSided;
use crate::{Payoffs, Seat, Turn, Viewer};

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

/// A move or a roll, as a front end sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedMove {
    /// Its name, which [`State::play`] reads.
    pub name: String,
    /// Who makes it.
    pub by: Turn,
    /// The cells of the picture that it touches.
    pub cells: Vec<Cell>,
    /// Other cells that make the same move, if any.
    pub other_cells: Vec<Cell>,
    /// For a roll, how likely it is beside the others.
    pub weight: Option<u32>,
}

/// A game as one viewer knows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Observation {
    /// The board.
    pub picture: Picture,
    /// The moves and rolls so far.
    pub history: Vec<NamedMove>,
    /// The legal moves or possible rolls. A seat is given only its own.
    pub legal_moves: Vec<NamedMove>,
    /// The cells that show how the game was won.
    pub winning_cells: Vec<Cell>,
    /// Who is to move, or how the game ended, in words.
    pub status: String,
    /// What the owners of the picture's counters are called.
    pub side_names: [&'static str; 2],
}

impl Observation {
    /// The board in plain text, ending in a line break.
    pub fn plain(&self) -> String {
        self.picture.plain_with_names(&[], self.side_names)
    }

    /// The board, highlighting the last move that touched any cell.
    pub fn drawing(&self) -> Drawing {
        let last = self.history.iter().rfind(|mv| !mv.cells.is_empty());
        let cells = last.into_iter().flat_map(|mv| mv.cells.clone());
        Drawing::new(self.picture.clone()).side_names(self.side_names).highlight(cells)
    }
}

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

    pub(crate) fn with_origin(self, origin: &str) -> Self {
        State { origin: Some(origin.trim().into()), ..self }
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
        }
    }

    /// The number of moves and rolls so far.
    pub fn plies(&self) -> usize {
        self.position.plies()
    }

    /// The moves and rolls so far.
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
        self.position.write_position().unwrap_or_else(|| {
            let origin = self.origin.as_deref().unwrap_or_default().split_whitespace();
            Vec::from_iter(origin.chain(self.history().iter().map(|mv| &mv.name[..]))).join(" ")
        })
    }

    /// How a game of two sides ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    /// What each seat gets, or `None` while the game goes on.
    pub fn payoffs(&self) -> Option<Payoffs> {
        self.outcome().map(Payoffs::from)
    }

    /// What `viewer` may be shown.
    pub fn view(&self, viewer: Viewer) -> Observation {
        let may_move = viewer == Viewer::Referee || viewer == Viewer::Seat(self.turn().seat());
        Observation {
            picture: self.position.picture(),
            history: self.history().to_vec(),
            legal_moves: if may_move { self.legal_moves() } else { Vec::new() },
            winning_cells: self.outcome().map_or(Vec::new(), |_| self.position.winning_cells()),
            status: self.status(),
            side_names: Side::BOTH.map(|side| self.seat_name(side)),
        }
    }

    /// Who is to move, or how the game ended, in words.
    pub fn status(&self) -> String {
        let Some(outcome) = self.outcome() else {
            return match self.turn() {
                Turn::Seat(seat) => format!("{} to move", self.seat_name(seat)),
                Turn::Chance(seat) => format!("{} is rolling", self.seat_name(seat)),
            };
        };
        let result = match (outcome.winner().map(|side| self.seat_name(side)), outcome) {
            (Some(winner), Outcome::Margin(lead)) => format!("{winner} wins by {}", lead.abs()),
            (Some(winner), _) => format!("{winner} wins"),
            (None, _) => "Draw".to_owned(),
        };
        self.position.ending().map_or(result.clone(), |rule| format!("{result}: {rule}"))
    }

    /// A score as the game's players would say it.
    pub fn describe(&self, score: Score) -> String {
        if self.info().counts_mates { score.in_moves() } else { score.to_string() }
    }

    /// Looks for faults in the game, in about this many `positions` from here.
    pub fn check(&self, positions: usize, time: Duration, seed: u64) -> Findings {
        self.position.check(positions, time, seed)
    }

    /// What needs two sides with nothing hidden: exact solving and the textbook searches.
    pub fn two_sided(&self) -> &dyn TwoSided {
        self.position.two_sided()
    }

    /// A new game from the standard start.
    pub fn new_game(&self) -> State {
        State::new(self.position.new_game(None))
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
        *self = State::new(self.position.new_game(self.has_random_starts().then_some(rng)));
    }

    /// The same position as the first of a game.
    pub fn without_history(&self) -> State {
        State::new(self.position.without_history()).with_origin(&self.position())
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
        self.play_move(self.position.read_move(name)?);
        Ok(())
    }

    /// Plays a move as a person has typed it, which the entry's [`MoveReader`](crate::MoveReader)
    /// reads.
    pub fn play_typed(&mut self, text: &str) -> Result<(), InputError> {
        self.play_move(self.position.read_typed_move(text)?);
        Ok(())
    }

    /// Plays a list of moves and rolls, or a game that starts here, as a person has typed or pasted
    /// it. Returns a warning for each repair to the text.
    pub fn play_all(&mut self, moves: &str) -> Result<Vec<String>, InputError> {
        let mut warnings = Vec::new();
        let typed = self.position.read_typed_moves(moves);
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
