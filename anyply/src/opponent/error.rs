use anyply_game_core::InputError;

/// Why an [`Opponent`](crate::Opponent) could not be built, or has no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpponentError {
    /// A setting is out of range, or the weights are not for this game.
    #[error(transparent)]
    Settings(#[from] InputError),
    /// The game has an outcome.
    #[error("the game is over, so there is no move to choose")]
    GameOver,
    /// The dice move next. Apply a roll, and ask again.
    #[error("the dice are to be rolled, so there is no move to choose")]
    ChanceToMove,
    /// The view is that of a seat that is not to move.
    #[error("it is another seat's turn")]
    OutOfTurn,
    /// The system gave it no thread or no memory, or the rules list no move in an unfinished game.
    #[error("{0}")]
    Failed(String),
}

impl OpponentError {
    pub(super) fn no_move() -> Self {
        OpponentError::Failed("the game has no outcome, but lists no move".into())
    }
}
