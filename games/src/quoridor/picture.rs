//! The picture has 19 by 19 cells: squares, the grooves between them, and their crossings.

use anyply_game_core::{Cell, Colour, GeneralGame, Picture, Plan, Seat, Token};

use super::board::{ROW, SIZE, places};
use super::{Quoridor, QuoridorMove};

const SQUARES: usize = SIZE as usize;
const BOARD: Colour = 0xb98a58;
const SEATS: [Colour; 4] = [0xd1342f, 0x2160c4, 0x1c8a4a, 0x8a3fc0];
/// The same, paler, for the squares that each seat must reach.
const GOALS: [Colour; 4] = [0xf59a90, 0x8fbcff, 0x86dba4, 0xd0a2f5];

fn cell(square: u8) -> Cell {
    Picture::square(((square % ROW).into(), SQUARES - 1 - usize::from(square / ROW)))
}

/// Where a pawn starts and ends, or the two halves of a wall.
fn ends(game: &Quoridor, mv: QuoridorMove) -> Option<[Cell; 2]> {
    let beside = |square, offsets: [Cell; 2]| {
        let (column, row) = cell(square);
        Some(offsets.map(|(right, up)| (column + right, row - up)))
    };
    match mv {
        QuoridorMove::Pawn(to) => Some([game.pawns[usize::from(game.mover)], to].map(cell)),
        QuoridorMove::Horizontal(square) => beside(square, [(0, 1), (2, 1)]),
        QuoridorMove::Vertical(square) => beside(square, [(1, 0), (1, 2)]),
        QuoridorMove::Pass => None,
    }
}

pub fn cells(game: &Quoridor, mv: QuoridorMove) -> Vec<Cell> {
    ends(game, mv).map_or(Vec::new(), Vec::from)
}

/// A wall may be picked from either end.
pub fn other_cells(game: &Quoridor, mv: QuoridorMove) -> Vec<Cell> {
    let halves = ends(game, mv).filter(|_| !matches!(mv, QuoridorMove::Pawn(_)));
    halves.map_or(Vec::new(), |[first, second]| vec![second, first])
}

/// The corners are left plain where two seats share them.
fn goals<const SEATS: usize>(grid: Plan) -> Plan {
    let (last, corner) = (SQUARES - 1, usize::from(SEATS > 2));
    (0..SEATS).fold(grid, |plan, seat| {
        let square = |at| [(at, 0), (last, at), (at, last), (0, at)][seat * 4 / SEATS];
        plan.region(GOALS[seat], (corner..SQUARES - corner).map(square).map(Picture::square))
    })
}

pub fn draw(game: &Quoridor) -> Picture {
    let mut picture = Picture::grooved(SQUARES, SQUARES, |_| None)
        .plan(if game.seats() == 2 { goals::<2> } else { goals::<4> })
        .colours(BOARD, SEATS)
        .lettered();
    let horizontal = places(game.walls.horizontal).map(QuoridorMove::Horizontal);
    let vertical = places(game.walls.vertical).map(QuoridorMove::Vertical);
    for [from, to] in horizontal.chain(vertical).filter_map(|wall| ends(game, wall)) {
        picture = picture.wall(None, from, to);
    }
    for seat in (0..game.seats()).map(Seat) {
        let (column, row) = cell(game.pawns[seat.0]);
        picture.rows[row][column] = Some(Token::pawn(seat, &game.seat_name(seat)[..1]));
        picture = picture.counter("Walls", seat, game.walls_left(seat));
    }
    picture
}
