//! Nine Men's Morris. The sides place nine men each, and then slide one along a line to the next
//! point, or with only three left move it anywhere. Three on a line are a mill. Closing one removes,
//! as a second ply, an enemy man that is in no mill, or any if all are. A side with two men or no
//! move loses. After 200 plies the game is a draw.

use anyply::prelude::*;

const MAX_PLIES: u8 = 200;
/// The points of a square, clockwise from its top left corner.
const AROUND: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];

/// Point `8 * square + place` is on the inner, middle or outer square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// From the hand.
    Place(u8),
    /// From one point to another.
    Slide(u8, u8),
    /// An enemy man, after a mill.
    Remove(u8),
}

/// A position.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Morris {
    board: [Option<Side>; 24],
    hands: [u8; 2],
    is_removing: bool,
    turn: Side,
    plies: u8,
}

impl Default for Morris {
    fn default() -> Self {
        Morris { board: [None; 24], hands: [9; 2], is_removing: false, turn: Side::First, plies: 0 }
    }
}

/// The two lines through a point.
fn mills(at: u8) -> [[u8; 3]; 2] {
    let side = |corner: u8| [0, 1, 2].map(|step| at / 8 * 8 + (corner + step) % 8);
    match at % 2 {
        0 => [side(at), side(at + 6)],
        _ => [side(at - 1), [0, 8, 16].map(|square| square + at % 8)],
    }
}

/// The sides of the squares, and the four lines that join them.
fn lines() -> impl Iterator<Item = [u8; 3]> {
    let middles = |points| (1..points).step_by(2).map(mills);
    middles(24).map(|[side, _]| side).chain(middles(8).map(|[_, across]| across))
}

fn neighbours(at: u8) -> impl Iterator<Item = u8> {
    let links = mills(at).into_iter().flat_map(|[a, b, c]| [(a, b), (b, a), (b, c), (c, b)]);
    links.filter(move |link| link.0 == at).map(|link| link.1)
}

fn cell(at: u8) -> Cell {
    let ((x, y), radius) = (AROUND[at as usize % 8], at as isize / 8 + 1);
    ((3 + radius * x) as usize, (3 + radius * y) as usize)
}

impl Morris {
    /// Ten for each man of `side`, on the board or in hand, and one for each slide that it has.
    pub fn count(&self, side: Side) -> i32 {
        let slides = self.points(Some(side)).flat_map(neighbours).filter(|&to| self.is_free(to));
        let due = usize::from(self.is_removing && self.turn == side);
        (10 * (self.men(side) + due) + slides.count()) as i32
    }

    fn men(&self, side: Side) -> usize {
        self.points(Some(side)).count() + usize::from(self.hands[side.index()])
    }

    fn points(&self, holding: Option<Side>) -> impl Iterator<Item = u8> {
        (0..24).filter(move |&at| self.board[at as usize] == holding)
    }

    fn is_free(&self, at: u8) -> bool {
        self.board[at as usize].is_none()
    }

    fn is_in_mill(&self, at: u8) -> bool {
        let is_alike = |&other: &u8| self.board[other as usize] == self.board[at as usize];
        mills(at).iter().any(|mill| mill.iter().all(is_alike))
    }

    fn removable(&self) -> impl Iterator<Item = u8> {
        let enemies = || self.points(Some(!self.turn));
        let are_all_safe = enemies().all(|at| self.is_in_mill(at));
        enemies().filter(move |&at| are_all_safe || !self.is_in_mill(at))
    }
}

impl Game for Morris {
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
        if self.is_removing {
            out.extend(self.removable().map(Move::Remove));
        } else if self.hands[self.turn.index()] > 0 {
            out.extend(self.points(None).map(Move::Place));
        } else {
            let flies = self.men(self.turn) == 3;
            for from in self.points(Some(self.turn)) {
                let slide = |to| Move::Slide(from, to);
                match flies {
                    true => out.extend(self.points(None).map(slide)),
                    false => out.extend(neighbours(from).filter(|&to| self.is_free(to)).map(slide)),
                }
            }
        }
    }

    fn apply(&mut self, mv: Move) -> Self {
        let before = *self;
        match mv {
            Move::Place(to) => {
                self.board[to as usize] = Some(self.turn);
                self.hands[self.turn.index()] -= 1;
            }
            Move::Slide(from, to) => self.board.swap(from as usize, to as usize),
            Move::Remove(at) => self.board[at as usize] = None,
        }
        self.is_removing = matches!(mv, Move::Place(to) | Move::Slide(_, to) if self.is_in_mill(to))
            && self.board.contains(&Some(!self.turn));
        if !self.is_removing {
            self.turn = !self.turn;
        }
        self.plies += 1;
        before
    }

    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let men = self.men(self.turn);
        let can_move = self.is_removing
            || self.hands[self.turn.index()] > 0
            || men == 3
            || self.points(Some(self.turn)).flat_map(neighbours).any(|to| self.is_free(to));
        if men < 3 || !can_move {
            return Some(Outcome::Win(!self.turn));
        }
        (self.plies >= MAX_PLIES && !self.is_removing).then_some(Outcome::Draw)
    }

    fn key(&self) -> u64 {
        key_of(&(self.board, self.hands, self.is_removing, self.turn))
    }
}

impl Notation for Morris {
    fn write_move(&self, mv: Move) -> String {
        let name = |at: u8| format!("{}{}", char::from(b'a' + cell(at).0 as u8), 7 - cell(at).1);
        match mv {
            Move::Place(to) => name(to),
            Move::Slide(from, to) => name(from) + &name(to),
            Move::Remove(at) => format!("x{}", name(at)),
        }
    }

    fn side_name(side: Side) -> &'static str {
        ["White", "Black"][side.index()]
    }
}

impl View for Morris {
    /// After a mill, the men that may be removed are marked.
    fn picture(&self) -> Picture {
        let mut picture = Picture::new(7, 7, |_| None)
            .plan(|grid| grid.lines(lines().map(|line| line.map(cell))).only_on_lines())
            .surface(Surface::Points)
            .lettered()
            .counter("In hand", Side::First, self.hands[0])
            .counter("In hand", Side::Second, self.hands[1]);
        for ((column, row), side) in (0..24).map(cell).zip(self.board) {
            picture.rows[row][column] =
                side.map(|side| Token::new(side, ['w', 'b'][side.index()]).symbol('●'));
        }
        if self.is_removing { picture.markers(self.removable().map(cell)) } else { picture }
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        match mv {
            Move::Place(at) | Move::Remove(at) => vec![cell(at)],
            Move::Slide(from, to) => vec![cell(from), cell(to)],
        }
    }
}
