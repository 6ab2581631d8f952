//! The functions that `game.h` declares.
//!
//! A `Box` and a reference cross to C as plain pointers, so the only `unsafe` is `no_mangle`. That
//! is safe so long as nothing else in the program has a name that starts with `domineering_`.

use std::time::Duration;

use anyply::prelude::*;

use crate::Domineering;

const NOT_READY: i32 = -1;
const NO_MOVE: i32 = -2;

struct Table {
    game: Domineering,
    opponent: Opponent<Domineering>,
}

#[unsafe(no_mangle)]
extern "C" fn domineering_new(level: u8, milliseconds: u32) -> Option<Box<Table>> {
    let game = Domineering::default();
    let time = Duration::from_millis(milliseconds.into());
    let opponent = Opponent::builder(&game).level(level).time(time).build().ok()?;
    Some(Box::new(Table { game, opponent }))
}

#[unsafe(no_mangle)]
extern "C" fn domineering_free(table: Option<Box<Table>>) {
    drop(table);
}

#[unsafe(no_mangle)]
extern "C" fn domineering_play(table: &mut Table, square: i32) -> bool {
    let is_legal = |square: &u8| table.game.legal_moves().contains(square);
    let Some(square) = u8::try_from(square).ok().filter(is_legal) else { return false };
    table.game.apply(square);
    table.opponent.advance(square);
    true
}

#[unsafe(no_mangle)]
extern "C" fn domineering_winner(table: &Table) -> i32 {
    table.game.outcome().and_then(Outcome::winner).map_or(-1, |side| side.index() as i32)
}

#[unsafe(no_mangle)]
extern "C" fn domineering_choose(table: &mut Table) -> i32 {
    table.opponent.choose(&table.game).map_or(NO_MOVE, i32::from)
}

#[unsafe(no_mangle)]
extern "C" fn domineering_start(table: &mut Table) {
    table.opponent.start(&table.game);
}

#[unsafe(no_mangle)]
extern "C" fn domineering_poll(table: &mut Table) -> i32 {
    table.opponent.poll().map_or(NO_MOVE, |square| square.map_or(NOT_READY, i32::from))
}

#[unsafe(no_mangle)]
extern "C" fn domineering_cancel(table: &mut Table) {
    table.opponent.cancel();
}
