//! Where games start: in recorded games, after random openings, with pieces missing, in endings.

use std::path::Path;

use anyply_chess::pgn::PgnReader;
use anyply_chess::{Chess, ChessMove};
use anyply_game_core::{Game, InputError, Notation, Rng};
use shakmaty::fen::Fen;
use shakmaty::{Color, Role, Setup, Square};

/// The pieces of a random endgame, drawn uniformly from this list.
const ENDING_ROLES: [Role; 10] = {
    use Role::{Bishop, Knight, Pawn, Queen, Rook};
    [Pawn, Pawn, Pawn, Pawn, Pawn, Knight, Bishop, Rook, Rook, Queen]
};

/// Most games stop after this many plies, before weak play has left nothing of the start.
const SHORT_GAME: usize = 24;
/// A game from the first moves goes on to its ending.
const LONG_GAME: usize = 100;

pub struct Start {
    /// An unfinished position, as the trainer will read it.
    pub game: Chess,
    /// The moves to open with.
    pub opening: Vec<ChessMove>,
    /// The plies to play after those.
    pub plies: usize,
}

/// The moves of recorded games that begin at the standard start.
pub struct Starts(Vec<Vec<ChessMove>>);

impl Starts {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let usual = PgnReader::open(path)?.flatten().filter(|game| game.start == Chess::default());
        let games: Vec<_> = usual.map(|game| game.main_line()).collect();
        match games.is_empty() {
            true => Err(InputError::new("the file has no games").at(path.display())),
            false => Ok(Starts(games)),
        }
    }

    pub fn draw(&self, rng: &mut Rng) -> Start {
        loop {
            let (fen, random_plies, plies) = match rng.below(60) {
                0..34 => (self.recorded(rng).fen(), rng.below(3), SHORT_GAME),
                34..48 => (with_pieces_missing(&self.recorded(rng), rng), 0, SHORT_GAME),
                48..53 => (ending(rng), 0, SHORT_GAME),
                53..58 => (Chess::default().fen(), 3 + rng.below(6), LONG_GAME),
                _ => (chess960(rng).fen(), 2 + rng.below(3), LONG_GAME),
            };
            let start = Chess::default().read_position(&fen, &mut Vec::new());
            if let Some(game) = start.ok().filter(|game| game.outcome().is_none()) {
                return Start {
                    opening: random_opening(game.clone(), random_plies, rng),
                    game,
                    plies,
                };
            }
        }
    }

    fn recorded(&self, rng: &mut Rng) -> Chess {
        let (mut game, moves) = (Chess::default(), &self.0[rng.below(self.0.len())]);
        for &mv in &moves[..rng.below(moves.len())] {
            game.apply(mv);
        }
        game
    }
}

fn chess960(rng: &mut Rng) -> Chess {
    Chess::chess960(rng.below(960) as u32).expect("every number below 960 is a start")
}

/// Random moves that lose no material.
fn random_opening(mut game: Chess, plies: usize, rng: &mut Rng) -> Vec<ChessMove> {
    let play = |_| {
        let mut moves = game.legal_moves();
        moves.retain(|&mv| game.exchange(mv) >= 0);
        let mv = rng.pick_move(&game, &moves)?;
        game.apply(mv);
        Some(mv)
    };
    (0..plies).map_while(play).collect()
}

/// Takes up to three pieces from each side, which gives material imbalances that games seldom show.
fn with_pieces_missing(game: &Chess, rng: &mut Rng) -> String {
    let mut setup = game.fen().parse::<Fen>().expect("our own FEN is valid").into_setup();
    let count = 1 + rng.below(3);
    for color in Color::ALL {
        let mut squares = Vec::from_iter(setup.board.by_color(color) & !setup.board.kings());
        rng.shuffle(&mut squares);
        for &square in squares.iter().take(count) {
            setup.board.discard_piece_at(square);
        }
    }
    setup.castling_rights &= setup.board.rooks();
    setup.ep_square = None;
    fen_of(setup)
}

/// Two kings and up to eight more pieces, anywhere. It may well be illegal.
fn ending(rng: &mut Rng) -> String {
    let (mut setup, mut squares) = (Setup::empty(), Square::ALL);
    rng.shuffle(&mut squares);
    setup.turn = Color::from_white(rng.below(2) == 0);
    for (index, &square) in squares.iter().take(3 + rng.below(8)).enumerate() {
        let role = if index < 2 { Role::King } else { ENDING_ROLES[rng.below(ENDING_ROLES.len())] };
        // One piece in eight goes to the side that has more already.
        let color = Color::from_white((index % 2 == 0) != (index >= 2 && rng.below(8) == 0));
        setup.board.set_piece_at(square, role.of(color));
    }
    fen_of(setup)
}

fn fen_of(setup: Setup) -> String {
    Fen::try_from_setup(setup).map(|fen| fen.to_string()).unwrap_or_default()
}
