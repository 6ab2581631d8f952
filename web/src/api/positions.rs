//! Reading a position from a request, and describing it to the page.

use anyply_game_core::{InputError, Notation as _, Rng, ZoneKind};
use anyply_io::fresh_seed;
use anyply_session::{Seat, State, Turn, Viewer};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::board::{BoardView, LegalMove, board, legal_moves};
use super::limits::MAX_PLIES;
use super::moves::{Move, Ply};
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
    /// An error tells no secret.
    pub fn replay(&self, site: &Site) -> Result<State, InputError> {
        let (mut state, _) = self.begin(site)?;
        self.play_moves(&mut state, Viewer::Public)?;
        Ok(state)
    }

    fn begin(&self, site: &Site) -> Result<(State, Vec<String>), InputError> {
        let mut state = site.open(&self.game)?;
        if state.general().is_some() && !self.start.trim().is_empty() {
            let cause = "has one start, and a position is the moves from there";
            return Err(InputError::new(format!("{} {cause}", state.name())));
        }
        let warnings = state.set_position(&self.start)?;
        Ok((state, warnings))
    }

    fn play_moves(&self, state: &mut State, viewer: Viewer) -> Result<(), InputError> {
        check_length(self.moves.len())?;
        for (index, mv) in self.moves.iter().enumerate() {
            let Err(error) = state.play(mv) else { continue };
            // The message names the legal moves, which would show a hand or what is left to deal.
            let is_own = matches!(state.turn(), Turn::Seat(seat) if viewer.may_see(seat));
            let may_tell = viewer == Viewer::Referee || is_own || !state.has_secrets();
            let error = if may_tell { error } else { InputError::new("it is not a legal move") };
            return Err(error.at(format_args!("move {}", index + 1)));
        }
        Ok(())
    }
}

/// Whom an answer is for: a seat, or someone who sees only what every seat does.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "a viewer is a seat's number, or \"public\"")]
pub enum ViewerRef {
    Seat(usize),
    Word(Public),
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Public {
    Public,
}

/// The viewer that a request names. With none, all cards are open.
pub fn viewer_of(state: &State, viewer: Option<ViewerRef>) -> Result<Viewer, InputError> {
    Ok(match viewer {
        None => Viewer::Referee,
        Some(ViewerRef::Seat(seat)) => Viewer::Seat(seat_of(state, seat)?),
        Some(ViewerRef::Word(Public::Public)) => Viewer::Public,
    })
}

pub fn seat_of(state: &State, seat: usize) -> Result<Seat, InputError> {
    let missing = || InputError::new(format!("{} has no seat {seat}", state.name()));
    state.seats().nth(seat).ok_or_else(missing)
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
    /// Makes all the rolls that are due after the moves, such as a whole deal.
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    roll: bool,
    /// Decides that start, and those rolls.
    seed: Option<u64>,
    /// The answer holds only what this viewer knows, but for `added`. With none, all cards are open.
    #[cfg_attr(test, ts(optional, type = "number | \"public\""))]
    viewer: Option<ViewerRef>,
    /// The seat at the near side of a card table; by default, the viewer's.
    near: Option<usize>,
}

/// The answer to [`position`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    game: String,
    start: String,
    /// The number of the first move after `start`, in a game whose notation has numbers of its own.
    first_number: Option<u32>,
    /// Whether the seat to move draws if its time runs out.
    timeout_is_draw: bool,
    history: Vec<Move>,
    /// The rolls that `roll` made, by their true names. They are the last of `history`.
    added: Vec<Ply>,
    position: String,
    /// The name of each seat.
    seats: Vec<&'static str>,
    /// The same.
    sides: Vec<&'static str>,
    /// Who is to move, or is being dealt to.
    seat: usize,
    /// In a general game, a seat is its number.
    #[cfg_attr(test, ts(type = "Turn | number"))]
    turn: Value,
    /// In a general game it is `over`, and the payoffs say the rest.
    #[cfg_attr(test, ts(type = "Outcome | \"over\" | null"))]
    outcome: Option<Value>,
    /// What each seat gets, once the game is over.
    payoffs: Option<Vec<f64>>,
    /// Whether it is a `GeneralGame`, which has no explorer and no start but its own.
    general: bool,
    /// Whether a seat may miss a move.
    secrets: bool,
    /// The ids of the players that can play the game with these options.
    players: Vec<String>,
    status: String,
    /// Whether the viewer knows that the last move was the only legal one.
    forced: bool,
    /// In a game of tricks, how many cards the unfinished one has.
    trick: Option<usize>,
    moves: Vec<LegalMove>,
    board: BoardView,
    warnings: Vec<String>,
}

/// The board, the legal moves and the state of the game.
pub fn position(site: &Site, request: PositionRequest) -> Result<Position, InputError> {
    let PositionRequest { game, flipped, deal, roll, seed, viewer, near } = request;
    let (mut state, warnings) = game.begin(site)?;
    let (viewer, seed) = (viewer_of(&state, viewer)?, seed.unwrap_or_else(fresh_seed));
    let near = near.map(|seat| seat_of(&state, seat)).transpose()?;
    if deal && game.start.is_empty() {
        state.deal(&mut Rng::new(seed));
    }
    let (start, first_number) = (state.position(), state.move_number());
    game.play_moves(&mut state, viewer)?;
    // One seed serves a whole game.
    let mut rng = Rng::of(&[seed, state.plies() as u64]);
    while roll && state.turn().is_chance() && !state.is_over() {
        let plies = state.plies();
        check_length(plies + 1)?;
        state.play_random(&mut rng);
        if state.plies() == plies {
            return Err(InputError::new("the game has a roll with no results"));
        }
    }
    let added = state.history()[game.moves.len()..].iter();
    let secrets = state.has_secrets();
    let known_to = if secrets { viewer } else { Viewer::Referee };
    let mut seen = state.view(known_to);
    seen.near_seat = near.or(state.seats().find(|&seat| viewer == Viewer::Seat(seat)));
    let seen_moves = || Vec::from_iter(seen.history.iter().map(|mv| &mv.name[..])).join(" ");
    Ok(Position {
        game: state.name().to_owned(),
        start,
        first_number,
        timeout_is_draw: state.timeout_is_draw(),
        history: seen.history.iter().map(Move::new).collect(),
        added: added.map(|mv| Ply::new(mv.name.clone(), mv.by)).collect(),
        position: if secrets { seen_moves() } else { state.position() },
        seats: seen.seat_names.clone(),
        sides: seen.seat_names.clone(),
        seat: state.turn().seat().0,
        turn: state.turn_json(state.turn()),
        outcome: state.outcome().map(|outcome| state.outcome_json(outcome)),
        payoffs: state.payoffs().map(|payoffs| payoffs.0),
        general: state.general().is_some(),
        secrets,
        players: site.player_ids(&state),
        status: seen.status.clone(),
        forced: was_forced(&state, known_to),
        trick: cards_in_trick(&state),
        moves: legal_moves(&state, &seen.legal_moves),
        board: board(&state, &seen, known_to, flipped),
        warnings,
    })
}

/// How many cards lie in the unfinished trick, if the game has hidden cards and tricks.
pub fn cards_in_trick(state: &State) -> Option<usize> {
    let picture = state.has_secrets().then(|| state.picture_for(Viewer::Public))?;
    // Any before the last is an earlier trick.
    let trick = picture.zones.iter().rfind(|zone| matches!(zone.kind, ZoneKind::Trick(_)))?;
    let cards = trick.cells().filter(|&cell| picture.token(cell).is_some());
    Some(if trick.kind == ZoneKind::Trick(None) { cards.count() } else { 0 })
}

/// That another seat had no choice would tell of its hand.
fn was_forced(state: &State, viewer: Viewer) -> bool {
    state.plies().checked_sub(1).map(|plies| state.rewound(plies)).is_some_and(|before| {
        let is_own = matches!(before.turn(), Turn::Seat(seat) if viewer.may_see(seat));
        (is_own || viewer == Viewer::Referee) && before.legal_moves().len() == 1
    })
}
