//! The shipped players, judged by perfect play.

mod connect_four;
mod gomoku;
mod pig;

use anyply_arena::Request;
use anyply_session::{Session, Thinker};

fn session(game: &str) -> Box<dyn Session> {
    anyply_bundled::registry(|_| {}).session(game).unwrap()
}

fn best_move(player: &mut dyn Thinker, session: &dyn Session) -> String {
    player.think(session, &Request::new(), &mut |_| {}).unwrap().best
}
