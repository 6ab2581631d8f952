use anyply_game_core::{InputError, text};
use shakmaty::Position;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;

use crate::{Chess, ChessMove};

impl Chess {
    /// A legal move as the UCI protocol writes it, such as `e2e4`.
    pub fn uci(&self, mv: ChessMove) -> String {
        mv.to_shakmaty().to_uci(self.position().castles().mode()).to_string()
    }
}

pub fn write(game: &Chess, mv: ChessMove) -> String {
    SanPlus::from_move(game.position().clone(), mv.to_shakmaty()).to_string()
}

pub fn read(game: &Chess, name: &str) -> Result<ChessMove, InputError> {
    let (position, name) = (game.position(), text::trim(name));
    let by_squares = name.parse::<UciMove>().ok().and_then(|uci| uci.to_move(position).ok());
    by_squares
        .or_else(|| name.parse::<SanPlus>().ok()?.san.to_move(position).ok())
        .map(ChessMove::from_shakmaty)
        .ok_or_else(|| InputError::new(format!("{} is not a legal move", text::quote(name))))
}
