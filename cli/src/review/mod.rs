//! `anyply review`.

mod accuracy;
mod analysis;
mod annotate;
mod graph;
mod journal;
mod positions;
mod replace;
mod scores;
mod summary;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyply::{Command, Console, Error, Registry};
use anyply_chess::pgn::PgnGame;
use anyply_io::files::{check_extension, check_replaceable, check_writable, write_atomically};

use crate::analyst::{Analyst, AnalystArgs};
use crate::input::{Games, check_not_input};
use analysis::ReviewedMove;
use journal::Journal;

const DEFAULT_MS: u32 = 200;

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
    /// Write the games here, with scores, marks and better lines added; run again to resume
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Plot the first game's scores to NAME.svg, the second's to NAME-2.svg, and so on; or to .png
    /// files
    #[arg(long, value_name = "FILE", alias = "svg")]
    graph: Option<PathBuf>,
    /// Write to --out and --graph even if they hold other work
    #[arg(long)]
    force: bool,
}

impl Command for Review {
    fn run(self, registry: &Registry, console: &Console) -> Result<(), Error> {
        let mut games = Games::open(&self.file, registry, console)?;
        self.check_outputs(&mut games)?;
        let analyst = self.analyst.build(DEFAULT_MS, console)?;
        // A pipe or a device cannot have a journal beside it, and has nothing to resume.
        let file = self.out.as_deref().filter(|out| out.is_file() || !out.exists());
        let open = |out| Journal::open(out, analyst.identity(), self.force);
        let journal = file.map(open).transpose()?;
        let mut run =
            Run { args: &self, console, games, analyst, journal, finished: 0, resumed: 0 };
        let result = match &self.out {
            Some(out) => run.review_into(out),
            None => {
                run.review_all(&mut io::sink()).unwrap_or_else(|error| Err(Error::Output(error)))
            }
        };
        if run.resumed > 0 {
            console
                .note(format_args!("Resumed: {} of the games were reviewed earlier", run.resumed));
        }
        let can_resume = run.journal.is_some_and(|journal| journal.close(result.is_ok()));
        match result {
            Ok(()) => run.games.report.status(),
            Err(Error::Failed(cause)) if can_resume => {
                Err(Error::Failed(format!("{cause}; the same command resumes the review")))
            }
            failure => failure,
        }
    }
}

impl Review {
    fn check_outputs(&self, games: &mut Games<'_>) -> Result<(), Error> {
        for (output, formats) in [(&self.out, &["pgn"][..]), (&self.graph, graph::FORMATS)] {
            let Some(output) = output else { continue };
            check_not_input(&self.file, output)?;
            check_extension(output, formats)?;
            check_writable(output)?;
        }
        match &self.out {
            Some(out) if self.graph.as_ref() == Some(out) => {
                Err(Error::Input(format!("--out and --graph both name {}", out.display())))
            }
            Some(out) => Ok(check_replaceable(out, self.force, || replace::check(out, games))?),
            None => Ok(()),
        }
    }

    /// Refuses to draw the game of this `number` over anything but an earlier graph.
    fn check_graph(&self, number: usize) -> Result<(), Error> {
        let Some(path) = self.graph.as_ref().map(|path| numbered(path, number)) else {
            return Ok(());
        };
        let other = || "something other than a review's graph".to_owned();
        Ok(check_replaceable(&path, self.force, || {
            graph::is_graph(&path).then_some(()).ok_or_else(other)
        })?)
    }
}

struct Run<'a> {
    args: &'a Review,
    console: &'a Console,
    games: Games<'a>,
    analyst: Analyst,
    journal: Option<Journal>,
    finished: usize,
    /// How many of the finished games came from the journal.
    resumed: usize,
}

impl Run<'_> {
    /// Writes the finished games to `out`, however the review ends. If there are none, `out` is
    /// untouched.
    fn review_into(&mut self, out: &Path) -> Result<(), Error> {
        let mut result = None;
        let written = write_atomically(out, |file| {
            result = Some(self.review_all(file)?);
            if self.finished == 0 { Err(io::Error::other("no game was reviewed")) } else { Ok(()) }
        });
        match (written, result) {
            (Err(_), Some(result)) if self.finished == 0 => result.and(self.games.report.status()),
            (Err(error), _) => Err(error.into()),
            (Ok(()), result) => result.unwrap_or(Ok(())),
        }
    }

    /// The outer error is a failure to write to `annotated`, and the inner one any other.
    fn review_all(&mut self, annotated: &mut dyn Write) -> io::Result<Result<(), Error>> {
        while let Some(mut game) = self.games.next() {
            let number = self.games.number();
            let reviews = match self.review_game(number, &game) {
                Ok(reviews) => reviews,
                Err(error) => return Ok(Err(error)),
            };
            let shown = self.show(number, &game, &reviews);
            annotate::annotate(&mut game, &reviews, &self.analyst.name);
            write!(annotated, "{game}")?;
            annotated.flush()?;
            self.finished += 1;
            if shown.is_err() {
                return Ok(shown);
            }
        }
        // An interruption ends standard input too.
        Ok(self.analyst.check_interruption())
    }

    /// Reviews each move, from the journal if the game is there and otherwise by searching.
    fn review_game(&mut self, number: usize, game: &PgnGame) -> Result<Vec<ReviewedMove>, Error> {
        self.analyst.check_interruption()?;
        self.args.check_graph(number)?;
        let earlier = self.journal.as_ref().and_then(|journal| journal.lookup(game));
        if let Some(reviews) =
            earlier.and_then(|move_scores| analysis::reviews(game, &move_scores).ok())
        {
            self.resumed += 1;
            return Ok(reviews);
        }
        let progress = |done| {
            let plies = game.moves.len();
            self.console.progress(format_args!("game {number}: {done} of {plies} moves scored"));
        };
        let move_scores = analysis::search(game, &mut self.analyst, progress)?;
        if let Some(journal) = &mut self.journal {
            journal.add(game, &move_scores)?;
        }
        Ok(analysis::reviews(game, &move_scores)?)
    }

    fn show(&self, number: usize, game: &PgnGame, reviews: &[ReviewedMove]) -> Result<(), Error> {
        let Review { out, graph, .. } = self.args;
        let text = || summary::as_text(number, game, reviews);
        let printed = self.console.result(&summary::as_json(game, reviews), text);
        if let Some(path) = graph {
            let draw = |file: &mut dyn Write| file.write_all(&graph::file(path, game, reviews)?);
            write_atomically(numbered(path, number), draw)?;
        }
        // The files are still wanted when stdout has been closed.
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
