//! Reads another engine's static evaluations over UCI, many at a time.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use anyply_chess::{Chess, ChessMove, ChessTactics};
use anyply_game_core::{Game, Moves, Score, Tactics};

use crate::walker::Walker;

/// The most moves that are scored in one position.
pub const MAX_MOVES: usize = 4;
/// What a minor piece for a pawn gains, or a rook for a minor piece.
const LEAST_PIECE_GAIN: i32 = 200;

/// An outside engine, asked for depth-1 searches of single moves.
///
/// Such a search is a quiescence search of the position after the move. Its line ends in a quiet
/// position, and its score is the engine's static evaluation of that position.
pub struct StaticScorer {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

/// A line from the start, and the moves to score at its end.
pub type Query = (Vec<ChessMove>, Vec<ChessMove>);

impl StaticScorer {
    /// Starts the engine, which ends when its input is closed.
    pub fn start(program: &str) -> io::Result<Self> {
        let started = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.map_err(|error| io::Error::other(format!("{program}: {error}")))?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        // A small table stays in the cache.
        writeln!(
            input,
            "uci\nsetoption name Hash value 1\nsetoption name MultiPV value {MAX_MOVES}"
        )?;
        Ok(StaticScorer { input, output: BufReader::new(output) })
    }

    /// Calls `found` with each quiet position's line from `start`, its key, and its score for the
    /// side to move there. Answers are not waited for, which would cost more than the search.
    pub fn score(
        &mut self,
        start: &Chess,
        queries: &[Query],
        mut found: impl FnMut(&[ChessMove], u64, Score),
    ) -> io::Result<()> {
        let mut walker = Walker::new(start);
        let mut commands = format!("setoption name UCI_Chess960 value {}\n", start.is_chess960());
        for (line, moves) in queries {
            let game = walker.after(line);
            // Without the counters, the score does not fade towards a fifty-move draw.
            let fen = game.fen();
            let board = fen.rsplitn(3, ' ').last().unwrap_or(&fen);
            commands.extend(["position fen ", board, " 0 1\ngo depth 1 searchmoves"]);
            moves.iter().for_each(|&mv| commands.extend([" ", &game.uci(mv)]));
            commands.push('\n');
        }
        // One game's commands fit in a pipe, so this cannot wait for the answers to be read.
        self.input.write_all(commands.as_bytes())?;
        let mut text = String::new();
        for (line, _) in queries {
            loop {
                text.clear();
                if self.output.read_line(&mut text)? == 0 {
                    return Err(io::Error::other("the engine has ended"));
                } else if text.starts_with("bestmove") {
                    break;
                } else if let Some((line, score)) = read_info(&mut walker, line, &text) {
                    found(&line, walker.after(&line).key(), score);
                }
            }
        }
        Ok(())
    }
}

/// `line` continued by the moves of `info`, and the score for the side to move at the end.
fn read_info(
    walker: &mut Walker,
    line: &[ChessMove],
    info: &str,
) -> Option<(Vec<ChessMove>, Score)> {
    let (score, rest) = info.split_once(" score cp ")?.1.split_once(' ')?;
    let (mut score, mut longer) = (Score::new(score.parse().ok()?), line.to_vec());
    for name in rest.split_once(" pv ").filter(|_| !rest.contains("bound"))?.1.split_whitespace() {
        longer.push(walker.after(&longer).read_uci(name).ok()?);
        score = -score;
    }
    let end = walker.after(&longer);
    let is_static = longer.len() > line.len() && !end.is_check() && end.outcome().is_none();
    (is_static && !has_piece_to_win(end)).then_some((longer, score))
}

/// The engine's score of such a position may count the piece as won. Our network cannot see that,
/// and need not, since quiescence search takes the piece.
fn has_piece_to_win(game: &Chess) -> bool {
    let mut captures = Moves::new();
    ChessTactics.noisy_moves(game, &mut captures);
    captures.iter().any(|&mv| ChessTactics.exchange_reaches(game, mv, LEAST_PIECE_GAIN))
}

#[cfg(test)]
mod tests {
    use anyply_game_core::Notation;

    use super::*;

    #[test]
    fn a_score_is_for_the_side_to_move_at_the_end_of_its_line() {
        let game = Chess::default();
        let line = game.read_moves("e4 e5").unwrap();
        let read = |info| {
            let (moves, score) = read_info(&mut Walker::new(&game), &line, info)?;
            Some((game.write_moves(&moves).join(" "), score.raw()))
        };
        assert_eq!(read("info score cp 13 nodes 1 pv f1c4"), Some(("e4 e5 Bc4".into(), -13)));
        let loss = read("info score cp -446 nodes 9 pv f1a6 b7a6");
        assert_eq!(loss, Some(("e4 e5 Ba6 bxa6".into(), -446)));
        assert_eq!(read("info score cp -446 nodes 1 pv f1a6"), None, "the bishop hangs");
        assert_eq!(read("info score mate 3 nodes 1 pv d1h5"), None);
        assert_eq!(read("info score cp 5 upperbound nodes 1 pv d1h5"), None);
    }
}
