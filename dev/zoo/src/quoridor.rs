//! Quoridor for two, on nine by nine. A turn is a pawn's step, or a wall two squares long that
//! leaves both pawns a way to their goal rows. A pawn jumps over an adjacent one, or to either
//! side of it if a wall or the edge is behind it. After 200 plies the game is a draw.

use anyply::prelude::*;

const MAX_PLIES: u16 = 200;
const STEPS: [(i8, i8); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
const GOAL_ROWS: [i8; 2] = [8, 0];

/// A column and a row, from `a1`.
pub type Square = (i8, i8);

/// A wall is named after the square to the lower left of its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A step or a jump to this square.
    Pawn(Square),
    /// A wall between two rows.
    Horizontal(Square),
    /// A wall between two columns.
    Vertical(Square),
}

/// A position.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Quoridor {
    pawns: [Square; 2],
    walls_left: [u8; 2],
    horizontal: [[bool; 8]; 8],
    vertical: [[bool; 8]; 8],
    turn: Side,
    plies: u16,
}

fn has_wall(walls: &[[bool; 8]; 8], x: i8, y: i8) -> bool {
    (0..8).contains(&x) && (0..8).contains(&y) && walls[x as usize][y as usize]
}

impl Default for Quoridor {
    fn default() -> Self {
        Quoridor {
            pawns: [(4, 0), (4, 8)],
            walls_left: [10; 2],
            horizontal: [[false; 8]; 8],
            vertical: [[false; 8]; 8],
            turn: Side::First,
            plies: 0,
        }
    }
}

impl Quoridor {
    /// The walls that `side` has left, less two for each step to its goal.
    pub fn count(&self, side: Side) -> i32 {
        let steps = self.distance(side).expect("walls leave each pawn a way");
        i32::from(self.walls_left[side.index()]) - 2 * i32::from(steps)
    }

    /// The next square in a direction, unless a wall or the edge is in the way.
    fn step(&self, (x, y): Square, (dx, dy): (i8, i8)) -> Option<Square> {
        let (to_x, to_y) = (x + dx, y + dy);
        if !(0..9).contains(&to_x) || !(0..9).contains(&to_y) {
            return None;
        }
        let is_blocked = if dx == 0 {
            let y = y.min(to_y);
            has_wall(&self.horizontal, x, y) || has_wall(&self.horizontal, x - 1, y)
        } else {
            let x = x.min(to_x);
            has_wall(&self.vertical, x, y) || has_wall(&self.vertical, x, y - 1)
        };
        (!is_blocked).then_some((to_x, to_y))
    }

    /// The fewest steps from a side's pawn to its goal row, whatever the other pawn does.
    fn distance(&self, side: Side) -> Option<u8> {
        let start = self.pawns[side.index()];
        let mut seen = [[false; 9]; 9];
        seen[start.0 as usize][start.1 as usize] = true;
        let mut queue = [(start, 0); 81];
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let (square, steps) = queue[head];
            head += 1;
            if square.1 == GOAL_ROWS[side.index()] {
                return Some(steps);
            }
            for direction in STEPS {
                if let Some((x, y)) = self.step(square, direction)
                    && !seen[x as usize][y as usize]
                {
                    seen[x as usize][y as usize] = true;
                    queue[tail] = ((x, y), steps + 1);
                    tail += 1;
                }
            }
        }
        None
    }

    fn pawn_moves(&self, out: &mut Moves<Move>) {
        let (own, other) = (self.pawns[self.turn.index()], self.pawns[(!self.turn).index()]);
        for (dx, dy) in STEPS {
            let Some(next) = self.step(own, (dx, dy)) else { continue };
            if next != other {
                out.push(Move::Pawn(next));
            } else if let Some(behind) = self.step(other, (dx, dy)) {
                out.push(Move::Pawn(behind));
            } else {
                for sideways in [(dy, dx), (-dy, -dx)] {
                    out.extend(self.step(other, sideways).map(Move::Pawn));
                }
            }
        }
    }

    fn wall_moves(&self, out: &mut Moves<Move>) {
        let (horizontal, vertical) = (&self.horizontal, &self.vertical);
        for x in 0..8 {
            for y in 0..8 {
                if has_wall(horizontal, x, y) || has_wall(vertical, x, y) {
                    continue;
                }
                let fits_across =
                    !has_wall(horizontal, x - 1, y) && !has_wall(horizontal, x + 1, y);
                if fits_across && self.leaves_paths(Move::Horizontal((x, y))) {
                    out.push(Move::Horizontal((x, y)));
                }
                let fits_upright = !has_wall(vertical, x, y - 1) && !has_wall(vertical, x, y + 1);
                if fits_upright && self.leaves_paths(Move::Vertical((x, y))) {
                    out.push(Move::Vertical((x, y)));
                }
            }
        }
    }

    /// Whether the edge, or part of a wall, is at the corner to the upper right of a square.
    fn is_walled(&self, x: i8, y: i8) -> bool {
        !(0..8).contains(&x)
            || !(0..8).contains(&y)
            || (-1..=1)
                .any(|d| has_wall(&self.horizontal, x + d, y) || has_wall(&self.vertical, x, y + d))
    }

    fn leaves_paths(&self, wall: Move) -> bool {
        // A wall can close something off only if it touches others, or the edge, in two places.
        let touches = (-1..=1).filter(|d| match wall {
            Move::Horizontal((x, y)) => self.is_walled(x + d, y),
            Move::Vertical((x, y)) => self.is_walled(x, y + d),
            Move::Pawn(_) => false,
        });
        if touches.count() < 2 {
            return true;
        }
        let mut after = *self;
        after.apply(wall);
        Side::BOTH.into_iter().all(|side| after.distance(side).is_some())
    }
}

impl Game for Quoridor {
    type Move = Move;
    type Undo = Self;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.outcome().is_some() {
            return;
        }
        self.pawn_moves(out);
        if self.walls_left[self.turn.index()] > 0 {
            self.wall_moves(out);
        }
    }

    fn apply(&mut self, mv: Move) -> Self {
        let before = *self;
        match mv {
            Move::Pawn(to) => self.pawns[self.turn.index()] = to,
            Move::Horizontal((x, y)) => self.horizontal[x as usize][y as usize] = true,
            Move::Vertical((x, y)) => self.vertical[x as usize][y as usize] = true,
        }
        if !matches!(mv, Move::Pawn(_)) {
            self.walls_left[self.turn.index()] -= 1;
        }
        self.turn = !self.turn;
        self.plies += 1;
        before
    }

    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = !self.turn;
        if self.pawns[last.index()].1 == GOAL_ROWS[last.index()] {
            Some(Outcome::Win(last))
        } else {
            (self.plies >= MAX_PLIES).then_some(Outcome::Draw)
        }
    }

    fn key(&self) -> u64 {
        key_of(&(self.pawns, self.walls_left, self.horizontal, self.vertical, self.turn))
    }
}

impl Notation for Quoridor {
    /// `e2` for a pawn, and `e3h` or `e3v` for a wall.
    fn write_move(&self, mv: Move) -> String {
        let ((x, y), suffix) = match mv {
            Move::Pawn(square) => (square, ""),
            Move::Horizontal(square) => (square, "h"),
            Move::Vertical(square) => (square, "v"),
        };
        format!("{}{}{suffix}", char::from(b'a' + x as u8), y + 1)
    }
}

/// The picture has 19 by 19 cells: squares, the grooves between them, and the corners.
fn cell((x, y): Square) -> Cell {
    Picture::square((x as usize, 8 - y as usize))
}

impl View for Quoridor {
    fn picture(&self) -> Picture {
        let pawn = |(column, row): Cell| {
            let is_here = |side: &Side| self.pawns[side.index()] == (column as i8, 8 - row as i8);
            let side = Side::BOTH.into_iter().find(is_here)?;
            Some(Token::pawn(side, ["x", "o"][side.index()]))
        };
        let mut picture = Picture::grooved(9, 9, pawn).lettered();
        for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
            let walls = [
                (&self.horizontal, Move::Horizontal((x, y))),
                (&self.vertical, Move::Vertical((x, y))),
            ];
            for (_, wall) in walls.into_iter().filter(|(walls, _)| has_wall(walls, x, y)) {
                let halves = self.cells(wall);
                picture = picture.wall(None, halves[0], halves[1]);
            }
        }
        picture.caption(format!("Walls left: x {}, o {}", self.walls_left[0], self.walls_left[1]))
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        match mv {
            Move::Pawn(to) => vec![cell(self.pawns[self.turn.index()]), cell(to)],
            Move::Horizontal(square) => {
                let (column, row) = cell(square);
                vec![(column, row - 1), (column + 2, row - 1)]
            }
            Move::Vertical(square) => {
                let (column, row) = cell(square);
                vec![(column + 1, row), (column + 1, row - 2)]
            }
        }
    }
}
