//! Avalam. A move puts any whole tower, of either colour, on a neighbouring tower, diagonals
//! included, to make one of at most five. A tower belongs to the side whose piece is on top. When
//! no move is left the most towers win, and then the most towers of five.

use anyply::prelude::*;

const START: [&str; 9] = [
    "..xo.....",
    ".xoxo....",
    ".oxoxox..",
    ".xoxoxoxo",
    "xoxo.oxox",
    "oxoxoxox.",
    "..xoxoxo.",
    "....oxox.",
    ".....ox..",
];

/// A position. Place `9 * row + column` counts from the top left.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Avalam {
    /// The owner and the height of each tower.
    towers: [Option<(Side, u8)>; 81],
    turn: Side,
}

impl Default for Avalam {
    fn default() -> Self {
        let towers = std::array::from_fn(|at| match START[at / 9].as_bytes()[at % 9] {
            b'x' => Some((Side::First, 1)),
            b'o' => Some((Side::Second, 1)),
            _ => None,
        });
        Avalam { towers, turn: Side::First }
    }
}

impl Avalam {
    /// The towers of `side`. One that can no longer change counts twice.
    pub fn count(&self, side: Side) -> i32 {
        self.owned(side).map(|at| if self.targets(at).next().is_none() { 2 } else { 1 }).sum()
    }

    fn height(&self, at: u8) -> u8 {
        self.towers[at as usize].map_or(0, |(_, height)| height)
    }

    fn owned(&self, side: Side) -> impl Iterator<Item = u8> {
        (0..81).filter(move |&at| self.towers[at as usize].is_some_and(|(owner, _)| owner == side))
    }

    fn targets(&self, from: u8) -> impl Iterator<Item = u8> {
        let span = |at: u8| at.saturating_sub(1)..(at + 2).min(9);
        let room = 5 - self.height(from);
        span(from / 9)
            .flat_map(move |row| span(from % 9).map(move |column| 9 * row + column))
            .filter(move |&to| to != from && (1..=room).contains(&self.height(to)))
    }

    fn stackings(&self) -> impl Iterator<Item = (u8, u8)> {
        let towers = (0..81).filter(|&from| self.height(from) > 0);
        towers.flat_map(|from| self.targets(from).map(move |to| (from, to)))
    }
}

impl Game for Avalam {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<(u8, u8)>) {
        out.extend(self.stackings());
    }

    fn apply(&mut self, (from, to): (u8, u8)) -> Self {
        let before = *self;
        let top = self.towers[from as usize].take();
        self.towers[to as usize] = top.map(|(side, height)| (side, height + before.height(to)));
        self.turn = !self.turn;
        before
    }

    fn undo(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.stackings().next().is_some() {
            return None;
        }
        let score = |side| {
            (self.owned(side).count(), self.owned(side).filter(|&at| self.height(at) == 5).count())
        };
        let leader = Side::BOTH.into_iter().find(|&side| score(side) > score(!side));
        Some(leader.map_or(Outcome::Draw, Outcome::Win))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl Notation for Avalam {
    fn write_move(&self, (from, to): (u8, u8)) -> String {
        let name = |at: u8| format!("{}{}", char::from(b'a' + at % 9), 9 - at / 9);
        format!("{}-{}", name(from), name(to))
    }
}

impl View for Avalam {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let (side, height) = self.towers[9 * row + column]?;
            Some(Token::stack(side, ['x', 'o'][side.index()], height.into()))
        };
        Picture::new(9, 9, token)
            .plan(|grid| grid.only(|(column, row)| START[row].as_bytes()[column] != b'.'))
            .colours(0x8a6f4d, [0xf2c14e, 0xc2372e])
            .lettered()
    }

    fn cells(&self, (from, to): (u8, u8)) -> Vec<Cell> {
        [from, to].map(|at| ((at % 9).into(), (at / 9).into())).into()
    }
}
