//! Checks `Notation` and `View`: text must read back the same, and cells must lie on the board.

use std::collections::HashSet;

use super::FaultKind::*;
use super::position::{CheckResult, Equivalence, Position, after};
use crate::text::{self, quote};
use crate::{Cell, Notation, Rows, View};

/// How far a position that was read back is played beside the original.
const PLIES_COMPARED: usize = 4;
/// Reading one move may mean naming them all, so past the start only a few are read.
const MOVES_READ: usize = 3;

pub(super) fn move_names<G: Notation>(position: &Position<G>) -> CheckResult<G> {
    let game = position.game;
    let mut names = HashSet::new();
    for mv in position.moves() {
        let name = game.write_move(mv);
        position.require(text::words(&name).eq([name.as_str()]), MoveName, || {
            format!("the name {} is not one word", quote(&name))
        })?;
        position.require(!names.contains(&name), MoveName, || {
            format!("two moves are both named {}", quote(&name))
        })?;
        names.insert(name);
    }
    let mut moves = position.moves();
    if !position.line.is_empty() {
        position.rng().shuffle(&mut moves);
        moves.truncate(MOVES_READ);
    }
    moves.into_iter().try_for_each(|mv| {
        let name = game.write_move(mv);
        let read = game.read_move(&name);
        position.require(read == Ok(mv), MoveName, || match &read {
            Ok(other) => format!("{mv:?} is written {}, which is read as {other:?}", quote(&name)),
            Err(error) => format!("{mv:?} is written {}, which is refused: {error}", quote(&name)),
        })
    })
}

pub(super) fn position_text<G: Notation>(position: &Position<G>) -> CheckResult<G> {
    let game = position.game;
    let Some(written) = game.write_position() else { return Ok(()) };
    let fail =
        |why: String| position.fault(PositionText, format!("the position {written:?} {why}"));
    let mut warnings = Vec::new();
    let read = position.context.start.read_position(&written, &mut warnings);
    let read = read.map_err(|error| fail(format!("is refused: {error}")))?;
    if let Some(warning) = warnings.first() {
        return Err(fail(format!("needs a repair: {warning}")));
    }
    let (rewritten, is_same_key) = (read.write_position(), read.key() == game.key());
    if let Some(what) = position.divergence(read, Equivalence::ExceptHistory, PLIES_COMPARED) {
        return Err(fail(format!("is read back with a change in {what}")));
    }
    if rewritten.as_ref() != Some(&written) {
        return Err(fail(format!("is read back as {:?}", rewritten.unwrap_or_default())));
    }
    if !is_same_key {
        return Err(fail("is read back with another key".into()));
    }
    // The text often shows fields that nothing else does, such as a move counter.
    let mut game = game.clone();
    position.some_moves().into_iter().try_for_each(|mv| {
        let undo = game.apply(mv);
        game.undo(mv, undo);
        let text = game.write_position().unwrap_or_default();
        position.require(text == written, Undo, || {
            format!("undoing {} turns {written:?} into {text:?}", position.name(mv))
        })
    })
}

pub(super) fn picture<G: View>(position: &Position<G>) -> CheckResult<G> {
    let picture = position.game.picture();
    let flaw = picture.flaw();
    position.require(flaw.is_none(), Picture, || flaw.clone().unwrap_or_default())?;
    let plan = picture.has_plan().then(|| picture.to_plan());
    let crate::Picture { rows, markers, .. } = picture;
    let (width, height) = rows.size();
    let require_on_board = |cells: Vec<Cell>, subject: &dyn Fn() -> String| {
        cells.into_iter().try_for_each(|(column, row)| {
            position.require(column < width && row < height, Picture, || {
                format!(
                    "{} in row {row} and column {column}, which is off a board of {height} rows and \
                     {width} columns",
                    subject()
                )
            })?;
            let is_place = plan.as_ref().is_none_or(|plan| plan.get((column, row)).is_some());
            position.require(is_place, Picture, || {
                format!("{} at ({column}, {row}), which is no place", subject())
            })
        })
    };
    require_on_board(markers, &|| "there is a marker".into())?;
    for mv in position.some_moves() {
        require_on_board(position.game.cells(mv), &|| format!("{} has a cell", position.name(mv)))?;
        token_changes(position, mv, &rows)?;
    }
    Ok(())
}

fn token_changes<G: View>(position: &Position<G>, mv: G::Move, rows: &Rows) -> CheckResult<G> {
    let mut changes = Vec::new();
    if !position.game.token_changes(mv, |cell, token| changes.push((cell, token.cloned()))) {
        return Ok(());
    }
    let mut told = rows.clone();
    for (cell, token) in changes {
        told.get_mut(cell).into_iter().for_each(|old| old.clone_from(&token));
    }
    position.require(told == after(position.game, mv).picture().rows, TokenChanges, || {
        format!("the changes of {} do not give the picture that follows it", position.name(mv))
    })
}
