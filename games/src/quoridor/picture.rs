//! The picture has 19 by 19 cells: squares, the grooves between them, and the corners.

use anyply_game_core::{Cell, GeneralGame, Picture, Seat, Surface, Token};

use super::board::{ROW, SIZE, places};
use super::{Quoridor, QuoridorMove};

const CELLS: usize = 2 * SIZE as usize + 1;

fn cell(square: u8) -> Cell {
    (2 * usize::from(square % ROW) + 1, CELLS - 2 - 2 * usize::from(square / ROW))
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

pub fn draw(game: &Quoridor) -> Picture {
    let mut walls = [[None; CELLS]; CELLS];
    let horizontal = places(game.walls.horizontal).map(|at| (QuoridorMove::Horizontal(at), '-'));
    let vertical = places(game.walls.vertical).map(|at| (QuoridorMove::Vertical(at), '|'));
    for (wall, mark) in horizontal.chain(vertical) {
        let Some([a, b]) = ends(game, wall) else { continue };
        for (column, row) in [a, b, (a.0.midpoint(b.0), a.1.midpoint(b.1))] {
            walls[row][column] = Some(mark);
        }
    }
    let seats = || (0..game.seats()).map(Seat);
    let token = |at: Cell| match seats().find(|seat| cell(game.pawns[seat.0]) == at) {
        Some(seat) => Some(Token::new(seat, &game.seat_name(seat)[..1]).symbol('●').name("pawn")),
        None => walls[at.1][at.0].map(|mark| Token::new(None, mark).name("wall")),
    };
    let labels = |name: fn(u8) -> u8| {
        (0..CELLS as u8).map(move |at| match at % 2 {
            1 => char::from(name(at / 2)).to_string(),
            _ => String::new(),
        })
    };
    let board = Picture::new(CELLS, CELLS, token)
        .surface(Surface::Dots)
        .colours(0xf0e2c8, [0xd1342f, 0x2160c4, 0x1c8a4a, 0x8a3fc0])
        .column_labels(labels(|column| b'a' + column))
        .row_labels(labels(|row| b'9' - row));
    seats().fold(board, |board, seat| board.counter("Walls", seat, game.walls_left(seat)))
}
