//! `anyply book`.

use std::path::PathBuf;

use anyply::prelude::*;
use anyply::{Command, Console, Error};
use anyply_chess::{BookBuilder, Chess, PieceLetters, PolyglotBook};
use anyply_commands::tools::{Games, check_not_input};
use anyply_io::files::{check_extension, check_replaceable, check_writable, write_atomically};
use anyply_io::layout::counted;
use serde_json::{Value, json};

use crate::input::{pgn_reader, piece_letters};

const GAMES_BETWEEN_PROGRESS: usize = 1000;

/// Builds and reads chess opening books in the Polyglot format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} book build games.pgn --out book.bin
  {program} book probe book.bin --moves \"e4 e5\"")]
pub struct BookCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Makes a book from the openings of games, with their variations
    #[command(after_help = "Example:\n  {program} book build games.pgn --out book.bin --plies 16")]
    Build(Build),
    /// Lists a book's moves for a position
    #[command(after_help = "Example:\n  {program} book probe book.bin --moves \"e4 e5\"")]
    Probe(Probe),
}

#[derive(clap::Args)]
struct Build {
    /// PGN files, plain or compressed with zstd; - is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write the book here
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Use this many plies of each game
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    plies: u16,
    /// Keep only the moves that were played in at least this many games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    /// Leave out the variations, as for games with analysis
    #[arg(long)]
    main_lines: bool,
    /// Write to --out even if it holds something other than a book
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Probe {
    /// The book; without it, the built-in one
    file: Option<PathBuf>,
    /// Start from this FEN
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, visible_alias = "fen")]
    position: Option<String>,
    /// Play these moves first
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,
}

impl Command for BookCommand {
    fn run(self, registry: &Registry, console: &Console) -> Result<(), Error> {
        let letters = piece_letters(registry)?;
        match self.action {
            Action::Build(build) => build.run(registry, console),
            Action::Probe(probe) => probe.run(&letters, console),
        }
    }
}

impl Build {
    fn run(&self, registry: &Registry, console: &Console) -> Result<(), Error> {
        // A typo in the last file name should not be reported only after the others have been read.
        for file in self.files.iter().filter(|file| file.as_os_str() != "-") {
            check_not_input(file, &self.out)?;
            if !file.exists() {
                text::open_file(file)?;
            }
        }
        check_extension(&self.out, &["bin"])?;
        check_writable(&self.out)?;
        check_replaceable(&self.out, self.force, || {
            PolyglotBook::open(&self.out).map(drop).or(Err("something other than a book".into()))
        })?;
        let mut builder = BookBuilder::new(self.plies.into());
        let interrupt = console.interrupt();
        let (mut count, mut status) = (0_usize, Ok(()));
        let chess = registry.session("chess")?;
        let open = |source| pgn_reader(&chess, registry, source);
        for file in &self.files {
            let mut games = Games::open(file, &open, console)?;
            for mut game in games.by_ref().take_while(|_| !interrupt.is_raised()) {
                if self.main_lines {
                    game.moves.iter_mut().for_each(|played| played.variations.clear());
                }
                builder.add(&game);
                count += 1;
                if count.is_multiple_of(GAMES_BETWEEN_PROGRESS) {
                    console.progress(format_args!("{count} games read"));
                }
            }
            if interrupt.is_raised() {
                return Err(Error::Failed("interrupted; no book was written".to_owned()));
            }
            status = status.and(games.report.status());
        }
        let book = builder.build(self.min_games);
        let (positions, moves, out) = (book.positions(), book.moves(), self.out.display());
        if moves == 0 {
            let cause = format!(
                "no move that scored was played in {}",
                counted(self.min_games.into(), "game")
            );
            return status.and(Err(Error::Input(format!("{out} would be empty: {cause}"))));
        }
        write_atomically(&self.out, |file| book.write(file))?;
        let text = || {
            let counts = [(moves, "move"), (positions, "position"), (count, "game")];
            let [moves, positions, games] =
                counts.map(|(number, noun)| counted(number as u64, noun));
            format!("{out}: {moves} in {positions}, from {games}")
        };
        console.result(&json!({ "games": count, "positions": positions, "moves": moves }), text)?;
        status
    }
}

impl Probe {
    fn run(&self, letters: &PieceLetters, console: &Console) -> Result<(), Error> {
        let book =
            self.file.as_ref().map_or_else(|| Ok(PolyglotBook::builtin()), PolyglotBook::open)?;
        let game = self.position(letters, console)?;
        let entries = book.entries(&game);
        if console.wants_json() {
            let entry = |&(mv, weight)| json!({ "move": game.write_move(mv), "weight": weight });
            let moves: Value = entries.iter().map(entry).collect();
            return console.line(json!({ "position": game.fen(), "moves": moves }));
        }
        if entries.is_empty() {
            return console.line("The book has no move here.");
        }
        let total: u32 = entries.iter().map(|&(_, weight)| weight).sum();
        console.line("move    weight  share")?;
        entries.iter().try_for_each(|&(mv, weight)| {
            let percent = 100.0 * f64::from(weight) / f64::from(total);
            console.line(format_args!("{:<7} {weight:>6} {percent:>5.1}%", game.write_move(mv)))
        })
    }

    fn position(&self, letters: &PieceLetters, console: &Console) -> Result<Chess, InputError> {
        let (mut game, mut warnings) = (Chess::default(), Vec::new());
        if let Some(fen) = self.position.as_ref().filter(|fen| !fen.trim().is_empty()) {
            game = letters
                .read_position(&game, fen, &mut warnings)
                .map_err(|error| error.at("--position"))?;
        }
        warnings.iter().for_each(|warning| console.warn(format_args!("--position: {warning}")));
        for mv in letters.read_moves(&game, &self.moves).map_err(|error| error.at("--moves"))? {
            game.apply(mv);
        }
        Ok(game)
    }
}
