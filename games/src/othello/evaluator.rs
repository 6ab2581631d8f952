use anyply_game_core::{Score, Tactics};

use super::{Othello, OthelloMove, board};
use crate::bits::count;

const CORNER: i32 = 220;
/// A stable edge disc: a corner, or one that is joined to a corner along an edge.
const STABLE_DISC: i32 = 45;
/// A corner that could be taken.
const CORNER_IN_REACH: i32 = 60;
/// A disc diagonally next to an empty corner (an X-square), which tends to give the corner away.
const X_SQUARE: i32 = -130;
const BESIDE_OPEN_CORNER: i32 = -40;
/// A disc next to an empty square, which gives the other side moves.
const FRONTIER: i32 = -14;
/// The weight of relative mobility: the difference in moves over their sum.
const MOBILITY: i32 = 520;
/// Added to that sum, so that one move against none does not get the full weight.
const MOBILITY_DAMPING: i32 = 4;
/// Discs begin to count when fewer squares than this are empty, and then by ever more.
const ENDING: i32 = 14;

/// The evaluator `basic`: corners, mobility and frontier, and near the end the discs themselves.
#[inline(always)]
pub fn basic(game: &Othello) -> Score {
    let empty = game.empty();
    let open_corners = game.corners & empty;
    let beside = board::beside(open_corners);
    let diagonal = board::around(open_corners) & !beside;
    let frontier = board::around(empty);
    let disc = 2 * (ENDING - count(empty)).max(0);
    let worth = |discs: u64, moves: u64| {
        CORNER * count(discs & game.corners)
            + STABLE_DISC * count(game.stable(discs))
            + CORNER_IN_REACH * count(moves & game.corners)
            + X_SQUARE * count(discs & diagonal)
            + BESIDE_OPEN_CORNER * count(discs & beside)
            + FRONTIER * count(discs & frontier)
            + disc * count(discs)
    };
    let replies = game.replies();
    let (own_moves, other_moves) = (count(game.legal), count(replies));
    let mobility =
        MOBILITY * (own_moves - other_moves) / (own_moves + other_moves + MOBILITY_DAMPING);
    Score::new(worth(game.own, game.legal) - worth(game.other, replies) + mobility)
}

/// Tells the engine which square a move takes, and how much a move tends to gain.
#[derive(Clone, Copy, Debug, Default)]
pub struct OthelloTactics;

impl Tactics<Othello> for OthelloTactics {
    const SLOTS: usize = 2 * (OthelloMove::PASS.0 as usize + 1);

    #[inline]
    fn unit(&self) -> Option<i32> {
        Some(CORNER)
    }

    #[inline]
    fn decode(&self, game: &Othello, code: u16) -> Option<OthelloMove> {
        let mv = OthelloMove(u8::try_from(code.checked_sub(1)?).ok()?);
        (mv.square() & game.legal != 0).then_some(mv)
    }

    #[inline]
    fn slot(&self, game: &Othello, mv: OthelloMove) -> usize {
        2 * usize::from(mv.0) + game.turn.index()
    }
}
