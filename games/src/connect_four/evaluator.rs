use anyply_game_core::{Game, Moves, Score, Side, Tactics};

use super::ConnectFour;
use crate::bits::count;

/// An empty cell that would complete a four.
const THREAT: i32 = 40;
/// On top of that, for a threat in a row of the right parity for its owner (odd for the first
/// side).
const PARITY_THREAT: i32 = 70;
/// A stone, for each of the bands around the middle of the board that it stands in.
const CENTRAL_STONE: i32 = 9;
/// A four that can be completed now.
const IMMEDIATE_WIN: i32 = 5_000;

/// The evaluator `basic`: threats, the rows that they are in, and stones near the middle.
#[inline]
pub fn basic(game: &ConnectFour) -> Score {
    let shape = &game.shape;
    if game.playable() & game.fours[0] != 0 {
        return Score::new(IMMEDIATE_WIN);
    }
    let own_rows = if game.turn() == Side::First { shape.odd_rows } else { !shape.odd_rows };
    let worth = |stones: u64, threats: u64, rows: u64| {
        let central: i32 = shape.middles.iter().map(|band| count(stones & band)).sum();
        THREAT * count(threats) + PARITY_THREAT * count(threats & rows) + CENTRAL_STONE * central
    };
    // A threat that can be played into is about to be blocked, and one just above one of the other
    // side's is seldom reached.
    let [own, other] = game.fours.map(|fours| fours & game.empty_cells() & !game.playable());
    let own_worth = worth(game.own, own & !(other << 1), own_rows);
    Score::new(own_worth - worth(game.other(), other & !(own << 1), !own_rows))
}

/// Tells the engine that an immediate threat must be blocked, and which cell a move fills.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConnectFourTactics;

impl Tactics<ConnectFour> for ConnectFourTactics {
    const HAS_NOISY: bool = true;
    const SLOTS: usize = 128;

    #[inline]
    fn is_noisy(&self, game: &ConnectFour, column: u8) -> bool {
        game.landing_cell(column) & game.fours[0] != 0
    }

    #[inline]
    fn noisy_moves(&self, game: &ConnectFour, out: &mut Moves<u8>) {
        if !game.is_lost() {
            game.push_columns(game.playable() & game.fours[0], out);
        }
    }

    #[inline]
    fn in_check(&self, game: &ConnectFour) -> bool {
        game.playable() & game.fours[1] != 0
    }

    #[inline]
    fn slot(&self, game: &ConnectFour, column: u8) -> usize {
        game.landing_cell(column).trailing_zeros() as usize % 64 * 2 + game.turn().index()
    }
}
