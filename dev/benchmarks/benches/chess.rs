//! What the traits cost in chess, and what the network's vector code gains. The two of each pair
//! are timed alternately, and the best round of each counts.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyply_chess::{BENCH_POSITIONS, Chess, ChessTactics, nnue};
use anyply_network::VectorPath;
use anyply_search::prelude::*;
use shakmaty::fen::Fen;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, EnPassantMode, Position};

const PERFT_DEPTH: u32 = 4;
const SEARCH_NODES: u64 = 50_000;
const ROUNDS: usize = 5;

/// The same work as `perft` through the trait: every leaf move is applied, and a key is kept.
fn bare_perft(position: &shakmaty::Chess, key: Zobrist64, depth: u32) -> u64 {
    let count = |&mv| {
        let updated = position.update_zobrist_hash(key, mv, EnPassantMode::Legal);
        let mut child = position.clone();
        child.play_unchecked(mv);
        let key = black_box(updated.unwrap_or_else(|| child.zobrist_hash(EnPassantMode::Legal)));
        if depth == 1 { 1 } else { bare_perft(&child, key, depth - 1) }
    };
    position.legal_moves().iter().map(count).sum()
}

/// A name, and work on a FEN that returns its nodes.
type Run = (&'static str, Box<dyn FnMut(&str) -> u64>);

/// Prints the speed of each of `runs`, and its ratio to the first's.
fn compare(title: &str, runs: &mut [Run]) {
    let mut results = vec![(0, Duration::MAX); runs.len()];
    for _ in 0..ROUNDS {
        for ((_, run), (nodes, best)) in runs.iter_mut().zip(&mut results) {
            let started = Instant::now();
            *nodes = BENCH_POSITIONS.iter().copied().map(run).sum();
            *best = started.elapsed().min(*best);
        }
    }
    println!("{title}");
    for ((name, _), &(nodes, time)) in runs.iter().zip(&results) {
        assert_eq!(nodes, results[0].0, "{name} did other work");
        let (speed, ratio) =
            (nodes as f64 / time.as_secs_f64() / 1e6, results[0].1.div_duration_f64(time));
        println!("  {name:<20} {speed:6.2} M nodes a second  {ratio:.2}x");
    }
}

fn main() {
    let bare = |fen: &str| {
        let position: shakmaty::Chess =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        bare_perft(&position, position.zobrist_hash(EnPassantMode::Legal), PERFT_DEPTH)
    };
    let through_trait = |fen: &str| perft(&mut Chess::from_fen(fen).unwrap(), PERFT_DEPTH);
    compare(
        "perft",
        &mut [("bare shakmaty", Box::new(bare)), ("through the trait", Box::new(through_trait))],
    );

    let search_on = |path: VectorPath| -> Run {
        let mut engine = Engine::new(nnue().on_path(path)).tactics(ChessTactics);
        let search = move |fen: &str| {
            engine.reset(None);
            engine
                .search(&Chess::from_fen(fen).unwrap(), &Limits::new().nodes(SEARCH_NODES))
                .unwrap()
                .nodes
        };
        (path.name(), Box::new(search))
    };
    compare(
        "search with the network",
        &mut Vec::from_iter(VectorPath::available().into_iter().map(search_on)),
    );
}
