//! A last look at a search's move, so that no budget is too small to see one move ahead.

use std::cmp::Reverse;

use anyply_game_core::{Game, Score};

use crate::{Limits, Lookahead, Report};

/// Corrects `report` if its move passes over a win in one, or loses within `plies` (the move
/// included) when another does not. Returns whether it did.
///
/// No limit applies to it, and its nodes are not counted. With two plies it usually applies each
/// move and each reply to the chosen move once.
pub fn correct_blunder<G: Game>(game: &G, report: &mut Report<G::Move>, plies: u32) -> bool {
    let mut moves = game.legal_moves();
    // Of equal moves, the search's own come first.
    let rank = |mv| report.lines().position(|(_, line)| line[0] == mv).unwrap_or(usize::MAX);
    moves.sort_by_cached_key(|&mv| (rank(mv), Reverse(game.priority(mv))));
    match best_win(game, &moves) {
        // The search has seen a larger margin further on.
        Some((_, score)) if report.score > score => false,
        Some(win) if win == (report.best, report.score) => false,
        Some((mv, score)) => {
            report.take_win(mv, score);
            true
        }
        None => avoid_loss(game, report, &moves, plies),
    }
}

/// The first of `moves` that ends the game with the best win, and its score.
fn best_win<G: Game>(game: &G, moves: &[G::Move]) -> Option<(G::Move, Score)> {
    let (side, mut game) = (game.turn(), game.clone());
    let win = |&mv: &G::Move| {
        let undo = game.apply(mv);
        let outcome = game.outcome();
        game.undo(mv, undo);
        Some((mv, Score::of(outcome?, side, 1))).filter(|(_, score)| score.is_win())
    };
    moves.iter().filter_map(win).min_by_key(|&(_, score)| Reverse(score))
}

/// Takes the first of `moves` that is safe, or else that loses latest.
fn avoid_loss<G: Game>(
    game: &G,
    report: &mut Report<G::Move>,
    moves: &[G::Move],
    plies: u32,
) -> bool {
    // A roll may come before the opponent's move.
    let plies = plies + u32::from(G::HAS_CHANCE && plies > 1);
    // A search that has seen every move lose has chosen the narrowest margin.
    let is_lost = report.score.is_loss() && report.depth > 1;
    let mut lookahead = Lookahead::new(game, plies, &Limits::new()).losing_below(if is_lost {
        report.score
    } else {
        Score::DRAW
    });
    let (mut best, mut latest_loss) = (report.best, -Score::INFINITE);
    for &mv in moves {
        match lookahead.loss_after(mv) {
            Ok(Some(loss)) if loss > latest_loss => (best, latest_loss) = (mv, loss),
            Ok(Some(_)) => {}
            Ok(None) | Err(_) => {
                best = mv;
                break;
            }
        }
    }
    let is_blunder = best != report.best;
    if is_blunder {
        report.replace_loser(best);
    }
    is_blunder
}
