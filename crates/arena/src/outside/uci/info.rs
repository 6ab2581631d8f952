//! Collects an engine's `info` lines into a report. Anything unreadable is ignored, as the protocol
//! asks.

use anyply_game_core::{Game, Score, stable_key};
use anyply_search::{Line, Report};

/// The values that keep changing while the engine makes progress.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Progress {
    /// The deepest iteration that it has begun.
    pub iteration: u32,
    pub nodes: u64,
    /// A hash of its name. Within an iteration, this may be all that changes.
    root_move: Option<u64>,
    score: Option<Score>,
}

type MoveReader<G> = fn(&G, &str) -> Option<<G as Game>::Move>;

/// What an engine has reported so far about one position.
pub(super) struct InfoCollector<'a, G: Game> {
    game: &'a G,
    read_move: MoveReader<G>,
    /// The principal variations, by MultiPV rank.
    lines: Vec<Option<Line<G::Move>>>,
    score: Score,
    depth: u32,
    longest_line: u32,
    pub progress: Progress,
}

impl<'a, G: Game> InfoCollector<'a, G> {
    pub fn new(game: &'a G, read_move: MoveReader<G>, lines: usize) -> Self {
        let lines = vec![None; lines];
        InfoCollector {
            game,
            read_move,
            lines,
            score: Score::DRAW,
            depth: 0,
            longest_line: 0,
            progress: Progress::default(),
        }
    }

    /// Parses the words after `info`. Returns a report if they complete a set of lines.
    pub fn read(&mut self, words: &[&str]) -> Option<Report<G::Move>> {
        let words = words.split(|&word| word == "string").next()?;
        let after = |key| Some(&words[words.iter().position(|&word| word == key)? + 1..]);
        let number = |key| after(key)?.first()?.parse::<i64>().ok();
        let plies = |key| u32::try_from(number(key)?).ok();
        self.longest_line = plies("seldepth").unwrap_or(self.longest_line);
        let progress = &mut self.progress;
        progress.iteration = progress.iteration.max(plies("depth").unwrap_or(0));
        progress.nodes = progress.nodes.max(number("nodes").unwrap_or(0).max(0) as u64);
        let is_legal = |name: &&&str| (self.read_move)(self.game, name).is_some();
        let root_move =
            after("currmove").and_then(|rest| rest.first()).filter(is_legal).map(stable_key);
        progress.root_move = root_move.or(progress.root_move);
        let score = score_of(number("cp"), number("mate"))?;
        progress.score = Some(score);
        let rank = plies("multipv").unwrap_or(1).saturating_sub(1) as usize;
        let is_bound = after("lowerbound").or(after("upperbound")).is_some();
        if rank >= self.lines.len() || is_bound && self.lines[rank].is_some() {
            return None;
        }
        if rank == 0 {
            (self.score, self.depth) =
                (score, plies("depth").unwrap_or(self.progress.iteration).max(1));
        }
        let moves = self.legal_prefix(after("pv")?);
        self.lines[rank] = Some(Line::new(score, moves)?);
        let best = self.lines[0].as_ref()?.moves[0];
        (rank + 1 == self.lines.len()).then(|| self.report(best))
    }

    /// The report for an engine that plays `best`.
    pub fn report(&self, best: G::Move) -> Report<G::Move> {
        let mut report = Report::new(best, self.score);
        (report.depth, report.longest_line) = (self.depth, self.longest_line);
        // Without a score, a node count would make the default 0 look like a search result.
        report.nodes = if self.depth > 0 { self.progress.nodes } else { 0 };
        let lines = self.lines.iter().flatten().cloned();
        let (own, others): (Vec<_>, _) = lines.partition(|line| line.moves[0] == best);
        if let Some(line) = own.into_iter().next() {
            (report.score, report.line) = (line.score, line.moves);
        }
        report.alternatives = others;
        report.alternatives.truncate(self.lines.len() - 1);
        report
    }

    fn legal_prefix(&self, names: &[&str]) -> Vec<G::Move> {
        let mut game = self.game.clone();
        let read_and_apply = |name: &&str| {
            let mv = (self.read_move)(&game, name)?;
            game.apply(mv);
            Some(mv)
        };
        names.iter().map_while(read_and_apply).collect()
    }
}

fn score_of(centipawns: Option<i64>, mate_in_moves: Option<i64>) -> Option<Score> {
    let narrow = |number: i64| number.clamp(i16::MIN.into(), i16::MAX.into()) as i32;
    match mate_in_moves.map(narrow) {
        Some(moves @ 1..) => Some(Score::win_in(2 * moves.unsigned_abs() - 1)),
        Some(moves) => Some(Score::loss_in(2 * moves.unsigned_abs())),
        None => centipawns.map(narrow).map(Score::new),
    }
}

#[cfg(test)]
mod tests {
    use anyply_game_core::Notation;
    use anyply_tictactoe::TicTacToe;

    use super::*;

    #[test]
    fn lines_are_collected_and_malformed_ones_are_ignored() {
        let game = TicTacToe::default();
        let mut info = InfoCollector::new(&game, |game, name| game.read_move(name).ok(), 2);
        let mut read = |line: &str| info.read(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(read("depth 3 multipv 1 score mate 2 nodes 50 pv b2 a1 b2 c3"), None);
        assert_eq!(read("depth 4 score cp 900 lowerbound pv a2"), None);
        assert_eq!(read("string depth 9 score cp 1 pv c1"), None);
        assert_eq!(read("depth -1 multipv 99999999999 score cp x nodes pv"), None);
        let report = read("depth 3 multipv 2 score mate -2 pv a3").unwrap();
        assert_eq!(game.write_moves(&report.line), ["b2", "a1"]);
        assert_eq!((report.score, report.depth, report.nodes), (Score::win_in(3), 3, 50));
        assert_eq!(report.alternatives[0].score, Score::loss_in(4));
    }
}
