//! Rows of Lichess's puzzle database: `PuzzleId,FEN,Moves,Rating,...`.

use anyply_game_core::{Game, InputError, Notation, text};
use shakmaty::CastlingMode;
use shakmaty::uci::UciMove;

use super::letters::PieceLetters;
use super::position;
use crate::{Chess, ChessMove};

/// A comma, or what spreadsheets put in its place.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
const SLASHES_OF_A_FEN: usize = 7;

/// The cells that matter, none of which can hold a delimiter.
pub(super) struct Row<'a> {
    pub id: &'a str,
    fen: &'a str,
    moves: &'a str,
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(DELIMITERS).map(text::trim)
}

/// Whether `line` names the columns.
pub(super) fn is_header(line: &str) -> bool {
    ["fen", "moves"].iter().all(|name| cells(line).any(|cell| cell.eq_ignore_ascii_case(name)))
}

impl<'a> Row<'a> {
    /// The row, if `line` has moves in coordinates, and a FEN that is not its first cell.
    pub fn find(line: &'a str) -> Option<Self> {
        let is_fen = |cell: &str| {
            cell.split_once(' ').is_some_and(|(board, _)| {
                board.matches('/').count() == SLASHES_OF_A_FEN && !board.contains('.')
            })
        };
        let is_moves = |cell: &&str| {
            let is_move = |mv: &str| mv.parse::<UciMove>().is_ok_and(UciMove::is_normal);
            !cell.is_empty() && cell.split_whitespace().all(is_move)
        };
        let (before, fen) = cells(line).skip(1).enumerate().find(|(_, cell)| is_fen(cell))?;
        let moves = cells(line).find(is_moves)?;
        let mut neighbours = cells(line).skip(before).step_by(2).take(2);
        let id = neighbours.find(|cell| *cell != moves).unwrap_or_default();
        Some(Row { id, fen, moves })
    }

    /// The position after the row's first move, which is the opponent's, and the moves that solve
    /// it, of which there is at least one.
    pub fn read(&self, warnings: &mut Vec<String>) -> Result<(Chess, Vec<ChessMove>), InputError> {
        let letters = PieceLetters::default();
        let mut game = position::read(self.fen, CastlingMode::Standard, &letters, warnings)?;
        let mut moves = game.read_moves(self.moves)?;
        if moves.is_empty() || moves.len() % 2 == 1 {
            return Err(InputError::new(format!(
                "{} is an odd number of moves, but a puzzle starts with the opponent's and ends with the solver's",
                text::quote(self.moves)
            )));
        }
        game.apply(moves.remove(0));
        Ok((game, moves))
    }
}
