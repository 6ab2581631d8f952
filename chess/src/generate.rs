//! Legal moves. Most nodes of a search want just the captures, or just to know that one move is
//! legal.

use anyply_game_core::Moves;
use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::board::Board;
use crate::position::Position;
use crate::{ChessMove, sliders};

const UNDERPROMOTIONS: [Role; 3] = [Role::Knight, Role::Rook, Role::Bishop];

/// Captures, and promotions to a queen.
#[inline]
pub fn is_noisy(mv: ChessMove) -> bool {
    mv.is_capture() || mv.promotion() == Some(Role::Queen)
}

/// Adds the legal moves that are noisy, those that are not, or both.
#[inline(always)]
pub fn moves<const NOISY: bool, const QUIET: bool>(
    position: &Position,
    out: &mut Moves<ChessMove>,
) {
    let mover = Mover::new(position);
    let board = mover.board;
    let only_if = |wanted: bool, squares: Bitboard| if wanted { squares } else { Bitboard::EMPTY };
    let (enemies, empty) = (only_if(NOISY, position.them()), only_if(QUIET, !board.occupied()));

    mover.pawn_moves::<NOISY, QUIET>(out);
    let mut list = PieceMoves { board, enemies, empty, out };
    for from in position.our(Role::Knight) & !mover.pinned {
        list.add(Role::Knight, from, attacks::knight_attacks(from) & mover.check_mask);
    }
    for from in position.our(Role::Bishop) {
        list.add(Role::Bishop, from, sliders::bishop(from, board.occupied()) & mover.allowed(from));
    }
    for from in position.our(Role::Rook) {
        list.add(Role::Rook, from, sliders::rook(from, board.occupied()) & mover.allowed(from));
    }
    for from in position.our(Role::Queen) {
        list.add(Role::Queen, from, sliders::queen(from, board.occupied()) & mover.allowed(from));
    }
    list.add(Role::King, mover.king, mover.king_steps(enemies | empty));

    if NOISY && let Some(to) = position.en_passant {
        out.extend(
            position.en_passant_takers(to).into_iter().map(|it| ChessMove::en_passant(it, to)),
        );
    }
    if QUIET {
        let rooks = (position.castling & position.us()).into_iter().rev();
        out.extend(rooks.filter_map(|rook| mover.castle(rook)));
    }
}

/// A list that takes a piece's moves to the squares that are wanted.
struct PieceMoves<'a> {
    board: &'a Board,
    enemies: Bitboard,
    empty: Bitboard,
    out: &'a mut Moves<ChessMove>,
}

impl PieceMoves<'_> {
    #[inline(always)]
    fn add(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets & self.enemies {
            self.out.push(ChessMove::new(role, from, to, self.board.role_at(to)));
        }
        // A range has a known length, so the list checks its room only once.
        let mut quiet = (targets & self.empty).0;
        self.out.extend((0..quiet.count_ones()).map(|_| {
            let to = Square::new(quiet.trailing_zeros() & 63);
            quiet &= quiet - 1;
            ChessMove::new(role, from, to, None)
        }));
    }
}

/// The legal move with this code, which may be any 16 bits.
#[inline(always)]
pub fn decode(position: &Position, code: u16) -> Option<ChessMove> {
    let coded = ChessMove::from_code(code);
    let (from, to) = (coded.from(), coded.to());
    let has_code = |mv: &ChessMove| mv.code() == code;
    if coded.is_castling() {
        let may_castle = (position.castling & position.us()).contains(to);
        return may_castle.then(|| Mover::new(position).castle(to))?.filter(has_code);
    }
    if !position.us().contains(from) || position.us().contains(to) {
        return None;
    }
    let (mover, board) = (Mover::new(position), &position.board);
    let role = board.role_at(from)?;
    let mut mv = ChessMove::new(role, from, to, board.role_at(to));
    let targets = match role {
        Role::King => mover.king_steps(to.into()),
        Role::Pawn if position.en_passant == Some(to) => {
            mv = ChessMove::en_passant(from, to);
            return Some(mv)
                .filter(|mv| position.en_passant_takers(to).contains(from) && has_code(mv));
        }
        Role::Pawn => {
            if Bitboard::BACKRANKS.contains(to) {
                mv = mv.promoting(
                    coded.promotion().filter(|role| !matches!(role, Role::Pawn | Role::King))?,
                );
            }
            let (single, double) = mover.pushes(from.into());
            (single | double | attacks::pawn_attacks(mover.color, from) & position.them())
                & mover.allowed(from)
        }
        _ => piece_attacks(role, from, board.occupied()) & mover.allowed(from),
    };
    Some(mv).filter(|mv| targets.contains(to) && has_code(mv))
}

/// A quick test for a legal pawn push or king step. If there is none, other moves may still exist.
pub fn has_obvious_move(position: &Position) -> bool {
    let mover = Mover::new(position);
    let (steps, _) = mover.pushes(position.our(Role::Pawn) & !mover.pinned);
    (steps & mover.check_mask).any() || mover.king_steps(!position.us()).any()
}

/// The squares that a knight, bishop, rook or queen attacks. For a pawn or a king, none.
#[inline(always)]
pub fn piece_attacks(role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Knight => attacks::knight_attacks(from),
        Role::Bishop => sliders::bishop(from, occupied),
        Role::Rook => sliders::rook(from, occupied),
        Role::Queen => sliders::queen(from, occupied),
        Role::Pawn | Role::King => Bitboard::EMPTY,
    }
}

/// The squares that the pieces of `color` attack.
#[inline(always)]
pub fn attacked_by(board: &Board, color: Color) -> Bitboard {
    let (own, forward) = (board.by_color(color), color.fold_wb(8, -8));
    let pawns_off = |file| board.pawns() & own & !Bitboard::from_file(file);
    let mut attacked = pawns_off(shakmaty::File::A).shift(forward - 1)
        | pawns_off(shakmaty::File::H).shift(forward + 1);
    for from in own & board.knights() {
        attacked |= attacks::knight_attacks(from);
    }
    for from in own & board.bishops_and_queens() {
        attacked |= sliders::bishop(from, board.occupied());
    }
    for from in own & board.rooks_and_queens() {
        attacked |= sliders::rook(from, board.occupied());
    }
    board.king_of(color).map_or(attacked, |king| attacked | attacks::king_attacks(king))
}

/// Calls `found` with each piece that alone shields `king` from a slider, and with that slider.
#[inline(always)]
pub fn for_each_pin(
    board: &Board,
    color: Color,
    king: Square,
    mut found: impl FnMut(Square, Square),
) {
    for slider in board.snipers(king, !color) {
        let shield = (attacks::between(king, slider) & board.occupied()).single_square();
        if let Some(shield) = shield.filter(|&shield| board.by_color(color).contains(shield)) {
            found(shield, slider);
        }
    }
}

/// The side to move, with its pinned pieces and check mask.
struct Mover<'a> {
    board: &'a Board,
    color: Color,
    king: Square,
    pinned: Bitboard,
    /// Where a piece other than the king must land: anywhere, unless in check.
    check_mask: Bitboard,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    fn new(position: &'a Position) -> Self {
        let (board, color) = (&position.board, position.turn);
        let king = board.king_of(color).expect("a valid position has both kings");
        let mut pinned = Bitboard::EMPTY;
        for_each_pin(board, color, king, |shield, _| pinned.add(shield));
        let checkers = position.checkers;
        let check_mask = match checkers.single_square() {
            Some(checker) => attacks::between(king, checker).with(checker),
            None if checkers.any() => Bitboard::EMPTY,
            None => Bitboard::FULL,
        };
        Mover { board, color, king, pinned, check_mask }
    }

    /// Where the piece on `from` may land without leaving the king attacked.
    #[inline(always)]
    fn allowed(&self, from: Square) -> Bitboard {
        if self.pinned.contains(from) {
            self.check_mask & attacks::ray(self.king, from)
        } else {
            self.check_mask
        }
    }

    /// Those of `targets` that the king can safely step to.
    #[inline(always)]
    fn king_steps(&self, targets: Bitboard) -> Bitboard {
        // Without the king, so that it cannot hide behind itself on a slider's line.
        let occupied = self.board.occupied().without(self.king);
        let mut safe = attacks::king_attacks(self.king) & targets;
        for to in safe {
            if self.board.is_attacked(to, self.board.by_color(!self.color), occupied) {
                safe.toggle(to);
            }
        }
        safe
    }

    /// Castling with a `rook` that has the right to, if nothing is in the way.
    #[inline(always)]
    fn castle(&self, rook: Square) -> Option<ChessMove> {
        let mv = ChessMove::castling(self.king, rook);
        let (king_to, rook_to) = mv.castling_squares()?;
        let way = |from, to| attacks::between(from, to).with(to);
        let others = self.board.occupied().without(self.king).without(rook);
        let kings_way = way(self.king, king_to);
        if others.intersects(kings_way | way(rook, rook_to)) || self.check_mask != Bitboard::FULL {
            return None;
        }
        // In Chess960 the rook may have shielded the king's new square, so it is moved first.
        let is_safe = |square| {
            let occupied = others.with(if square == king_to { rook_to } else { rook });
            !self.board.is_attacked(square, self.board.by_color(!self.color), occupied)
        };
        kings_way.into_iter().all(is_safe).then_some(mv)
    }

    #[inline(always)]
    fn forward(&self) -> i32 {
        self.color.fold_wb(8, -8)
    }

    /// Where `pawns` arrive by one step, and by two.
    #[inline(always)]
    fn pushes(&self, pawns: Bitboard) -> (Bitboard, Bitboard) {
        let step = |squares: Bitboard| squares.shift(self.forward()) & !self.board.occupied();
        let single = step(pawns);
        (single, step(single & self.color.relative_rank(shakmaty::Rank::Third)))
    }

    #[inline(always)]
    fn pawn_moves<const NOISY: bool, const QUIET: bool>(&self, out: &mut Moves<ChessMove>) {
        let pawns = self.board.by_piece(self.color.pawn());
        if NOISY {
            let enemies = self.board.by_color(!self.color);
            for (edge, step) in
                [(shakmaty::File::A, self.forward() - 1), (shakmaty::File::H, self.forward() + 1)]
            {
                for to in (pawns & !Bitboard::from(edge)).shift(step) & enemies {
                    if let Some(mv) = self.pawn_move(to, step, self.board.role_at(to)) {
                        if Bitboard::BACKRANKS.contains(to) {
                            out.push(mv.promoting(Role::Queen));
                            out.extend(UNDERPROMOTIONS.map(|role| mv.promoting(role)));
                        } else {
                            out.push(mv);
                        }
                    }
                }
            }
        }
        let (single, double) = self.pushes(pawns);
        for to in single & Bitboard::BACKRANKS {
            if let Some(mv) = self.pawn_move(to, self.forward(), None) {
                out.extend(NOISY.then(|| mv.promoting(Role::Queen)));
                if QUIET {
                    out.extend(UNDERPROMOTIONS.map(|role| mv.promoting(role)));
                }
            }
        }
        if QUIET {
            for (targets, step) in
                [(double, 2 * self.forward()), (single & !Bitboard::BACKRANKS, self.forward())]
            {
                for to in targets {
                    if let Some(mv) = self.pawn_move(to, step, None) {
                        out.push(mv);
                    }
                }
            }
        }
    }

    /// The pawn move that arrives on `to` by `step`, if the king's safety allows it.
    #[inline(always)]
    fn pawn_move(&self, to: Square, step: i32, captured: Option<Role>) -> Option<ChessMove> {
        let from = Square::new(to.to_u32().wrapping_add_signed(-step) & 63);
        self.allowed(from).contains(to).then(|| ChessMove::new(Role::Pawn, from, to, captured))
    }
}
