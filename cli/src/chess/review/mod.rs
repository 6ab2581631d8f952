//! `anyply review`.

mod annotate;
mod graph;
mod judge;
mod summary;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyply_app::{Command, Console, Error, Registry};
use anyply_arena::write_atomically;
use anyply_chess::pgn::PgnGame;

use super::analyst::{Analyst, AnalystArgs};
use super::input::{Games, refuse_overwriting};
use judge::Verdict;

const USUAL_MS: u32 = 200;

/// Scores every move of each chess game in a file, and marks the mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} review games.pgn
  {program} review games.pgn --time 1000 --out annotated.pgn --graph game.svg")]
pub struct Review {
    /// A PGN file, plain or compressed with zstd; - is standard input
    file: PathBuf,
    #[command(flatten)]
    analyst: AnalystArgs,
    /// Write the games here, with scores, marks and better lines added
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw the first game's scores as NAME.svg, the second's as NAME-2.svg, and so on
    #[arg(long, value_name = "FILE", alias = "svg")]
    graph: Option<PathBuf>,
}

impl Command for Review {
    fn run(self, _: &Registry, console: &Console) -> Result<(), Error> {
        let games = Games::open(&self.file, console)?;
        for output in self.out.iter().chain(&self.graph) {
            refuse_overwriting(&self.file, output)?;
        }
        let analyst = self.analyst.hire(USUAL_MS, console)?;
        let mut run = Run { args: &self, console, games, analyst, finished: 0 };
        let Some(out) = &self.out else {
            return run
                .review_all(&mut io::sink())
                .unwrap_or_else(|error| Err(Error::Output(error)));
        };
        // Whatever ends the review, the games that were finished are kept.
        let mut ending = Ok(());
        let written = write_atomically(out, |file| {
            ending = run.review_all(file)?;
            if run.finished == 0 { Err(io::Error::other("no game was reviewed")) } else { Ok(()) }
        });
        match written {
            Err(error) if ending.is_ok() || run.finished > 0 => {
                Err(Error::Failed(error.to_string()))
            }
            _ => ending,
        }
    }
}

struct Run<'a> {
    args: &'a Review,
    console: &'a Console,
    games: Games<'a>,
    analyst: Analyst,
    finished: usize,
}

impl Run<'_> {
    /// The outer error is a failure to write to `annotated`, and the inner one any other.
    fn review_all(&mut self, annotated: &mut dyn Write) -> io::Result<Result<(), Error>> {
        while let Some(mut game) = self.games.next() {
            let number = self.games.number();
            let progress = |done| {
                let plies = game.moves.len();
                self.console
                    .progress(format_args!("game {number}: {done} of {plies} moves scored"));
            };
            let verdicts = match judge::judge(&game, &mut self.analyst, progress) {
                Ok(verdicts) => verdicts,
                Err(error) => return Ok(Err(error)),
            };
            let shown = self.show(number, &game, &verdicts);
            annotate::annotate(&mut game, &verdicts, &self.analyst.name);
            write!(annotated, "{game}")?;
            annotated.flush()?;
            self.finished += 1;
            if shown.is_err() {
                return Ok(shown);
            }
        }
        Ok(self.games.report.verdict())
    }

    fn show(&self, number: usize, game: &PgnGame, verdicts: &[Verdict]) -> Result<(), Error> {
        let Review { out, graph, .. } = self.args;
        let printed = match self.console.wants_json() {
            true => self.console.line(summary::as_json(game, verdicts)),
            false => self.console.line(summary::in_words(number, game, verdicts)),
        };
        if let Some(path) = graph {
            let draw =
                |file: &mut dyn Write| file.write_all(graph::svg(game, verdicts)?.as_bytes());
            write_atomically(numbered(path, number), draw)
                .map_err(|error| Error::Failed(error.to_string()))?;
        }
        // The files are still wanted when the reader of the summaries has left.
        let has_files = out.is_some() || graph.is_some();
        printed.or_else(|error| if error.status() == 0 && has_files { Ok(()) } else { Err(error) })
    }
}

/// `path` for the first game, and with `-2` and so on before its extension for the others.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    let extension = path.extension().unwrap_or_default();
    if number == 1 {
        path.to_owned()
    } else {
        path.with_file_name(name).with_added_extension(extension)
    }
}
