//! `anyply suite`.

use std::path::PathBuf;
use std::time::Instant;

use anyply_app::prelude::*;
use anyply_app::{Command, Console, Error, score_json};
use anyply_arena::Record;
use anyply_chess::{Chess, ChessMove, Epd, EpdReader};
use serde_json::{Value, json};

use super::analyst::AnalystArgs;
use super::input::{FileReport, printable};

const USUAL_MS: u32 = 1000;

/// Scores a chess test suite, and lists the misses
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} suite tactics.epd
  {program} suite tactics.epd --player engine:depth=8,eval=material --json")]
pub struct Suite {
    /// An EPD file with bm (best move), am (avoid move) or dm (mate in so many moves)
    file: PathBuf,
    #[command(flatten)]
    analyst: AnalystArgs,
}

/// A position and what must be found in it.
struct Problem {
    id: Option<String>,
    line: usize,
    position: Chess,
    best: Vec<ChessMove>,
    avoid: Vec<ChessMove>,
    mate_in: Option<u16>,
}

impl Command for Suite {
    fn run(self, _: &Registry, console: &Console) -> Result<(), Error> {
        let mut reader = EpdReader::open(&self.file)?;
        let mut analyst = self.analyst.hire(USUAL_MS, console)?;
        let mut file = FileReport::new(&self.file, "positions", console);
        let mut problems = Vec::new();
        while let Some(epd) = reader.next() {
            file.warn(reader.take_warnings());
            problems.extend(file.check(epd.and_then(Problem::new)));
        }
        file.warn(reader.take_warnings());
        if problems.is_empty() {
            return file.verdict();
        }

        let started = Instant::now();
        let (mut solved, mut nodes, mut misses) = (0, 0, Vec::new());
        let searched = problems.iter().enumerate().try_for_each(|(done, problem)| {
            console
                .progress(format_args!("{done} of {} searched, {solved} solved", problems.len()));
            analyst.forget();
            let report = analyst.search(&Record::new(problem.position.clone()))?;
            nodes += report.nodes;
            if problem.is_solved_by(&report) {
                solved += 1;
                return Ok(());
            }
            misses.push(problem.miss_as_json(&report));
            if console.wants_json() { Ok(()) } else { console.line(problem.miss_in_words(&report)) }
        });

        let (total, seconds) = (solved + misses.len(), started.elapsed().as_secs_f64());
        if console.wants_json() {
            console.line(json!({
                "solved": solved, "total": total, "misses": misses, "nodes": nodes, "seconds": seconds,
            }))?;
        } else {
            console.line(format_args!(
                "Solved {solved} of {total} in {seconds:.1} s ({})",
                analyst.name
            ))?;
        }
        searched.and(file.verdict())
    }
}

impl Problem {
    fn new(epd: Epd) -> Result<Self, InputError> {
        let line = epd.line;
        Problem::read(epd).map_err(|error| error.at(format_args!("line {line}")))
    }

    fn read(epd: Epd) -> Result<Self, InputError> {
        let read_mate = |moves: &&str| {
            let refusal = || format!("dm is a number of moves, not {}", text::quote(moves));
            moves.parse().ok().filter(|&moves| moves > 0).ok_or_else(|| InputError::new(refusal()))
        };
        let mate_in = epd.operands("dm").first().map(read_mate).transpose()?;
        let (best, avoid) = (epd.moves("bm")?, epd.moves("am")?);
        if best.is_empty() && avoid.is_empty() && mate_in.is_none() {
            return Err(InputError::new("there is nothing to find: give bm, am or dm"));
        }
        if epd.position.legal_moves().is_empty() {
            return Err(InputError::new("the game is over"));
        }
        let id = epd.id().map(str::to_owned);
        Ok(Problem { id, line: epd.line, position: epd.position, best, avoid, mate_in })
    }

    fn is_solved_by(&self, report: &Report<ChessMove>) -> bool {
        let mates_in = |moves| matches!(report.score.kind(), ScoreKind::WinIn(plies) if plies < 2 * u32::from(moves));
        (self.best.is_empty() || self.best.contains(&report.best))
            && !self.avoid.contains(&report.best)
            && self.mate_in.is_none_or(mates_in)
    }

    fn wanted(&self) -> String {
        let names = |moves: &[ChessMove]| {
            let names: Vec<_> = moves.iter().map(|&mv| self.position.write_move(mv)).collect();
            (!names.is_empty()).then(|| names.join(" or "))
        };
        let avoid = names(&self.avoid).map(|names| format!("anything but {names}"));
        let mate = self.mate_in.map(|moves| format!("mate in {moves}"));
        [names(&self.best), avoid, mate].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn miss_in_words(&self, report: &Report<ChessMove>) -> String {
        let id = self.id.as_deref().map(|id| format!(" ({})", printable(id))).unwrap_or_default();
        let (played, score) = (self.position.write_move(report.best), report.score);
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
