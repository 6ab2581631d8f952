use anyply_game_core::{InputError, Notation};

/// Reads the moves that a human types, where their spelling is not that of the game's
/// [`Notation`]. Each method replaces the one of the same name there.
pub trait MoveReader<G: Notation>: Send + Sync + 'static {
    /// The legal move in `game` that `text` names.
    fn read_move(&self, game: &G, text: &str) -> Result<G::Move, InputError>;

    /// A list of moves that starts at `game`.
    fn read_moves(&self, game: &G, text: &str) -> Result<Vec<G::Move>, InputError>;

    /// The position that `text` describes. `start` is a new game.
    fn read_position(
        &self,
        start: &G,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<G, InputError>;
}
