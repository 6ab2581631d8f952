//! Chess in the registry, and the commands that only chess has.

mod analyst;
mod book;
mod input;
mod lessons;
mod letters;
mod matches;
mod review;
mod saved;
mod suite;
mod tables;

use anyply_app::prelude::*;
use anyply_arena::PlayerSpec;
use anyply_chess::{
    BENCH_DEPTH, BENCH_POSITIONS, Chess, ChessTactics, Material, PieceLetters, PolyglotBook, basic,
    nnue, pst,
};
use anyply_uci::UciPlayer;

pub use book::BookCommand;
pub use review::Review;
pub use suite::Suite;

const CHESS960_STARTS: usize = 960;
/// The number of the usual array.
const USUAL_START: usize = 518;
const BENCH_STARTS: [usize; 6] = [0, 191, 383, 575, 767, 959];

pub fn standard(letters: PieceLetters) -> Entry<Chess> {
    entry("chess", Chess::default(), letters)
        .piece_letters(|given| given.parse().map(standard))
        .about("Chess")
        .bench_positions(BENCH_POSITIONS.iter().copied())
}

pub fn chess960(letters: PieceLetters) -> Entry<Chess> {
    let start = |number| numbered(number).expect("every number below 960 is a start");
    entry("chess960", start(USUAL_START), letters)
        .piece_letters(|given| given.parse().map(chess960))
        .about("Fischer random chess (518; random in play)")
        .alias("fischer-random")
        .alias("frc")
        .options(["NUMBER"], |[number]| numbered(number))
        .bench_positions(BENCH_STARTS.map(|number| start(number).fen()))
        .random_start(move |rng| start(rng.below(CHESS960_STARTS)))
}

/// The players of chess.
pub fn roster() -> Roster<Chess> {
    Roster::builder(ChessTactics)
        .evaluator("nnue", nnue())
        .evaluator("pst", pst())
        .evaluator("basic", basic())
        .evaluator("material", Material)
        .book_loader(|path| PolyglotBook::open(path))
        .default_book(PolyglotBook::builtin())
        .tablebase_loader("syzygy", tables::Tables::open)
        .build()
        .kind("uci", |keys| Ok(Box::new(UciPlayer::from_keys(keys)?)))
}

fn entry(name: &str, start: Chess, letters: PieceLetters) -> Entry<Chess> {
    Entry::new(name, start)
        .roster(roster())
        .move_reader(letters::Typed(letters.clone()))
        .record_format(saved::Pgn(letters.clone()))
        .match_format(matches::PgnMatches)
        .turns_round()
        .guest(PlayerSpec::new("uci").with("cmd", "stockfish").with("name", "Stockfish"))
        .bench_depth(BENCH_DEPTH)
        .learns()
        .game_reader_with(move |_, path| lessons::read(path, &letters))
}

fn numbered(number: usize) -> Result<Chess, InputError> {
    Chess::chess960(u32::try_from(number).unwrap_or(u32::MAX))
}
