//! Where the pieces stand, as eight bitboards.

use shakmaty::{Bitboard, Color, Piece, Role, Square, attacks};

use crate::chess_move::ROLES;
use crate::piece_values::value;
use crate::sliders;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    roles: [Bitboard; 6],
    colors: [Bitboard; 2],
}

macro_rules! sets_of_roles {
    ($($name:ident: $($role:ident)|+,)*) => {
        $(#[inline(always)]
        pub fn $name(&self) -> Bitboard {
            $(self.by_role(Role::$role))|+
        })*
    };
}

impl Board {
    sets_of_roles! {
        pawns: Pawn,
        knights: Knight,
        bishops: Bishop,
        rooks: Rook,
        queens: Queen,
        kings: King,
        bishops_and_queens: Bishop | Queen,
        rooks_and_queens: Rook | Queen,
    }

    /// Puts `piece` on an empty `square`, or lifts it from there.
    #[inline(always)]
    pub fn toggle(&mut self, piece: Piece, square: Square) {
        self.roles[piece.role as usize - 1].toggle(square);
        self.colors[piece.color as usize].toggle(square);
    }

    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role as usize - 1]
    }

    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    #[inline(always)]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.by_role(piece.role) & self.by_color(piece.color)
    }

    #[inline(always)]
    pub fn white(&self) -> Bitboard {
        self.by_color(Color::White)
    }

    #[inline(always)]
    pub fn black(&self) -> Bitboard {
        self.by_color(Color::Black)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.white() | self.black()
    }

    #[inline(always)]
    pub fn king_of(&self, color: Color) -> Option<Square> {
        self.by_piece(color.king()).first()
    }

    /// The role's number is put together bit by bit, which needs no branch.
    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        let bit = |squares: Bitboard| usize::from(squares.contains(square));
        ROLES[bit(self.pawns() | self.bishops_and_queens())
            | bit(self.knights() | self.bishops() | self.kings()) << 1
            | bit(self.rooks_and_queens() | self.kings()) << 2]
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        Some(self.role_at(square)?.of(Color::from_white(self.white().contains(square))))
    }

    /// The pieces of both sides that attack `square`, past `occupied`.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let pawns =
            |color: Color| attacks::pawn_attacks(!color, square) & self.by_piece(color.pawn());
        self.sliders_on(square, occupied)
            | attacks::knight_attacks(square) & self.knights()
            | attacks::king_attacks(square) & self.kings()
            | pawns(Color::White)
            | pawns(Color::Black)
    }

    /// Whether one of the `pieces` attacks `square`, past `occupied`.
    #[inline(always)]
    pub fn is_attacked(&self, square: Square, pieces: Bitboard, occupied: Bitboard) -> bool {
        self.attackers(square, occupied).intersects(pieces)
    }

    /// The bishops, rooks and queens of both sides that reach `square` past `occupied`.
    #[inline(always)]
    pub fn sliders_on(&self, square: Square, occupied: Bitboard) -> Bitboard {
        sliders::bishop(square, occupied) & self.bishops_and_queens()
            | sliders::rook(square, occupied) & self.rooks_and_queens()
    }

    /// The pieces of `color` that would attack `square` if nothing stood between. They are few.
    #[inline(always)]
    pub fn snipers(&self, square: Square, color: Color) -> Bitboard {
        sliders::in_line(square, self.rooks_and_queens(), self.bishops_and_queens())
            & self.by_color(color)
    }

    /// The pieces that check the king of `color`.
    #[inline(always)]
    pub fn checkers(&self, color: Color) -> Bitboard {
        let Some(king) = self.king_of(color) else { return Bitboard::EMPTY };
        let near = attacks::knight_attacks(king) & self.knights()
            | attacks::pawn_attacks(color, king) & self.pawns();
        let mut checkers = near & self.by_color(!color);
        for slider in self.snipers(king, !color) {
            checkers.set(slider, (attacks::between(king, slider) & self.occupied()).is_empty());
        }
        checkers
    }

    /// Whether no series of moves could mate: beside the kings there is one knight, or there are
    /// only bishops on squares of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        let others = self.occupied() & !self.kings();
        let are_bishops_on = |squares| others.is_subset(self.bishops() & squares);
        (self.pawns() | self.rooks_and_queens()).is_empty()
            && (!others.more_than_one()
                || are_bishops_on(Bitboard::DARK_SQUARES)
                || are_bishops_on(Bitboard::LIGHT_SQUARES))
    }

    /// The value of the pieces that stand on `squares`.
    #[inline(always)]
    pub fn material(&self, squares: Bitboard) -> i32 {
        let worth = |role| value(role) * (self.by_role(role) & squares).count() as i32;
        Role::ALL.map(worth).iter().sum()
    }

    pub fn to_shakmaty(self) -> shakmaty::Board {
        let roles = shakmaty::ByRole::new_with(|role| self.by_role(role));
        let colors = shakmaty::ByColor::new_with(|color| self.by_color(color));
        shakmaty::Board::try_from_bitboards(roles, colors)
            .expect("each piece has one role and colour")
    }
}
