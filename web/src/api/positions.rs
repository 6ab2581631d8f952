//! Reading a position from a request, and describing it to the page.

use std::collections::HashMap;

use anyply_game_core::{InputError, Picture, Rng, Side, Surface, Token};
use anyply_io::fresh_seed;
use anyply_session::json::{outcome_json, turn_json};
use anyply_session::{NamedMove, Registry, Session, Turn};
use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::MAX_PLIES;
use super::players::Site;

/// Identifies a position in a request: a game, a start, and the moves from there.
#[derive(Deserialize)]
pub struct PositionRef {
    game: String,
    /// The position before the moves; empty for the standard start.
    #[serde(default)]
    start: String,
    #[serde(default)]
    moves: Vec<String>,
}

impl PositionRef {
    pub fn replay(&self, registry: &Registry) -> Result<Box<dyn Session>, InputError> {
        let (mut session, _) = self.begin(registry)?;
        self.play_moves(&mut *session)?;
        Ok(session)
    }

    fn begin(&self, registry: &Registry) -> Result<(Box<dyn Session>, Vec<String>), InputError> {
        let mut session = registry.session(&self.game)?;
        let warnings = session.set_position(&self.start)?;
        Ok((session, warnings))
    }

    fn play_moves(&self, session: &mut dyn Session) -> Result<(), InputError> {
        check_length(self.moves.len())?;
        self.moves.iter().enumerate().try_for_each(|(index, mv)| {
            session.play(mv).map_err(|error| error.at(format_args!("move {}", index + 1)))
        })
    }
}

pub fn check_length(plies: usize) -> Result<(), InputError> {
    let too_long = || InputError::new(format!("a game has at most {MAX_PLIES} moves here"));
    (plies <= MAX_PLIES).then_some(()).ok_or_else(too_long)
}

/// The body of a [`position`] request.
#[derive(Deserialize)]
pub struct PositionRequest {
    #[serde(flatten)]
    game: PositionRef,
    #[serde(default)]
    flipped: bool,
    /// Chooses a random start, in a game that has random starts.
    #[serde(default)]
    deal: bool,
    /// Decides that start.
    seed: Option<u64>,
}

/// The board, the legal moves and the state of the game.
pub fn position(site: &Site, request: PositionRequest) -> Result<Value, InputError> {
    let PositionRequest { game, flipped, deal, seed } = request;
    let (mut session, warnings) = game.begin(&site.registry)?;
    if deal && game.start.is_empty() {
        session.deal(&mut Rng::new(seed.unwrap_or_else(fresh_seed)));
    }
    let start = session.position();
    game.play_moves(&mut *session)?;
    let history: Vec<Value> = session.history().iter().map(move_json).collect();
    Ok(json!({
        "game": session.name(),
        "start": start,
        "history": history,
        "position": session.position(),
        "sides": Side::BOTH.map(|side| session.side_name(side)),
        "turn": turn_json(session.turn()),
        "outcome": session.outcome().map(outcome_json),
        "status": session.status(),
        "forced": was_forced(&*session),
        "moves": legal_moves(&*session),
        "board": board(&*session, flipped),
        "warnings": warnings,
    }))
}

/// Whether the last move was the only legal one.
fn was_forced(session: &dyn Session) -> bool {
    session.history().len().checked_sub(1).is_some_and(|plies| {
        let mut before = session.fork();
        before.rewind(plies);
        before.legal_moves().len() == 1
    })
}

pub fn move_json(mv: &NamedMove) -> Value {
    let (side, is_roll) = (turn_json(Turn::Side(mv.by.side())), matches!(mv.by, Turn::Chance(_)));
    json!({ "name": mv.name, "side": side, "roll": is_roll, "cells": mv.cells })
}

/// The legal moves. Those that share their cells, such as promotions, also give the piece that they
/// leave on the last cell.
fn legal_moves(session: &dyn Session) -> Vec<Value> {
    let (moves, mut counts) = (session.legal_moves(), HashMap::new());
    moves.iter().for_each(|mv| *counts.entry(&mv.cells).or_insert(0) += 1);
    let leaves = |mv: &NamedMove| {
        let &cell = mv.cells.last().filter(|_| counts[&mv.cells] > 1)?;
        let mut after = session.fork();
        after.play(&mv.name).ok()?;
        let picture = after.picture();
        let token = picture.token(cell)?;
        let alone = Picture::new(1, 1, |_| Some(token.clone())).surface(Surface::Bare);
        let drawing =
            anyply_picture::Drawing::new(alone.colours(picture.board_colour, picture.side_colours));
        Some(json!({ "label": label(session, token), "svg": drawing.svg() }))
    };
    let described = moves.iter().map(|mv| {
        let mut described = move_json(mv);
        described["leaves"] = json!(leaves(mv));
        described["other_cells"] = json!(mv.other_cells);
        described["weight"] = json!(mv.weight);
        described
    });
    described.collect()
}

fn board(session: &dyn Session, flipped: bool) -> Value {
    let picture = session.picture();
    let (columns, rows) = picture.size();
    let labels = |row| -> Vec<Option<String>> {
        (0..columns).map(|column| Some(label(session, picture.token((column, row))?))).collect()
    };
    let drawing = session.drawing().flipped(flipped);
    let cells = match picture.surface {
        Surface::Hexagons => "hexagons",
        Surface::Points => "points",
        Surface::Dots => "dots",
        _ => "squares",
    };
    json!({
        "svg": drawing.svg(),
        "areas": drawing.areas(),
        "cell_shape": cells,
        "cell_names": picture.cell_names,
        "tokens": (0..rows).map(labels).collect::<Vec<_>>(),
        "column_labels": picture.column_labels,
        "row_labels": picture.row_labels,
        "caption": picture.caption,
        "alerts": picture.alerts,
        "winning": session.winning_cells(),
        "colours": picture.side_colours.map(|colour| format!("#{colour:06x}")),
        "drops": picture.surface == Surface::Rack,
        "counts_mates": session.counts_mates(),
        "turns_round": session.turns_round(),
    })
}

fn label(session: &dyn Session, token: &Token) -> String {
    let name = token.name.unwrap_or(&token.text);
    token.side.map_or(name.to_owned(), |side| format!("{} {name}", session.side_name(side)))
}
