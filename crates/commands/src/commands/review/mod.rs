//! `anyply review`.

mod accuracy;
mod analysis;
mod annotate;
mod game;
mod graph;
mod journal;
mod operation;
mod positions;
mod replace;
mod scores;
mod summary;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyply_io::files::{check_extension, check_replaceable, check_writable, write_atomically};
use anyply_session::{Error, Registry, State};

use crate::analyst::{Analyst, AnalystOptions};
use crate::console::Console;
use crate::game_file::{Games, Open, check_not_input};
pub use game::{AnnotatedFormat, AnnotatedGame};
use journal::Journal;
pub use operation::{Review, review};

/// Scores every move of each game in a file, and marks the mistakes
#[derive(clap::Args)]
#[command(
    allow_missing_positional = true,
    after_help = "Examples:
  {program} review {game} games.txt
  {program} review {game} my.game --time 1000 --out annotated.game --graph game.svg"
)]
pub(crate) struct Args {
    game: Option<String>,
    /// A file of games; - is standard input. With chess, GAME may be left out
    file: PathBuf,
    #[command(flatten)]
    analyst: AnalystOptions,
    /// Write the games here, with scores, marks and better lines added; run again to resume. A saved game
    /// holds one, so further ones go to NAME-2.game and so on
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

pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<(), Error> {
    let formats = || registry.extensions::<AnnotatedFormat>();
    let name = args.game.as_deref().or(formats().next().map(|format| format.default_game));
    let name = name.ok_or_else(|| Error::Input("name the game before its file".to_owned()))?;
    let state = registry.two_sided_session(name)?;
    let format = formats().find(|format| format.extension == state.file_extension());
    let open = |source| game::reader(&state, format, registry, source);
    // What a review wrote is read without the user's flags, such as for another language.
    let open_own = |source| game::reader(&state, format, &Registry::new(), source);
    let mut games = Games::open(&args.file, &open, console)?;
    args.check_outputs(&state, &open_own, &mut games)?;
    let (analyst, learned) = operation::analyst(&state, &args.analyst, console)?;
    let game = format.is_none().then(|| format!("in {}", state.name()));
    let identity = Vec::from_iter([analyst.identity()].into_iter().chain(game).chain(learned));
    // A pipe or a device cannot have a journal beside it, and has nothing to resume.
    let file = args.out.as_deref().filter(|out| out.is_file() || !out.exists());
    let journal = file.map(|out| Journal::open(out, identity.join(" "), args.force)).transpose()?;
    let open_own = &open_own;
    let mut run = Run { args, console, games, open_own, analyst, journal, finished: 0, resumed: 0 };
    let result = match &args.out {
        Some(out) => run.review_into(out),
        None => run.review_all(&mut io::sink()).unwrap_or_else(|error| Err(Error::Output(error))),
    };
    if run.resumed > 0 {
        console.note(format_args!("Resumed: {} of the games were reviewed earlier", run.resumed));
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

impl Args {
    fn check_outputs(
        &self,
        game: &State,
        open_own: Open<AnnotatedGame>,
        games: &mut Games<AnnotatedGame>,
    ) -> Result<(), Error> {
        let saved = [game.file_extension()];
        for (output, formats) in [(&self.out, &saved[..]), (&self.graph, graph::FORMATS)] {
            let Some(output) = output else { continue };
            check_not_input(&self.file, output)?;
            check_extension(output, formats)?;
            check_writable(output)?;
        }
        match &self.out {
            Some(out) if self.graph.as_ref() == Some(out) => {
                Err(Error::Input(format!("--out and --graph both name {}", out.display())))
            }
            Some(out) => Ok(check_replaceable(out, self.force, || {
                replace::check(out, open_own, |show| games.preview(show))
            })?),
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
    args: &'a Args,
    console: &'a Console,
    games: Games<'a, AnnotatedGame>,
    open_own: Open<'a, AnnotatedGame>,
    analyst: Analyst<State>,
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
        while let Some(game) = self.games.next() {
            let number = self.games.number();
            let done = self.review_game(number, game).and_then(|review| {
                let shown = self.show(number, &review);
                Ok((self.save(number, &review)?, shown))
            });
            let (text, shown) = match done {
                Ok(done) => done,
                Err(error) => return Ok(Err(error)),
            };
            annotated.write_all(text.as_bytes())?;
            annotated.flush()?;
            self.finished += 1;
            if shown.is_err() {
                return Ok(shown);
            }
        }
        // An interruption ends standard input too.
        Ok(self.analyst.check_interruption())
    }

    /// Returns the text to add to `--out`, or writes a file of its own for a second saved game.
    fn save(&self, number: usize, review: &Review) -> Result<String, Error> {
        let Some(out) = &self.args.out else { return Ok(String::new()) };
        let (game, mut warnings) = (&review.game, Vec::new());
        let tree = annotate::annotated(review, &self.analyst.name);
        let text = game.state.save_tree(&game.details, &tree, &mut warnings)?;
        self.games.report.warn(warnings);
        if self.finished == 0 || game.state.has_own_format() || self.journal.is_none() {
            return Ok(text);
        }
        let path = numbered(out, number);
        check_not_input(&self.args.file, &path)?;
        check_replaceable(&path, self.args.force, || {
            replace::check(&path, self.open_own, |show| {
                show(game);
                Ok(())
            })
        })?;
        write_atomically(&path, |file| file.write_all(text.as_bytes()))?;
        Ok(String::new())
    }

    /// Reviews each move, from the journal if the game is there and otherwise by searching.
    fn review_game(&mut self, number: usize, game: AnnotatedGame) -> Result<Review, Error> {
        self.analyst.check_interruption()?;
        self.args.check_graph(number)?;
        let earlier = self.journal.as_ref().and_then(|journal| journal.lookup(&game));
        if let Some(moves) = earlier.and_then(|it| analysis::reviews(&game.state, &it).ok()) {
            self.resumed += 1;
            return Ok(Review { game, moves });
        }
        let progress = |done| {
            let plies = game.state.plies();
            self.console.progress(format_args!("game {number}: {done} of {plies} moves scored"));
        };
        let move_scores = analysis::search(&game.state, &mut self.analyst, progress)?;
        if let Some(journal) = &mut self.journal {
            journal.add(&game, &move_scores)?;
        }
        Ok(Review { moves: analysis::reviews(&game.state, &move_scores)?, game })
    }

    fn show(&self, number: usize, review: &Review) -> Result<(), Error> {
        let Args { out, graph, .. } = self.args;
        let printed = self.console.result(review, || summary::as_text(number, review));
        if let Some(path) = graph {
            let draw = |file: &mut dyn Write| file.write_all(&graph::file(path, review)?);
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
