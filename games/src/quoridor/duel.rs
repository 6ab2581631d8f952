//! The game for two, for the searches that need two sides.

use anyply_game_core::{
    Cell, Game, GeneralGame, Moves, Notation, Outcome, Picture, Score, Seat, Side, View, key_of,
};

use super::{Quoridor, QuoridorMove, ROW, SEAT_NAMES, picture};

/// [`Quoridor`] for two, as a [`Game`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct QuoridorDuel(Quoridor);

impl QuoridorDuel {
    /// The same position as a [`GeneralGame`].
    pub fn position(&self) -> &Quoridor {
        &self.0
    }
}

impl Game for QuoridorDuel {
    type Move = QuoridorMove;
    type Undo = Self;

    const ALTERNATES: bool = true;
    /// The key leaves out the count towards the move limit.
    const HISTORY_MATTERS: bool = true;

    #[inline]
    fn turn(&self) -> Side {
        self.0.turn().side()
    }

    #[inline]
    fn moves(&self, out: &mut Moves<QuoridorMove>) {
        if !self.0.is_over() {
            self.0.moves(out);
        }
    }

    #[inline]
    fn apply(&mut self, mv: QuoridorMove) -> Self {
        let before = *self;
        self.0.apply(mv);
        before
    }

    #[inline]
    fn undo(&mut self, _: QuoridorMove, before: Self) {
        *self = before;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let win = |seat: u8| Outcome::Win(Seat(seat.into()).side());
        self.0.is_over().then(|| self.0.winner.map_or(Outcome::Draw, win))
    }

    #[inline]
    fn key(&self) -> u64 {
        key_of(&(self.0.walls, self.0.pawns, self.0.walls_left, self.0.mover))
    }

    fn rules_key(&self) -> Option<u64> {
        Some(0)
    }

    /// Pawn moves, and then walls by how near they are to the other pawn.
    #[inline]
    fn priority(&self, mv: QuoridorMove) -> i16 {
        let (QuoridorMove::Horizontal(wall) | QuoridorMove::Vertical(wall)) = mv else { return 1 };
        let pawn = self.0.pawns[(!self.turn()).index()];
        let gap = |wall: u8, pawn: u8| i16::from((2 * wall + 1).abs_diff(2 * pawn) / 2);
        -gap(wall % ROW, pawn % ROW) - gap(wall / ROW, pawn / ROW)
    }
}

/// The evaluator `basic`: the lead in steps to the goal and in walls left, at 100 a step.
pub fn basic(game: &QuoridorDuel) -> Score {
    let standing = |side: Side| game.0.standing(side.into());
    Score::new((100.0 * (standing(game.turn()) - standing(!game.turn()))) as i32)
}

impl Notation for QuoridorDuel {
    fn write_move(&self, mv: QuoridorMove) -> String {
        self.0.write_move(mv)
    }

    fn side_name(side: Side) -> &'static str {
        SEAT_NAMES[2 * side.index()]
    }
}

impl View for QuoridorDuel {
    fn picture(&self) -> Picture {
        picture::draw(&self.0)
    }

    fn cells(&self, mv: QuoridorMove) -> Vec<Cell> {
        picture::cells(&self.0, mv)
    }

    fn other_cells(&self, mv: QuoridorMove) -> Vec<Cell> {
        picture::other_cells(&self.0, mv)
    }
}
