//! Reads another engine's static evaluations over UCI, many at a time.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyply_arena::outside::Process;
use anyply_arena::{PlayerError, locate_program};
use anyply_chess::{Chess, ChessMove};
use anyply_game_core::{Game, InputError, Score};

/// The most moves that are scored in one position.
const MAX_MOVES: usize = 8;
/// Generous, since the engine may run at the lowest priority on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(3600);

/// An outside engine, asked for depth-1 searches of single moves.
///
/// Such a search is a quiescence search of the position after the move. Its line ends in a quiet
/// position, and its score is the engine's static evaluation of that position.
pub struct StaticScorer(Process);

/// A line of moves, and the score of the position at its end for the side to move there.
pub type ScoredLine = (Vec<ChessMove>, Score);

impl StaticScorer {
    /// Starts the engine that `command` names.
    pub fn start(command: &str) -> Result<Self, InputError> {
        let mut process = Process::start(&locate_program(command)?)
            .map_err(|error| InputError::new(format!("{command} {error}")))?;
        process.send("uci");
        // A small table is quick to clear, and stays in the cache.
        process.send("setoption name Hash value 1");
        process.send(&format!("setoption name MultiPV value {MAX_MOVES}"));
        Ok(StaticScorer(process))
    }

    /// For each position, the lines that start with its moves, except those that end in mate. All
    /// queries are sent before any answer is read, since waiting would cost more than the search.
    pub fn score(
        &mut self,
        queries: &[(Chess, Vec<ChessMove>)],
    ) -> Result<Vec<Vec<ScoredLine>>, PlayerError> {
        let is_chess960 = queries.first().is_some_and(|(game, _)| game.is_chess960());
        let mut commands = format!("setoption name UCI_Chess960 value {is_chess960}\n");
        for (game, moves) in queries {
            // Without the counters, the score does not fade towards a fifty-move draw.
            let fen = game.fen();
            let board = fen.rsplitn(3, ' ').last().unwrap_or(&fen);
            let _ = write!(commands, "position fen {board} 0 1\ngo depth 1 searchmoves");
            for &mv in moves.iter().take(MAX_MOVES) {
                commands.extend([" ", &game.uci(mv)]);
            }
            commands.push('\n');
        }
        self.0.send_lines(commands);
        queries.iter().map(|(game, _)| self.read_answer(game)).collect()
    }

    fn read_answer(&mut self, game: &Chess) -> Result<Vec<ScoredLine>, PlayerError> {
        let (asked, mut lines) = (Instant::now(), Vec::<ScoredLine>::new());
        while asked.elapsed() < TIMEOUT {
            let Some(text) = self.0.receive(Duration::from_secs(1))? else { continue };
            if text.starts_with("bestmove") {
                return Ok(lines);
            }
            if let Some(line) = read_line(game, &text) {
                lines.retain(|(moves, _)| moves[0] != line.0[0]);
                lines.push(line);
            }
        }
        Err(PlayerError::Unresponsive("gave no score".to_owned()))
    }
}

fn read_line(game: &Chess, info: &str) -> Option<ScoredLine> {
    let (score, rest) = info.split_once(" score cp ")?.1.split_once(' ')?;
    let score = Score::new(score.parse().ok()?);
    let (mut end, mut moves) = (game.clone(), Vec::new());
    for name in rest.split_once(" pv ").filter(|_| !rest.contains("bound"))?.1.split_whitespace() {
        moves.push(end.read_uci(name).ok()?);
        end.apply(*moves.last()?);
    }
    let is_static = !moves.is_empty() && !end.is_check() && end.outcome().is_none();
    is_static.then(|| (moves, if end.turn() == game.turn() { score } else { -score }))
}

#[cfg(test)]
mod tests {
    use anyply_game_core::Notation;

    use super::*;

    #[test]
    fn a_score_is_for_the_side_to_move_at_the_end_of_its_line() {
        let game = Chess::from_fen("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
        let game = game.unwrap();
        let read = |info| {
            read_line(&game, info).map(|(moves, score)| (game.write_moves(&moves), score.raw()))
        };
        assert_eq!(read("info score cp 13 nodes 1 pv f1c4"), Some((vec!["Bc4".into()], -13)));
        let loss = read("info score cp -446 nodes 9 pv f1a6 b7a6");
        assert_eq!(loss, Some((vec!["Ba6".into(), "bxa6".into()], -446)));
        assert_eq!(read("info score mate 3 nodes 1 pv d1h5"), None);
        assert_eq!(read("info score cp 5 upperbound nodes 1 pv d1h5"), None);
    }
}
