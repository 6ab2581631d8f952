//! Ingo Althöfer's EinStein würfelt nicht, from a fixed start on five by five. A die names the cube
//! to move; if that one is gone, the next higher or next lower moves. A cube steps towards the far
//! corner, straight or diagonally, and removes any cube that it lands on, friend or foe. A side
//! wins by reaching that corner, or by removing every enemy cube.

use anyply::prelude::*;

/// Red and blue, for the cubes and for the corner that they must reach.
const COLOURS: [u32; 2] = [0xd1342f, 0x2160c4];

/// Cubes and faces count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A face of the die.
    Roll(u8),
    /// A cube, and the square that it goes to.
    Step(u8, u8),
}

/// A position. Square `5 * row + column` counts from the top left, where the first side starts.
#[derive(Clone, Copy, Debug, Hash)]
pub struct EinStein {
    cubes: [[Option<u8>; 6]; 2],
    die: Option<u8>,
    turn: Side,
}

impl Default for EinStein {
    fn default() -> Self {
        let start = [2, 1, 0, 6, 5, 10];
        EinStein {
            cubes: [start.map(Some), start.map(|at| Some(24 - at))],
            die: None,
            turn: Side::First,
        }
    }
}

/// A square as `side` sees it, with its own corner at 0. It is its own inverse.
fn seen_by(side: Side, at: u8) -> u8 {
    if side == Side::First { at } else { 24 - at }
}

impl EinStein {
    /// The cubes that `side` may move with this face, and their squares.
    fn movable(&self, side: Side, face: u8) -> impl Iterator<Item = (u8, u8)> {
        let placed = |cube: u8| Some((cube, self.cubes[side.index()][cube as usize]?));
        let (lower, higher) = ((0..=face).rev().find_map(placed), (face..6).find_map(placed));
        lower.into_iter().chain(higher.filter(|_| higher != lower))
    }

    /// Over the faces of the die, how near the goal the cube to move is. Each step doubles it.
    fn nearness(&self, side: Side) -> i32 {
        let worth = |(_, at)| 1 << (seen_by(side, at) / 5).min(seen_by(side, at) % 5);
        (0..6).filter_map(|face| self.movable(side, face).map(worth).max()).sum()
    }
}

/// Wins if it can, and otherwise takes the greatest lead in expected nearness to the goal.
pub fn rule_of_thumb(game: &EinStein) -> Move {
    let worth = |&mv: &Move| {
        let mut after = *game;
        after.apply(mv);
        (after.outcome().is_some(), after.nearness(game.turn) - after.nearness(!game.turn))
    };
    game.legal_moves().into_iter().max_by_key(worth).expect("the game is not over")
}

impl Game for EinStein {
    type Move = Move;
    type Undo = Self;
    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn is_chance(&self) -> bool {
        self.die.is_none() && self.outcome().is_none()
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.outcome().is_some() {
            return;
        }
        let Some(face) = self.die else { return out.extend((0..6).map(Move::Roll)) };
        for (cube, at) in self.movable(self.turn, face) {
            let from = seen_by(self.turn, at);
            for (right, down) in [(1, 0), (0, 1), (1, 1)] {
                if from % 5 + right < 5 && from / 5 + down < 5 {
                    out.push(Move::Step(cube, seen_by(self.turn, from + right + 5 * down)));
                }
            }
        }
    }

    fn apply(&mut self, mv: Move) -> Self {
        let before = *self;
        match mv {
            Move::Roll(face) => self.die = Some(face),
            Move::Step(cube, to) => {
                for place in self.cubes.as_flattened_mut() {
                    place.take_if(|at| *at == to);
                }
                self.cubes[self.turn.index()][cube as usize] = Some(to);
                (self.die, self.turn) = (None, !self.turn);
            }
        }
        before
    }

    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = !self.turn;
        let has_arrived = self.cubes[last.index()].contains(&Some(seen_by(last, 24)));
        (has_arrived || self.cubes[self.turn.index()] == [None; 6]).then_some(Outcome::Win(last))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl Notation for EinStein {
    /// `4` for the die, and `4c3` for a cube and where it goes.
    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Roll(face) => (face + 1).to_string(),
            Move::Step(cube, to) => {
                format!("{}{}{}", cube + 1, char::from(b'a' + to % 5), 5 - to / 5)
            }
        }
    }
}

impl View for EinStein {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let here = Some((5 * row + column) as u8);
            let index = self.cubes.as_flattened().iter().position(|&at| at == here)?;
            let (side, face) = (index / 6, index as u32 % 6 + 1);
            Some(Token::die(Side::BOTH[side], face).text(format!("{}{face}", ["r", "b"][side])))
        };
        Picture::new(5, 5, token)
            .plan(|grid| grid.region(COLOURS[0], [(4, 4)]).region(COLOURS[1], [(0, 0)]))
            .colours(0xe6d3ae, COLOURS)
            .lettered()
            .die("Die", None, self.die.map_or(0, |face| face + 1))
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        let Move::Step(cube, to) = mv else { return Vec::new() };
        let squares = self.cubes[self.turn.index()][cube as usize].into_iter().chain([to]);
        squares.map(|at| ((at % 5).into(), (at / 5).into())).collect()
    }
}
