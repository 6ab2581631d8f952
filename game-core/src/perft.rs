use crate::{Game, Moves, with_best_instructions};

/// Counts the sequences of exactly `depth` moves, by applying and undoing every one of them.
///
/// It asks only for [`Game::moves`], as published counts do: play goes on past a draw by rule.
/// It keeps a list for each ply, so `depth` should be hundreds at most.
pub fn perft<G: Game>(game: &mut G, depth: u32) -> u64 {
    count(game, &mut vec![Moves::new(); depth as usize])
}

with_best_instructions! {
    fn count<G: Game>(game: &mut G, lists: &mut [Moves<G::Move>]) -> u64 {
        let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
        moves.clear();
        game.moves(moves);
        let mut total = 0;
        for &mv in moves.iter() {
            let undo = game.apply(mv);
            total += if deeper.is_empty() { 1 } else { count(game, deeper) };
            game.undo(mv, undo);
        }
        total
    }
}
