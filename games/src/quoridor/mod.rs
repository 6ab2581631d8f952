//! Quoridor for two or four, on nine by nine. The first pawn to reach the far side wins.
//!
//! A turn is a pawn's step, or a wall two squares long that leaves every pawn a way to its goal. A
//! pawn jumps over an adjacent one, or to either side of it if a wall, the edge or another pawn is
//! behind it. The players share 20 walls. After 100 moves each, the game is a draw.

mod board;
mod duel;
mod picture;

use anyply_game_core::{
    Cell, Facts, GeneralGame, InputError, Moves, Payoffs, Picture, Seat, Turn, Viewer,
};

use crate::fields;
use board::{BOTTOM, LEFT, RIGHT, ROW, Set, TOP, Walls, places};
pub use duel::{QuoridorDuel, basic};

const MAX_SEATS: usize = 4;
const ALL_WALLS: u8 = 20;
const MAX_MOVES_EACH: u16 = 100;
/// Clockwise from the bottom. Two players sit at the first and the third.
const STARTS: [u8; MAX_SEATS] = [4, 4 * ROW, 8 * ROW + 4, 4 * ROW + 8];
const GOALS: [Set; MAX_SEATS] = [TOP, RIGHT, BOTTOM, LEFT];
const SEAT_NAMES: [&str; MAX_SEATS] = ["South", "West", "North", "East"];

/// A move. A square is `10 * row + column`, both from 0 at `a1`, and a wall is named after the
/// square to the lower left of its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuoridorMove {
    /// A step or a jump to this square, such as `e2`.
    Pawn(u8),
    /// A wall between two rows, such as `e3h`.
    Horizontal(u8),
    /// A wall between two columns, such as `e3v`.
    Vertical(u8),
    /// The only move of a seat that has no other, which can happen only among four.
    Pass,
}

/// A position for two or four. The winner gets 1, and a draw shares that out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quoridor {
    pub(super) seats: u8,
    pub(super) mover: u8,
    pub(super) pawns: [u8; MAX_SEATS],
    pub(super) walls_left: [u8; MAX_SEATS],
    walls: Walls,
    pub(super) plies: u16,
    pub(super) winner: Option<u8>,
}

impl Quoridor {
    /// A new game for 2 or 4 `players`.
    pub fn new(players: usize) -> Result<Self, InputError> {
        match players {
            2 | 4 => Ok(Quoridor::for_seats(players as u8)),
            _ => Err(InputError::new(format!("the number of players is 2 or 4, not {players}"))),
        }
    }

    fn for_seats(seats: u8) -> Self {
        let mut game = Quoridor {
            seats,
            mover: 0,
            pawns: [0; MAX_SEATS],
            walls_left: [0; MAX_SEATS],
            walls: Walls::default(),
            plies: 0,
            winner: None,
        };
        for seat in 0..game.seats() {
            (game.pawns[seat], game.walls_left[seat]) =
                (STARTS[game.edge(seat)], ALL_WALLS / seats);
        }
        game
    }

    /// The fewest steps from a seat's pawn to its goal, whatever the other pawns do.
    #[inline]
    pub fn distance(&self, seat: Seat) -> u8 {
        let steps = self.walls.steps().distance(self.pawns[seat.0], self.goal(seat.0));
        steps.expect("walls leave each pawn a way")
    }

    /// The walls that `seat` may still place.
    #[inline]
    pub fn walls_left(&self, seat: Seat) -> u8 {
        self.walls_left[seat.0]
    }

    /// The edge that `seat` starts from.
    #[inline]
    fn edge(&self, seat: usize) -> usize {
        if self.seats == 2 { 2 * seat } else { seat }
    }

    #[inline]
    fn goal(&self, seat: usize) -> Set {
        GOALS[self.edge(seat)]
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.winner.is_some() || self.plies >= MAX_MOVES_EACH * u16::from(self.seats)
    }

    /// The squares that the mover's pawn can go to.
    #[inline]
    fn pawn_targets(&self) -> Set {
        let steps = self.walls.steps();
        let pawns = self.pawns[..self.seats()].iter().fold(0, |all: Set, pawn| all | 1 << pawn);
        let mut targets = 0;
        for (way, next) in
            steps.each(1 << self.pawns[usize::from(self.mover)]).into_iter().enumerate()
        {
            targets |= match (next & pawns, steps.each(next)[way] & !pawns) {
                (0, _) => next,
                (_, 0) => steps.any(next),
                (_, behind) => behind,
            };
        }
        targets & !pawns
    }

    /// How far ahead `seat` is, in steps: a wall in hand costs a rival more than one, and whoever
    /// moves sooner is part of a step further.
    fn standing(&self, seat: Seat) -> f64 {
        const STEPS_A_WALL: f64 = 1.5;
        let wait = seat.places_after(Seat(self.mover.into()), self.seats());
        STEPS_A_WALL * f64::from(self.walls_left(seat))
            - f64::from(self.distance(seat))
            - wait as f64 / f64::from(self.seats)
    }
}

impl Default for Quoridor {
    /// For two.
    fn default() -> Self {
        Quoridor::for_seats(2)
    }
}

impl GeneralGame for Quoridor {
    type Move = QuoridorMove;

    #[inline]
    fn seats(&self) -> usize {
        self.seats.into()
    }

    #[inline]
    fn turn(&self) -> Turn {
        Turn::Seat(Seat(self.mover.into()))
    }

    #[inline]
    fn moves(&self, out: &mut Moves<QuoridorMove>) {
        places(self.pawn_targets()).for_each(|square| out.push(QuoridorMove::Pawn(square)));
        if self.walls_left[usize::from(self.mover)] > 0 {
            let pawns = (0..self.seats()).map(|seat| (self.pawns[seat], self.goal(seat)));
            let legal = self.walls.legal(pawns);
            places(legal.horizontal).for_each(|place| out.push(QuoridorMove::Horizontal(place)));
            places(legal.vertical).for_each(|place| out.push(QuoridorMove::Vertical(place)));
        }
        if out.is_empty() {
            out.push(QuoridorMove::Pass);
        }
    }

    #[inline]
    fn apply(&mut self, mv: QuoridorMove) {
        let seat = usize::from(self.mover);
        match mv {
            QuoridorMove::Pawn(square) => {
                self.pawns[seat] = square;
                self.winner = (self.goal(seat) >> square & 1 == 1).then_some(self.mover);
            }
            QuoridorMove::Horizontal(place) => self.walls.horizontal |= 1 << place,
            QuoridorMove::Vertical(place) => self.walls.vertical |= 1 << place,
            QuoridorMove::Pass => {}
        }
        if let QuoridorMove::Horizontal(_) | QuoridorMove::Vertical(_) = mv {
            self.walls_left[seat] -= 1;
        }
        self.mover = Seat(seat).next(self.seats()).0 as u8;
        self.plies += 1;
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        self.is_over().then(|| match self.winner {
            Some(winner) => Payoffs::win(Seat(winner.into()), self.seats()),
            None => Payoffs(vec![1.0 / f64::from(self.seats); self.seats()]),
        })
    }

    fn write_move(&self, mv: QuoridorMove) -> String {
        let (square, suffix) = match mv {
            QuoridorMove::Pawn(square) => (square, ""),
            QuoridorMove::Horizontal(square) => (square, "h"),
            QuoridorMove::Vertical(square) => (square, "v"),
            QuoridorMove::Pass => return "pass".into(),
        };
        fields::cell_name(((square % ROW).into(), (square / ROW).into())) + suffix
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        SEAT_NAMES[self.edge(seat.0)]
    }

    fn picture(&self, _: Viewer) -> Picture {
        picture::draw(self)
    }

    fn cells(&self, mv: QuoridorMove) -> Vec<Cell> {
        picture::cells(self, mv)
    }

    fn other_cells(&self, mv: QuoridorMove) -> Vec<Cell> {
        picture::other_cells(self, mv)
    }

    #[inline]
    fn facts(&self, seat: Seat, out: &mut Facts) {
        let distances = [0, 1, 2, 3]
            .map(|it| if it < self.seats() { self.distance(Seat(it)) } else { u8::MAX });
        let nearest = distances.into_iter().min().unwrap_or(0);
        let all_walls: u8 = self.walls_left.iter().sum();
        for (other, distance) in distances.into_iter().enumerate().take(self.seats()) {
            let place = Seat(other).places_after(seat, self.seats()) as u8;
            let (walls, lag) = (self.walls_left[other], (distance - nearest).min(8));
            let facts =
                [[0, distance.min(20), 0], [1, walls, 0], [2, lag, (all_walls - walls).min(4)]];
            for [kind, a, b] in facts {
                out.add(u32::from_le_bytes([kind, place, a, b]));
            }
        }
    }

    /// The chances of winning, as a softmax of the seats' distances and walls.
    fn evaluate(&self) -> Option<Payoffs> {
        /// A lead of this many steps multiplies the odds by e.
        const STEPS: f64 = 2.0;
        let odds = |seat| (self.standing(Seat(seat)) / STEPS).exp();
        let mut chances: Payoffs = (0..self.seats()).map(odds).collect();
        let total: f64 = chances.0.iter().sum();
        chances.0.iter_mut().for_each(|chance| *chance /= total);
        Some(chances)
    }
}
