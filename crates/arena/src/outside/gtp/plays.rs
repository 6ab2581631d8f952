//! The `play` commands that bring an engine from `clear_board` to a game's position.

use anyply_game_core::{Notation, Side, View};

use super::board::GtpBoard;
use crate::Record;

/// The arguments of each command. `None` if GTP cannot get from `start` to where `record` begins.
pub(super) fn plays<G: Notation + View>(
    board: &GtpBoard,
    start: &G,
    record: &Record<G>,
) -> Option<Vec<String>> {
    let (mut game, mut plays) = (record.start().clone(), Vec::new());
    if game.key() != start.key() {
        let set_up = board.stones.as_ref()?.set_up(start, &game.picture(), game.turn());
        // The stones may not be all that there is to a position.
        let set_up = set_up.filter(|set_up| set_up.position().key() == game.key())?;
        plays = match set_up.moves() {
            [] => stones(board, &game),
            _ => self::plays(board, start, &set_up)?,
        };
    }
    for &mv in record.moves() {
        let is_swap = board.is_swap(&game, mv);
        plays.push(play(board, &game, mv));
        game.apply(mv);
        // Programs differ on what `swap-pieces` does, but all take the stone that it leaves.
        if is_swap {
            plays = stones(board, &game);
        }
    }
    Some(plays)
}

pub(super) fn play<G: Notation + View>(board: &GtpBoard, game: &G, mv: G::Move) -> String {
    format!("{} {}", board.colour(game.turn()), board.write_move(game, mv))
}

fn stones<G: View>(board: &GtpBoard, game: &G) -> Vec<String> {
    let (picture, mut plays) = (game.picture(), Vec::new());
    for side in Side::BOTH {
        let names = board.stones.iter().flat_map(|stones| stones.names(&picture, side));
        plays.extend(names.map(|it| format!("{} {}", board.colour(side), board.write_vertex(it))));
    }
    plays
}
