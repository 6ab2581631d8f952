//! Lines of Action. A piece moves along a row, column or diagonal by exactly as many squares as
//! that line has pieces. It may cross its own pieces but no enemy, and captures by landing on one.
//! A side wins when its pieces all touch, diagonals included; if both do, the mover wins. A side
//! that cannot move loses. After 150 plies the game is a draw.

use anyply::prelude::*;

const MAX_PLIES: u8 = 150;
const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// A position. Square `8 * row + column` counts from `a1`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct LinesOfAction {
    board: [Option<Side>; 64],
    turn: Side,
    plies: u8,
}

impl Default for LinesOfAction {
    fn default() -> Self {
        let mut board = [None; 64];
        for at in 1..7 {
            (board[at], board[56 + at]) = (Some(Side::First), Some(Side::First));
            (board[8 * at], board[8 * at + 7]) = (Some(Side::Second), Some(Side::Second));
        }
        LinesOfAction { board, turn: Side::First, plies: 0 }
    }
}

/// The squares from beside `from` to the edge.
fn ray(from: u8, (dx, dy): (i8, i8)) -> impl Iterator<Item = u8> {
    (1..8)
        .map(move |steps| (from as i8 % 8 + steps * dx, from as i8 / 8 + steps * dy))
        .take_while(|(x, y)| (0..8).contains(x) && (0..8).contains(y))
        .map(|(x, y)| (8 * y + x) as u8)
}

impl LinesOfAction {
    /// Minus the mean distance of the pieces of `side` from their centre, in hundredths of a square.
    pub fn count(&self, side: Side) -> i32 {
        let places = || self.pieces(side).map(|at| (i32::from(at % 8), i32::from(at / 8)));
        let (n, sum_x, sum_y) = places().fold((0, 0, 0), |(n, a, b), (x, y)| (n + 1, a + x, b + y));
        let spread: i32 =
            places().map(|(x, y)| (n * x - sum_x).abs().max((n * y - sum_y).abs())).sum();
        -100 * spread / (n * n)
    }

    fn pieces(&self, side: Side) -> impl Iterator<Item = u8> {
        (0..64).filter(move |&at| self.board[at as usize] == Some(side))
    }

    fn landing(&self, from: u8, (dx, dy): (i8, i8)) -> Option<u8> {
        let line = ray(from, (dx, dy)).chain(ray(from, (-dx, -dy)));
        let others = line.filter(|&at| self.board[at as usize].is_some()).count();
        let to = ray(from, (dx, dy)).nth(others)?;
        let is_blocked =
            ray(from, (dx, dy)).take(others).any(|at| self.board[at as usize] == Some(!self.turn));
        (!is_blocked && self.board[to as usize] != Some(self.turn)).then_some(to)
    }

    fn steps(&self) -> impl Iterator<Item = (u8, u8)> {
        self.pieces(self.turn).flat_map(move |from| {
            DIRECTIONS.into_iter().filter_map(move |way| Some((from, self.landing(from, way)?)))
        })
    }

    fn is_connected(&self, side: Side) -> bool {
        let mut rest = self.board;
        if let Some(first) = self.pieces(side).next() {
            remove_group(&mut rest, first, side);
        }
        !rest.contains(&Some(side))
    }
}

fn remove_group(board: &mut [Option<Side>; 64], at: u8, side: Side) {
    board[at as usize] = None;
    for next in DIRECTIONS.into_iter().filter_map(|way| ray(at, way).next()) {
        if board[next as usize] == Some(side) {
            remove_group(board, next, side);
        }
    }
}

impl Game for LinesOfAction {
    type Move = (u8, u8);
    type Undo = Self;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<(u8, u8)>) {
        if self.outcome().is_none() {
            out.extend(self.steps());
        }
    }

    fn apply(&mut self, (from, to): (u8, u8)) -> Self {
        let before = *self;
        self.board[to as usize] = self.board[from as usize].take();
        self.turn = !self.turn;
        self.plies += 1;
        before
    }

    fn undo(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let connected = [!self.turn, self.turn].into_iter().find(|&side| self.is_connected(side));
        let winner = connected.or_else(|| self.steps().next().is_none().then_some(!self.turn));
        winner.map(Outcome::Win).or((self.plies >= MAX_PLIES).then_some(Outcome::Draw))
    }

    fn key(&self) -> u64 {
        key_of(&(self.board, self.turn))
    }
}

impl Notation for LinesOfAction {
    fn write_move(&self, (from, to): (u8, u8)) -> String {
        let name = |at: u8| format!("{}{}", char::from(b'a' + at % 8), at / 8 + 1);
        name(from) + &name(to)
    }
}

impl View for LinesOfAction {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let side = self.board[8 * (7 - row) + column]?;
            Some(Token::new(side, ["x", "o"][side.index()]).symbol('●'))
        };
        Picture::new(8, 8, token).lettered().surface(Surface::Checkered)
    }

    fn cells(&self, (from, to): (u8, u8)) -> Vec<Cell> {
        [from, to].map(|at| ((at % 8).into(), (7 - at / 8).into())).into()
    }
}
