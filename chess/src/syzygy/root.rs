//! Filters the root moves by the tablebase, so that a won ending is converted.

use anyply_game_core::{Game, Outcome, Score};
use shakmaty_syzygy::Wdl;

use super::{Syzygy, score_of};
use crate::rules::FIFTY_MOVE_PLIES;
use crate::{Chess, ChessMove};

/// The nearest capture is often a sacrifice, and the search finds short mates better than that.
/// So it may choose freely among the wins that use no more of the fifty-move count than this.
const FREE_PLIES: u32 = 20;
/// A slower win is taken to avoid a repetition, if it uses no more of the count than this.
const MAX_DETOUR_PLIES: u32 = 80;

/// A root move and its tablebase result, for the side that makes it.
#[derive(Clone, Copy)]
struct RootMove {
    mv: ChessMove,
    /// With the fifty-move count and repetitions taken into account.
    result: Wdl,
    /// The plies to the next capture, pawn move or mate, this move included.
    plies: u32,
    /// Whether it repeats a position, or lets the other side do so.
    repeats: bool,
}

/// Keeps the moves with the best result. Of those, the winner minimises the distance, and the loser
/// maximises it.
pub(super) fn best_moves(
    tables: &Syzygy,
    game: &Chess,
    moves: &[ChessMove],
) -> Option<(Score, Vec<ChessMove>)> {
    let count = game.position().halfmoves;
    let mut game = game.clone();
    let mut probe_all = |probe: fn(&Syzygy, &mut Chess, ChessMove) -> Option<RootMove>| {
        let probed = moves.iter().map(|&mv| after(&mut game, mv, |game| probe(tables, game, mv)));
        probed.collect::<Option<Vec<_>>>()
    };
    let mut root_moves = probe_all(probe_dtz).or_else(|| probe_all(probe_wdl))?;
    let result = root_moves.iter().map(|root_move| root_move.result).max()?;
    root_moves.retain(|root_move| root_move.result == result);

    if result > Wdl::Draw {
        let rank = |p: &RootMove| match count + p.plies {
            ..=FREE_PLIES if !p.repeats => (false, 0, false),
            total => (p.repeats || total > MAX_DETOUR_PLIES, p.plies, p.repeats),
        };
        let best = root_moves.iter().map(rank).min()?;
        root_moves.retain(|root_move| rank(root_move) == best);
    } else if result < Wdl::Draw {
        let longest = root_moves.iter().map(|root_move| root_move.plies).max()?;
        if longest > FREE_PLIES || result == Wdl::BlessedLoss {
            root_moves.retain(|root_move| root_move.plies == longest);
        }
    }
    Some((score_of(result), root_moves.iter().map(|root_move| root_move.mv).collect()))
}

fn after<T>(game: &mut Chess, mv: ChessMove, look: impl FnOnce(&mut Chess) -> T) -> T {
    let undo = game.apply(mv);
    let seen = look(game);
    game.undo(mv, undo);
    seen
}

/// `game` is the position after `mv`.
fn probe_dtz(tables: &Syzygy, game: &mut Chess, mv: ChessMove) -> Option<RootMove> {
    let count = game.position().halfmoves;
    let (result, plies) = match game.outcome() {
        Some(Outcome::Win(_)) => (Wdl::Win, 0),
        Some(_) => (Wdl::Draw, 0),
        None if count == 0 => (-tables.probe_wdl(game)?, 1),
        None => {
            let theirs = tables.distance_to_zeroing(game)?;
            let in_time = count + theirs.unsigned_abs() <= FIFTY_MOVE_PLIES;
            let result = match (theirs.signum(), in_time) {
                (-1, true) => Wdl::Win,
                (-1, false) => Wdl::CursedWin,
                (1, true) => Wdl::Loss,
                (1, false) => Wdl::BlessedLoss,
                _ => Wdl::Draw,
            };
            (result, theirs.unsigned_abs() + 1)
        }
    };
    let is_repetition = |game: &mut Chess| game.now().repeats_after != 0;
    let repeats = is_repetition(game)
        || game.legal_moves().into_iter().any(|mv| after(game, mv, is_repetition));
    Some(RootMove { mv, result, plies, repeats })
}

/// Without DTZ tables, moves with the same result are alike, so progress is not promised.
fn probe_wdl(tables: &Syzygy, game: &mut Chess, mv: ChessMove) -> Option<RootMove> {
    let is_drawn = game.outcome() == Some(Outcome::Draw);
    let result = if is_drawn { Wdl::Draw } else { -tables.probe_wdl(game)? };
    Some(RootMove { mv, result, plies: 0, repeats: false })
}
