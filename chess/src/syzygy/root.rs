//! Which moves to leave to the search at the root, so that a won ending is won.

use anyply_game_core::{Game, Outcome, Score};
use shakmaty::Position;
use shakmaty_syzygy::Wdl;

use super::{Syzygy, score_of};
use crate::rules::QUIET_PLIES_TO_DRAW;
use crate::{Chess, ChessMove};

/// The nearest capture is often a sacrifice, and the search finds short mates better than that.
/// So it may choose freely among the wins that use no more of the fifty-move count than this.
const FREE_PLIES: u32 = 20;
/// A slower win is taken to avoid a repetition, if it uses no more of the count than this.
const LAST_DETOUR: u32 = 80;

/// What a move leads to, for the side that makes it.
#[derive(Clone, Copy)]
struct Prospect {
    mv: ChessMove,
    /// With the fifty-move count and repetitions taken into account.
    result: Wdl,
    /// The plies to the next capture, pawn move or mate, this move included.
    plies: u32,
    /// Whether it repeats a position, or lets the other side do so.
    repeats: bool,
}

/// Chooses by the DTZ tables: the winner hurries, and the loser holds out.
pub(super) fn by_distance(
    tables: &Syzygy,
    game: &Chess,
    moves: &[ChessMove],
) -> Option<(Score, Vec<ChessMove>)> {
    let count = game.position().halfmoves();
    let mut game = game.clone();
    let prospects = moves.iter().map(|&mv| after(&mut game, mv, |game| prospect(tables, game, mv)));
    let mut prospects: Vec<Prospect> = prospects.collect::<Option<_>>()?;
    let result = prospects.iter().map(|prospect| prospect.result).max()?;
    prospects.retain(|prospect| prospect.result == result);

    if result > Wdl::Draw {
        let urgency = |p: &Prospect| match count + p.plies {
            ..=FREE_PLIES if !p.repeats => (false, 0, false),
            total => (p.repeats || total > LAST_DETOUR, p.plies, p.repeats),
        };
        let best = prospects.iter().map(urgency).min()?;
        prospects.retain(|prospect| urgency(prospect) == best);
    } else if result < Wdl::Draw {
        let longest = prospects.iter().map(|prospect| prospect.plies).max()?;
        if longest > FREE_PLIES || result == Wdl::BlessedLoss {
            prospects.retain(|prospect| prospect.plies == longest);
        }
    }
    Some((score_of(result), prospects.iter().map(|prospect| prospect.mv).collect()))
}

/// Without DTZ tables: keeps the result, but cannot promise progress.
pub(super) fn by_result(
    tables: &Syzygy,
    game: &Chess,
    moves: &[ChessMove],
) -> Option<(Score, Vec<ChessMove>)> {
    let result_of = |game: &mut Chess| match game.outcome() {
        Some(Outcome::Draw) => Some(Wdl::Draw),
        _ => tables.fresh_result(game).map(|result| -result),
    };
    let mut game = game.clone();
    let results = moves.iter().map(|&mv| Some((after(&mut game, mv, result_of)?, mv)));
    let results: Vec<(Wdl, ChessMove)> = results.collect::<Option<_>>()?;
    let best = results.iter().map(|&(result, _)| result).max()?;
    let kept = results.iter().filter(|&&(result, _)| result == best).map(|&(_, mv)| mv);
    Some((score_of(best), kept.collect()))
}

fn after<T>(game: &mut Chess, mv: ChessMove, look: impl FnOnce(&mut Chess) -> T) -> T {
    let undo = game.apply(mv);
    let seen = look(game);
    game.undo(mv, undo);
    seen
}

/// `game` is the position after `mv`.
fn prospect(tables: &Syzygy, game: &mut Chess, mv: ChessMove) -> Option<Prospect> {
    let count = game.position().halfmoves();
    let (result, plies) = match game.outcome() {
        Some(Outcome::Win(_)) => (Wdl::Win, 0),
        Some(_) => (Wdl::Draw, 0),
        None if count == 0 => (-tables.fresh_result(game)?, 1),
        None => {
            let theirs = tables.distance_to_zeroing(game)?;
            let in_time = count + theirs.unsigned_abs() <= QUIET_PLIES_TO_DRAW;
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
    let is_old = |game: &mut Chess| game.now().repeats_after != 0;
    let repeats = is_old(game) || game.legal_moves().into_iter().any(|mv| after(game, mv, is_old));
    Some(Prospect { mv, result, plies, repeats })
}
