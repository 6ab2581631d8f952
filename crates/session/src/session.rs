//! A game in progress with its type erased: all that a front end needs.

use std::any::Any;
use std::io::Read;
use std::time::Duration;

use anyply_arena::{PlayerError, PlayerSpec, Request};
use anyply_game_core::conformance::Findings;
use anyply_game_core::{Cell, InputError, Outcome, Picture, Rng, Score, Side};
use anyply_picture::Drawing;
use anyply_search::Limits;

use crate::explore::{Exploration, Method};
use crate::tree::GameTree;
use crate::{Analysis, Details, NamedMove, Setup, Solving, TableResult, Turn};

/// One game of any kind, from its start to the current position. Moves are given as text.
///
/// A method that returns an error has changed nothing.
///
/// ```
/// use anyply_session::prelude::*;
/// use anyply_arena::Request;
/// # use anyply_tictactoe::TicTacToe;
///
/// let registry = Registry::new().game(Entry::new("tictactoe", TicTacToe::default()));
/// let mut session = registry.session("Tic-Tac-Toe")?;
/// session.play_all("a1 b1 a2 b2")?;
/// let mut engine = session.player(&"engine:depth=2".parse()?)?;
/// let analysis = engine.think(&*session, &Request::new(), &mut |_| {})?;
/// session.play(&analysis.best)?;
/// assert_eq!(session.status(), "X wins");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Session: Any + Send + Sync + sealed::Sealed {
    /// The game and its options, as [`Registry::session`](crate::Registry::session) reads them.
    fn name(&self) -> &str;

    /// What players call a side.
    fn side_name(&self, side: Side) -> &'static str;

    /// Whether the game has dice.
    fn has_dice(&self) -> bool;

    /// Whether the board is flipped for the second side.
    #[doc(alias = "flip")]
    fn turns_round(&self) -> bool;

    /// Who moves next.
    fn turn(&self) -> Turn;

    /// The legal moves, or the possible rolls. A game that is drawn by rule may still have some.
    fn legal_moves(&self) -> Vec<NamedMove>;

    /// The moves and rolls so far.
    fn history(&self) -> &[NamedMove];

    /// The position as text, which [`set_position`](Session::set_position) reads.
    fn position(&self) -> String;

    /// The board.
    fn picture(&self) -> Picture;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// The rule that ended it, if the game has several.
    fn ending(&self) -> Option<&'static str>;

    /// The game's notes on the position, one line each.
    fn remarks(&self) -> Vec<String>;

    /// Starts again from `position`, or from the standard start if that is blank. Returns a warning
    /// for each repair to the text.
    fn set_position(&mut self, position: &str) -> Result<Vec<String>, InputError>;

    /// Starts a new game, from a random start if the game has them and no options were given.
    #[doc(alias = "new_game")]
    fn deal(&mut self, rng: &mut Rng);

    /// Plays one move or roll.
    fn play(&mut self, mv: &str) -> Result<(), InputError>;

    /// Plays a move as a human has typed it, which the entry's [`MoveReader`](crate::MoveReader)
    /// reads. The names that a session or a player gives are for [`play`](Session::play).
    fn play_typed(&mut self, text: &str) -> Result<(), InputError>;

    /// Plays a list of moves and rolls, as a human has typed it.
    fn play_all(&mut self, moves: &str) -> Result<(), InputError>;

    /// Plays a random roll, weighted by its probability, or a random move. Does nothing if there is
    /// none.
    fn play_random(&mut self, rng: &mut Rng);

    /// Takes back all but the first `plies` moves and rolls.
    #[doc(alias = "undo")]
    fn rewind(&mut self, plies: usize);

    /// An independent copy, such as for a search on another thread.
    #[doc(alias = "clone")]
    fn fork(&self) -> Box<dyn Session>;

    /// The kinds of player that the game has.
    fn player_kinds(&self) -> Vec<&'static str>;

    /// Makes a player. `spec` can name files and programs, so do not take it from an untrusted
    /// source.
    fn player(&self, spec: &PlayerSpec) -> Result<Box<dyn Thinker>, InputError>;

    /// Makes a [`player`](Session::player) to face a human: an engine uses the default book.
    fn opponent(&self, spec: &PlayerSpec) -> Result<Box<dyn Thinker>, InputError>;

    /// The file extension of a saved game, without the dot.
    fn file_extension(&self) -> &'static str;

    /// The game in its [`RecordFormat`](crate::RecordFormat).
    fn save(&self, details: &Details) -> String;

    /// Replaces the game with a saved one. Whatever had to be repaired is described in `warnings`.
    fn load(
        &mut self,
        saved: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<Details, InputError>;

    /// Like [`load`](Session::load), but also returns the variations and annotations, and who
    /// makes the move of each node.
    #[doc(hidden)]
    fn load_tree(
        &mut self,
        saved: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<(Details, GameTree, Vec<Turn>), InputError>;

    /// Like [`save`](Session::save), with the moves of `tree` from this game's start.
    #[doc(hidden)]
    fn save_tree(
        &self,
        details: &Details,
        tree: GameTree,
        warnings: &mut Vec<String>,
    ) -> Result<String, InputError>;

    /// As [`View::winning_cells`](anyply_game_core::View::winning_cells).
    #[doc(hidden)]
    fn winning_cells(&self) -> Vec<Cell>;

    /// See [`Entry::counts_mates`](crate::Entry::counts_mates).
    #[doc(hidden)]
    fn counts_mates(&self) -> bool;

    /// Each legal move's result, best first, by the tablebase that `spec` names. Empty if there is
    /// none, or it lacks the position.
    #[doc(hidden)]
    fn table_results(&self, spec: &PlayerSpec) -> Result<Vec<TableResult>, InputError>;

    /// The kinds of player that [`Roster::depth_first`](anyply_arena::Roster::depth_first) added.
    #[doc(hidden)]
    fn own_searches(&self) -> Vec<&'static str>;

    /// The number of sequences of `depth` moves from here.
    #[doc(hidden)]
    fn perft(&self, depth: u32) -> u64;

    /// Looks for faults in the game, in about this many `positions` from here.
    #[doc(hidden)]
    fn check(&self, positions: usize, time: Duration, seed: u64) -> Findings;

    /// The solver's view of the position. `eval` names an evaluator to order its moves.
    #[doc(hidden)]
    fn solving(&self, eval: Option<&str>) -> Result<Box<dyn Solving + '_>, InputError>;

    /// Searches to `depth` by `method`, and records the plies of its tree that fit `tree_nodes`.
    #[doc(hidden)]
    fn explore(
        &self,
        method: &Method,
        eval: Option<&str>,
        depth: u32,
        limits: &Limits,
        tree_nodes: Option<u64>,
    ) -> Result<Exploration, InputError>;

    /// The nodes of the minimal tree of alpha-beta to `depth`, unless there are dice or `limits`
    /// end the count.
    #[doc(hidden)]
    fn minimal_tree(&self, eval: Option<&str>, depth: u32, limits: &Limits) -> Option<u64>;

    /// What matches, learning and benchmarks start from.
    #[doc(hidden)]
    fn setup(&self) -> Setup;

    /// The board, highlighting the last move that touched any cell.
    fn drawing(&self) -> Drawing {
        let last = self.history().iter().rfind(|mv| !mv.cells.is_empty());
        Drawing::new(self.picture()).highlight(last.into_iter().flat_map(|mv| mv.cells.clone()))
    }

    /// A score as the game's players would say it.
    #[doc(hidden)]
    fn describe(&self, score: Score) -> String {
        if self.counts_mates() { score.in_moves() } else { score.to_string() }
    }

    /// Who is to move, or how the game ended, in words.
    fn status(&self) -> String {
        let Some(outcome) = self.outcome() else {
            return match self.turn() {
                Turn::Side(side) => format!("{} to move", self.side_name(side)),
                Turn::Chance(side) => format!("{} is rolling", self.side_name(side)),
            };
        };
        let result = match (outcome.winner().map(|side| self.side_name(side)), outcome) {
            (Some(winner), Outcome::Margin(lead)) => format!("{winner} wins by {}", lead.abs()),
            (Some(winner), _) => format!("{winner} wins"),
            (None, _) => "Draw".to_owned(),
        };
        self.ending().map_or(result.clone(), |rule| format!("{result}: {rule}"))
    }
}

/// A [`Player`](anyply_arena::Player) with its game's type erased. [`Session::player`] makes one.
#[doc(alias = "Engine")]
pub trait Thinker: Send + sealed::Sealed {
    /// Chooses a move in any session of the game that it was made for, without playing it.
    fn think(
        &mut self,
        session: &dyn Session,
        request: &Request,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, PlayerError>;

    /// As [`Player::new_game`](anyply_arena::Player::new_game).
    fn new_game(&mut self, seed: u64);
}

pub(crate) mod sealed {
    /// Keeps other crates from implementing these traits, so that they can gain methods.
    pub trait Sealed {}
}
