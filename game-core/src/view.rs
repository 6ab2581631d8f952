use crate::{Cell, Game, Picture, Side, Token};

/// How a game looks. It is described once, and each interface draws it in its own way.
///
/// [`Game`] has an example.
pub trait View: Game {
    /// The board as it stands.
    fn picture(&self) -> Picture;

    /// In a finished game, the cells that show why it was won, such as four in a row.
    fn winning_cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// Other [`cells`](View::cells) that a player may pick to make a legal move, such as the king
    /// and its rook to castle. No other move may have them.
    fn other_cells(&self, _mv: Self::Move) -> Vec<Cell> {
        Vec::new()
    }

    /// The cells that a legal move is about, from where it starts to where it ends.
    fn cells(&self, _mv: Self::Move) -> Vec<Cell> {
        Vec::new()
    }

    /// What a legal move does, in words and as steps to show.
    fn effect(&self, _mv: Self::Move) -> crate::Effect {
        crate::Effect::new()
    }

    /// The score or the captures of `side`, to show beside its name.
    fn standing(&self, _side: Side) -> Option<crate::Standing> {
        None
    }

    /// Calls `change` with each cell whose token the legal move `mv` would change, and the new
    /// token, and returns true. A learned evaluator then need not draw each position.
    ///
    /// It is needed only for speed, and only if a move's effect depends on more than its own
    /// [`cells`](View::cells), as with the flips of Othello.
    #[inline]
    fn token_changes(&self, _mv: Self::Move, _change: impl FnMut(Cell, Option<&Token>)) -> bool {
        false
    }
}
