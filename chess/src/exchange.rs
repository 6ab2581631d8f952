//! Static exchange evaluation (SEE): the net gain of the captures on one square, if each side takes
//! with its least valuable piece and may stop when it likes.

use shakmaty::{Bitboard, Color, Role, Square};

use crate::board::Board;
use crate::piece_values::{immediate_gain, promotion_gain, value};
use crate::{Chess, ChessMove};

/// A pawn that takes on the last rank puts a queen at risk, so it is ordered as one.
const LAST_RANK_ORDER: [Role; 6] =
    [Role::Knight, Role::Bishop, Role::Rook, Role::Pawn, Role::Queen, Role::King];

impl Chess {
    /// Static exchange evaluation: what a legal move wins, in hundredths of a pawn, once the
    /// captures on its square are over. Pieces behind others join in and pawns promote, but pins
    /// are ignored.
    ///
    /// ```
    /// use anyply_chess::Chess;
    /// use anyply_game_core::Notation;
    ///
    /// let game = Chess::from_fen("4k3/8/2p5/3p4/8/8/8/3RK3 w - - 0 1")?;
    /// assert_eq!(game.exchange(game.read_move("Rxd5")?), 100 - 500);
    /// # Ok::<(), anyply_game_core::InputError>(())
    /// ```
    #[doc(alias = "SEE")]
    pub fn exchange(&self, mv: ChessMove) -> i32 {
        fn best_reply(captures: &mut Captures<'_>) -> i32 {
            captures.next().map_or(0, |gain| (gain - best_reply(captures)).max(0))
        }
        if mv.is_castling() {
            0
        } else {
            immediate_gain(mv) - best_reply(&mut Captures::after(self, mv))
        }
    }

    /// Whether [`exchange`](Chess::exchange) reaches `threshold`, stopping as soon as that is
    /// known.
    #[inline(always)]
    pub(crate) fn exchange_reaches(&self, mv: ChessMove, threshold: i32) -> bool {
        let mut surplus = immediate_gain(mv) - threshold;
        let reply_may_promote = Bitboard::BACKRANKS.contains(mv.to());
        if surplus < 0
            || mv.is_castling()
            || (surplus >= value(mv.arriving_role()) && !reply_may_promote)
        {
            return surplus >= 0;
        }
        let mut captures = Captures::after(self, mv);
        loop {
            let Some(loss) = captures.next() else { return true };
            surplus -= loss;
            if surplus >= 0 {
                return true;
            }
            let Some(gain) = captures.next() else { return false };
            surplus += gain;
            if surplus < 0 {
                return false;
            }
        }
    }
}

/// The captures on one square, by turns. Each item is the material that one of them gains.
struct Captures<'a> {
    board: &'a Board,
    square: Square,
    occupied: Bitboard,
    attackers: Bitboard,
    taker: Color,
    exposed: Role,
}

impl<'a> Captures<'a> {
    #[inline(always)]
    fn after(game: &'a Chess, mv: ChessMove) -> Self {
        let (board, square) = (game.board(), mv.to());
        let occupied = board.occupied().without(mv.from()).without(mv.capture_square());
        let taker = !game.position().turn;
        Captures {
            board,
            square,
            occupied,
            attackers: board.attackers(square, occupied) & occupied,
            taker,
            exposed: mv.arriving_role(),
        }
    }
}

impl Iterator for Captures<'_> {
    type Item = i32;

    #[inline(always)]
    fn next(&mut self) -> Option<i32> {
        let (board, square) = (self.board, self.square);
        let ours = self.attackers & board.by_color(self.taker);
        if ours.is_empty() {
            return None;
        }
        let on_last_rank = Bitboard::BACKRANKS.contains(square);
        let order = if on_last_rank { &LAST_RANK_ORDER } else { &Role::ALL };
        let (role, from) = order
            .iter()
            .copied()
            .find_map(|role| Some((role, (ours & board.by_role(role)).first()?)))?;
        self.occupied.toggle(from);
        if role != Role::Knight {
            self.attackers |= board.sliders_on(square, self.occupied);
        }
        self.attackers &= self.occupied;
        self.taker = !self.taker;
        if role == Role::King && self.attackers.intersects(board.by_color(self.taker)) {
            return None;
        }
        let promotes = role == Role::Pawn && on_last_rank;
        let taken = std::mem::replace(&mut self.exposed, if promotes { Role::Queen } else { role });
        Some(value(taken) + if promotes { promotion_gain(Role::Queen) } else { 0 })
    }
}
