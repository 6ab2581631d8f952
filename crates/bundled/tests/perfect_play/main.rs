//! The shipped players, judged by perfect play.

mod connect_four;
mod gomoku;
mod pig;

use anyply_arena::{Player, Request};
use anyply_session::State;

fn session(game: &str) -> State {
    anyply_bundled::registry(|| std::sync::Arc::new(|_| {})).session(game).unwrap()
}

fn best_move(player: &mut dyn Player<State>, state: &State) -> String {
    state.think(player, &Request::new(), &mut |_| {}).unwrap().best
}
