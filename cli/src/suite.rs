//! `anyply suite`.

use std::path::PathBuf;
use std::time::Instant;

use anyply::prelude::*;
use anyply::{Command, Console, Error};
use anyply_arena::Record;
use anyply_chess::{Chess, ChessMove, Epd, EpdReader};
use anyply_commands::tools::{Analyst, AnalystOptions, FileReport, printable};
use anyply_session::json::score_json;
use serde_json::{Value, json};

use crate::input::piece_letters;

const DEFAULT_MS: u32 = 1000;

/// Runs a chess test suite, and lists the positions that were missed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} suite tactics.epd
  {program} suite tactics.epd --player engine:depth=8,eval=material --json")]
pub struct Suite {
    /// An EPD file with bm (best move), am (avoid move) or dm (direct mate in N moves), or
    /// Lichess's CSV of puzzles; plain or compressed with zstd
    file: PathBuf,
    #[command(flatten)]
    analyst: AnalystOptions,
}

/// A position and what must be found in it.
struct Problem {
    id: Option<String>,
    line: usize,
    position: Chess,
    best: Vec<ChessMove>,
    avoid: Vec<ChessMove>,
    /// In moves; negative if the side to move is the one that is mated.
    mate_in: Option<i16>,
    /// The rest of a puzzle: each reply, and the move to find after it.
    continuation: Vec<ChessMove>,
    /// Whether any move that mates is as good as the best.
    accepts_any_mate: bool,
}

impl Command for Suite {
    fn run(self, registry: &Registry, console: &Console) -> Result<(), Error> {
        let reader = EpdReader::unpacking(text::open_file(&self.file)?);
        let mut reader = reader.piece_letters(piece_letters(registry)?);
        let roster = anyply_bundled::chess::roster(Console::warning_sink);
        let mut analyst =
            self.analyst.build(DEFAULT_MS, &console.interrupt(), |spec| roster.player(spec))?;
        let mut file = FileReport::new(&self.file, "positions", console);
        let problems = std::iter::from_fn(|| {
            let epd = reader.next();
            file.warn(reader.take_warnings());
            let read = |epd @ Epd { line, .. }| {
                Problem::read(epd).map_err(|error| error.at(format_args!("line {line}")))
            };
            Some(file.check(epd?.and_then(read)))
        });

        let started = Instant::now();
        let (mut solved, mut nodes, mut misses) = (0, 0, Vec::new());
        let searched = problems.flatten().enumerate().try_for_each(|(done, mut problem)| {
            console.progress(format_args!("{done} searched, {solved} solved"));
            let Some(report) = problem.find_miss(&mut analyst, &mut nodes)? else {
                solved += 1;
                return Ok(());
            };
            misses.push(problem.miss_as_json(&report));
            if console.wants_json() { Ok(()) } else { console.line(problem.miss_as_text(&report)) }
        });
        if searched.is_ok() && solved + misses.len() == 0 {
            return file.status();
        }

        let (total, seconds) = (solved + misses.len(), started.elapsed().as_secs_f64());
        let object = json!({
            "solved": solved, "total": total, "misses": misses, "nodes": nodes, "seconds": seconds,
        });
        let text = || format!("Solved {solved} of {total} in {seconds:.1} s ({})", analyst.name);
        console.result(&object, text)?;
        searched.and(file.status())
    }
}

impl Problem {
    fn read(epd: Epd) -> Result<Self, InputError> {
        let mate_in = epd.mate()?;
        let (best, avoid) = (epd.moves("bm")?, epd.moves("am")?);
        if best.is_empty() && avoid.is_empty() && mate_in.is_none() {
            return Err(InputError::new("there is nothing to find: give bm, am or dm"));
        }
        if epd.position.legal_moves().is_empty() {
            return Err(InputError::new("the game is over"));
        }
        let id = epd.id().map(str::to_owned);
        Ok(Problem {
            id,
            line: epd.line,
            position: epd.position,
            best,
            avoid,
            mate_in,
            continuation: epd.solution.iter().skip(1).copied().collect(),
            accepts_any_mate: !epd.solution.is_empty(),
        })
    }

    /// The first search that goes wrong, if one does. A puzzle is left at that search's position.
    fn find_miss(
        &mut self,
        analyst: &mut Analyst<Chess>,
        nodes: &mut u64,
    ) -> Result<Option<Report<ChessMove>>, Error> {
        analyst.clear();
        let mut record = Record::new(self.position.clone());
        let mut continuation = std::mem::take(&mut self.continuation).into_iter();
        loop {
            let report = analyst.search(&record)?;
            *nodes += report.nodes;
            record.play(report.best);
            if self.accepts_any_mate && record.position().ending() == Some("checkmate") {
                return Ok(None);
            } else if !self.is_solved_by(&report) {
                return Ok(Some(report));
            }
            let (Some(reply), Some(next)) = (continuation.next(), continuation.next()) else {
                return Ok(None);
            };
            record.play(reply);
            (self.position, self.best) = (record.position().clone(), vec![next]);
        }
    }

    fn is_solved_by(&self, report: &Report<ChessMove>) -> bool {
        let finds_mate =
            |moves: i16| match (report.score.kind(), 2 * u32::from(moves.unsigned_abs())) {
                (ScoreKind::WinIn(plies), most) => moves > 0 && plies < most,
                (ScoreKind::LossIn(plies), most) => moves < 0 && plies <= most,
                _ => false,
            };
        (self.best.is_empty() || self.best.contains(&report.best))
            && !self.avoid.contains(&report.best)
            && self.mate_in.is_none_or(finds_mate)
    }

    fn wanted(&self) -> String {
        let names = |moves: &[ChessMove]| {
            let names: Vec<_> = moves.iter().map(|&mv| self.position.write_move(mv)).collect();
            (!names.is_empty()).then(|| names.join(" or "))
        };
        let avoid = names(&self.avoid).map(|names| format!("anything but {names}"));
        let mate = self.mate_in.map(|moves| match moves {
            ..0 => format!("to see itself mated in {}", moves.unsigned_abs()),
            _ => format!("mate in {moves}"),
        });
        [names(&self.best), avoid, mate].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn miss_as_text(&self, report: &Report<ChessMove>) -> String {
        let id = self.id.as_deref().map(|id| format!(" ({})", printable(id))).unwrap_or_default();
        let (played, score) = (self.position.write_move(report.best), report.score.in_moves());
        format!(
            "Missed line {}{id}: played {played} ({score}), wanted {}",
            self.line,
            self.wanted()
        )
    }

    fn miss_as_json(&self, report: &Report<ChessMove>) -> Value {
        json!({
            "line": self.line,
            "id": self.id,
            "position": self.position.fen(),
            "played": self.position.write_move(report.best),
            "score": score_json(report.score),
            "wanted": self.wanted(),
        })
    }
}
