use anyply_game_core::{Game, Rng};

/// A game so far: where it started, the moves and rolls since, and where they lead.
///
/// ```
/// use anyply_arena::Record;
/// use anyply_game_core::Game;
/// use anyply_tictactoe::TicTacToe;
///
/// let mut record = Record::new(TicTacToe::default());
/// let mv = record.position().legal_moves()[0];
/// record.play(mv);
/// assert_eq!(record.undo(), Some(mv));
/// assert_eq!(record.position().key(), record.start().key());
/// ```
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    start: G,
    moves: Vec<G::Move>,
    position: G,
}

impl<G: Game> Record<G> {
    /// A game that starts at `start`, with no moves yet.
    pub fn new(start: G) -> Self {
        Record { position: start.clone(), start, moves: Vec::new() }
    }

    /// A game that starts at `start`, with these legal moves played.
    pub fn with_moves(start: G, moves: impl IntoIterator<Item = G::Move>) -> Self {
        let mut record = Record::new(start);
        record.extend(moves);
        record
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The moves and rolls, in order.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The same after random moves, which stop short of ending the game.
    pub(crate) fn with_random_moves(mut self, plies: usize, rng: &mut Rng) -> Self {
        for _ in 0..plies {
            let game = self.position();
            let Some(mv) = rng.pick_move(game, &game.legal_moves()) else { break };
            self.play(mv);
            if self.position().outcome().is_some() {
                self.undo();
                break;
            }
        }
        self
    }

    /// Plays a legal move or roll.
    pub fn play(&mut self, mv: G::Move) {
        self.position.apply(mv);
        self.moves.push(mv);
    }

    /// Takes back the last move or roll, and returns it.
    pub fn undo(&mut self) -> Option<G::Move> {
        let last = self.moves.pop()?;
        // Replaying is quick, and spares `Game::Undo` the need to be cloned or sent.
        self.position = self.start.clone();
        for &mv in &self.moves {
            self.position.apply(mv);
        }
        Some(last)
    }
}

/// Plays legal moves, one after another.
impl<G: Game> Extend<G::Move> for Record<G> {
    fn extend<I: IntoIterator<Item = G::Move>>(&mut self, moves: I) {
        moves.into_iter().for_each(|mv| self.play(mv));
    }
}
