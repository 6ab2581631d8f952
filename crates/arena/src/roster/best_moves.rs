use std::sync::Arc;

use anyply_game_core::{Book, Game, InputError};

use crate::Keys;

/// The key `pick`: `weighted` draws from all of a book's moves, and `best` from its heaviest.
pub(super) fn picking<G: Game>(
    book: Arc<dyn Book<G>>,
    keys: &mut Keys,
) -> Result<Arc<dyn Book<G>>, InputError> {
    let wants_best = keys.choice("pick", &[("weighted", false), ("best", true)])?;
    Ok(if wants_best == Some(true) { Arc::new(BestMoves(book)) } else { book })
}

struct BestMoves<G>(Arc<dyn Book<G>>);

impl<G: Game> Book<G> for BestMoves<G> {
    fn entries(&self, game: &G) -> Vec<(G::Move, u32)> {
        let mut entries = self.0.entries(game);
        let heaviest = entries.iter().map(|&(_, weight)| weight).max();
        entries.retain(|&(_, weight)| Some(weight) == heaviest);
        entries
    }
}
