//! Chess and Chess960, with their players and file formats.

mod format;
mod letters;
mod played;
mod rules;
mod tablebases;
mod tree;
mod uci_player;

use std::sync::{Arc, OnceLock};

use anyply_arena::{Learned, LearnedSearch, PlayerSpec};
use anyply_chess::{
    BENCH_DEPTH, BENCH_POSITIONS, Chess, ChessTactics, Material, NNUE_FILE, PieceLetters,
    PolyglotBook, basic, nnue, pst, small_nnue,
};
use anyply_network::Model;
use anyply_session::Flag;
use anyply_session::prelude::*;

use crate::warn::Warn;
pub use format::is_pgn;
pub use tablebases::Tablebases;
pub use uci_player::UciPlayer;

/// Chooses the language of the moves that are read.
pub const PIECE_LETTERS: Flag = Flag {
    name: "piece-letters",
    value_name: "LANGUAGE",
    help: "Read moves with another language's piece letters: de, french, or KDTLS for KQRBN",
};

const CHESS960_STARTS: usize = 960;
/// The Chess960 number of the standard starting position.
const STANDARD_START: usize = 518;
const BENCH_STARTS: [usize; 6] = [0, 191, 383, 575, 767, 959];

pub(crate) fn register(registry: Registry, warn: Warn) -> Registry {
    let letters = PieceLetters::default();
    registry.game(standard(letters.clone(), warn)).game(chess960(letters, warn))
}

fn standard(letters: PieceLetters, warn: Warn) -> Entry<Chess> {
    entry("chess", Chess::default(), letters, warn)
        .flag(PIECE_LETTERS, move |given| Ok(standard(given.parse()?, warn)))
        .about("Chess")
        .opens_first()
        .hosted_weights("chess", if cfg!(target_os = "unknown") { &[] } else { NNUE_FILE })
        .rules(rules::CHESS)
        .bench_positions(BENCH_POSITIONS.iter().copied())
}

fn chess960(letters: PieceLetters, warn: Warn) -> Entry<Chess> {
    let start = |number| numbered(number).expect("every number below 960 is a start");
    entry("chess960", start(STANDARD_START), letters, warn)
        .flag(PIECE_LETTERS, move |given| Ok(chess960(given.parse()?, warn)))
        .about("Fischer random chess (518; random in play)")
        .rules(rules::CHESS960)
        .option_label("NUMBER", "Start, 0 to 959")
        .alias("fischer-random")
        .alias("frc")
        .options(["NUMBER"], |[number]| numbered(number))
        .bench_positions(BENCH_STARTS.map(|number| start(number).fen()))
        .random_start(move |rng| start(rng.below(CHESS960_STARTS)))
}

/// The players of chess.
pub fn roster(warn: Warn) -> Roster<Chess> {
    roster_with(nnue, warn)
}

/// Like [`roster`], with another `network` as the evaluator `nnue`.
pub fn roster_with(network: fn() -> Model, warn: Warn) -> Roster<Chess> {
    let builder = Roster::builder(ChessTactics).default_book(PolyglotBook::builtin());
    // The page can name no other evaluator, and a browser has no files or programs.
    if cfg!(target_os = "unknown") {
        let roster = builder.evaluator("small", small_nnue()).for_levels().build();
        return roster.shipped(Arc::new(fetched_network));
    }
    builder
        .lazy_evaluator("nnue", network)
        .lazy_evaluator("small", small_nnue)
        .for_levels()
        .evaluator("pst", pst())
        .evaluator("basic", basic())
        .minor_evaluator("material", Material)
        .book_loader(|path| PolyglotBook::open(path))
        .tablebase_loader("syzygy", move |paths| Tablebases::open(paths, warn))
        .build()
        .evaluator_loader(|path| Model::open(path, &Chess::default().feature_set()))
        .kind("uci", |keys| Ok(Box::new(UciPlayer::from_keys(keys)?)))
}

/// A static site fetches the large network once a player at full strength needs it.
fn fetched_network() -> Result<Option<Learned<Chess>>, InputError> {
    static NETWORK: OnceLock<Result<Model, InputError>> = OnceLock::new();
    let Some(file) = anyply_io::hosted::weights("chess")? else { return Ok(None) };
    let network = NETWORK.get_or_init(|| Model::from_bytes(file, &Chess::default().feature_set()));
    Ok(Some(Learned::new(network.clone()?, LearnedSearch::DepthFirst)))
}

fn entry(name: &str, start: Chess, letters: PieceLetters, warn: Warn) -> Entry<Chess> {
    Entry::new(name, start)
        .roster(roster(warn))
        .move_reader(letters::LocalisedReader(letters.clone()))
        .record_format(format::Pgn(letters))
        .turns_round()
        .counts_mates()
        .guest(PlayerSpec::new("uci").with("cmd", "stockfish").with("name", "Stockfish"))
        .bench_depth(BENCH_DEPTH)
        .learns()
        .already_trained()
}

fn numbered(number: usize) -> Result<Chess, InputError> {
    Chess::chess960(u32::try_from(number).unwrap_or(u32::MAX))
}
