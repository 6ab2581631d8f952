//! Reading a position from a request, and describing it to the page.

use anyply_game_core::{Cell, InputError, Rng};
use anyply_io::fresh_seed;
use anyply_session::json::{outcome_json, seat_json, turn_json};
use anyply_session::{NamedMove, Registry, State, Turn, Viewer};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::board::{BoardView, LegalMove, board, legal_moves};
use super::limits::MAX_PLIES;
use super::players::Site;

/// Identifies a position in a request: a game, a start, and the moves from there.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionRef {
    game: String,
    /// The position before the moves; empty for the standard start.
    #[serde(default)]
    start: String,
    #[serde(default)]
    moves: Vec<String>,
}

impl PositionRef {
    pub fn replay(&self, registry: &Registry) -> Result<State, InputError> {
        let (mut state, _) = self.begin(registry)?;
        self.play_moves(&mut state)?;
        Ok(state)
    }

    fn begin(&self, registry: &Registry) -> Result<(State, Vec<String>), InputError> {
        let mut state = registry.two_sided_session(&self.game)?;
        let warnings = state.set_position(&self.start)?;
        Ok((state, warnings))
    }

    fn play_moves(&self, state: &mut State) -> Result<(), InputError> {
        check_length(self.moves.len())?;
        self.moves.iter().enumerate().try_for_each(|(index, mv)| {
            state.play(mv).map_err(|error| error.at(format_args!("move {}", index + 1)))
        })
    }
}

pub fn check_length(plies: usize) -> Result<(), InputError> {
    let too_long = || InputError::new(format!("a game has at most {MAX_PLIES} moves here"));
    (plies <= MAX_PLIES).then_some(()).ok_or_else(too_long)
}

/// The body of a [`position`] request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PositionRequest {
    #[serde(flatten)]
    game: PositionRef,
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    flipped: bool,
    /// Chooses a random start, in a game that has random starts.
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    deal: bool,
    /// Decides that start.
    seed: Option<u64>,
}

/// The answer to [`position`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    game: String,
    start: String,
    history: Vec<Move>,
    position: String,
    #[cfg_attr(test, ts(type = "[string, string]"))]
    sides: Vec<String>,
    #[cfg_attr(test, ts(type = "Turn"))]
    turn: Value,
    #[cfg_attr(test, ts(type = "Outcome | null"))]
    outcome: Option<Value>,
    status: String,
    /// Whether the last move was the only legal one.
    forced: bool,
    moves: Vec<LegalMove>,
    board: BoardView,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ply {
    name: String,
    #[cfg_attr(test, ts(type = "SideName"))]
    side: Value,
    roll: bool,
}

impl Ply {
    pub fn new(name: String, by: Turn) -> Self {
        Ply { name, side: seat_json(by.seat()), roll: by.is_chance() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    #[serde(flatten)]
    ply: Ply,
    cells: Vec<Cell>,
}

impl Move {
    pub fn new(mv: &NamedMove) -> Self {
        Move { ply: Ply::new(mv.name.clone(), mv.by), cells: mv.cells.clone() }
    }
}

/// The board, the legal moves and the state of the game.
pub fn position(site: &Site, request: PositionRequest) -> Result<Position, InputError> {
    let PositionRequest { game, flipped, deal, seed } = request;
    let (mut state, warnings) = game.begin(&site.registry)?;
    if deal && game.start.is_empty() {
        state.deal(&mut Rng::new(seed.unwrap_or_else(fresh_seed)));
    }
    let start = state.position();
    game.play_moves(&mut state)?;
    // The page has one screen for all seats.
    let seen = state.view(Viewer::Referee);
    Ok(Position {
        game: state.name().to_owned(),
        start,
        history: seen.history.iter().map(Move::new).collect(),
        position: state.position(),
        sides: state.seats().map(|seat| state.seat_name(seat).to_owned()).collect(),
        turn: turn_json(state.turn()),
        outcome: state.outcome().map(outcome_json),
        status: seen.status.clone(),
        forced: was_forced(&state),
        moves: legal_moves(&state, &seen.legal_moves),
        board: board(&state, &seen, flipped),
        warnings,
    })
}

fn was_forced(state: &State) -> bool {
    state.plies().checked_sub(1).is_some_and(|plies| state.rewound(plies).legal_moves().len() == 1)
}
